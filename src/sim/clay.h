/* A box of the world as plain arrays, for tools that reshape smooth ground. */
#pragma once

#include "voxel/layer.h"
#include "world/edit.h"

typedef struct clay {
    karst_box box;
    size_t z_step, y_step, count; /* cells are in (y, z, x) order */
    karst_block *blocks;
    gap *gaps; /* negative in ground; in a cube, what the ground would be without it */
} clay;

/* Waits for the world. The box must lie within it. Clear the clay either way. */
bool clay_load(clay *lump, karst_world *world, karst_box box, karst_error *error);
/* Within an edit. */
bool clay_store(const clay *lump, karst_world *world, karst_error *error);
void clay_clear(clay *lump);

static inline size_t clay_index(const clay *lump, karst_pos pos) {
    return (size_t)(pos.y - lump->box.min.y) * lump->y_step +
           (size_t)(pos.z - lump->box.min.z) * lump->z_step + (size_t)(pos.x - lump->box.min.x);
}

enum {
    BLUR_REACH = 2, /* cells to each side */
    BLUR_VOLUME = (2 * BLUR_REACH + 1) * (2 * BLUR_REACH + 1) * (2 * BLUR_REACH + 1),
};

/* Sums the BLUR_VOLUME values around each cell, and spoils `values`. */
void clay_blur(const clay *lump, int16_t *values, int16_t *sums);
