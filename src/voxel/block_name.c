#include "voxel/block_name.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char WORD[] = "abcdefghijklmnopqrstuvwxyz0123456789_.:/-";
static const char USUAL_NAMESPACE[] = "minecraft:";

/* Ends the word at the cursor, steps past it and returns what followed it; '?' if there is none. */
static char cut_word(char **cursor, const char **word) {
    size_t length = strspn(*cursor, WORD);
    char next = (*cursor)[length];
    *word = *cursor;
    (*cursor)[length] = '\0';
    *cursor += length + (next != '\0');
    return (char)(length ? next : '?');
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(((const struct block_state *)a)->key, ((const struct block_state *)b)->key);
}

static bool read_states(block_name *name, char *cursor) {
    char next = ',';
    while (next == ',' && name->state_count < BLOCK_STATE_LIMIT) {
        struct block_state *state = &name->states[name->state_count++];
        if (cut_word(&cursor, &state->key) != '=')
            return false;
        next = cut_word(&cursor, &state->value);
    }
    qsort(name->states, name->state_count, sizeof *name->states, compare_keys);
    for (size_t i = 1; i < name->state_count; i++)
        if (compare_keys(&name->states[i - 1], &name->states[i]) == 0)
            return false;
    return next == ']' && *cursor == '\0';
}

bool block_name_read(block_name *name, const char *text) {
    size_t length = strlen(text);
    if (length > KARST_BLOCK_NAME_LIMIT)
        return false;
    /* Not tolower(), which follows the host's locale. */
    for (size_t i = 0; i <= length; i++)
        name->text[i] = (char)(text[i] >= 'A' && text[i] <= 'Z' ? text[i] - 'A' + 'a' : text[i]);
    char *cursor = name->text;
    if (strncmp(cursor, USUAL_NAMESPACE, strlen(USUAL_NAMESPACE)) == 0)
        cursor += strlen(USUAL_NAMESPACE);
    name->state_count = 0;
    char next = cut_word(&cursor, &name->kind);
    return next == '\0' || (next == '[' && (strcmp(cursor, "]") == 0 || read_states(name, cursor)));
}

static bool write_name(const block_name *name, char text[KARST_BLOCK_NAME_LIMIT + 1]) {
    const size_t room = KARST_BLOCK_NAME_LIMIT + 1;
    size_t used = (size_t)snprintf(text, room, "%s", name->kind);
    for (size_t i = 0; i < name->state_count && used < room; i++)
        used += (size_t)snprintf(text + used, room - used, "%c%s=%s%s", i ? ',' : '[',
                                 name->states[i].key, name->states[i].value,
                                 i + 1 == name->state_count ? "]" : "");
    return used < room;
}

bool block_name_is_canonical(const char *text) {
    block_name name;
    char written[KARST_BLOCK_NAME_LIMIT + 1];
    return block_name_read(&name, text) && write_name(&name, written) && strcmp(text, written) == 0;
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
    return write_name(&merged, full);
}
