#pragma once

#include "karst/clip.h"
#include "voxel/chunk.h"

/* Its chunks lie on a grid of their own, from chunk 0,0,0. Copying keeps the world's alignment, so
 * it only shares chunks; what they hold outside the box means nothing. */
struct karst_clip {
    const karst_blocks *blocks;
    karst_box box; /* on that grid */
    map chunks;    /* by chunk_key(); air is left out */
    bool smooth;   /* some chunk has a layer */
};

/* A clip of air, in a box that has been checked. */
karst_clip *clip_create(const karst_blocks *blocks, karst_box box, karst_error *error);
const chunk *clip_chunk(const karst_clip *clip, karst_chunk_pos pos);
/* Takes over the caller's share of `cells`. Fails if that is NULL or memory runs out. */
bool clip_put(karst_clip *clip, karst_chunk_pos pos, const chunk *cells, karst_error *error);
