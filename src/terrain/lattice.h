/* Lays an octave's lattice over the samples, and folds x into its lines. For kernels only. */
#pragma once

#include "terrain/lanes.h"
#include "terrain/noise.h"

enum { LATTICE_FRACTION = (1 << LATTICE_FRACTION_BITS) - 1 };

/* As in lattice_axis. */
typedef struct lattice_weights {
    f32v fade, leaving, arriving;
} lattice_weights;

static inline lattice_weights weights_of(u32v places) {
    f32v t = f32v_of((i32v)(places & LATTICE_FRACTION)) * (1.0F / (1 << LATTICE_FRACTION_BITS));
    f32v fade = t * t * t * (t * (t * 6 - 15) + 10);
    return (lattice_weights){fade, t * (1 - fade), (t - 1) * fade};
}

/* The noise along an axis, from its values and slopes at the points on either side. */
static inline f32v between(f32v value, f32v rise, f32v slope, f32v next_slope, lattice_weights at) {
    return (value + rise * at.fade) + (slope * at.leaving + next_slope * at.arriving);
}

static inline lattice_weights axis_weights(const lattice_axis *along, size_t i) {
    return (lattice_weights){f32v_all(along->fade[i]), f32v_all(along->leaving[i]),
                             f32v_all(along->arriving[i])};
}

/* `count` is that of the samples, which lie 2^level blocks apart from `start`. That must be at most
 * one cell of the lattice. */
SPECIALISED void axis_lay(lattice_axis *along, const octave *wave, int axis, int32_t start,
                          int count, int32_t level) {
    uint64_t place = (uint64_t)start * wave->step[axis] + wave->offset[axis];
    uint32_t within = (uint32_t)place & LATTICE_FRACTION, step = wave->step[axis] << level;
    along->first = (uint32_t)(place >> LATTICE_FRACTION_BITS);
    along->point_count =
        (int32_t)((within + step * (uint32_t)(count - 1)) >> LATTICE_FRACTION_BITS) + 2;
    for (int i = 0; i < count; i += LANES_32) {
        u32v places = within + u32v_counting((uint32_t)i) * step;
        lattice_weights at = weights_of(places);
        i32v_store(along->cells + i, (i32v)(places >> LATTICE_FRACTION_BITS));
        f32v_store(along->fade + i, at.fade);
        f32v_store(along->leaving + i, at.leaving);
        f32v_store(along->arriving + i, at.arriving);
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
    _Alignas(64) float along[3][PLANE_WIDTH + 16];
} gradients;

/* Odd, so that no gradient is zero or runs exactly along an axis. */
static inline f32v hash_component(u32v hash, int shift) {
    return f32v_of((i32v)(hash << shift) >> 21 | 1);
}

typedef struct gradient {
    f32v x, y, z;
} gradient;

SPECIALISED gradient gradient_at(u32v x, u32v y, u32v z, float length, bool solid) {
    u32v hash = x * 0x9e3779b1U + (y * 0x7feb352dU + z * 0x846ca68bU);
    hash = (hash ^ hash >> 15) * 0x85ebca6bU;
    hash = (hash ^ hash >> 13) * 0xc2b2ae35U;
    f32v gx = hash_component(hash, 0), gz = hash_component(hash, 10);
    f32v gy = solid ? hash_component(hash, 20) : f32v_all(0);
    f32v scale = length / f32v_sqrt(gx * gx + gy * gy + gz * gz);
    return (gradient){gx * scale, gy * scale, gz * scale};
}

/* Where samples lie along one axis, each by itself. */
typedef struct lattice_places {
    u32v cells;
    lattice_weights at;
} lattice_places;

/* A coordinate times a step can pass 32 bits, so each goes in by halves. */
SPECIALISED lattice_places places_of(const octave *wave, int axis, i32v coordinates) {
    enum { HALF = LATTICE_FRACTION_BITS / 2, LOW = (1 << HALF) - 1 };
    uint32_t step_high = wave->step[axis] >> HALF, step_low = wave->step[axis] & LOW;
    u32v high = (u32v)(coordinates >> HALF), low = (u32v)coordinates & LOW;
    u32v middle = high * step_low + low * step_high;
    u32v places = (middle << HALF & LATTICE_FRACTION) + low * step_low +
                  ((uint32_t)wave->offset[axis] & LATTICE_FRACTION);
    return (lattice_places){high * step_high + (u32v)((i32v)middle >> HALF) +
                                (places >> LATTICE_FRACTION_BITS) +
                                (uint32_t)(wave->offset[axis] >> LATTICE_FRACTION_BITS),
                            weights_of(places)};
}

/* The noise and its slope along y, on one level of the lattice. */
typedef struct lattice_level {
    f32v value, slope;
} lattice_level;

SPECIALISED lattice_level fold_level(lattice_places x, u32v y, lattice_places z, float length,
                                     bool solid) {
    f32v value[2], slope_y[2], slope_z[2];
    for (uint32_t k = 0; k < 2; k++) {
        gradient west = gradient_at(x.cells, y, z.cells + k, length, solid);
        gradient east = gradient_at(x.cells + 1, y, z.cells + k, length, solid);
        value[k] = west.x * x.at.leaving + east.x * x.at.arriving;
        slope_y[k] = west.y + (east.y - west.y) * x.at.fade;
        slope_z[k] = west.z + (east.z - west.z) * x.at.fade;
    }
    return (lattice_level){between(value[0], value[1] - value[0], slope_z[0], slope_z[1], z.at),
                           slope_y[0] + (slope_y[1] - slope_y[0]) * z.at.fade};
}

SPECIALISED void gradients_hash(gradients *line, float length, const lattice_axis *x, uint32_t y,
                                uint32_t z, bool solid) {
    for (int i = 0; i < x->point_count; i += LANES_32) {
        gradient found = gradient_at(u32v_counting(x->first + (uint32_t)i), y + (u32v){0},
                                     z + (u32v){0}, length, solid);
        f32v_store(line->along[0] + i, found.x);
        f32v_store(line->along[1] + i, found.y);
        f32v_store(line->along[2] + i, found.z);
    }
}

/* One component of the gradients at the points before and after the samples from `i` on. */
static inline void gradients_around(const gradients *line, int axis, const lattice_axis *x, int i,
                                    f32v *before, f32v *after) {
    const float *nearest = line->along[axis] + x->cells[i];
    i32v index = i32v_load(x->cells + i) - x->cells[i];
    *before = f32v_look_up(nearest, index);
    *after = f32v_look_up(nearest + 1, index);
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
    axis_lay(&x, wave, 0, corner.x, CHUNK_SIZE, 0);
    axis_lay(&grid->y, wave, 1, corner.y, CHUNK_SIZE, 0);
    axis_lay(&grid->z, wave, 2, corner.z, CHUNK_SIZE, 0);
    for (int32_t j = 0; j < grid->y.point_count; j++)
        grid->layers[j] = axis_samples_in(&grid->y, j, CHUNK_SIZE);
    lattice_line *line = grid->lines;
    for (int32_t k = 0; k < grid->z.point_count; k++) {
        gradients points[LATTICE_POINT_LIMIT];
        for (int32_t j = 0; j < grid->y.point_count; j++)
            gradients_hash(&points[j], wave->gradient, &x, grid->y.first + (uint32_t)j,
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
