/* An octave of 3D noise over a plane whose samples each have a height. For kernels only. */
#pragma once

#include "terrain/lattice.h"

typedef struct sheet_walk {
    lattice_axis x, z;
    const octave *wave;
    float length; /* of the gradients */
    bool folded;  /* whether the octave's sheet is of this plane */
} sheet_walk;

/* Every sample of the plane must then be taken. */
static inline void sheet_begin(sheet_walk *walk, const octave *wave, plane_grid grid) {
    walk->wave = wave;
    axis_lay(&walk->x, wave, 0, grid.corner.x, PLANE_WIDTH, grid.level);
    axis_lay(&walk->z, wave, 2, grid.corner.z, PLANE_DEPTH, grid.level);
    walk->length = wave->gradient * octave_share(wave, grid.level);
    walk->folded = wave->sheet->folded && memcmp(&wave->sheet->grid, &grid, sizeof grid) == 0;
    wave->sheet->grid = grid;
    wave->sheet->folded = true;
}

/* Folds x and z for the samples from `i` on, at the points below them (side 0) or above (1). */
static inline void sheet_fold(const sheet_walk *walk, size_t i, u32v cells, uint32_t side) {
    size_t x = i % PLANE_WIDTH, z = i / PLANE_WIDTH;
    u32v west_points = walk->x.first + (u32v)i32v_load(walk->x.cells + x);
    f32v fade = f32v_load(walk->x.fade + x), value[2], slope_y[2], slope_z[2];
    for (uint32_t k = 0; k < 2; k++) {
        uint32_t line = walk->z.first + (uint32_t)walk->z.cells[z] + k;
        gradient west = gradient_at(west_points, cells + side, line, walk->length, true);
        gradient east = gradient_at(west_points + 1, cells + side, line, walk->length, true);
        value[k] =
            west.x * f32v_load(walk->x.leaving + x) + east.x * f32v_load(walk->x.arriving + x);
        slope_y[k] = west.y + (east.y - west.y) * fade;
        slope_z[k] = west.z + (east.z - west.z) * fade;
    }
    lattice_weights across = axis_weights(&walk->z, z);
    lattice_sheet *sheet = walk->wave->sheet;
    f32v_store(sheet->value[side] + i,
               between(value[0], value[1] - value[0], slope_z[0], slope_z[1], across));
    f32v_store(sheet->slope[side] + i, slope_y[0] + (slope_y[1] - slope_y[0]) * across.fade);
}

static inline f32v sheet_sample(const sheet_walk *walk, size_t i, const float *heights) {
    /* A height times a step can pass 32 bits, so the step's two halves go in one by one. */
    enum { HALF = LATTICE_FRACTION_BITS / 2 };
    uint64_t offset = walk->wave->offset[1];
    uint32_t step = walk->wave->step[1];
    u32v y = (u32v)i32v_of(f32v_load(heights + i));
    u32v upper = y * (step >> HALF);
    u32v places = (upper << HALF & LATTICE_FRACTION) + y * (step % (1 << HALF)) +
                  ((uint32_t)offset & LATTICE_FRACTION);
    u32v cells = (upper >> HALF) + (places >> LATTICE_FRACTION_BITS) +
                 (uint32_t)(offset >> LATTICE_FRACTION_BITS);
    lattice_sheet *sheet = walk->wave->sheet;
    if (!walk->folded || i32v_signs(cells != u32v_load(sheet->cells + i))) {
        u32v_store(sheet->cells + i, cells);
        sheet_fold(walk, i, cells, 0);
        sheet_fold(walk, i, cells, 1);
    }
    f32v value = f32v_load(sheet->value[0] + i);
    return between(value, f32v_load(sheet->value[1] + i) - value, f32v_load(sheet->slope[0] + i),
                   f32v_load(sheet->slope[1] + i), weights_of(places));
}
