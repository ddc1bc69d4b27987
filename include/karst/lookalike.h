/* What word processors and web pages put in place of spaces, quotes and minus signs.
 *
 * Any thread may call these. */
#ifndef KARST_LOOKALIKE_H
#define KARST_LOOKALIKE_H

#include "karst/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct karst_character {
    char plain;  /* the space, ", ' or - that it imitates, or else its own first byte */
    size_t size; /* above 1 only for a lookalike */
} karst_character;

/* Reads the start of some UTF-8, which must have a byte or more. */
karst_character karst_character_at(const char *text, size_t length);

#ifdef __cplusplus
}
#endif
#endif
