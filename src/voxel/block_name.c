#include "voxel/block_name.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t word_length(const char *text) {
    static const bool IN_WORDS[256] = {
        ['-'] = 1, ['.'] = 1, ['/'] = 1, [':'] = 1, ['_'] = 1, ['0'] = 1, ['1'] = 1,
        ['2'] = 1, ['3'] = 1, ['4'] = 1, ['5'] = 1, ['6'] = 1, ['7'] = 1, ['8'] = 1,
        ['9'] = 1, ['a'] = 1, ['b'] = 1, ['c'] = 1, ['d'] = 1, ['e'] = 1, ['f'] = 1,
        ['g'] = 1, ['h'] = 1, ['i'] = 1, ['j'] = 1, ['k'] = 1, ['l'] = 1, ['m'] = 1,
        ['n'] = 1, ['o'] = 1, ['p'] = 1, ['q'] = 1, ['r'] = 1, ['s'] = 1, ['t'] = 1,
        ['u'] = 1, ['v'] = 1, ['w'] = 1, ['x'] = 1, ['y'] = 1, ['z'] = 1};
    size_t length = 0;
    while (IN_WORDS[(uint8_t)text[length]])
        length++;
    return length;
}

/* Ends the word at the cursor, steps past it and returns what followed it; '?' if there is none. */
static char cut_word(char **cursor, const char **word) {
    size_t length = word_length(*cursor);
    char next = (*cursor)[length];
    *word = *cursor;
    (*cursor)[length] = '\0';
    *cursor += length + (next != '\0');
    return (char)(length ? next : '?');
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(((const struct block_state *)a)->key, ((const struct block_state *)b)->key);
}

void block_name_sort(block_name *name) {
    qsort(name->states, name->state_count, sizeof *name->states, compare_keys);
}

static bool read_states(block_name *name, char *cursor) {
    char next = ',';
    while (next == ',' && name->state_count < BLOCK_STATE_LIMIT) {
        struct block_state *state = &name->states[name->state_count++];
        if (cut_word(&cursor, &state->key) != '=')
            return false;
        next = cut_word(&cursor, &state->value);
    }
    block_name_sort(name);
    for (size_t i = 1; i < name->state_count; i++)
        if (compare_keys(&name->states[i - 1], &name->states[i]) == 0)
            return false;
    return next == ']' && *cursor == '\0';
}

bool block_name_read(block_name *name, const char *text) {
    size_t length = strlen(text);
    if (length > KARST_BLOCK_NAME_LIMIT)
        return false;
    *name = (block_name){0};
    for (size_t i = 0; i <= length; i++)
        name->text[i] = lower_case(text[i]);
    char *cursor = name->text;
    if (strncmp(cursor, USUAL_NAMESPACE, strlen(USUAL_NAMESPACE)) == 0)
        cursor += strlen(USUAL_NAMESPACE);
    char next = cut_word(&cursor, &name->kind);
    return next == '\0' || (next == '[' && (strcmp(cursor, "]") == 0 || read_states(name, cursor)));
}

bool block_name_write(const block_name *name, char text[KARST_BLOCK_NAME_LIMIT + 1]) {
    const size_t room = KARST_BLOCK_NAME_LIMIT + 1;
    size_t used = (size_t)snprintf(text, room, "%s", name->kind);
    for (size_t i = 0; i < name->state_count && used < room; i++)
        used += (size_t)snprintf(text + used, room - used, "%c%s=%s%s", i ? ',' : '[',
                                 name->states[i].key, name->states[i].value,
                                 i + 1 == name->state_count ? "]" : "");
    return used < room;
}

/* Each key ends in '='. */
static bool comes_before(const char *key, const char *next) {
    while (*key == *next && *key != '=')
        key++, next++;
    return *next != '=' && (*key == '=' || *key < *next);
}

/* In one pass, since every state of every block is checked at start-up. */
bool block_name_is_canonical(const char *text) {
    const char *cursor = text + word_length(text), *last_key = "=";
    if (cursor == text || strncmp(text, USUAL_NAMESPACE, strlen(USUAL_NAMESPACE)) == 0)
        return false;
    int count = 0;
    for (; *cursor == (count ? ',' : '[') && count < BLOCK_STATE_LIMIT; count++) {
        const char *key = cursor + 1, *equals = key + word_length(key);
        if (*equals != '=' || !comes_before(last_key, key))
            return false;
        cursor = equals + 1 + word_length(equals + 1);
        if (cursor == equals + 1)
            return false;
        last_key = key;
    }
    if (count > 0 && *cursor++ != ']')
        return false;
    return *cursor == '\0' && cursor - text <= KARST_BLOCK_NAME_LIMIT;
}

bool block_name_complete(const block_name *name, const char *usual,
                         char full[KARST_BLOCK_NAME_LIMIT + 1]) {
    block_name merged;
    if (!block_name_read(&merged, usual))
        return false;
    for (size_t i = 0; i < name->state_count; i++) {
        struct block_state *state = bsearch(&name->states[i], merged.states, merged.state_count,
                                            sizeof *state, compare_keys);
        if (!state)
            return false;
        state->value = name->states[i].value;
    }
    return block_name_write(&merged, full);
}
