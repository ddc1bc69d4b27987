/* 32 x 32 x 32 cells: a palette, and each cell's index into it, sliced into bit planes. */
#pragma once

#include "base/space.h"
#include "voxel/blocks.h"
#include "voxel/layer.h"

#include <stdatomic.h>

enum { CHUNK_PLANE_LIMIT = 15 };

/* One bit a cell: bit x of rows[y * 32 + z]. */
typedef struct chunk_mask {
    _Alignas(64) uint32_t rows[CHUNK_AREA];
} chunk_mask;

extern const chunk_mask MASK_NONE, MASK_ALL;

/* Shared by counting, and changed only by a sole owner. */
typedef struct chunk {
    atomic_uint owners;
    uint32_t palette_count; /* entries differ from each other; edits can leave some unused */
    uint32_t plane_count;   /* 0 in a chunk of one block */
    karst_block *palette;
    chunk_mask *planes; /* planes[b] holds bit b of every index */
    const chunk_mask
        *opaque; /* the presence mask; &MASK_NONE or &MASK_ALL in a chunk of one block */
    const ground_layer *layer; /* NULL but near the surface of smooth ground */
} chunk;

/* Shared by all; retaining and releasing it do nothing. */
const chunk *chunk_of_air(void);

/* Each returns NULL when memory runs out. */
const chunk *chunk_of_block(const karst_blocks *blocks, karst_block block);
/* `cells` is in (y, z, x) order. */
const chunk *chunk_of_cells(const karst_blocks *blocks, const karst_block cells[CHUNK_VOLUME]);
/* Every index must be below palette_count, and that at most 1 << plane_count. */
const chunk *chunk_of_planes(const karst_blocks *blocks, const karst_block *palette,
                             uint32_t palette_count, const chunk_mask *planes,
                             uint32_t plane_count);

/* Takes over the caller's share of `cells`, which may be NULL, and gives the same blocks with a
 * share of another layer. */
const chunk *chunk_with_layer(const karst_allocator *heap, const chunk *cells,
                              const ground_layer *layer);
/* The same, with a new layer of these gaps. */
const chunk *chunk_with_gaps(const karst_allocator *heap, const chunk *cells,
                             const gap gaps[CHUNK_VOLUME]);
const chunk *chunk_with_draft(const karst_allocator *heap, const chunk *cells,
                              const layer_draft *draft);

const chunk *chunk_retain(const chunk *shared);
/* Takes NULL too. */
void chunk_release(const chunk *shared);
size_t chunk_bytes(const chunk *cells);

static inline bool chunk_is_air(const chunk *cells) {
    return cells->plane_count == 0 && cells->palette[0] == KARST_AIR && !cells->layer;
}

static inline uint32_t chunk_entry_at(const chunk *cells, uint32_t index) {
    uint32_t entry = 0;
    for (uint32_t bit = 0; bit < cells->plane_count; bit++)
        entry |= (cells->planes[bit].rows[index >> CHUNK_SHIFT] >> (index & CHUNK_MASK) & 1) << bit;
    return entry;
}

static inline karst_block chunk_get(const chunk *cells, uint32_t index) {
    return cells->palette[chunk_entry_at(cells, index)];
}

/* The cells of one row that hold a palette entry. */
static inline uint32_t chunk_entry_row(const chunk *cells, uint32_t entry, uint32_t row) {
    uint32_t match = UINT32_MAX;
    for (uint32_t bit = 0; bit < cells->plane_count; bit++)
        match &= cells->planes[bit].rows[row] ^ ((entry >> bit & 1) - 1);
    return match;
}

void chunk_entry_mask(const chunk *cells, uint32_t entry, chunk_mask *mask);
/* palette_count if the block is not in the palette. */
uint32_t chunk_find_entry(const chunk *cells, karst_block block);
/* The cells of `mask` that are not air: itself, or `room`. */
const chunk_mask *chunk_without_air(const chunk *cells, const chunk_mask *mask, chunk_mask *room);

typedef bool block_test(const void *context, karst_block block);
/* The cells whose blocks pass the test: &MASK_NONE, &MASK_ALL or `room`. */
const chunk_mask *chunk_select(const chunk *cells, block_test *passes, const void *context,
                               chunk_mask *room);

/* Puts the plain blocks of `part`, which lies in this chunk, at their places in an array for the
 * box `whole`, in (y, z, x) order. */
void chunk_read(const karst_blocks *blocks, const chunk *source, karst_box part, karst_box whole,
                karst_block *cells);

/* Changes one cell, in a copy if the chunk is shared. False when memory runs out. */
bool chunk_set(const karst_blocks *blocks, const chunk **cells, uint32_t index, karst_block block);
/* The cells whose blocks differ. */
void chunk_differences(const chunk *a, const chunk *b, chunk_mask *differing);
/* `base`, layer and all, with the blocks of `mask` taken from `source`. `changed` gets those that
 * differ. */
const chunk *chunk_merge(const karst_blocks *blocks, const chunk *base, const chunk *source,
                         const chunk_mask *mask, chunk_mask *changed);
/* The same, with another layer. */
const chunk *chunk_merge_with_layer(const karst_blocks *blocks, const chunk *base,
                                    const chunk *source, const chunk_mask *mask,
                                    const ground_layer *ground, chunk_mask *changed);

/* Assembles a chunk from masks that do not overlap and together cover it. */
typedef struct chunk_builder {
    chunk_mask planes[CHUNK_PLANE_LIMIT];
    karst_block palette[CHUNK_VOLUME];
    uint32_t palette_count, plane_count;
} chunk_builder;

/* Begun, and on the heap, since a host's threads may have small stacks. NULL when memory runs out.
 */
chunk_builder *chunk_builder_create(const karst_allocator *heap);
void chunk_builder_begin(chunk_builder *builder);
/* Begins with the cells of a chunk, for a caller that then changes the planes itself. */
void chunk_builder_load(chunk_builder *builder, const chunk *cells);
/* Adds the block to the palette if it is new, with another plane if that is needed. */
uint32_t chunk_builder_entry(chunk_builder *builder, karst_block block);
/* A block may come more than once, and its mask may be empty. */
void chunk_builder_add(chunk_builder *builder, karst_block block, const chunk_mask *mask);
const chunk *chunk_builder_finish(const chunk_builder *builder, const karst_blocks *blocks);

bool mask_is_empty(const chunk_mask *mask);
uint32_t mask_count(const chunk_mask *mask);
/* The bits of a row from one x to another in the same chunk. */
static inline uint32_t row_between(int32_t low, int32_t high) {
    return UINT32_MAX << (low & CHUNK_MASK) & UINT32_MAX >> (~high & CHUNK_MASK);
}
/* `box` lies within one chunk. */
void mask_of_box(chunk_mask *mask, karst_box box);
/* The box around the cells of a mask that is not empty, in the chunk at `pos`. */
karst_box mask_bounds(const chunk_mask *mask, karst_chunk_pos pos);
