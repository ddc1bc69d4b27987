#include "marks_reference.h"

#include "support/test.h"

typedef struct span {
    int32_t bottom, top;
} span;

static karst_block block_in(const column *stack, karst_pos pos, int32_t y) {
    pos.y = y;
    return chunk_get(column_chunk(stack, y >> CHUNK_SHIFT), cell_index(pos));
}

static bool shows(karst_block block) {
    return block != KARST_AIR && (block < TORCH || block >= WATER);
}

static karst_block look_of(const karst_blocks *blocks, karst_block block) {
    return block >= WATER ? karst_blocks_kind(blocks, block) : block;
}

static mark_layer layer_of(const karst_blocks *blocks, const column *stack, karst_pos pos,
                           span built) {
    karst_block surface = look_of(blocks, block_in(stack, pos, built.top - 1));
    karst_block body = block_in(stack, pos, (built.bottom + built.top - 1) / 2);
    return (mark_layer){COVER_FULL, (uint16_t)built.bottom, (uint16_t)built.top, surface,
                        shows(body) && body < WATER ? body : surface};
}

/* Of three runs, the two nearest are joined, or else the middle one goes. */
static int add_cell(span runs[3], int count, int32_t y) {
    if (count > 0 && runs[count - 1].bottom - (y + 1) <= 4) {
        runs[count - 1].bottom = y;
        return count;
    }
    runs[count++] = (span){y, y + 1};
    if (count < 3)
        return count;
    int32_t upper = runs[0].bottom - runs[1].top, lower = runs[1].bottom - runs[2].top;
    if (lower <= upper && lower <= 32)
        runs[2].top = runs[1].top;
    else if (upper <= 32)
        runs[0].bottom = runs[1].bottom;
    runs[1] = runs[2];
    return 2;
}

mark reference_mark(const karst_blocks *blocks, const column *generated, const column *edited,
                    int32_t x, int32_t z) {
    karst_pos pos = {x, 0, z};
    int32_t sky = max_i32(generated->count, edited->count) * CHUNK_SIZE, land = 0, left = 0;
    for (int32_t y = 0; y < sky; y++) {
        if (shows(block_in(generated, pos, y))) {
            land = y + 1;
            left = block_in(edited, pos, y) == block_in(generated, pos, y) ? land : left;
        }
    }
    mark cell = {0};
    span runs[3] = {0}; /* from the top */
    int count = 0;
    for (int32_t y = sky - 1; y >= left; y--) {
        karst_block block = block_in(edited, pos, y);
        if (!cell.peak && block != KARST_AIR && block != block_in(generated, pos, y))
            cell.peak = (uint16_t)(y + 1);
        if (shows(block))
            count = add_cell(runs, count, y);
    }
    span highest = runs[0], lowest = runs[max_i32(count - 1, 0)];
    bool grounded = lowest.top && lowest.bottom == left;
    int boxes = 0;
    if (highest.top && highest.bottom > left) {
        cell.roof = layer_of(blocks, edited, pos, highest);
        cell.boxes[boxes++] =
            (mark_box){0, 1, 0, 1, cell.roof.base, cell.roof.top, cell.roof.body, 0};
    }
    if (count == 2 && !grounded) {
        mark_layer under = layer_of(blocks, edited, pos, lowest);
        cell.boxes[boxes] = (mark_box){0, 1, 0, 1, under.base, under.top, under.body, 0};
    }
    if (grounded)
        cell.ground = layer_of(blocks, edited, pos, lowest);
    else if (left < land)
        cell.ground = layer_of(blocks, edited, pos, (span){left - 1, left});
    if (cell.ground.cover && !(grounded && cell.ground.surface >= WATER))
        cell.ground.base = (uint16_t)land;
    if (cell.ground.top > land)
        cell.boxes[boxes] =
            (mark_box){0, 1, 0, 1, cell.ground.base, cell.ground.top, cell.ground.body, 1};
    return cell;
}
