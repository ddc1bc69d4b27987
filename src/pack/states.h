/* Every mix of the values that a block's `states` list. */
#pragma once

#include "pack/table.h"

enum { STATE_KEY_LIMIT = 8, STATE_VALUE_LIMIT = 1024 };

typedef struct state_key {
    const char *name;
    const char **texts; /* of its values */
    size_t value_count;
    size_t stride; /* between the numbers of states that differ by one value of this key */
} state_key;

/* Scripts see this as the state that is being asked about. State 0 has the first of each list. */
typedef struct states {
    state_key keys[STATE_KEY_LIMIT]; /* sorted by name */
    int key_count;
    size_t count;
    size_t current;
    uint8_t keys_read; /* a bit for each */
} states;

/* Pushes the result, which lasts until the script closes. A block with no `states` has one. */
states *states_push(const table *block);
/* The text of one state's value, or NULL if there is no such key. */
const char *states_value(const states *all, size_t number, const char *key);
/* All the full names, one after another, each with its final zero. */
const char *states_names(const table *block, const states *all, const char *name);

/* Fills in one `size`-byte result for each state. `read` is spared those states that differ from
 * an earlier one only in keys that the block's functions did not look at. */
void states_map(const table *block, void (*read)(const table *block, void *result), void *results,
                size_t size);
