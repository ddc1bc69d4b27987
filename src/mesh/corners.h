/* Occlusion and smooth light at the corners of a vector of faces.
 *
 * Four cells in front of a face meet at each of its corners. The opaque ones occlude it, and it has
 * the mean light of the others. Where both side cells are opaque the diagonal one counts as opaque
 * too, so that no light leaks through. */
#pragma once

#include "mesh/kernels.h"

static const int LEVEL_STEPS[AXIS_COUNT] = {1, LEVEL_LAYER, SPAN};

/* Where the first of the nine cells that shade each face lies among a channel's levels. */
static inline u32v first_shading_cells(u32v cells, karst_face face) {
    int axis = axis_of(face);
    uint32_t forward = (uint32_t)((step_of(face, axis) + 1) * LEVEL_STEPS[axis]);
    u16v y = (u16v)(cells >> 2 * CHUNK_SHIFT), z = (u16v)(cells >> CHUNK_SHIFT & CHUNK_MASK);
    return (u32v)(y * LEVEL_LAYER + z * SPAN) + (cells & CHUNK_MASK) + forward;
}

/* Three cells along u, in the low three bytes. */
SPECIALISED u32v shading_row(const uint8_t *levels, const uint32_t *first, karst_face face) {
    u32v row = u32v_gather(levels, first);
    if (u_axis_of(face) == AXIS_X)
        return row;
    return (row & 0xff) | (u32v_gather(levels + SPAN - 1, first) & 0xff00) |
           u32v_gather(levels + 2 * SPAN, first) << 16;
}

/* A byte for each corner, in the order 0, 2, 1, 3: LEVEL_OPAQUE for each opaque cell, plus the
 * light of the others. */
SPECIALISED u32v sum_corners(const uint8_t *levels, const uint32_t *first, karst_face face) {
    const uint32_t outer = 0x00ff00ff;
    int step = LEVEL_STEPS[v_axis_of(face)];
    u32v low = shading_row(levels, first, face), middle = shading_row(levels + step, first, face);
    u32v high = shading_row(levels + 2 * step, first, face);
    u32v beside_u = middle & outer, beside_v = (low >> 8 & 0xff) | (high & 0xff00);
    u32v centre = (middle >> 8 & 0xff) | (middle & 0xff00);
    beside_u |= beside_u << 8;
    beside_v |= beside_v << 16;
    u8v closed = (u8v)((u8v)(beside_u & beside_v) == LEVEL_OPAQUE);
    u8v diagonal = (u8v)((low & outer) | (high & outer) << 8);
    return (u32v)((u8v)(centre | centre << 16) + (u8v)(beside_u + beside_v) +
                  ((diagonal & ~closed) | (closed & LEVEL_OPAQUE)));
}

/* 2 bits a corner. */
static inline u32v corner_occlusion(u32v sums) {
    u32v opaque = (sums >> 6 & 0x30003) | (sums >> 10 & 0x300030);
    return ~(opaque | opaque >> 14) & 255;
}

/* 4 bits a corner. */
static inline u32v corner_light(u32v sums) {
    /* 256 divided by the number of open cells, near enough: 64, 85, 128 or 255. */
    i8v opaque = (i8v)(sums >> 6 & 0x03030303);
    u16v shares =
        (u16v)((64 + (u8v)((opaque > 0) & 21) + (u8v)((opaque > 1) & 43)) | (u8v)(opaque > 2));
    u16v light = (u16v)(sums & 0x3f3f3f3f);
    u32v levels = (u32v)(((light & 255) * (shares & 255) + 128) >> 8 |
                         (((light >> 8) * (shares >> 8) + 128) & 0xff00));
    return (levels | levels >> 12) & 0xffff;
}

/* The occlusion and sky light of faces, placed as in a quad. */
SPECIALISED u32v shade_by_sky(const shading *shade, const uint32_t *first, karst_face face) {
    u32v sums = sum_corners(shade->levels[KARST_CHANNEL_SKY], first, face);
    return corner_occlusion(sums) << HIGH_OCCLUSION | corner_light(sums) << HIGH_SKY;
}

/* `colour` is 0 for red. */
static inline u32v shade_by_lamps(const shading *shade, int colour, const uint32_t *first,
                                  karst_face face) {
    int channel = KARST_CHANNEL_RED + colour;
    if (!(shade->channels >> channel & 1))
        return (u32v){0};
    return corner_light(sum_corners(shade->levels[channel], first, face));
}

/* Open corners in full daylight. */
static const uint32_t UNSHADED = UINT32_MAX << HIGH_OCCLUSION;
