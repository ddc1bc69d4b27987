/* Reading UTF-8 that may be damaged. */
#pragma once

#include "karst/base.h"

enum { REPLACEMENT_CHARACTER = 0xfffd };

/* The character at `*at`, which is less than `length` and moves past it. A stray byte reads as
 * REPLACEMENT_CHARACTER. */
uint32_t utf8_next(const char *bytes, size_t length, size_t *at);
/* Whether the character is an accent or the like, which belongs to the one before it. */
bool utf8_is_mark(uint32_t character);
bool utf8_is_control(uint32_t character);
/* Whether `length` bytes of `part` occur in `whole`, in any letter case. */
bool utf8_contains(const char *whole, const char *part, size_t length);
