/* A terrain is kept as the scripts gave it, and becomes a recipe only when it is asked for. */
#include "pack/library.h"
#include "pack/names.h"
#include "pack/options.h"
#include "pack/set.h"
#include "pack/stages.h"

#include <strings.h>

/* By name, a list of parts: the definition, and then each extension. */
static const char PARTS[] = "karst.terrain_parts";

static words TERRAIN_KEYS = {"name", "options", "build", STAGE_KEYS, NULL};
static words BUILT_KEYS = {STAGE_KEYS, NULL};

/* Appends the value on top of the stack, with where it was given and the folder of its pack. */
static void add_part(lua_State *lua, const char *name) {
    int value = lua_gettop(lua);
    script_push_registry(lua, PARTS);
    luaL_getsubtable(lua, -1, name);
    lua_newtable(lua);
    lua_pushvalue(lua, value);
    lua_setfield(lua, -2, "value");
    script_push_place(lua);
    lua_pushfstring(lua, "terrain %s", name);
    lua_concat(lua, 2);
    lua_setfield(lua, -2, "what");
    lua_pushstring(lua, ((pack_set *)script_host(lua))->script.folder);
    lua_setfield(lua, -2, "folder");
    lua_seti(lua, -2, luaL_len(lua, -2) + 1);
    lua_settop(lua, value);
}

static void check_built_terrain(const table *terrain) {
    if (!lua_isfunction(terrain->lua, -1))
        table_refuse(terrain, "build", "a function");
    for (int i = 0; BUILT_KEYS[i]; i++)
        if (table_push(terrain, BUILT_KEYS[i]))
            script_fail(terrain->lua, "%s: with build, %s belongs in the table that build returns",
                        terrain->what, BUILT_KEYS[i]);
}

int define_terrain(lua_State *lua) {
    pack_set *packs = script_host(lua);
    lua_settop(lua, 1);
    table terrain = table_open(lua, 1, "terrain", TERRAIN_KEYS);
    if (packs->terrain_count == PACK_TERRAIN_LIMIT)
        script_fail(lua, "packs may define at most %d terrains", PACK_TERRAIN_LIMIT);
    const char *name = name_claim(&terrain);
    options_push(&terrain, NULL, 0, NULL);
    if (table_push(&terrain, "build"))
        check_built_terrain(&terrain);
    else
        stages_read(&terrain, stages_push(lua, name));
    lua_settop(lua, 1);
    add_part(lua, name);
    packs->terrain_names[packs->terrain_count++] = name;
    return 0;
}

int extend_terrain(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    if (!name_is_claimed(lua, "terrain", name))
        script_fail(lua, "there is no terrain called \"%s\" to extend", name);
    lua_settop(lua, 2);
    add_part(lua, name);
    return 0;
}

typedef struct order {
    const char *name;
    const char *const *options;
    size_t option_count;
    const karst_recipe *recipe;
    karst_error *error;
} order;

/* Pushes a part's value, and returns what to call it in errors. */
static const char *push_part(lua_State *lua, int parts, lua_Integer number) {
    pack_set *packs = script_host(lua);
    lua_geti(lua, parts, number);
    lua_getfield(lua, -1, "folder");
    packs->script.folder = lua_tostring(lua, -1);
    lua_getfield(lua, -2, "what");
    const char *what = lua_tostring(lua, -1);
    lua_getfield(lua, -3, "value");
    lua_replace(lua, -4);
    lua_pop(lua, 2);
    return what;
}

/* Reads the table on top of the stack, which a function has returned. */
static void read_result(lua_State *lua, const char *what, stages *made) {
    table result = table_open(lua, -1, what, BUILT_KEYS);
    stages_read(&result, made);
}

static int build(lua_State *lua) {
    order *asked = lua_touserdata(lua, 1);
    script_push_registry(lua, PARTS);
    lua_getfield(lua, -1, asked->name);
    int parts = lua_gettop(lua);
    stages *made = stages_push(lua, asked->name);
    const char *what = push_part(lua, parts, 1);
    table terrain = table_open(lua, -1, what, TERRAIN_KEYS);
    if (!options_push(&terrain, asked->options, asked->option_count, asked->error))
        return 0;
    int options = lua_gettop(lua);
    if (table_push(&terrain, "build")) {
        lua_pushvalue(lua, options);
        lua_call(lua, 1, 1);
        read_result(lua, what, made);
    } else {
        stages_read(&terrain, made);
        lua_pushvalue(lua, terrain.index);
    }
    luaL_getsubtable(lua, -1, "fields");
    int fields = lua_gettop(lua);
    for (lua_Integer number = 2; number <= luaL_len(lua, parts); number++) {
        what = push_part(lua, parts, number);
        lua_pushvalue(lua, fields);
        lua_pushvalue(lua, options);
        lua_call(lua, 2, 1);
        read_result(lua, what, made);
        lua_settop(lua, fields);
    }
    script_keep(lua, parts + 1);
    asked->recipe = &made->recipe;
    return 0;
}

static bool find_terrain(const pack_set *packs, const char *name, size_t *index,
                         karst_error *error) {
    for (*index = 0; *index < packs->terrain_count; ++*index)
        if (strcasecmp(packs->terrain_names[*index], name) == 0)
            return true;
    karst_fail(error, KARST_ERROR_NOT_FOUND, "there is no terrain called \"%s\"", name);
    for (size_t i = 0; error && i < packs->terrain_count; i++)
        karst_fail(error, error->code, "%s%s%s", error->message, i == 0 ? "; choose from " : ", ",
                   packs->terrain_names[i]);
    return false;
}

const karst_recipe *terrain_build(const pack_set *packs, const char *name,
                                  const char *const *options, size_t option_count,
                                  karst_error *error) {
    size_t index = 0;
    if (!find_terrain(packs, name, &index, error))
        return NULL;
    pack_set *host = script_host(packs->script.lua);
    if (option_count == 0 && host->terrains[index])
        return host->terrains[index];
    order asked = {packs->terrain_names[index], options, option_count, .error = error};
    if (!script_call(&host->script, build, &asked, error))
        return NULL;
    if (option_count == 0)
        host->terrains[index] = asked.recipe;
    return asked.recipe;
}
