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

typedef struct shaft {
    int32_t land, left, peak;
    span runs[3]; /* from the top */
    int count;
} shaft;

static shaft shaft_at(const column *generated, const column *edited, karst_pos pos) {
    int32_t sky = max_i32(generated->count, edited->count) * CHUNK_SIZE;
    shaft found = {0};
    for (int32_t y = sky - 1; y >= 0 && !found.left; y--) {
        karst_block was = block_in(generated, pos, y), block = block_in(edited, pos, y);
        if (shows(was) && !found.land)
            found.land = y + 1;
        if (!found.peak && block != KARST_AIR && block != was)
            found.peak = y + 1;
        if (shows(was) && block == was)
            found.left = y + 1;
        else if (shows(block))
            found.count = add_cell(found.runs, found.count, y);
    }
    return found;
}

typedef struct place {
    const karst_blocks *blocks;
    const column *generated, *edited;
    karst_pos pos;
} place;

/* The lowest top of the runs that pass this height 4 blocks away, or 0 if one side has none. */
static int32_t foot_around(place at, int32_t y) {
    int32_t foot = KARST_WORLD_HEIGHT;
    for (int i = 0; i < 4 && foot; i++) {
        karst_pos pos = at.pos;
        int32_t *moved = i < 2 ? &pos.x : &pos.z, top = 0;
        *moved = clamp_i32((*moved & CHUNK_MASK) + (i % 2 ? 4 : -4), 0, CHUNK_MASK);
        shaft beside = shaft_at(at.generated, at.edited, pos);
        for (int n = 0; n < beside.count; n++)
            top = y >= beside.runs[n].bottom && y < beside.runs[n].top ? beside.runs[n].top : top;
        foot = min_i32(foot, top);
    }
    return foot;
}

static mark_layer layer_of(place at, span built, bool covered) {
    int32_t y = (built.bottom + built.top - 1) / 2, foot = foot_around(at, y);
    if (foot && (foot < built.top || covered))
        y = (min_i32(foot, built.top) + built.top - 1) / 2;
    karst_block surface = look_of(at.blocks, block_in(at.edited, at.pos, built.top - 1));
    karst_block body = block_in(at.edited, at.pos, y);
    return (mark_layer){COVER_FULL, (uint16_t)built.bottom, (uint16_t)built.top, surface,
                        shows(body) && body < WATER ? body : surface};
}

mark reference_mark(const karst_blocks *blocks, const column *generated, const column *edited,
                    int32_t x, int32_t z) {
    place at = {blocks, generated, edited, {x, 0, z}};
    shaft found = shaft_at(generated, edited, at.pos);
    int32_t land = found.land, left = found.left;
    mark cell = {.peak = (uint16_t)found.peak};
    span highest = found.runs[0], lowest = found.runs[max_i32(found.count - 1, 0)];
    bool grounded = lowest.top && lowest.bottom == left;
    int boxes = 0;
    if (highest.top && highest.bottom > left) {
        cell.roof = layer_of(at, highest, false);
        cell.boxes[boxes++] =
            (mark_box){0, 1, 0, 1, cell.roof.base, cell.roof.top, cell.roof.body, 0};
    }
    if (found.count == 2 && !grounded) {
        mark_layer under = layer_of(at, lowest, found.count == 2);
        cell.boxes[boxes] = (mark_box){0, 1, 0, 1, under.base, under.top, under.body, 0};
    }
    if (grounded)
        cell.ground = layer_of(at, lowest, found.count == 2);
    else if (left < land)
        cell.ground = layer_of(at, (span){left - 1, left}, false);
    if (cell.ground.cover && !(grounded && cell.ground.surface >= WATER))
        cell.ground.base = (uint16_t)land;
    if (cell.ground.top > land)
        cell.boxes[boxes] =
            (mark_box){0, 1, 0, 1, cell.ground.base, cell.ground.top, cell.ground.body, 1};
    return cell;
}
