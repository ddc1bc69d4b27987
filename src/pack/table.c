#include "pack/table.h"

#include <math.h>
#include <string.h>

enum { CHOICE_LIMIT = 32 };

typedef struct range {
    double least, most;
    bool whole;
} range;

static const char *push_description(lua_State *lua, int index) {
    switch (lua_type(lua, index)) {
    case LUA_TSTRING:
        return lua_pushfstring(lua, "\"%s\"", lua_tostring(lua, index));
    case LUA_TNIL:
    case LUA_TNUMBER:
    case LUA_TBOOLEAN:
        return luaL_tolstring(lua, index, NULL);
    case LUA_TUSERDATA:
        return lua_pushstring(lua,
                              luaL_testudata(lua, index, "template") ? "a template" : "a field");
    default:
        return lua_pushfstring(lua, "a %s", luaL_typename(lua, index));
    }
}

static const char *push_words(lua_State *lua, words list) {
    lua_pushstring(lua, list[0]);
    for (int i = 1; list[i]; i++) {
        lua_pushfstring(lua, ", %s", list[i]);
        lua_concat(lua, 2);
    }
    return lua_tostring(lua, -1);
}

static int find_word(lua_State *lua, int index, words list) {
    const char *word = lua_type(lua, index) == LUA_TSTRING ? lua_tostring(lua, index) : "";
    for (int i = 0; list[i]; i++)
        if (list[i][0] == word[0] && strcmp(list[i], word) == 0)
            return i;
    return -1;
}

static void check_is_table(lua_State *lua, int index, const char *what) {
    /* Room for the values that readers of one table leave on the stack. */
    luaL_checkstack(lua, LUA_MINSTACK, what);
    if (!lua_istable(lua, index))
        script_fail(lua, "%s must be a table, not %s", what, push_description(lua, index));
}

table table_open(lua_State *lua, int index, const char *what, words keys) {
    index = lua_absindex(lua, index);
    check_is_table(lua, index, what);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        if (find_word(lua, -2, keys) < 0) {
            const char *key = push_description(lua, -2);
            script_fail(lua, "%s has no key %s; its keys are %s", what, key, push_words(lua, keys));
        }
    }
    return (table){.lua = lua, .index = index, .what = what};
}

static bool push_stray_key(lua_State *lua, int list, lua_Integer length) {
    for (lua_pushnil(lua); lua_next(lua, list);) {
        lua_pop(lua, 1);
        lua_Integer key = lua_isinteger(lua, -1) ? lua_tointeger(lua, -1) : 0;
        if (key < 1 || key > length)
            return true;
    }
    return false;
}

int table_open_list(lua_State *lua, int index, const char *what, int least, int most) {
    index = lua_absindex(lua, index);
    check_is_table(lua, index, what);
    lua_Integer length = luaL_len(lua, index);
    if (push_stray_key(lua, index, length))
        script_fail(lua, "%s must be a list, but has the key %s", what, push_description(lua, -1));
    if (least == most && length != least)
        script_fail(lua, "%s must have %d entries, not %I", what, least, length);
    if (length < least || length > most)
        script_fail(lua, "%s must have %d to %d entries, not %I", what, least, most, length);
    return (int)length;
}

void table_refuse(const table *from, const char *key, const char *expected) {
    script_fail(from->lua, "%s: %s must be %s, not %s", from->what, key, expected,
                push_description(from->lua, -1));
}

bool table_push(const table *from, const char *key) {
    if (lua_getfield(from->lua, from->index, key) == LUA_TFUNCTION && from->argument) {
        lua_pushvalue(from->lua, from->argument);
        lua_call(from->lua, 1, 1);
    }
    if (!lua_isnil(from->lua, -1))
        return true;
    lua_pop(from->lua, 1);
    return false;
}

void table_require(const table *from, const char *key) {
    if (!table_push(from, key))
        script_fail(from->lua, "%s needs a value for %s", from->what, key);
    lua_pop(from->lua, 1);
}

