/* Boxes around the eye, and how far from it they reach. */
#pragma once

#include "common/numbers.h"

#include <math.h>

/* In blocks from the eye. */
typedef struct extent {
    float low[3], high[3];
} extent;

typedef struct interval {
    float low, high;
} interval;

static inline float extent_gap(const extent *box, int axis) {
    return max_f32(0, max_f32(box->low[axis], -box->high[axis]));
}

/* To its nearest and farthest points, measured on the level. */
static inline interval extent_distances(const extent *box) {
    float near_x = extent_gap(box, 0), far_x = max_f32(-box->low[0], box->high[0]);
    float near_z = extent_gap(box, 2), far_z = max_f32(-box->low[2], box->high[2]);
    return (interval){sqrtf(near_x * near_x + near_z * near_z),
                      sqrtf(far_x * far_x + far_z * far_z)};
}

/* The least and the most that a point of it has of a direction. */
static inline interval extent_along(const extent *box, const float direction[3]) {
    interval sum = {0, 0};
    for (int axis = 0; axis < 3; axis++) {
        float low = box->low[axis] * direction[axis], high = box->high[axis] * direction[axis];
        sum.low += min_f32(low, high);
        sum.high += max_f32(low, high);
    }
    return sum;
}
