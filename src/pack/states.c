#include "pack/states.h"

#include "karst/blocks.h"
#include "pack/names.h"

#include <stdlib.h>
#include <string.h>

static size_t value_number(const state_key *key, size_t state) {
    return state / key->stride % key->value_count;
}

static int find_key(const states *all, const char *name) {
    for (int i = 0; i < all->key_count; i++)
        if (strcmp(all->keys[i].name, name) == 0)
            return i;
    return -1;
}

/* The user value of the states has a list of values under the name of each key. */
static int get_value(lua_State *lua) {
    states *all = lua_touserdata(lua, 1);
    int key = lua_type(lua, 2) == LUA_TSTRING ? find_key(all, lua_tostring(lua, 2)) : -1;
    if (key < 0)
        return 0;
    all->keys_read |= (uint8_t)(1 << key);
    lua_getiuservalue(lua, 1, 1);
    lua_getfield(lua, -1, all->keys[key].name);
    lua_geti(lua, -1, (lua_Integer)value_number(&all->keys[key], all->current) + 1);
    return 1;
}

/* Replaces the list on top of the stack with a copy, which the script cannot change. */
static void read_values(lua_State *lua, const char *what, state_key *key) {
    int list = lua_gettop(lua);
    int count = table_open_list(lua, list, what, 1, STATE_VALUE_LIMIT);
    key->value_count = (size_t)count;
    key->texts = (const char **)script_allocate(lua, key->value_count * sizeof *key->texts);
    lua_createtable(lua, count, count);
    for (int i = 0; i < count; i++) {
        lua_geti(lua, list, i + 1);
        const char *text = key->texts[i] = luaL_tolstring(lua, -1, NULL);
        name_check(lua, what, text);
        if (lua_getfield(lua, list + 1, text) != LUA_TNIL)
            script_fail(lua, "%s lists %s twice", what, text);
        lua_pop(lua, 1);
        lua_pushboolean(lua, true);
        lua_settable(lua, list + 1);
        lua_seti(lua, list + 1, i + 1);
    }
    lua_replace(lua, list);
}

static void read_keys(const table *block, states *all, int copies) {
    lua_State *lua = block->lua;
    if (!lua_istable(lua, -1))
        table_refuse(block, "states", "a table such as { lit = { false, true } }");
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING || all->key_count == STATE_KEY_LIMIT)
            script_fail(lua, "%s: states must be at most %d lists, each with a name", block->what,
                        STATE_KEY_LIMIT);
        state_key *key = &all->keys[all->key_count++];
        key->name = script_keep_string(lua, -2);
        const char *what = lua_pushfstring(lua, "%s: state %s", block->what, key->name);
        name_check(lua, what, key->name);
        lua_insert(lua, -2);
        read_values(lua, what, key);
        lua_setfield(lua, copies, key->name);
    }
    lua_pop(lua, 1);
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(((const state_key *)a)->name, ((const state_key *)b)->name);
}

states *states_push(const table *block) {
    lua_State *lua = block->lua;
    states *all = lua_newuserdatauv(lua, sizeof *all, 1);
    *all = (states){.count = 1};
    script_keep(lua, -1);
    if (luaL_newmetatable(lua, "state")) {
        lua_pushcfunction(lua, get_value);
        lua_setfield(lua, -2, "__index");
    }
    lua_setmetatable(lua, -2);
    if (!table_push(block, "states"))
        return all;
    lua_newtable(lua);
    lua_insert(lua, -2);
    read_keys(block, all, lua_gettop(lua) - 1);
    lua_setiuservalue(lua, -2, 1);
    qsort(all->keys, (size_t)all->key_count, sizeof *all->keys, compare_keys);
    for (int i = 0; i < all->key_count; i++) {
        all->keys[i].stride = all->count;
        all->count *= all->keys[i].value_count;
        if (all->count >= KARST_BLOCK_LIMIT)
            script_fail(lua, "%s has %d states or more", block->what, KARST_BLOCK_LIMIT);
    }
    return all;
}

const char *states_value(const states *all, size_t number, const char *key) {
    int found = find_key(all, key);
    return found < 0 ? NULL : all->keys[found].texts[value_number(&all->keys[found], number)];
}

static size_t size_of_names(const table *block, const states *all, const char *name) {
    size_t longest = strlen(name) + (all->key_count > 0);
    size_t total = (longest + 1) * all->count;
    for (const state_key *key = all->keys; key < all->keys + all->key_count; key++) {
        size_t most = 0;
        for (size_t i = 0; i < key->value_count; i++) {
            size_t length = strlen(key->name) + strlen(key->texts[i]) + 2;
            most = length > most ? length : most;
            total += length * (all->count / key->value_count);
        }
        longest += most;
    }
    if (longest > KARST_BLOCK_NAME_LIMIT)
        script_fail(block->lua, "%s: with its states, a name may have at most %d letters",
                    block->what, KARST_BLOCK_NAME_LIMIT);
    return total;
}

const char *states_names(const table *block, const states *all, const char *name) {
    char *names = script_allocate(block->lua, size_of_names(block, all, name));
    char *at = names;
    for (size_t number = 0; number < all->count; number++, at++) {
        at = stpcpy(at, name);
        for (int i = 0; i < all->key_count; i++) {
            const state_key *key = &all->keys[i];
            *at++ = i == 0 ? '[' : ',';
            at = stpcpy(at, key->name);
            *at++ = '=';
            at = stpcpy(at, key->texts[value_number(key, number)]);
        }
        if (all->key_count > 0)
            *at++ = ']';
    }
    return names;
}

/* An earlier state that must give the same result, or else the state itself. */
static size_t find_twin(const states *all, const uint8_t *keys_read, size_t number) {
    for (int i = 0; i < all->key_count; i++) {
        const state_key *key = &all->keys[i];
        if (value_number(key, number) > 0 && !(keys_read[number - key->stride] >> i & 1))
            return number - key->stride;
    }
    return number;
}

void states_map(const table *block, void (*read)(const table *block, void *result), void *results,
                size_t size) {
    lua_State *lua = block->lua;
    states *all = lua_touserdata(lua, block->argument);
    luaL_checkstack(lua, LUA_MINSTACK, block->what);
    uint8_t *keys_read = lua_newuserdatauv(lua, all->count, 0);
    int top = lua_gettop(lua);
    for (size_t number = 0; number < all->count; number++) {
        char *result = (char *)results + number * size;
        size_t twin = find_twin(all, keys_read, number);
        if (twin < number) {
            memcpy(result, (char *)results + twin * size, size);
            keys_read[number] = keys_read[twin];
            continue;
        }
        all->current = number;
        all->keys_read = 0;
        read(block, result);
        keys_read[number] = all->keys_read;
        lua_settop(lua, top);
    }
    lua_pop(lua, 1);
}
