/* Templates as a recipe holds them. What they point to lasts until the script closes. */
#pragma once

#include "karst/recipe.h"
#include "pack/script.h"

/* Gives a template of known size empty cells, and a copy of its palette, which it returns. */
karst_template_block *template_allocate(lua_State *lua, karst_template *made);
/* `at` counts from the low corner. */
void template_set_cell(const karst_template *made, karst_pos at, size_t number);

/* Whether some of its blocks would need other states if it were turned. */
bool template_has_direction(lua_State *lua, const karst_template *shape);
/* After a quarter turn, clockwise from above. */
karst_template template_turned(lua_State *lua, const karst_template *shape);
