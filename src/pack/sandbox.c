#include "pack/sandbox.h"

#include "common/numbers.h"

#include <lualib.h>
#include <stdio.h>
#include <string.h>

enum { LIST_LIMIT = 1 << 20 };

static const char MODULES[] = "karst.modules";

/* Left out: whatever reaches outside or differs between runs; pcall and metatables, which could
 * catch or outlive the time limit; and calls that can loop in C without bound, where the clock is
 * not checked (patterns, string.rep, table.move, table.sort). */
static const struct {
    const char *name;
    lua_CFunction open;
    const char *allowed;
} LIBRARIES[] = {
    {LUA_GNAME, luaopen_base, " assert error ipairs next pairs select tonumber tostring type "},
    {LUA_STRLIBNAME, luaopen_string, " byte char format len lower reverse sub upper "},
    {LUA_TABLIBNAME, luaopen_table, " concat insert pack remove unpack "},
    {LUA_MATHLIBNAME, luaopen_math,
     " abs acos asin atan ceil cos deg exp floor fmod huge log max min modf pi rad sin sqrt tan "
     "tointeger "},
};

int sandbox_require(lua_State *lua) {
    size_t length = 0;
    const char *name = luaL_checklstring(lua, 1, &length);
    if (length == 0 || strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_.") != length)
        script_fail(lua, "require takes a name such as \"terrains.flat\", not \"%s\"", name);
    const char *relative = luaL_gsub(lua, name, ".", "/");
    const char *path = lua_pushfstring(lua, "%s/%s.lua", script_of(lua)->folder, relative);
    script_push_registry(lua, MODULES);
    int known = lua_getfield(lua, -1, path);
    if (known == LUA_TLIGHTUSERDATA)
        script_fail(lua, "%s is required again while it is still running", name);
    if (known != LUA_TNIL)
        return 1;
    lua_pop(lua, 1);
    lua_pushlightuserdata(lua, NULL); /* marks it as running: no script can make one */
    lua_setfield(lua, -2, path);
    if (luaL_loadfilex(lua, path, "t") != LUA_OK) {
        const char *cause = lua_tostring(lua, -1);
        if (strstr(cause, "near '<\\")) /* how Lua shows a byte that is not ASCII */
            cause = lua_pushfstring(lua, "%s; use plain spaces and quotes, and save it as UTF-8",
                                    cause);
        bool names_file = strstr(cause, ".lua:") != NULL;
        script_fail(lua, "%s", names_file ? cause : lua_pushfstring(lua, "%s: %s", path, cause));
    }
    lua_call(lua, 0, 1);
    if (lua_isnil(lua, -1)) {
        lua_pop(lua, 1);
        lua_pushboolean(lua, true);
    }
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, path);
    return 1;
}

/* To standard error, since standard output is for the program's answers. */
static int print(lua_State *lua) {
    for (int i = 1, count = lua_gettop(lua); i <= count; i++) {
        (void)fprintf(stderr, "%s%s", i > 1 ? "\t" : "", luaL_tolstring(lua, i, NULL));
        lua_pop(lua, 1);
    }
    (void)fputc('\n', stderr);
    return 0;
}

/* A table with gaps can claim any length, and shifting that many values would never end. */
static int call_on_short_list(lua_State *lua) {
    script_check_clock(lua);
    if (lua_istable(lua, 1) && luaL_len(lua, 1) > LIST_LIMIT)
        script_fail(lua, "a list may have at most %d entries", LIST_LIMIT);
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

static void limit_list_function(lua_State *lua, const char *name) {
    lua_getglobal(lua, LUA_TABLIBNAME);
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, call_on_short_list, 1);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

static void remove_all_but(lua_State *lua, const char *allowed) {
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 2)) {
        if (!strstr(allowed, lua_pushfstring(lua, " %s ", lua_tostring(lua, -2)))) {
            lua_pushvalue(lua, -3);
            lua_pushnil(lua);
            lua_rawset(lua, -6);
        }
    }
}

int sandbox_open(lua_State *lua) {
    for (size_t i = 0; i < LENGTH(LIBRARIES); i++) {
        luaL_requiref(lua, LIBRARIES[i].name, LIBRARIES[i].open, true);
        remove_all_but(lua, LIBRARIES[i].allowed);
        lua_pop(lua, 1);
    }
    limit_list_function(lua, "concat");
    limit_list_function(lua, "insert");
    limit_list_function(lua, "remove");
    lua_register(lua, "require", sandbox_require);
    lua_register(lua, "print", print);
    lua_call(lua, 0, 1);
    lua_setglobal(lua, "karst");
    return 0;
}
