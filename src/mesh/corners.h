/* Occlusion and smooth light at the corners of a vector of faces.
 *
 * Four cells in front of a face meet at each of its corners. The opaque ones occlude it, and it has
 * the mean light of the others. Where both side cells are opaque the diagonal one counts as opaque
 * too, so that no light leaks through. */
#pragma once

#include "mesh/kernels.h"

/* For each corner, in a byte: LEVEL_OPAQUE for each opaque cell, plus the light of the others. */
typedef struct corner_sums {
    u32v low_v, high_v; /* each has its two corners in bytes 0 and 2 */
} corner_sums;

static const int LEVEL_STEPS[AXIS_COUNT] = {1, LEVEL_LAYER, SPAN};

/* Where the first of the nine cells that shade each face lies among a channel's levels. */
static inline u32v first_shading_cells(u32v cells, karst_face face) {
    int axis = axis_of(face);
    uint32_t forward = (uint32_t)((step_of(face, axis) + 1) * LEVEL_STEPS[axis]);
    u16v y = (u16v)(cells >> 2 * CHUNK_SHIFT), z = (u16v)(cells >> CHUNK_SHIFT & CHUNK_MASK);
    return (u32v)(y * LEVEL_LAYER + z * SPAN) + (cells & CHUNK_MASK) + forward;
}

/* Three cells along u, in the low three bytes. */
static inline u32v shading_row(const uint8_t *levels, u32v first, karst_face face) {
    u32v row = u32v_gather(levels, first);
    if (u_axis_of(face) == AXIS_X)
        return row;
    return (row & 255) | (u32v_gather(levels + SPAN, first) & 255) << 8 |
           u32v_gather(levels + 2 * SPAN, first) << 16;
}

static inline u32v outer_cells(u32v row) {
    return row & 0x00ff00ff;
}

static inline u32v middle_cell_twice(u32v row) {
    return (row >> 8 & 255) | (row << 8 & 0x00ff0000);
}

static inline u32v sum_two_corners(u32v middle_row, u32v side_row) {
    u32v beside_u = outer_cells(middle_row), beside_v = middle_cell_twice(side_row);
    u32v closed = beside_u & beside_v & (LEVEL_OPAQUE << 16 | LEVEL_OPAQUE);
    u32v diagonal = (outer_cells(side_row) & ~(closed - (closed / LEVEL_OPAQUE))) | closed;
    return middle_cell_twice(middle_row) + beside_u + beside_v + diagonal;
}

static inline corner_sums sum_corners(const uint8_t *levels, u32v first, karst_face face) {
    int step = LEVEL_STEPS[v_axis_of(face)];
    u32v middle = shading_row(levels + step, first, face);
    return (corner_sums){sum_two_corners(middle, shading_row(levels, first, face)),
                         sum_two_corners(middle, shading_row(levels + 2 * step, first, face))};
}

/* 2 bits a corner. */
static inline u32v corner_occlusion(corner_sums sums) {
    u32v opaque = (sums.low_v >> 6 & 0x30003) | (sums.high_v >> 2 & 0x300030);
    return ~(opaque | opaque >> 14) & 255;
}

static inline u32v mean_light(u32v two_sums) {
    i16v sums = (i16v)two_sums;
    /* 256 divided by the number of open cells: 64, 85, 128 or 256. */
    i16v share = 64 + ((sums >= LEVEL_OPAQUE) & 21) + ((sums >= 2 * LEVEL_OPAQUE) & 43) +
                 ((sums >= 3 * LEVEL_OPAQUE) & 128);
    return (u32v)(((u16v)sums % LEVEL_OPAQUE * (u16v)share + 128) >> 8);
}

/* 4 bits a corner. */
static inline u32v corner_light(corner_sums sums) {
    u32v levels = mean_light(sums.low_v) | mean_light(sums.high_v) << 8;
    return (levels | levels >> 12) & 0xffff;
}

/* The occlusion and sky light of faces, placed as in a quad. */
static inline u32v shade_by_sky(const shading *shade, u32v first, karst_face face) {
    corner_sums sums = sum_corners(shade->levels[KARST_CHANNEL_SKY], first, face);
    return corner_occlusion(sums) << HIGH_OCCLUSION | corner_light(sums) << HIGH_SKY;
}

/* `colour` is 0 for red. */
static inline u32v shade_by_lamps(const shading *shade, int colour, u32v first, karst_face face) {
    int channel = KARST_CHANNEL_RED + colour;
    if (!(shade->channels >> channel & 1))
        return (u32v){0};
    return corner_light(sum_corners(shade->levels[channel], first, face));
}

/* Open corners in full daylight. */
static const uint32_t UNSHADED = UINT32_MAX << HIGH_OCCLUSION;
