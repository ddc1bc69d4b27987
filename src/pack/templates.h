/* Templates as Lua values, and their packing for a recipe. */
#pragma once

#include "karst/recipe.h"
#include "pack/table.h"

/* Adds template and random to the table on top of the stack. */
void templates_register(lua_State *lua);
/* Takes a template from the top of the stack. Anything else is refused as that key's value. What it
 * points to lasts until the script closes. */
karst_template template_pop(const table *from, const char *key);
/* Whether some of its blocks would need other states if it were turned. */
bool template_has_direction(lua_State *lua, const karst_template *shape);
/* After a quarter turn, clockwise from above. */
karst_template template_turned(lua_State *lua, const karst_template *shape);
