/* The names that packs give to things. */
#pragma once

#include "pack/table.h"

/* Fails the script unless the text is lower-case letters, digits and underscores. */
void name_check(lua_State *lua, const char *what, const char *name);
/* Reads the table's `name`, which no other of its kind may have, and adds it to `from->what`. */
const char *name_claim(table *from);
/* `kind` is what the table was called when it claimed the name. */
bool name_is_claimed(lua_State *lua, const char *kind, const char *name);
