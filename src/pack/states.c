#include "pack/states.h"

#include "karst/blocks.h"
#include "pack/names.h"

#include <stdlib.h>
#include <string.h>

enum { VALUE_LIMIT = 256 };

static int compare_keys(const void *a, const void *b) {
    return strcmp(((const state_key *)a)->name, ((const state_key *)b)->name);
}

static void check_values(lua_State *lua, const char *what, const state_key *key) {
    lua_newtable(lua);
    for (int i = 1; i <= key->value_count; i++) {
        lua_geti(lua, key->values, i);
        const char *value = luaL_tolstring(lua, -1, NULL);
        name_check(lua, what, value);
        if (lua_getfield(lua, -3, value) != LUA_TNIL)
            script_fail(lua, "%s lists %s twice", what, value);
        lua_pushboolean(lua, true);
        lua_setfield(lua, -5, value);
        lua_pop(lua, 3);
    }
    lua_pop(lua, 1);
}

states states_read(const table *block) {
    lua_State *lua = block->lua;
    states all = {.count = 1};
    if (!table_push(block, "states"))
        return all;
    if (!lua_istable(lua, -1))
        table_refuse(block, "states", "a table such as { lit = { false, true } }");
    int index = lua_gettop(lua);
    /* Each key and its list stay on the stack. */
    for (lua_pushnil(lua); lua_next(lua, index); lua_pushvalue(lua, -3)) {
        if (lua_type(lua, -2) != LUA_TSTRING || all.key_count == STATE_KEY_LIMIT)
            script_fail(lua, "%s: states must be at most %d lists, each with a name", block->what,
                        STATE_KEY_LIMIT);
        state_key *key = &all.keys[all.key_count++];
        *key = (state_key){.name = lua_tostring(lua, -2), .values = lua_gettop(lua)};
        const char *what = lua_pushfstring(lua, "%s: state %s", block->what, key->name);
        name_check(lua, what, key->name);
        key->value_count = table_open_list(lua, key->values, what, 1, VALUE_LIMIT);
        check_values(lua, what, key);
        all.count *= (size_t)key->value_count;
        if (all.count >= KARST_BLOCK_LIMIT)
            script_fail(lua, "%s has %d states or more", block->what, KARST_BLOCK_LIMIT);
    }
    qsort(all.keys, (size_t)all.key_count, sizeof *all.keys, compare_keys);
    return all;
}

const char *states_push(const table *block, const states *all, const char *name, size_t number) {
    lua_State *lua = block->lua;
    lua_newtable(lua);
    int state = lua_gettop(lua);
    lua_pushstring(lua, name);
    for (int i = 0; i < all->key_count; i++) {
        const state_key *key = &all->keys[i];
        lua_pushfstring(lua, "%c%s=", i == 0 ? '[' : ',', key->name);
        lua_geti(lua, key->values, (lua_Integer)(number % (size_t)key->value_count) + 1);
        number /= (size_t)key->value_count;
        luaL_tolstring(lua, -1, NULL);
        lua_insert(lua, -2);
        lua_setfield(lua, state, key->name);
        lua_pushstring(lua, i + 1 == all->key_count ? "]" : "");
        lua_concat(lua, 4);
    }
    const char *full_name = script_keep_string(lua, -1);
    if (strlen(full_name) > KARST_BLOCK_NAME_LIMIT)
        script_fail(lua, "%s: with its states, a name may have at most %d letters", block->what,
                    KARST_BLOCK_NAME_LIMIT);
    lua_pop(lua, 1);
    return full_name;
}
