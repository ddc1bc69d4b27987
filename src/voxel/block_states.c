#include "voxel/block_states.h"

#include "voxel/block_name.h"

#include <stdio.h>
#include <string.h>

const char *const FACE_NAMES[KARST_FACE_COUNT] = {"west", "east", "down", "up", "north", "south"};

typedef struct state_text {
    const char *value; /* within a name; NULL if that has no such state */
    size_t length;
    uint32_t bit;
} state_text;

static state_text find_state(const char *name, const char *key) {
    size_t key_length = strlen(key);
    uint32_t bit = 1;
    for (const char *mark = strchr(name, '['); mark; mark = strchr(mark + 1, ','), bit <<= 1) {
        if (mark[1] == *key && strncmp(mark + 1, key, key_length) == 0 &&
            mark[1 + key_length] == '=') {
            const char *value = mark + key_length + 2;
            return (state_text){value, strcspn(value, ",]"), bit};
        }
    }
    return (state_text){0};
}

static bool has_value(state_text state, const char *value) {
    return state.value && strncmp(state.value, value, state.length) == 0 && !value[state.length];
}

uint32_t block_state_bit(const karst_blocks *blocks, karst_block block, const char *key) {
    return find_state(block_info_of(blocks, block)->def.name, key).bit;
}

bool block_state_is(const karst_blocks *blocks, karst_block block, const char *key,
                    const char *value) {
    return has_value(find_state(block_info_of(blocks, block)->def.name, key), value);
}

karst_block block_with(const karst_blocks *blocks, karst_block block, const char *key,
                       const char *value) {
    const char *name = block_info_of(blocks, block)->def.name;
    state_text state = find_state(name, key);
    if (!state.value || has_value(state, value) ||
        strlen(name) - state.length + strlen(value) > KARST_BLOCK_NAME_LIMIT)
        return block;
    char changed[KARST_BLOCK_NAME_LIMIT + 1];
    size_t head = (size_t)(state.value - name);
    memcpy(changed, name, head);
    stpcpy(stpcpy(changed + head, value), state.value + state.length);
    const block_info *info = blocks_find(blocks, changed);
    if (info)
        return block_number(blocks, info);
    /* A stranger has the values that its likeness has. Adding one is safe on any thread. */
    karst_block like = block_info_of(blocks, block)->likeness, stranger = block;
    if (like != block && block_state_is(blocks, block_with(blocks, like, key, value), key, value))
        blocks_intern((karst_blocks *)blocks, changed, &stranger, NULL);
    return stranger;
}

/* Words with commas between them. A long list is cut short. */
typedef struct word_list {
    char text[300];
} word_list;

static void list_word(word_list *list, const char *word, size_t length) {
    static const char MORE[] = ", ...";
    size_t used = strlen(list->text);
    if (strstr(list->text, MORE))
        return;
    if (used + 2 + length + sizeof MORE > sizeof list->text)
        memcpy(list->text + used, MORE, sizeof MORE);
    else
        (void)snprintf(list->text + used, sizeof list->text - used, "%s%.*s", used ? ", " : "",
                       (int)length, word);
}

static bool is_listed(const word_list *list, state_text state) {
    for (const char *word = list->text; *word; word += strspn(word, ", ")) {
        size_t length = strcspn(word, ",");
        if (length == state.length && strncmp(word, state.value, length) == 0)
            return true;
        word += length;
    }
    return false;
}

/* Fails, with the values that there are, unless some state of the kind has this one. */
static bool check_value(const karst_blocks *blocks, karst_block kind, const char *kind_name,
                        const struct block_state *typed, karst_error *error) {
    word_list values = {""};
    for (karst_block block = kind; block; block = block_info_of(blocks, block)->next_state) {
        state_text state = find_state(block_info_of(blocks, block)->def.name, typed->key);
        if (has_value(state, typed->value))
            return true;
        if (state.value && !is_listed(&values, state))
            list_word(&values, state.value, state.length);
    }
    return karst_fail(error, KARST_ERROR_INVALID, "%.60s has no %.40s=%.40s; the values are %s",
                      kind_name, typed->key, typed->value, values.text);
}

static bool explain(const karst_blocks *blocks, karst_block kind, const block_name *typed,
                    karst_error *error) {
    block_name usual;
    block_name_read(&usual, block_info_of(blocks, kind)->def.name);
    if (usual.state_count == 0)
        return karst_fail(error, KARST_ERROR_INVALID, "%s has no states", typed->kind);
    word_list keys = {""};
    for (size_t i = 0; i < usual.state_count; i++)
        list_word(&keys, usual.states[i].key, strlen(usual.states[i].key));
    for (size_t i = 0; i < typed->state_count; i++) {
        if (!block_state_bit(blocks, kind, typed->states[i].key))
            return karst_fail(error, KARST_ERROR_INVALID,
                              "%.60s has no state \"%.40s\"; its states are %s", typed->kind,
                              typed->states[i].key, keys.text);
        if (!check_value(blocks, kind, typed->kind, &typed->states[i], error))
            return false;
    }
    return karst_fail(error, KARST_ERROR_INVALID,
                      "%.60s has no state with those values together; its first is %s", typed->kind,
                      block_info_of(blocks, kind)->def.name);
}

static karst_block_choice choice_of(const karst_blocks *blocks, karst_block block,
                                    const block_name *typed) {
    karst_block_choice choice = {block, UINT32_MAX};
    for (size_t i = 0; i < typed->state_count; i++)
        choice.unsaid &= ~block_state_bit(blocks, block, typed->states[i].key);
    return choice;
}

bool karst_blocks_choose(const karst_blocks *blocks, const char *text, karst_block_choice *choice,
                         karst_error *error) {
    block_name typed;
    if (!block_name_read(&typed, text))
        return karst_fail(error, KARST_ERROR_INVALID,
                          "\"%.80s\" is not a block; write one as stone or water[level=3]", text);
    const block_info *first = blocks_find(blocks, typed.kind), *info = first;
    if (!first)
        return karst_fail(error, KARST_ERROR_NOT_FOUND, "there is no block \"%s\"", typed.kind);
    if (typed.state_count > 0) {
        char full[KARST_BLOCK_NAME_LIMIT + 1];
        info =
            block_name_complete(&typed, first->def.name, full) ? blocks_find(blocks, full) : NULL;
        if (!info)
            return explain(blocks, first->kind, &typed, error);
    }
    *choice = choice_of(blocks, block_number(blocks, info), &typed);
    return true;
}

bool block_choose_stranger(const karst_blocks *blocks, const char *text,
                           karst_block_choice *choice) {
    block_name typed;
    char full[KARST_BLOCK_NAME_LIMIT + 1];
    if (!block_name_read(&typed, text) || !block_name_write(&typed, full))
        return false;
    const block_info *met = blocks_find_stranger(blocks, full);
    if (!met)
        return false;
    karst_block block = block_number(blocks, met);
    for (size_t i = 0; i < typed.state_count; i++) {
        block = block_with(blocks, block, typed.states[i].key, typed.states[i].value);
        if (!block_state_is(blocks, block, typed.states[i].key, typed.states[i].value))
            return false;
    }
    *choice = choice_of(blocks, block, &typed);
    return true;
}

bool karst_blocks_parse(const karst_blocks *blocks, const char *text, karst_block *block,
                        karst_error *error) {
    karst_block_choice choice = {0};
    if (!karst_blocks_choose(blocks, text, &choice, error))
        return false;
    *block = choice.block;
    return true;
}
