/* Laying marks over a relief. Its land is only near the true land, so what stood on the one is
 * fitted to the other. */
#include "world/marks.h"

#include "base/memory.h"
#include "world/mark_fold.h"

#include <stdlib.h>

typedef struct laying {
    const karst_blocks *blocks;
    relief *shape;
} laying;

static bool is_fluid(const laying *work, karst_block block) {
    return block_info_of(work->blocks, block)->def.fluid != KARST_FLUID_NONE;
}

static int32_t top_of(const pillar *cell) {
    return cell->count ? cell->slabs[0].top : 0;
}

static void cut_down_to(pillar *cell, uint16_t height) {
    uint32_t gone = 0;
    while (gone < cell->count && cell->slabs[gone].bottom >= height)
        gone++;
    cell->count -= gone;
    memmove(cell->slabs, cell->slabs + gone, cell->count * sizeof *cell->slabs);
    if (top_of(cell) > height)
        cell->slabs[0].top = height;
}

static void put_on_top(pillar *cell, slab layer) {
    if (cell->count == RELIEF_SLAB_LIMIT) {
        cell->count--;
        cell->slabs[cell->count - 1].bottom = cell->slabs[cell->count].bottom;
    }
    memmove(cell->slabs + 1, cell->slabs, cell->count++ * sizeof *cell->slabs);
    cell->slabs[0] = layer;
}

/* A fluid on something built is a slab of its own, or the whole would be drawn as fluid. */
static void build(const laying *work, pillar *cell, int32_t bottom, const mark_layer *layer) {
    slab built = {(uint16_t)bottom,
                  layer->top,
                  layer->surface,
                  layer->body,
                  .built = true,
                  .smooth =
                      work->shape->smooth && block_info_of(work->blocks, layer->surface)->smooth};
    if (is_fluid(work, built.surface) && !is_fluid(work, built.body) && bottom + 1 < built.top) {
        built.bottom = (uint16_t)(built.top - 1);
        put_on_top(cell,
                   (slab){(uint16_t)bottom, built.bottom, built.body, built.body, .built = true});
    }
    put_on_top(cell, built);
}

static bool is_same_phase(const laying *work, const pillar *cell, karst_block block) {
    return cell->count > 0 && is_fluid(work, cell->slabs[0].surface) == is_fluid(work, block);
}

static void lay_ground(const laying *work, pillar *cell, const mark_layer *ground) {
    int32_t rise = ground->top - ground->base;
    /* Terraces move the land by as much, so an exact height would only make a dent or a bump. */
    bool flush = 4 * abs(rise) <= 1 << work->shape->pos.level;
    if (flush && is_same_phase(work, cell, ground->surface)) {
        cell->slabs[0].surface = ground->surface;
        return;
    }
    cut_down_to(cell, ground->top);
    if (rise <= 0 && is_same_phase(work, cell, ground->surface)) {
        cell->slabs[0].top = ground->top;
        cell->slabs[0].surface = ground->surface;
        cell->slabs[0].built = true;
    } else if (ground->top > 0) {
        cut_down_to(cell, (uint16_t)min_i32(ground->base, ground->top - 1));
        build(work, cell, top_of(cell), ground);
    }
}

static void lay_roof(const laying *work, pillar *cell, const mark_layer *roof) {
    if (top_of(cell) >= roof->top && cell->slabs[0].built)
        return;
    cut_down_to(cell, roof->base);
    build(work, cell, roof->base, roof);
}

/* Where the coarse land is higher than the true land, at least half of the thing stays clear. */
static void stand_on(const pillar *cell, post *thin) {
    if (cell->count > 0 && !cell->slabs[0].built) {
        int32_t least = top_of(cell) + (thin->top - thin->bottom + 1) / 2;
        thin->top = (uint16_t)clamp_i32(thin->top, least, KARST_WORLD_HEIGHT);
    }
    uint32_t under = 0;
    while (under < cell->count && cell->slabs[under].bottom >= thin->top)
        under++;
    if (under < cell->count)
        thin->bottom = cell->slabs[under].top;
}

static void lay_box(relief *shape, int32_t x, int32_t z, const mark_box *box) {
    post thin = {.x = (uint8_t)x,
                 .z = (uint8_t)z,
                 .west = (uint8_t)box->west,
                 .east = (uint8_t)(4 - box->east),
                 .north = (uint8_t)box->north,
                 .south = (uint8_t)(4 - box->south),
                 .bottom = box->bottom,
                 .top = box->top,
                 .block = box->block};
    if (box->grounded)
        stand_on(&shape->cells[z + 1][x + 1], &thin);
    if (thin.bottom < thin.top)
        shape->posts[shape->post_count++] = thin;
    shape->ceiling = max_i32(shape->ceiling, thin.top);
}

_Static_assert(RELIEF_POST_LIMIT - RELIEF_TEMPLATE_POST_LIMIT >= MARK_BOX_LIMIT * CHUNK_AREA,
               "every box may become a post");

/* The tile lies dx and dz from the relief's own, so that of a neighbour only an edge is used. */
static void lay_tile(const laying *work, const mark_tile *tile, int32_t dx, int32_t dz) {
    relief *shape = work->shape;
    bool own = dx == 0 && dz == 0;
    int32_t west = dx * CHUNK_SIZE, north = dz * CHUNK_SIZE;
    for (int32_t z = max_i32(north, -1); z <= min_i32(north + CHUNK_MASK, CHUNK_SIZE); z++) {
        for (int32_t x = max_i32(west, -1); x <= min_i32(west + CHUNK_MASK, CHUNK_SIZE); x++) {
            const mark *cell = &tile->cells[(z - north) * CHUNK_SIZE + x - west];
            if (mark_is_empty(cell))
                continue;
            mark shown = mark_outline(cell, shape->pos.level);
            if (shown.ground.cover)
                lay_ground(work, &shape->cells[z + 1][x + 1], &shown.ground);
            if (shown.roof.cover)
                lay_roof(work, &shape->cells[z + 1][x + 1], &shown.roof);
            for (int i = 0; own && i < MARK_BOX_LIMIT; i++)
                if (shown.boxes[i].top != 0)
                    lay_box(shape, x, z, &shown.boxes[i]);
        }
    }
    if (own)
        shape->ceiling = max_i32(shape->ceiling, marks_ceiling(tile));
}

bool world_find_relief(karst_world *world, workspace *space, karst_tile_pos pos,
                       karst_error *error) {
    generator_run_far(space->generating, pos, &space->shape);
    mark_tile *tile = NULL;
    bool whole = true;
    for (int32_t i = 0; i < 9; i++) {
        int32_t dx = i % 3 - 1, dz = i / 3 - 1;
        karst_tile_pos near = {pos.level, pos.x + dx, pos.z + dz};
        if (!store_has_edits(world->file, near))
            continue;
        if (!tile && !(tile = heap_allocate(world->heap, sizeof *tile)))
            return fail_memory(error);
        karst_error cause = {0};
        if (store_read_marks(world->file, world->blocks, near, tile, &cause))
            lay_tile(&(laying){world->blocks, &space->shape}, tile, dx, dz);
        else
            whole = fail_with(error, &cause);
        if (cause.code == KARST_ERROR_CORRUPT && !world->read_only)
            saver_mend(&world->saving, near);
    }
    karst_free(tile);
    return whole;
}
