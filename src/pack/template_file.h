/* Other programs' builds, as the cells of a template. */
#pragma once

#include "karst/recipe.h"
#include "pack/script.h"

typedef struct template_file {
    karst_pos size; /* around the blocks that are not air */
    size_t block_count;
    const char *blocks[KARST_TEMPLATE_BLOCK_LIMIT]; /* as full_name_pop() gives them */
    uint16_t cells[]; /* in (y, z, x) order: 0 for air, or i + 1 for blocks[i] */
} template_file;

/* Reads a file in the running pack's folder. The result lasts while it is on the stack. */
const template_file *template_file_push(lua_State *lua, const char *name);
