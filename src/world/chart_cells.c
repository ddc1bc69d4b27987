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
    cell->block = block_info_of(blocks, block)->plain;
    cell->height = (uint16_t)top;
    cell->depth = (uint16_t)max_i32(cell->depth - top, 0);
    return true;
}

/* A bit for each cell of a row that is being looked down into. */
typedef struct looks {
    uint32_t open;               /* has yet to meet ground */
    uint32_t over_roof, in_roof; /* sees nothing so far */
} looks;

static void look_through(const karst_blocks *blocks, const column *stack, int32_t level, uint32_t z,
                         looks *down, karst_chart_cell *cells) {
    const chunk *part = stack->chunks[level];
    uint32_t air = chunk_find_entry(part, KARST_AIR);
    for (int32_t y = CHUNK_MASK; y >= 0 && down->open; y--) {
        uint32_t row = (uint32_t)y * CHUNK_SIZE + z;
        uint32_t filled = air < part->palette_count ? ~chunk_entry_row(part, air, row) : UINT32_MAX;
        down->in_roof = (down->in_roof | down->over_roof) & filled;
        down->over_roof &= ~filled;
        for (uint32_t met = down->open & filled & ~down->in_roof; met; met &= met - 1) {
            uint32_t x = (uint32_t)__builtin_ctz(met);
            if (meet(blocks, &cells[x], chunk_get(part, row * CHUNK_SIZE + x),
                     level * CHUNK_SIZE + y + 1))
                down->open &= ~(1U << x);
        }
    }
}

void chart_read_column(const karst_blocks *blocks, const column *stack, bool roofed,
                       karst_chart_tile *tile) {
    memset(tile->cells, 0, sizeof tile->cells);
    for (uint32_t z = 0; z < CHUNK_SIZE; z++) {
        looks down = {.open = UINT32_MAX, .over_roof = roofed ? UINT32_MAX : 0};
        for (int32_t level = stack->count - 1; level >= 0 && down.open; level--)
            look_through(blocks, stack, level, z, &down, tile->cells[z]);
    }
}

static uint32_t count_roof_slabs(const pillar *from) {
    uint32_t count = 1;
    while (count < from->count && from->slabs[count].top == from->slabs[count - 1].bottom)
        count++;
    return count;
}

static void read_pillar(const karst_blocks *blocks, const pillar *from, bool roofed,
                        karst_chart_cell *cell) {
    *cell = (karst_chart_cell){0};
    for (uint32_t i = roofed ? count_roof_slabs(from) : 0; i < from->count; i++)
        if (meet(blocks, cell, from->slabs[i].surface, from->slabs[i].top))
            return;
}

void chart_read_relief(const karst_blocks *blocks, const relief *shape, bool roofed,
                       karst_chart_tile *tile) {
    for (int z = 0; z < CHUNK_SIZE; z++)
        for (int x = 0; x < CHUNK_SIZE; x++)
            read_pillar(blocks, &shape->cells[z + 1][x + 1], roofed, &tile->cells[z][x]);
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

_Static_assert((int)KARST_CHART_TINT_ONE == (int)TINT_ONE, "tints are copied as they are");

void chart_read_tint(const relief_tint *tint, karst_chart_tile *tile) {
    enum { STEP = CHUNK_SIZE / (TINT_SPAN - 1) };
    for (int z = 0; z < CHUNK_SIZE; z++) {
        const uint8_t(*north)[3] = tint->samples[z / STEP],
              (*south)[3] = tint->samples[z / STEP + 1];
        int row[TINT_SPAN][3];
        for (int x = 0; x < TINT_SPAN; x++)
            for (int c = 0; c < 3; c++)
                row[x][c] = north[x][c] * (STEP - z % STEP) + south[x][c] * (z % STEP);
        for (int x = 0; x < CHUNK_SIZE; x++)
            for (int c = 0; c < 3; c++) {
                int sum = row[x / STEP][c] * (STEP - x % STEP) + row[x / STEP + 1][c] * (x % STEP);
                tile->cells[z][x].tint[c] = (uint8_t)(sum / (STEP * STEP));
            }
    }
}
