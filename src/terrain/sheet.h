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
    lattice_places along = {walk->x.first + (u32v)i32v_load(walk->x.cells + x),
                            {f32v_load(walk->x.fade + x), f32v_load(walk->x.leaving + x),
                             f32v_load(walk->x.arriving + x)}};
    lattice_places across = {walk->z.first + (uint32_t)walk->z.cells[z] + (u32v){0},
                             axis_weights(&walk->z, z)};
    lattice_level folded = fold_level(along, cells + side, across, walk->length, true);
    f32v_store(walk->wave->sheet->value[side] + i, folded.value);
    f32v_store(walk->wave->sheet->slope[side] + i, folded.slope);
}

static inline f32v sheet_sample(const sheet_walk *walk, size_t i, const float *heights) {
    lattice_places y = places_of(walk->wave, 1, i32v_of(f32v_load(heights + i)));
    u32v cells = y.cells;
    lattice_sheet *sheet = walk->wave->sheet;
    if (!walk->folded || i32v_signs(cells != u32v_load(sheet->cells + i))) {
        u32v_store(sheet->cells + i, cells);
        sheet_fold(walk, i, cells, 0);
        sheet_fold(walk, i, cells, 1);
    }
    f32v value = f32v_load(sheet->value[0] + i);
    return between(value, f32v_load(sheet->value[1] + i) - value, f32v_load(sheet->slope[0] + i),
                   f32v_load(sheet->slope[1] + i), y.at);
}
