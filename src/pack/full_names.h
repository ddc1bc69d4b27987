/* Blocks as terrains name them. A recipe needs every state spelled out. */
#pragma once

#include "pack/table.h"

/* Takes "oak_stairs[facing=east]" from the top of the stack, and gives the states that it leaves
 * out their defaults. Anything but an earlier block is refused as that key's value. */
const char *full_name_pop(const table *from, const char *key);
/* NULL for a missing key. */
const char *full_name_read(const table *from, const char *key);
/* Takes a full name from a file, which no pack need define. */
const char *full_name_admit(lua_State *lua, const char *full);
/* What a block becomes after a quarter turn, clockwise from above. Equal names are one pointer. */
const char *full_name_turned(lua_State *lua, const char *full);
