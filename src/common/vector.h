/* Vectors as wide as the instruction set that a kernel is being compiled for. */
#pragma once

#include <math.h>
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

/* Compiled anew at each call, so that arguments which are constant there cost nothing. */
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

static inline f32v f32v_of(i32v lanes) {
    return __builtin_convertvector(lanes, f32v);
}

/* Rounds towards zero. */
static inline i32v i32v_of(f32v lanes) {
    return __builtin_convertvector(lanes, i32v);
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
