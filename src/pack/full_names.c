#include "pack/full_names.h"

#include "karst/clip.h"
#include "pack/set.h"

#include <string.h>

static const char FIRST_STATES[] = "karst.first_states";
static const char STRANGERS[] = "karst.strangers";
static const char AIR[] = "air";

static bool has_stem(const char *full, const char *stem, size_t length) {
    return strncmp(full, stem, length) == 0 && (full[length] == '\0' || full[length] == '[');
}

/* The index of a block's first state, or the count of blocks if there is no such block. */
static size_t find_stem(lua_State *lua, const char *stem, size_t length) {
    pack_set *packs = script_host(lua);
    script_push_registry(lua, FIRST_STATES);
    while (packs->indexed_count < packs->block_count) {
        const char *first = packs->blocks[packs->indexed_count].name;
        size_t own_length = strcspn(first, "[");
        lua_pushlstring(lua, first, own_length);
        lua_pushinteger(lua, (lua_Integer)packs->indexed_count);
        lua_rawset(lua, -3);
        while (packs->indexed_count < packs->block_count &&
               has_stem(packs->blocks[packs->indexed_count].name, first, own_length))
            packs->indexed_count++;
    }
    lua_pushlstring(lua, stem, length);
    size_t index =
        lua_rawget(lua, -2) == LUA_TNIL ? packs->block_count : (size_t)lua_tointeger(lua, -1);
    lua_pop(lua, 2);
    return index;
}

static bool has_state(const char *full, const char *state, size_t length) {
    for (const char *at = full; (at = strpbrk(at, "[,"));)
        if (strncmp(++at, state, length) == 0 && (at[length] == ',' || at[length] == ']'))
            return true;
    return false;
}

/* `states` is empty, or as in "[half=top,facing=east]". */
static bool has_states(const char *full, const char *states) {
    if (*states == '\0')
        return true;
    for (size_t length = 0; *states == '[' || *states == ','; states += length) {
        length = strcspn(++states, ",]");
        if (!has_state(full, states, length))
            return false;
    }
    return strcmp(states, "]") == 0;
}

/* Defaults come first among a block's states, so the first that fits has them. */
static const char *find_block(lua_State *lua, const char *name) {
    if (strcmp(name, AIR) == 0)
        return AIR;
    const pack_set *packs = script_host(lua);
    size_t length = strcspn(name, "[");
    for (size_t i = find_stem(lua, name, length);
         i < packs->block_count && has_stem(packs->blocks[i].name, name, length); i++)
        if (has_states(packs->blocks[i].name, name + length))
            return packs->blocks[i].name;
    return NULL;
}

const char *full_name_pop(const table *from, const char *key) {
    lua_State *lua = from->lua;
    const char *full =
        lua_type(lua, -1) == LUA_TSTRING ? find_block(lua, lua_tostring(lua, -1)) : NULL;
    if (!full)
        table_refuse(from, key, "an earlier block, such as stone or oak_log[axis=x]");
    lua_pop(lua, 1);
    return full;
}

const char *full_name_read(const table *from, const char *key) {
    return table_push(from, key) ? full_name_pop(from, key) : NULL;
}

/* The one copy of a name that no pack defines. */
static const char *keep_stranger(lua_State *lua, const char *full) {
    script_push_registry(lua, STRANGERS);
    if (lua_getfield(lua, -1, full) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_pushstring(lua, full);
        lua_pushvalue(lua, -1);
        lua_setfield(lua, -3, full);
    }
    const char *kept = lua_tostring(lua, -1);
    lua_pop(lua, 2);
    return kept;
}

const char *full_name_admit(lua_State *lua, const char *full) {
    const char *defined = find_block(lua, full);
    return defined ? defined : keep_stranger(lua, full);
}

const char *full_name_turned(lua_State *lua, const char *full) {
    char text[KARST_BLOCK_NAME_LIMIT + 1];
    if (!strchr(full, '[') || !karst_turn_name((karst_turn){.quarters = 1}, full, text))
        return full;
    const char *turned = find_block(lua, text);
    return turned ? turned : find_block(lua, full) ? full : keep_stranger(lua, text);
}
