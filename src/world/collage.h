/* Assembles a chunk from parts of others, which may be shifted by any number of cells. */
#pragma once

#include "voxel/chunk.h"

typedef struct collage collage;

/* Borrows a palette and planes, for reading blocks only. */
static inline chunk chunk_view(karst_block *palette, uint32_t palette_count, chunk_mask *planes,
                               uint32_t plane_count) {
    return (chunk){.palette_count = palette_count,
                   .plane_count = plane_count,
                   .palette = palette,
                   .planes = planes};
}

/* NULL when memory runs out. Released with karst_free(). */
collage *collage_create(const karst_allocator *heap, karst_simd simd);
/* Begins a chunk, with a block for the cells that no part fills. */
void collage_begin_with(collage *work, karst_block background);
/* The same, but cells outside `part` may be those of `old`, whose palette then comes first. That
 * makes merging the two quick. */
void collage_begin_over(collage *work, const chunk *old, const chunk_mask *part);
/* Fills `part`, a box within one chunk, from the cells of `source` that start at `from`. Only the
 * places within their chunks count. Parts must not overlap. The source's palette may repeat. */
void collage_add(collage *work, karst_box part, const chunk *source, karst_pos from);
/* It has no layer. NULL when memory runs out. */
const chunk *collage_finish(const collage *work, const karst_blocks *blocks);

/* The blocks of `source`, whose palette may repeat, as a true chunk. */
const chunk *collage_of(collage *work, const karst_blocks *blocks, const chunk *source);
