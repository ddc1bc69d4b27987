/* Arithmetic on cells, boxes and points. */
#pragma once

#include "karst/base.h"

#include <math.h>

static inline karst_pos pos_plus(karst_pos a, karst_pos b) {
    return (karst_pos){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline karst_pos pos_minus(karst_pos a, karst_pos b) {
    return (karst_pos){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline karst_pos pos_towards(karst_face side, int32_t blocks) {
    karst_pos way = karst_pos_beside((karst_pos){0}, side);
    return (karst_pos){way.x * blocks, way.y * blocks, way.z * blocks};
}

static inline karst_pos box_size(karst_box box) {
    return pos_plus(pos_minus(box.max, box.min), (karst_pos){1, 1, 1});
}

static inline karst_box box_from(karst_pos low, karst_pos size) {
    return (karst_box){low, pos_minus(pos_plus(low, size), (karst_pos){1, 1, 1})};
}

static inline karst_box box_shifted(karst_box box, karst_pos by) {
    return (karst_box){pos_plus(box.min, by), pos_plus(box.max, by)};
}

static inline bool box_is_empty(karst_box box) {
    return box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z;
}

static inline bool box_holds(karst_box box, karst_pos cell) {
    return cell.x >= box.min.x && cell.x <= box.max.x && cell.y >= box.min.y &&
           cell.y <= box.max.y && cell.z >= box.min.z && cell.z <= box.max.z;
}

static inline uint64_t volume_of(karst_pos size) {
    return (uint64_t)size.x * (uint64_t)size.y * (uint64_t)size.z;
}

/* Where a cell lies in an array of that size, in (y, z, x) order. */
static inline size_t index_within(karst_pos size, karst_pos at) {
    return ((size_t)at.y * (size_t)size.z + (size_t)at.z) * (size_t)size.x + (size_t)at.x;
}

static inline karst_vec3 vec_sum(karst_vec3 a, karst_vec3 b) {
    return (karst_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline karst_vec3 vec_less(karst_vec3 a, karst_vec3 b) {
    return (karst_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline karst_vec3 vec_times(karst_vec3 a, double factor) {
    return (karst_vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline double vec_dot(karst_vec3 a, karst_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline karst_vec3 vec_cross(karst_vec3 a, karst_vec3 b) {
    return (karst_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* NaN if any part is. */
static inline double vec_length(karst_vec3 a) {
    return sqrt(vec_dot(a, a));
}

static inline karst_vec3 vec_of(karst_pos pos) {
    return (karst_vec3){pos.x, pos.y, pos.z};
}
