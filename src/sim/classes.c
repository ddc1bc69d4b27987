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

static void mask_chunk(const karst_blocks *blocks, const chunk *whole, karst_cell_class cells,
                       karst_mask *mask) {
    if (cells == KARST_CELLS_OPAQUE) {
        memcpy(mask->rows, whole->opaque->rows, sizeof mask->rows);
        return;
    }
    for (uint32_t entry = 0; entry < whole->palette_count; entry++) {
        if (!block_is_of_class(blocks, whole->palette[entry], cells))
            continue;
        chunk_mask matches;
        chunk_entry_mask(whole, entry, &matches);
        for (int row = 0; row < CHUNK_AREA; row++)
            mask->rows[row >> CHUNK_SHIFT][row & CHUNK_MASK] |= matches.rows[row];
    }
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
