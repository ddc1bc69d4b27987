/* Arithmetic on vectors, for the sieve's kernel. A lane of a mask has all its bits set, or none. */
#pragma once

#include "common/vector.h"

static inline i32v lanes_counting(void) {
    i32v numbers;
    for (int lane = 0; lane < LANES_32; lane++)
        numbers[lane] = lane;
    return numbers;
}

/* `count` bits of each word, from bit `first`. */
static inline i32v lanes_bits(u32v words, int first, int count) {
    return (i32v)(words >> first & ((1U << count) - 1));
}

static inline f32v lanes_where(i32v mask, f32v value) {
    return (f32v)(mask & (i32v)value);
}

static inline f32v lanes_clamp(f32v value, float low, float high) {
    return f32v_min(f32v_max(value, f32v_all(low)), f32v_all(high));
}

/* Word `word` of each of some records, which are `size` bytes long. */
static inline u32v lanes_gather(const void *records, size_t size, u32v numbers, size_t word) {
    u32v found;
    for (int lane = 0; lane < LANES_32; lane++) {
        uint32_t value;
        memcpy(&value, (const char *)records + numbers[lane] * size + word * sizeof value,
               sizeof value);
        found[lane] = value;
    }
    return found;
}
