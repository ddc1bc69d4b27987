#include "sim/classes.h"

#include "sim/cells.h"
#include "world/checks.h"

#include <string.h>

bool check_class(karst_cell_class cells, karst_error *error) {
    return (unsigned)cells < KARST_CELL_CLASS_COUNT ||
           karst_fail(error, KARST_ERROR_INVALID, "%d is not a class of cells", (int)cells);
}

bool block_is_of_class(const karst_blocks *blocks, karst_block block, karst_cell_class cells) {
    unsigned traits = cell_of_block(blocks, block).traits;
    switch (cells) {
    case KARST_CELLS_TANGIBLE:
        return !(traits & TRAIT_EMPTY);
    case KARST_CELLS_SOLID:
        return traits & TRAIT_SOLID;
    case KARST_CELLS_OPAQUE:
        return block_info_of(blocks, block)->opaque;
    case KARST_CELLS_FLUID:
        return traits & TRAIT_FLUID;
    default:
        return block != KARST_AIR;
    }
}

typedef struct class_test {
    const karst_blocks *blocks;
    karst_cell_class cells;
} class_test;

static bool is_of_class(const void *context, karst_block block) {
    const class_test *test = context;
    return block_is_of_class(test->blocks, block, test->cells);
}

static void mask_chunk(const karst_blocks *blocks, const chunk *whole, karst_cell_class cells,
                       karst_mask *mask) {
    chunk_mask room;
    const chunk_mask *found =
        cells == KARST_CELLS_OPAQUE
            ? whole->opaque
            : chunk_select(whole, is_of_class, &(class_test){blocks, cells}, &room);
    memcpy(mask->rows, found->rows, sizeof mask->rows);
}

bool karst_world_mask(karst_world *world, karst_chunk_pos pos, karst_cell_class cells,
                      karst_mask *mask, karst_error *error) {
    *mask = (karst_mask){{{0}}};
    if (!check_class(cells, error) || !check_chunk((karst_chunk_pos){pos.x, 0, pos.z}, error))
        return false;
    const column *stack = world_need_column(world, (column_pos){pos.x, pos.z}, error);
    if (stack)
        mask_chunk(karst_world_blocks(world), column_chunk(stack, pos.y), cells, mask);
    return stack != NULL;
}
