/* Other programs' builds, as the cells of a template. */
#pragma once

#include "karst/recipe.h"
#include "pack/script.h"

typedef struct template_file {
    karst_pos size; /* around the blocks that are not air */
    size_t block_count;
    const char *blocks[KARST_TEMPLATE_BLOCK_LIMIT]; /* as full_name_pop() gives them */
    /* In (y, z, x) order: 0 for air, or i + 1 for blocks[i]. */
    uint8_t cells[KARST_TEMPLATE_WIDTH_LIMIT * KARST_TEMPLATE_HEIGHT_LIMIT *
                  KARST_TEMPLATE_WIDTH_LIMIT];
} template_file;

/* Moves the ends of a range out until it holds the value. */
static inline void widen(int32_t *least, int32_t *most, int32_t value) {
    *least = value < *least ? value : *least;
    *most = value > *most ? value : *most;
}

/* Reads a file in the running pack's folder. The result lasts while it is on the stack. */
const template_file *template_file_push(lua_State *lua, const char *name);
