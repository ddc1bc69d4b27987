/* A stack of chunks from y = 0 up to the last that is not air, with its height map. */
#pragma once

#include "voxel/chunk.h"

enum { TOP_NONE = INT16_MIN };

/* Shared by counting, and changed only by a sole owner. */
typedef struct column {
    atomic_uint owners;
    int32_t count;
    const chunk **chunks;
    /* tops[z * 32 + x] is the y of the highest cell that is not clear to the sky, or TOP_NONE. */
    int16_t tops[CHUNK_AREA];
    int16_t lowest_top, highest_top;
} column;

/* All air. NULL when memory runs out. */
column *column_create(const karst_allocator *heap);
column *column_copy(const karst_allocator *heap, const column *original);
const column *column_retain(const column *shared);
/* Takes NULL too. */
void column_release(const column *shared);

/* Air above the stack and below y = 0. */
static inline const chunk *column_chunk(const column *stack, int32_t y) {
    return y >= 0 && y < stack->count ? stack->chunks[y] : chunk_of_air();
}

static inline karst_block column_get(const column *stack, karst_pos pos) {
    return chunk_get(column_chunk(stack, pos.y >> CHUNK_SHIFT), cell_index(pos));
}

/* Takes over the caller's share of `cells`. False if that is NULL or memory runs out. */
bool column_put(const karst_allocator *heap, column *stack, int32_t y, const chunk *cells);
/* Call after changing chunks. */
void column_find_tops(column *stack, const karst_blocks *blocks);
/* The same, after changing one cell. */
void column_mend_top(column *stack, const karst_blocks *blocks, karst_pos changed);

/* All that a chunk's light and mesh depend on. */
typedef struct neighbourhood {
    const karst_blocks *blocks;
    const column *columns[3][3]; /* [dz + 1][dx + 1] */
    int32_t y;                   /* of the middle chunk, in chunks */
} neighbourhood;

static inline const chunk *neighbour_chunk(const neighbourhood *around, int dx, int dy, int dz) {
    return column_chunk(around->columns[dz + 1][dx + 1], around->y + dy);
}

/* For one that has retained its columns; some may be NULL. */
static inline void neighbourhood_release(const neighbourhood *around) {
    for (int i = 0; i < 9; i++)
        column_release(around->columns[i / 3][i % 3]);
}
