/* Templates as scripts draw them. */
#pragma once

#include "karst/recipe.h"
#include "pack/table.h"

/* Adds template to the table on top of the stack. */
void templates_register(lua_State *lua);
/* Takes a template from the top of the stack. Anything else is refused as that key's value. What it
 * points to lasts until the script closes. */
karst_template template_pop(const table *from, const char *key);
