/* An octave of 3D noise over a plane whose samples each have a height. For kernels only. */
#pragma once

#include "terrain/lattice.h"

typedef struct sheet_walk {
    const octave *wave;
    const lattice_axis *x, *z;
    float length; /* of the gradients */
} sheet_walk;

static inline sheet_walk sheet_begin(const octave *wave, plane_grid grid) {
    lattice_sheet *sheet = wave->sheet;
    if (!sheet->laid || memcmp(&sheet->grid, &grid, sizeof grid) != 0) {
        axis_lay(&sheet->x, wave, 0, grid.corner.x, PLANE_WIDTH, grid.level);
        axis_lay(&sheet->z, wave, 2, grid.corner.z, PLANE_DEPTH, grid.level);
        uint32_t under_the_world = (uint32_t)(wave->offset[1] >> LATTICE_FRACTION_BITS) - 1;
        for (size_t i = 0; i < PLANE_FLOATS; i++)
            sheet->cells[i] = under_the_world;
        sheet->grid = grid;
        sheet->laid = true;
    }
    return (sheet_walk){wave, &sheet->x, &sheet->z,
                        wave->gradient * octave_share(wave, grid.level)};
}

/* Folds x and z for the samples from `i` on, at the points below them (side 0) or above (1). */
static inline void sheet_fold(const sheet_walk *walk, size_t i, u32v cells, uint32_t side) {
    size_t x = i % PLANE_WIDTH, z = i / PLANE_WIDTH;
    lattice_places along = {walk->x->first + (u32v)i32v_load(walk->x->cells + x),
                            {f32v_load(walk->x->fade + x), f32v_load(walk->x->leaving + x),
                             f32v_load(walk->x->arriving + x)}};
    lattice_places across = {walk->z->first + (uint32_t)walk->z->cells[z] + (u32v){0},
                             axis_weights(walk->z, z)};
    lattice_level folded = fold_level(along, cells + side, across, walk->length, true);
    f32v_store(walk->wave->sheet->value[side] + i, folded.value);
    f32v_store(walk->wave->sheet->slope[side] + i, folded.slope);
}

static inline f32v sheet_sample(const sheet_walk *walk, size_t i, const float *heights) {
    lattice_places y = places_of(walk->wave, 1, i32v_of(f32v_load(heights + i)));
    u32v cells = y.cells;
    lattice_sheet *sheet = walk->wave->sheet;
    if (i32v_signs(cells != u32v_load(sheet->cells + i))) {
        u32v_store(sheet->cells + i, cells);
        sheet_fold(walk, i, cells, 0);
        sheet_fold(walk, i, cells, 1);
    }
    f32v value = f32v_load(sheet->value[0] + i);
    return between(value, f32v_load(sheet->value[1] + i) - value, f32v_load(sheet->slope[0] + i),
                   f32v_load(sheet->slope[1] + i), y.at);
}
