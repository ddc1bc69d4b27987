/* The functions of the `karst` table. */
#pragma once

#include "pack/script.h"

int define_block(lua_State *lua);
int define_group(lua_State *lua);
int define_terrain(lua_State *lua);
int extend_terrain(lua_State *lua);

/* The group for a block that is being defined: the one that its pack named last. */
uint8_t group_in_use(lua_State *lua);
