/* The few operations on vectors that meshing needs and C has no operator for. */
#pragma once

#include "base/space.h"
#include "common/vector.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "The mesher reads bytes as parts of words, lowest first."
#endif

/* Vectors in one layer of a chunk_mask. */
enum { LAYER_VECTORS = CHUNK_SIZE / LANES_32 };

typedef uint8_t u8v __attribute__((vector_size(VECTOR_BYTES)));
typedef int8_t i8v __attribute__((vector_size(VECTOR_BYTES)));
typedef uint16_t u16v __attribute__((vector_size(VECTOR_BYTES)));

/* EACH_LANE(f, n) lists f(0, n), f(1, n) and so on, once for each 32-bit lane. */
#define FOUR_LANES(f, n, i) f(i, n), f((i) + 1, n), f((i) + 2, n), f((i) + 3, n)
#define EIGHT_LANES(f, n, i) FOUR_LANES(f, n, i), FOUR_LANES(f, n, (i) + 4)
#if VECTOR_BYTES == 64
#define EACH_LANE(f, n) EIGHT_LANES(f, n, 0), EIGHT_LANES(f, n, 8)
#elif VECTOR_BYTES == 32
#define EACH_LANE(f, n) EIGHT_LANES(f, n, 0)
#else
#define EACH_LANE(f, n) FOUR_LANES(f, n, 0)
#endif
#define LANE_FROM(i, first) ((i) + (first))
#define LANE_EVEN(i, unused) ((i)*2)
#define LANE_ZIPPED(i, first) ((first) + (i) / 2 + (i) % 2 * LANES_32)

static inline u32v u32v_all(uint32_t value) {
    return (u32v){0} + value;
}

static inline u32v u32v_lane_numbers(void) {
    return (u32v){EACH_LANE(LANE_FROM, 0)};
}

/* Bit i says that lane i is zero. */
static inline uint32_t u32v_zeros(u32v lanes) {
    return i32v_signs(lanes == 0);
}

static inline uint32_t u32v_nonzeros(u32v lanes) {
    return u32v_zeros(lanes) ^ ((1U << LANES_32) - 1);
}

static inline bool u32v_any(u32v lanes) {
#if defined(KERNEL_AVX2)
    return !_mm256_testz_si256((__m256i)lanes, (__m256i)lanes);
#elif defined(KERNEL_NEON)
    return vgetq_lane_u64((u64v)vpmaxq_u32(lanes, lanes), 0);
#else
    return u32v_nonzeros(lanes);
#endif
}

/* Each lane gets the value of the one below; the lowest gets the highest of `before`. */
static inline u32v u32v_previous(u32v before, u32v lanes) {
    return __builtin_shufflevector(before, lanes, EACH_LANE(LANE_FROM, LANES_32 - 1));
}

static inline u32v u32v_next(u32v lanes, u32v after) {
    return __builtin_shufflevector(lanes, after, EACH_LANE(LANE_FROM, 1));
}

/* The low halves of two vectors' lanes. */
static inline u32v u32v_narrow(u64v first, u64v second) {
    return __builtin_shufflevector((u32v)first, (u32v)second, EACH_LANE(LANE_EVEN, 0));
}

/* Stores a[0], b[0], a[1], b[1] and so on. */
static inline void u32v_store_pairs(void *to, u32v a, u32v b) {
    u32v first = __builtin_shufflevector(a, b, EACH_LANE(LANE_ZIPPED, 0));
    u32v second = __builtin_shufflevector(a, b, EACH_LANE(LANE_ZIPPED, LANES_32 / 2));
    memcpy(to, &first, sizeof first);
    memcpy((char *)to + sizeof first, &second, sizeof second);
}

/* The number of the one set bit of each lane, read from a float's exponent. */
static inline u32v u32v_only_bit(u32v lanes) {
    return ((u32v) __builtin_convertvector((i32v)lanes, f32v) >> 23 & 255) - 127;
}

/* The number of the highest set bit, likewise. No lane may be zero. */
static inline u32v u32v_highest_bit(u32v lanes) {
    u32v unroundable = lanes & ~(lanes >> 1);
    f32v halved = __builtin_convertvector((i32v)(unroundable >> 1), f32v) + 0.5F;
    return ((u32v)halved >> 23) - 126;
}

