/* The 64 x 64 x 64 cells around a chunk, one word a row. They hold the chunk, its border and the
 * 14 cells beyond from which light can still reach that. */
#pragma once

#include "common/vector.h"
#include "karst/light.h"
#include "voxel/column.h"

enum {
    CUBE_SIZE = 64,
    REACH = KARST_LIGHT_MAX - 1,
    /* Along each axis: the cells of the light field, which start on a whole vector. */
    FIELD_FIRST = 16,
    FIELD_LAST = FIELD_FIRST + KARST_LIGHT_SPAN - 1,
    CHUNK_FIRST = FIELD_FIRST + 1,
    /* At 64 rows a layer, a walk along y would use an eighth of the cache. */
    LAYER_STRIDE = CUBE_SIZE + 8,
};

/* Bit x of rows[y * LAYER_STRIDE + z]. */
typedef struct cube {
    _Alignas(64) uint64_t rows[CUBE_SIZE * LAYER_STRIDE];
} cube;

/* Bit y of layers[z] stands for a row of a cube. */
typedef struct row_set {
    _Alignas(64) uint64_t layers[LAYER_STRIDE];
} row_set;

/* A cube that is mostly empty, and costs only what it holds. */
typedef struct sparse_cube {
    cube cells;
    row_set rows;    /* that hold any cell */
    uint64_t layers; /* in use; the others hold rubbish, as `rows` does while there are none */
} sparse_cube;

/* Bits first to last, as far as they lie within a word. */
static inline uint64_t bits_between(int first, int last) {
    first = max_i32(first, 0);
    last = min_i32(last, CUBE_SIZE - 1);
    return first > last ? 0 : (UINT64_MAX << first) & (UINT64_MAX >> (CUBE_SIZE - 1 - last));
}

/* Along one axis, where light of that level can still reach the field. */
static inline uint64_t bits_in_reach(int level) {
    return bits_between(FIELD_FIRST + 1 - level, FIELD_LAST - 1 + level);
}

static inline int lowest_bit(uint64_t bits) {
    return __builtin_ctzll(bits);
}

static inline int highest_bit(uint64_t bits) {
    return CUBE_SIZE - 1 - __builtin_clzll(bits);
}

/* Plain loops become `rep stos` here, which takes longer to start than this does to finish. */
static inline void fill_words(uint64_t *words, int count, uint64_t word) {
#pragma GCC unroll 36
    for (int i = 0; i < count; i += LANES_64)
        u64v_store(words + i, (u64v){0} + word);
}

static inline void cube_fill_layers(cube *cells, uint64_t layers, uint64_t row) {
    for (; layers; layers &= layers - 1)
        fill_words(&cells->rows[lowest_bit(layers) * LAYER_STRIDE], CUBE_SIZE, row);
}

static inline void sparse_use_layers(sparse_cube *sparse, uint64_t layers) {
    if (!sparse->layers)
        fill_words(sparse->rows.layers, LAYER_STRIDE, 0);
    cube_fill_layers(&sparse->cells, layers & ~sparse->layers, 0);
    sparse->layers |= layers;
}

/* Bit y in each lane that holds a cell, as a row_set has it. */
static inline u64v mark_rows(u64v cells, int y) {
    return (cells | -cells) >> 63 << y;
}

static inline void add_to(uint64_t *words, u64v bits) {
    u64v_store(words, u64v_load(words) | bits);
}

/* The rows and those that touch them. Row 0 is out of reach. */
static inline void row_set_grow(row_set *restrict grown, const row_set *restrict rows) {
    const uint64_t *at = rows->layers;
    for (int z = 1; z <= CUBE_SIZE; z++)
        grown->layers[z] = at[z] | at[z] << 1 | at[z] >> 1 | at[z - 1] | at[z + 1];
    grown->layers[0] = 0;
}

/* The layers in which the two share a row. */
static inline uint64_t row_set_shared_layers(const row_set *a, const row_set *b) {
    uint64_t layers = 0;
    for (int z = 0; z < CUBE_SIZE; z++)
        layers |= a->layers[z] & b->layers[z];
    return layers;
}
