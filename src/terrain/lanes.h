/* The float operations that compilers' vector types lack. For kernels only. */
#pragma once

#include "base/vector.h"
#include "terrain/range.h"

#include <math.h>

/* For loops whose shape is fixed by constant arguments. */
#define SPECIALISED static inline __attribute__((always_inline))

#if defined(KERNEL_AVX512)
#define X86_PS(name) _mm512_##name##_ps
#elif defined(KERNEL_AVX2)
#define X86_PS(name) _mm256_##name##_ps
#elif defined(KERNEL_SSE2)
#define X86_PS(name) _mm_##name##_ps
#endif

static inline f32v f32v_all(float value) {
    return value - (f32v){0};
}

static inline u32v u32v_counting(uint32_t first) {
    static const uint32_t NUMBERS[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return first + u32v_load(NUMBERS);
}

static inline f32v f32v_of(i32v lanes) {
    return __builtin_convertvector(lanes, f32v);
}

/* Rounds towards zero. */
static inline i32v i32v_of(f32v lanes) {
    return __builtin_convertvector(lanes, i32v);
}

/* For lanes from 0 to 2^31. */
static inline f32v f32v_ceiling(f32v lanes) {
    i32v below = i32v_of(lanes);
    return f32v_of(below - (f32v_of(below) < lanes));
}

/* Instruction sets disagree on which zero is the lesser, but no later comparison can tell. */
static inline f32v f32v_min(f32v a, f32v b) {
#if defined(X86_PS)
    return X86_PS(min)(a, b);
#elif defined(KERNEL_NEON)
    return vminq_f32(a, b);
#else
    return f32v_choose(a < b, a, b);
#endif
}

static inline f32v f32v_max(f32v a, f32v b) {
#if defined(X86_PS)
    return X86_PS(max)(a, b);
#elif defined(KERNEL_NEON)
    return vmaxq_f32(a, b);
#else
    return f32v_choose(a > b, a, b);
#endif
}

static inline f32v f32v_sqrt(f32v lanes) {
#if defined(X86_PS)
    return X86_PS(sqrt)(lanes);
#elif defined(KERNEL_NEON)
    return vsqrtq_f32(lanes);
#else
    for (int lane = 0; lane < LANES_32; lane++)
        lanes[lane] = sqrtf(lanes[lane]);
    return lanes;
#endif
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
