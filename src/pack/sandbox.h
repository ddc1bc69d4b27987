/* The part of Lua's own library that scripts may call. */
#pragma once

#include "pack/script.h"

/* Sets the globals. Its argument is the function that makes the host's library. */
int sandbox_open(lua_State *lua);
/* Runs a file of the current pack, once. */
int sandbox_require(lua_State *lua);
