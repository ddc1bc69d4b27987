/* The functions of the `karst` table. */
#pragma once

#include "pack/script.h"

int define_block(lua_State *lua);
int define_terrain(lua_State *lua);
int extend_terrain(lua_State *lua);
