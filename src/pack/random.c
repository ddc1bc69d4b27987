#include "pack/random.h"

#include "common/hash.h"

#include <math.h>

/* Its state is the upvalue. */
static int next_random(lua_State *lua) {
    uint64_t state = (uint64_t)lua_tointeger(lua, lua_upvalueindex(1));
    uint64_t bits = random_next(&state) >> 11;
    lua_pushinteger(lua, (lua_Integer)state);
    lua_replace(lua, lua_upvalueindex(1));
    if (lua_gettop(lua) == 0) {
        lua_pushnumber(lua, ldexp((double)bits, -53));
        return 1;
    }
    lua_Integer least = luaL_checkinteger(lua, 1), most = luaL_checkinteger(lua, 2);
    luaL_argcheck(lua, INT32_MIN <= least && least <= most && most <= INT32_MAX, 2,
                  "the range is empty or too wide");
    lua_pushinteger(lua, least + (lua_Integer)bits % (most - least + 1));
    return 1;
}

static int create_random(lua_State *lua) {
    lua_pushinteger(lua, luaL_checkinteger(lua, 1));
    lua_pushcclosure(lua, next_random, 1);
    return 1;
}

void random_register(lua_State *lua) {
    lua_pushcfunction(lua, create_random);
    lua_setfield(lua, -2, "random");
}
