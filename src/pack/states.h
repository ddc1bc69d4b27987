/* Every mix of the values that a block's `states` list. */
#pragma once

#include "pack/table.h"

enum { STATE_KEY_LIMIT = 8 };

typedef struct state_key {
    const char *name;
    int values; /* the stack index of its list */
    int value_count;
} state_key;

typedef struct states {
    state_key keys[STATE_KEY_LIMIT]; /* sorted by name */
    int key_count;
    size_t count;
} states;

/* Leaves on the stack what the result refers to. A block with no `states` has one. */
states states_read(const table *block);
/* Pushes one state as a table, and returns its full name, which lasts until the script closes.
 * State 0 has the first value of each list. */
const char *states_push(const table *block, const states *all, const char *name, size_t number);
