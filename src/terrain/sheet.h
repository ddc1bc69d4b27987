/* An octave of 3D noise over a plane whose samples each have a height. For kernels only. */
#pragma once

#include "terrain/lattice.h"

typedef struct sheet_walk {
    const octave *wave;
    const lattice_axis *x, *z;
    float length;   /* of the gradients */
    uint32_t floor; /* the lattice point at or under y = 0 */
} sheet_walk;

static inline sheet_walk sheet_begin(const octave *wave, plane_grid grid) {
    lattice_sheet *sheet = wave->sheet;
    if (!sheet->laid || memcmp(&sheet->grid, &grid, sizeof grid) != 0) {
        axis_lay(&sheet->x, wave, 0, grid.corner.x, PLANE_WIDTH, grid.level);
        axis_lay(&sheet->z, wave, 2, grid.corner.z, PLANE_DEPTH, grid.level);
        memset(sheet->held, 0, sizeof *sheet->held * (PLANE_FLOATS / LANES_32));
        sheet->grid = grid;
        sheet->laid = true;
    }
    return (sheet_walk){wave, &sheet->x, &sheet->z, wave->gradient * octave_share(wave, grid.level),
                        (uint32_t)(wave->offset[1] >> LATTICE_FRACTION_BITS)};
}

/* Folds x and z for the samples from `i` on. */
static void sheet_fold(const sheet_walk *walk, size_t i, uint32_t level, sheet_level *folded) {
    size_t x = i % PLANE_WIDTH, z = i / PLANE_WIDTH;
    lattice_places along = {walk->x->first + (u32v)i32v_load(walk->x->cells + x),
                            {f32v_load(walk->x->fade + x), f32v_load(walk->x->leaving + x),
                             f32v_load(walk->x->arriving + x)}};
    lattice_places across = {walk->z->first + (uint32_t)walk->z->cells[z] + (u32v){0},
                             axis_weights(walk->z, z)};
    lattice_level found =
        fold_level(along, walk->floor + level + (u32v){0}, across, walk->length, true);
    f32v_store(folded->value + i, found.value);
    f32v_store(folded->slope + i, found.slope);
}

static inline lattice_level sheet_level_at(const sheet_walk *walk, size_t i, uint32_t level) {
    sheet_level *folded = &walk->wave->sheet->levels[level % SHEET_LEVELS];
    uint16_t *held = &walk->wave->sheet->held[i / LANES_32][level % SHEET_LEVELS];
    if (*held != level + 1) {
        sheet_fold(walk, i, level, folded);
        *held = (uint16_t)(level + 1);
    }
    return (lattice_level){f32v_load(folded->value + i), f32v_load(folded->slope + i)};
}

/* Neighbours mostly lie between the same two levels, so this seldom loops. Lanes that are not
 * wanted may be given 0. */
static inline f32v sheet_sample(const sheet_walk *walk, size_t i, const float *heights,
                                uint32_t wanted) {
    lattice_places y = places_of(walk->wave, 1, i32v_of(f32v_load(heights + i)));
    u32v levels = y.cells - walk->floor;
    f32v samples = {0};
    while (wanted) {
        uint32_t level = levels[__builtin_ctz(wanted)];
        lattice_level below = sheet_level_at(walk, i, level),
                      above = sheet_level_at(walk, i, level + 1);
        f32v sample =
            between(below.value, above.value - below.value, below.slope, above.slope, y.at);
        samples = f32v_choose(levels == level, sample, samples);
        wanted &= ~i32v_signs(levels == level);
    }
    return samples;
}
