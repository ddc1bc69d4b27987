/* The text form of a block: kind[key=value,...]. */
#pragma once

#include "karst/blocks.h"

#define USUAL_NAMESPACE "minecraft:"

enum { BLOCK_STATE_LIMIT = 16 };

/* Its pointers lead into its own text, so it cannot be copied. */
typedef struct block_name {
    char text[KARST_BLOCK_NAME_LIMIT + 1];
    const char *kind;
    struct block_state {
        const char *key, *value;
    } states[BLOCK_STATE_LIMIT];
    size_t state_count;
} block_name;

/* Lower-cases the text, drops "minecraft:" and sorts the states. False if it is malformed. */
bool block_name_read(block_name *name, const char *text);
/* Call after changing keys. */
void block_name_sort(block_name *name);
/* False if it is too long. */
bool block_name_write(const block_name *name, char text[KARST_BLOCK_NAME_LIMIT + 1]);
/* Whether reading would change nothing. */
bool block_name_is_canonical(const char *text);
/* Writes `usual` with the states of `name` in place of its own. False if it lacks one of them. */
bool block_name_complete(const block_name *name, const char *usual,
                         char full[KARST_BLOCK_NAME_LIMIT + 1]);
