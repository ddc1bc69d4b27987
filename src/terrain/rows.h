/* The shapes in which fields are sampled. Both are runs of rows, each 32 floats along x. */
#pragma once

#include "base/space.h"

enum {
    ROW_WIDTH = CHUNK_SIZE,
    /* A tile is the rows of one chunk at one z: one for each y. */
    TILE_FLOATS = CHUNK_AREA,
    /* A plane holds a field that ignores y, over a column and one cell all round it, and one more
       for slopes. Its width suits every size of vector. */
    PLANE_WIDTH = 48,
    PLANE_DEPTH = CHUNK_SIZE + 4,
    PLANE_MARGIN_X = (PLANE_WIDTH - CHUNK_SIZE) / 2,
    PLANE_MARGIN_Z = 2,
    PLANE_FLOATS = PLANE_WIDTH * PLANE_DEPTH,
    PLANE_ROWS = PLANE_FLOATS / ROW_WIDTH,
    /* The sample of the cell at x = -1 and z = -1. */
    PLANE_BORDER = (PLANE_MARGIN_Z - 1) * PLANE_WIDTH + PLANE_MARGIN_X - 1,
    /* Bounds are tried on a whole chunk, and then on each band of this many layers. */
    BAND_HEIGHT = 8,
    BAND_COUNT = CHUNK_SIZE / BAND_HEIGHT,
};

/* A plane's samples: the first is at `corner`, and they are 2^level blocks apart. */
typedef struct plane_grid {
    karst_pos corner;
    int32_t level;
} plane_grid;

/* Bit i, counting through the rows, stands for a plane's sample i. */
typedef struct plane_mask {
    uint32_t rows[PLANE_ROWS];
} plane_mask;

static inline bool plane_mask_is_empty(const plane_mask *cells) {
    uint32_t any = 0;
    for (int row = 0; row < PLANE_ROWS; row++)
        any |= cells->rows[row];
    return !any;
}

/* Bit i stands for row i. */
typedef uint64_t row_set;

static inline row_set first_rows(int32_t count) {
    return ((row_set)1 << count) - 1;
}

#define EACH_ROW(row, set)                                                                         \
    for (row_set row##s_left = (set), (row) = 0;                                                   \
         row##s_left && ((row) = (row_set)__builtin_ctzll(row##s_left), true);                     \
         row##s_left &= row##s_left - 1)

/* Rows to read. A stride of 0 repeats one row. */
typedef struct row_source {
    const float *first;
    size_t stride;
} row_source;

/* The sample of a tile's cell, for x and z from -1 to 32. */
static inline size_t plane_index(int32_t x, int32_t z) {
    return (size_t)(z + 1) * PLANE_WIDTH + (size_t)(x + 1) + PLANE_BORDER;
}

/* `plane` is a whole one, or else has one value. */
static inline float plane_value(row_source plane, size_t index) {
    return plane.first[plane.stride ? index : 0];
}
