/* Vectors as wide as the instruction set that a kernel is being compiled for. */
#pragma once

#include <stdint.h>
#include <string.h>

#if defined(KERNEL_AVX512)
#define VECTOR_BYTES 64
#elif defined(KERNEL_AVX2)
#define VECTOR_BYTES 32
#else
#define VECTOR_BYTES 16
#endif

#if defined(KERNEL_SSE2)
#include <emmintrin.h>
#elif defined(KERNEL_AVX2) || defined(KERNEL_AVX512)
#include <immintrin.h>
#elif defined(KERNEL_NEON)
#include <arm_neon.h>
#endif

enum { LANES_32 = VECTOR_BYTES / 4, LANES_64 = VECTOR_BYTES / 8 };

typedef float f32v __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t i32v __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t u32v __attribute__((vector_size(VECTOR_BYTES)));
typedef uint64_t u64v __attribute__((vector_size(VECTOR_BYTES)));

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types */
#define VECTOR_ACCESS(vector, scalar)                                                              \
    static inline vector vector##_load(const scalar *from) {                                       \
        vector value;                                                                              \
        memcpy(&value, from, sizeof value);                                                        \
        return value;                                                                              \
    }                                                                                              \
    static inline void vector##_store(scalar *to, vector value) {                                  \
        memcpy(to, &value, sizeof value);                                                          \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

VECTOR_ACCESS(f32v, float)
VECTOR_ACCESS(i32v, int32_t)
VECTOR_ACCESS(u32v, uint32_t)
VECTOR_ACCESS(u64v, uint64_t)

static inline f32v f32v_abs(f32v lanes) {
    return (f32v)((i32v)lanes & INT32_MAX);
}

static inline f32v f32v_choose(i32v condition, f32v yes, f32v no) {
    return (f32v)((condition & (i32v)yes) | (~condition & (i32v)no));
}

/* Bit i is the top bit of lane i, so a comparison becomes a bit mask. */
static inline uint32_t i32v_signs(i32v lanes) {
#if defined(KERNEL_AVX512)
    return _mm512_movepi32_mask((__m512i)lanes);
#elif defined(KERNEL_AVX2)
    return (uint32_t)_mm256_movemask_ps((__m256)lanes);
#elif defined(KERNEL_SSE2)
    return (uint32_t)_mm_movemask_ps((__m128)lanes);
#elif defined(KERNEL_NEON)
    return vaddvq_u32((uint32x4_t)((lanes >> 31) & (i32v){1, 2, 4, 8}));
#else
    uint32_t bits = 0;
    for (int lane = 0; lane < LANES_32; lane++)
        bits |= (uint32_t)(lanes[lane] < 0) << lane;
    return bits;
#endif
}

#if defined(KERNEL_NEON)
/* table[index] for each lane. NEON looks up bytes, so each index becomes four. */
static inline u32v u32v_pick(u32v table, u32v indices) {
    return (u32v)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)(indices * 0x04040404U + 0x03020100U));
}
#endif