static int open_value_as_list(const table *from, const char *key, int least, int most) {
    lua_State *lua = from->lua;
    int top = lua_gettop(lua);
    /* Lists are many, so only one that is wrong is worth describing. */
    if (lua_istable(lua, -1) && lua_checkstack(lua, LUA_MINSTACK)) {
        lua_Integer length = (lua_Integer)lua_rawlen(lua, -1);
        if (length >= least && length <= most && !push_stray_key(lua, top, length))
            return (int)length;
        lua_settop(lua, top);
    }
    return table_open_list(lua, top, lua_pushfstring(lua, "%s: %s", from->what, key), least, most);
}

int table_push_list(const table *from, const char *key, int most) {
    if (!table_push(from, key))
        return 0;
    int length = open_value_as_list(from, key, 0, most);
    if (length == 0)
        lua_pop(from->lua, 1);
    return length;
}

bool table_boolean(const table *from, const char *key, bool fallback) {
    if (!table_push(from, key))
        return fallback;
    if (!lua_isboolean(from->lua, -1))
        table_refuse(from, key, "true or false");
    bool value = lua_toboolean(from->lua, -1);
    lua_pop(from->lua, 1);
    return value;
}

static double pop_number(const table *from, const char *key, range allowed) {
    double value = lua_type(from->lua, -1) == LUA_TNUMBER ? lua_tonumber(from->lua, -1) : NAN;
    if (!(value >= allowed.least && value <= allowed.most) ||
        (allowed.whole && value != floor(value))) {
        char expected[64];
        (void)snprintf(expected, sizeof expected, "a %s from %.8g to %.8g",
                       allowed.whole ? "whole number" : "number", allowed.least, allowed.most);
        table_refuse(from, key, expected);
    }
    lua_pop(from->lua, 1);
    return value;
}

int table_integer(const table *from, const char *key, int least, int most) {
    return table_push(from, key) ? (int)pop_number(from, key, (range){least, most, true}) : 0;
}

float table_number(const table *from, const char *key, float least, float most) {
    return table_push(from, key) ? (float)pop_number(from, key, (range){least, most, false}) : 0;
}

const char *table_string(const table *from, const char *key) {
    if (!table_push(from, key))
        return NULL;
    if (lua_type(from->lua, -1) != LUA_TSTRING)
        table_refuse(from, key, "a string");
    const char *value = script_keep_string(from->lua, -1);
    lua_pop(from->lua, 1);
    return value;
}

static int pop_choice(const table *from, const char *key, words choices) {
    int choice = find_word(from->lua, -1, choices);
    if (choice < 0) {
        const char *expected =
            lua_pushfstring(from->lua, "one of %s", push_words(from->lua, choices));
        lua_pushvalue(from->lua, -3);
        table_refuse(from, key, expected);
    }
    lua_pop(from->lua, 1);
    return choice;
}

int table_choice(const table *from, const char *key, words choices, int fallback) {
    return table_push(from, key) ? pop_choice(from, key, choices) : fallback;
}

unsigned table_choices(const table *from, const char *key, words choices) {
    unsigned chosen = 0;
    int count = table_push_list(from, key, CHOICE_LIMIT);
    for (int i = 1; i <= count; i++) {
        lua_geti(from->lua, -1, i);
        chosen |= 1U << pop_choice(from, key, choices);
    }
    lua_pop(from->lua, count > 0);
    return chosen;
}

/* Pushes `count` values, the first on top, or none if the key is missing. */
static bool push_components(const table *from, const char *key, int count) {
    lua_State *lua = from->lua;
    if (!table_push(from, key))
        return false;
    int value = lua_gettop(lua);
    bool listed = lua_istable(lua, value);
    if (listed)
        open_value_as_list(from, key, count, count);
    for (int i = count; i > 0; i--) {
        if (listed)
            lua_geti(lua, value, i);
        else
            lua_pushvalue(lua, value);
    }
    lua_remove(lua, value);
    return true;
}

void table_numbers(const table *from, const char *key, float least, float most, float *numbers,
                   int count) {
    bool given = push_components(from, key, count);
    for (int i = 0; i < count; i++)
        numbers[i] = given ? (float)pop_number(from, key, (range){least, most, false}) : 0;
}

void table_integers(const table *from, const char *key, uint8_t most, uint8_t *integers,
                    int count) {
    bool given = push_components(from, key, count);
    for (int i = 0; i < count; i++)
        integers[i] = given ? (uint8_t)pop_number(from, key, (range){0, most, true}) : 0;
}
