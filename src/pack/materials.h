/* Textures, read from the packs' PNG files, and the materials that show them. */
#pragma once

#include "pack/set.h"

void materials_add_placeholder(pack_set *packs);
/* Looks for textures/TEXTURE.png in the running pack, and then in those before it. */
uint16_t materials_find(lua_State *lua, const char *what, const char *texture, uint16_t flags);
