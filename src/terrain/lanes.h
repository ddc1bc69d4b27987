/* The operations on vectors that only terrain needs. For kernels only. */
#pragma once

#include "common/vector.h"
#include "terrain/range.h"

#include <math.h>

static inline u32v u32v_counting(uint32_t first) {
    static const uint32_t NUMBERS[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return first + u32v_load(NUMBERS);
}

/* For lanes from 0 to 2^31. */
static inline f32v f32v_ceiling(f32v lanes) {
    i32v below = i32v_of(lanes);
    return f32v_of(below - (f32v_of(below) < lanes));
}

/* Every index is below LANES_32, and the table has that many entries. */
static inline f32v f32v_look_up(const float *table, i32v index) {
#if defined(KERNEL_AVX512)
    return _mm512_permutexvar_ps((__m512i)index, f32v_load(table));
#elif defined(KERNEL_AVX2)
    return _mm256_permutevar8x32_ps(f32v_load(table), (__m256i)index);
#elif defined(KERNEL_NEON)
    return (f32v)u32v_pick((u32v)f32v_load(table), (u32v)index);
#else
    return (f32v){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
#endif
}

/* A range for each lane. */
typedef struct lane_ranges {
    f32v low, high;
} lane_ranges;

static inline lane_ranges lane_ranges_empty(void) {
    return (lane_ranges){f32v_all(INFINITY), f32v_all(-INFINITY)};
}

static inline lane_ranges lane_ranges_with(lane_ranges spans, f32v lanes) {
    return (lane_ranges){f32v_min(spans.low, lanes), f32v_max(spans.high, lanes)};
}

static inline range lane_ranges_joined(lane_ranges spans) {
    range span = {spans.low[0], spans.high[0]};
    for (int lane = 1; lane < LANES_32; lane++)
        span = range_around(span, (range){spans.low[lane], spans.high[lane]});
    return span;
}