static inline uint32_t u32_at(const void *base, size_t offset) {
    uint32_t value;
    memcpy(&value, (const char *)base + offset, sizeof value);
    return value;
}

/* The four bytes at each of a vector of offsets. Plain loads beat AVX2's gather instruction, the
 * more so when several calls share their offsets. */
static inline u32v u32v_gather(const void *base, const uint32_t *offsets) {
#define LANE_GATHERED(i, unused) u32_at(base, offsets[i])
    return (u32v){EACH_LANE(LANE_GATHERED, 0)};
#undef LANE_GATHERED
}

static inline u32v u32v_gather_at(const void *base, i32v offsets) {
    uint32_t listed[LANES_32];
    u32v_store(listed, (u32v)offsets);
    return u32v_gather(base, listed);
}

/* The row of a mask that each of a vector of cells is in. */
static inline u32v u32v_rows_of(const uint32_t *rows, const uint32_t *cells) {
#define LANE_ROW(i, unused) rows[cells[i] / CHUNK_SIZE]
    return (u32v){EACH_LANE(LANE_ROW, 0)};
#undef LANE_ROW
}

/* table[index] for each lane, where `count` is the size of the table. It must be readable for a
 * whole vector. */
static inline u32v u32v_look_up(const uint32_t *table, uint32_t count, u32v indices) {
    (void)count;
#if defined(KERNEL_AVX512)
    if (count <= LANES_32)
        return (u32v)_mm512_permutexvar_epi32((__m512i)indices, (__m512i)u32v_load(table));
#elif defined(KERNEL_AVX2)
    if (count <= LANES_32)
        return (u32v)_mm256_permutevar8x32_epi32((__m256i)u32v_load(table), (__m256i)indices);
#elif defined(KERNEL_NEON)
    if (count <= LANES_32)
        return u32v_pick(u32v_load(table), indices);
#endif
#define LANE_ENTRY(i, unused) table[indices[i]]
    return (u32v){EACH_LANE(LANE_ENTRY, 0)};
#undef LANE_ENTRY
}

/* Byte i of entry m is the number of the i-th set bit of m. */
extern const uint64_t KEPT_LANES[256];

/* Stores the lanes that `kept` names side by side, and anything in the rest of a vector. */
static inline void u32v_store_kept(uint32_t *to, u32v lanes, uint32_t kept) {
#if defined(KERNEL_AVX512)
    u32v_store(to, (u32v)_mm512_maskz_compress_epi32((__mmask16)kept, (__m512i)lanes));
#elif defined(KERNEL_AVX2)
    __m256i order = _mm256_cvtepu8_epi32(_mm_loadu_si64(&KEPT_LANES[kept]));
    u32v_store(to, (u32v)_mm256_permutevar8x32_epi32((__m256i)lanes, order));
#elif defined(KERNEL_NEON)
    u32v order = vmovl_u16(vget_low_u16(vmovl_u8(vcreate_u8(KEPT_LANES[kept]))));
    u32v_store(to, u32v_pick(lanes, order));
#else
    for (int lane = 0; lane < LANES_32; lane++) {
        *to = lanes[lane];
        to += kept >> lane & 1;
    }
#endif
}

/* How many lanes `kept` names. */
static inline uint32_t kept_count(uint32_t kept) {
#if VECTOR_BYTES == 16
    return 0x4332322132212110U >> kept * 4 & 7; /* SSE2 has no instruction for it */
#else
    return (uint32_t)__builtin_popcount(kept);
#endif
}

/* Byte i is 255 if bit i is set, and otherwise 0. */
static inline u8v u8v_of_bits(uint64_t bits) {
#if defined(KERNEL_AVX512)
    return (u8v)_mm512_movm_epi8(bits);
#else
    const uint64_t each_byte = 0x0101010101010101U;
#if defined(KERNEL_AVX2)
    const u64v sources = {0, each_byte, 2 * each_byte, 3 * each_byte};
    u64v copies = (u64v)_mm256_shuffle_epi8((__m256i)u32v_all((uint32_t)bits), (__m256i)sources);
#else
    u64v copies = {(bits & 255) * each_byte, (bits >> 8 & 255) * each_byte};
#endif
    u64v own_bits = (u64v){0} + 0x8040201008040201U;
    return (u8v)((u8v)(copies & own_bits) == (u8v)own_bits);
#endif
}
