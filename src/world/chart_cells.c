#include "world/chart_cells.h"

#include <string.h>

/* Takes what a look down meets next, whose top is at `top`. True if the look ends there. */
static bool meet(const karst_blocks *blocks, karst_chart_cell *cell, karst_block block,
                 int32_t top) {
    if (block_info_of(blocks, block)->def.fluid) {
        if (cell->fluid == KARST_AIR)
            *cell = (karst_chart_cell){.depth = (uint16_t)top, .fluid = block};
        return false;
    }
    cell->block = block;
    cell->height = (uint16_t)top;
    cell->depth = (uint16_t)max_i32(cell->depth - top, 0);
    return true;
}

/* `open` has a bit for each cell of the row that has yet to meet ground. Returns those left. */
static uint32_t look_through(const karst_blocks *blocks, const column *stack, int32_t level,
                             uint32_t z, uint32_t open, karst_chart_cell *cells) {
    const chunk *part = stack->chunks[level];
    uint32_t air = chunk_find_entry(part, KARST_AIR);
    for (int32_t y = CHUNK_MASK; y >= 0 && open; y--) {
        uint32_t row = (uint32_t)y * CHUNK_SIZE + z;
        uint32_t met = air < part->palette_count ? open & ~chunk_entry_row(part, air, row) : open;
        for (; met; met &= met - 1) {
            uint32_t x = (uint32_t)__builtin_ctz(met);
            if (meet(blocks, &cells[x], chunk_get(part, row * CHUNK_SIZE + x),
                     level * CHUNK_SIZE + y + 1))
                open &= ~(1U << x);
        }
    }
    return open;
}

void chart_read_column(const karst_blocks *blocks, const column *stack, karst_chart_tile *tile) {
    memset(tile->cells, 0, sizeof tile->cells);
    for (uint32_t z = 0; z < CHUNK_SIZE; z++) {
        uint32_t open = UINT32_MAX;
        for (int32_t level = stack->count - 1; level >= 0 && open; level--)
            open = look_through(blocks, stack, level, z, open, tile->cells[z]);
    }
}

static void read_pillar(const karst_blocks *blocks, const pillar *from, karst_chart_cell *cell) {
    *cell = (karst_chart_cell){0};
    for (const slab *layer = from->slabs; layer < from->slabs + from->count; layer++)
        if (meet(blocks, cell, layer->surface, layer->top))
            return;
}

void chart_read_relief(const karst_blocks *blocks, const relief *shape, karst_chart_tile *tile) {
    for (int z = 0; z < CHUNK_SIZE; z++)
        for (int x = 0; x < CHUNK_SIZE; x++)
            read_pillar(blocks, &shape->cells[z + 1][x + 1], &tile->cells[z][x]);
    for (const post *thin = shape->posts; thin < shape->posts + shape->post_count; thin++) {
        karst_chart_cell *cell = &tile->cells[thin->z][thin->x];
        if (thin->top < cell->height + cell->depth)
            continue;
        karst_chart_cell below = *cell;
        *cell = (karst_chart_cell){0};
        if (!meet(blocks, cell, thin->block, thin->top))
            meet(blocks, cell, below.block, below.height);
    }
}
