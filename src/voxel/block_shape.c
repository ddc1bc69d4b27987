#include "voxel/block_shape.h"

#include "base/error.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

/* Sides are compared on a grid. A quad that is off it counts for a little less than it covers. */
enum { GRID = 16, FULL_ROW = (1 << GRID) - 1 };

static karst_face quad_side(const karst_model_quad *quad) {
    for (int corner = 0; corner < 4 && quad->face != KARST_TWO_SIDED; corner++)
        if (quad->corners[corner][quad->face / 2] != (float)(quad->face % 2))
            return KARST_FACE_COUNT;
    return quad->face;
}

karst_cell_box model_bounds(const karst_model_quad *quads, size_t count) {
    karst_cell_box box = {{1, 1, 1}, {0, 0, 0}};
    for (size_t corner = 0; corner < count * 4; corner++) {
        for (int axis = 0; axis < 3; axis++) {
            float at = quads[corner / 4].corners[corner % 4][axis];
            at = at > 1 ? 1 : at > 0 ? at : 0;
            box.min[axis] = at < box.min[axis] ? at : box.min[axis];
            box.max[axis] = at > box.max[axis] ? at : box.max[axis];
        }
    }
    return box;
}

static bool is_upright_rectangle(const karst_model_quad *quad, int across, int down) {
    for (int corner = 0; corner < 4; corner++) {
        const float *from = quad->corners[corner], *to = quad->corners[(corner + 1) % 4];
        if ((from[across] == to[across]) == (from[down] == to[down]))
            return false;
    }
    return true;
}

static void cover(uint32_t rows[GRID], const karst_model_quad *quad) {
    int across = ((int)quad->face / 2 + 1) % 3, down = (across + 1) % 3;
    if (!is_upright_rectangle(quad, across, down))
        return;
    karst_cell_box box = model_bounds(quad, 1);
    uint32_t from = UINT32_MAX << (int)ceilf(box.min[across] * GRID);
    uint32_t past = UINT32_MAX << (int)(box.max[across] * GRID);
    for (int row = (int)ceilf(box.min[down] * GRID); row < (int)(box.max[down] * GRID); row++)
        rows[row] |= from & ~past;
}

static uint8_t model_covered_sides(const karst_model_quad *quads, size_t count) {
    uint32_t rows[KARST_FACE_COUNT][GRID] = {{0}};
    for (size_t i = 0; i < count; i++)
        if (quad_side(&quads[i]) != KARST_FACE_COUNT)
            cover(rows[quads[i].face], &quads[i]);
    unsigned sides = 0;
    for (int side = 0; side < KARST_FACE_COUNT; side++) {
        uint32_t common = FULL_ROW;
        for (int row = 0; row < GRID; row++)
            common &= rows[side][row];
        sides |= (unsigned)(common == FULL_ROW) << side;
    }
    return (uint8_t)sides;
}

/* The same for states that share an array. Addresses take no more than 48 bits. */
static uint64_t shape_key(const void *items, size_t count) {
    return (uintptr_t)items ^ (uint64_t)count << 48;
}

static void *add_shape(karst_blocks *blocks, uint64_t key, const void *bytes, size_t size,
                       karst_error *error) {
    void *copy = heap_allocate(blocks->heap, size);
    if (copy && map_put(blocks->heap, &blocks->shapes, key, copy))
        return memcpy(copy, bytes, size);
    karst_free(copy);
    fail_memory(error);
    return NULL;
}

typedef struct kept_model {
    karst_cell_box bounds;
    uint16_t first_quad;
    uint8_t covered_sides;
} kept_model;

static bool copy_quads(karst_blocks *blocks, const karst_block_def *def, karst_error *error) {
    if (blocks->model_count + def->model_quad_count > QUAD_LIMIT)
        return refuse_block(def, "there are more than 65534 model quads in all", error);
    for (size_t i = 0; i < def->model_quad_count; i++) {
        const karst_model_quad *quad = &def->model[i];
        if ((unsigned)quad->face > KARST_TWO_SIDED || quad->material >= KARST_FACE_COUNT)
            return refuse_block(def, "a quad of its model has no such face or material", error);
        blocks->model_sides[blocks->model_count] = (uint8_t)quad_side(quad);
        blocks->models[blocks->model_count++] = *quad;
    }
    return true;
}

static bool keep_model(karst_blocks *blocks, block_info *info, karst_error *error) {
    karst_block_def *def = &info->def;
    uint64_t key = shape_key(def->model, def->model_quad_count);
    const kept_model *kept = map_get(&blocks->shapes, key);
    if (!kept && copy_quads(blocks, def, error)) {
        kept_model made = {model_bounds(def->model, def->model_quad_count),
                           (uint16_t)(blocks->model_count - def->model_quad_count),
                           model_covered_sides(def->model, def->model_quad_count)};
        kept = add_shape(blocks, key, &made, sizeof made, error);
    }
    if (!kept)
        return false;
    def->model = blocks->models + kept->first_quad;
    def->outline = &kept->bounds;
    info->first_model_quad = kept->first_quad;
    info->covered_sides = kept->covered_sides;
    return true;
}

static bool boxes_fit(const karst_cell_box *boxes, size_t count, float height) {
    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            if (!(boxes[i].min[axis] >= 0 && boxes[i].min[axis] <= boxes[i].max[axis] &&
                  boxes[i].max[axis] <= (axis == 1 ? height : 1)))
                return false;
    return true;
}

static const karst_cell_box *keep_boxes(karst_blocks *blocks, const karst_cell_box *boxes,
                                        size_t count, karst_error *error) {
    uint64_t key = shape_key(boxes, count);
    const karst_cell_box *kept = map_get(&blocks->shapes, key);
    return kept ? kept : add_shape(blocks, key, boxes, count * sizeof *boxes, error);
}

bool keep_shapes(karst_blocks *blocks, block_info *info, const karst_block_def *given,
                 karst_error *error) {
    karst_block_def *def = &info->def;
    if (!boxes_fit(given->outline, given->outline_count, 1) ||
        !boxes_fit(given->collision, given->collision_count, 1.5F))
        return refuse_block(def, "its boxes must lie in the cell, or for collision up to 1.5",
                            error);
    if (def->model && !keep_model(blocks, info, error))
        return false;
    if (given->outline_count > 0) {
        def->outline = keep_boxes(blocks, given->outline, given->outline_count, error);
        def->outline_count = given->outline_count;
    }
    def->collision = def->outline;
    def->collision_count = def->outline_count;
    if (given->collision_count > 0) {
        def->collision = keep_boxes(blocks, given->collision, given->collision_count, error);
        def->collision_count = given->collision_count;
    }
    return def->outline && def->collision;
}
