/* Lays an octave's lattice over the samples, and folds x into its lines. For kernels only. */
#pragma once

#include "terrain/lanes.h"
#include "terrain/noise.h"

/* `count` is that of the samples, which lie one block apart from `start`. */
SPECIALISED void axis_lay(lattice_axis *along, const octave *wave, int axis, int32_t start,
                          int count) {
    const uint32_t fraction = (1U << LATTICE_FRACTION_BITS) - 1, step = wave->step[axis];
    uint64_t place = (uint64_t)start * step + wave->offset[axis];
    uint32_t within = (uint32_t)place & fraction;
    along->first = (uint32_t)(place >> LATTICE_FRACTION_BITS);
    along->point_count =
        (int32_t)((within + step * (uint32_t)(count - 1)) >> LATTICE_FRACTION_BITS) + 2;
    for (int i = 0; i < count; i += LANES_32) {
        u32v places = within + u32v_counting((uint32_t)i) * step;
        f32v t = f32v_of((i32v)(places & fraction)) * (1.0F / (1 << LATTICE_FRACTION_BITS));
        f32v fade = t * t * t * (t * (t * 6 - 15) + 10);
        i32v_store(along->cells + i, (i32v)(places >> LATTICE_FRACTION_BITS));
        f32v_store(along->fade + i, fade);
        f32v_store(along->leaving + i, t * (1 - fade));
        f32v_store(along->arriving + i, (t - 1) * fade);
    }
}

SPECIALISED row_set axis_samples_in(const lattice_axis *along, int32_t cell, int count) {
    row_set found = 0;
    for (int i = 0; i < count; i += LANES_32)
        found |= (row_set)i32v_signs(i32v_load(along->cells + i) == cell) << i;
    return found & first_rows(count);
}

/* The gradients at the points of one line, by axis. A vector may be read from any point. */
typedef struct gradients {
    _Alignas(64) float along[3][PLANE_WIDTH];
} gradients;

/* Odd, so that no gradient is zero or runs exactly along an axis. */
static inline f32v hash_component(u32v hash, int shift) {
    return f32v_of((i32v)(hash << shift) >> 21 | 1);
}

SPECIALISED void gradients_hash(gradients *line, const octave *wave, const lattice_axis *x,
                                uint32_t y, uint32_t z, bool solid) {
    for (int i = 0; i < x->point_count; i += LANES_32) {
        u32v hash = u32v_counting(x->first + (uint32_t)i) * 0x9e3779b1U +
                    (y * 0x7feb352dU + z * 0x846ca68bU);
        hash = (hash ^ hash >> 15) * 0x85ebca6bU;
        hash = (hash ^ hash >> 13) * 0xc2b2ae35U;
        f32v gx = hash_component(hash, 0), gz = hash_component(hash, 10);
        f32v gy = solid ? hash_component(hash, 20) : f32v_all(0);
        f32v scale = wave->gradient / f32v_sqrt(gx * gx + gy * gy + gz * gz);
        f32v_store(line->along[0] + i, gx * scale);
        f32v_store(line->along[1] + i, gy * scale);
        f32v_store(line->along[2] + i, gz * scale);
    }
}

/* One component of the gradients at the points before and after the samples from `i` on. */
static inline void gradients_around(const gradients *line, int axis, const lattice_axis *x, int i,
                                    f32v *before, f32v *after) {
    const float *nearest = line->along[axis] + x->cells[i];
    i32v index = i32v_load(x->cells + i) - x->cells[i];
    *before = f32v_look_up(nearest, index);
    *after = f32v_look_up(nearest, index + 1);
}

/* The noise on the line itself. */
static inline f32v line_value(const gradients *line, const lattice_axis *x, int i) {
    f32v before, after;
    gradients_around(line, 0, x, i, &before, &after);
    return before * f32v_load(x->leaving + i) + after * f32v_load(x->arriving + i);
}

/* Its slope across the line, along y or z. */
static inline f32v line_slope(const gradients *line, int axis, const lattice_axis *x, int i) {
    f32v before, after;
    gradients_around(line, axis, x, i, &before, &after);
    return before + (after - before) * f32v_load(x->fade + i);
}

static inline void lattice_fold(lattice *grid, const octave *wave, karst_pos corner) {
    lattice_axis x;
    axis_lay(&x, wave, 0, corner.x, CHUNK_SIZE);
    axis_lay(&grid->y, wave, 1, corner.y, CHUNK_SIZE);
    axis_lay(&grid->z, wave, 2, corner.z, CHUNK_SIZE);
    for (int32_t j = 0; j < grid->y.point_count; j++)
        grid->layers[j] = axis_samples_in(&grid->y, j, CHUNK_SIZE);
    lattice_line *line = grid->lines;
    for (int32_t k = 0; k < grid->z.point_count; k++) {
        gradients points[LATTICE_POINT_LIMIT];
        for (int32_t j = 0; j < grid->y.point_count; j++)
            gradients_hash(&points[j], wave, &x, grid->y.first + (uint32_t)j,
                           grid->z.first + (uint32_t)k, true);
        for (int32_t j = 0; j < grid->y.point_count; j++, line++)
            for (int i = 0; i < ROW_WIDTH; i += LANES_32) {
                f32v_store(line->value + i, line_value(&points[j], &x, i));
                f32v_store(line->slope_y + i, line_slope(&points[j], 1, &x, i));
                f32v_store(line->slope_z + i, line_slope(&points[j], 2, &x, i));
            }
    }
    grid->corner = corner;
    grid->folded = true;
}
