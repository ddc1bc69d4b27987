/* Small arithmetic. */
#pragma once

#include <math.h>
#include <stdint.h>

#define LENGTH(array) (sizeof(array) / sizeof(array)[0])

static inline int32_t min_i32(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t max_i32(int32_t a, int32_t b) {
    return a > b ? a : b;
}

/* In each clamp, `high` wins if the limits cross. */
static inline int32_t clamp_i32(int32_t value, int32_t low, int32_t high) {
    return min_i32(max_i32(value, low), high);
}

/* From 0 to count - 1, for negative numbers too. */
static inline int32_t wrap_i32(int64_t number, int32_t count) {
    return (int32_t)((number % count + count) % count);
}

/* One instruction each, where fminf() and fmaxf() are calls. With a NaN they give `b`. */
static inline float min_f32(float a, float b) {
    return a < b ? a : b;
}

static inline float max_f32(float a, float b) {
    return a > b ? a : b;
}

/* These two give `low` for a NaN. */
static inline float clamp_f32(float value, float low, float high) {
    return min_f32(max_f32(value, low), high);
}

static inline double clamp_f64(double value, double low, double high) {
    double raised = value > low ? value : low;
    return raised < high ? raised : high;
}
