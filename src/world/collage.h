/* Assembles a chunk from parts of others, which may be shifted by any number of cells. */
#pragma once

#include "voxel/chunk.h"

typedef struct collage collage;

/* NULL when memory runs out. Released with free(). */
collage *collage_create(void);
void collage_begin(collage *work);
/* Fills `part`, a box within one chunk, from the cells of `source` that start at `from`. Only the
 * places within their chunks count. Parts must not overlap. The source's palette may repeat. */
void collage_add(collage *work, karst_box part, const chunk *source, karst_pos from);
/* Cells that no part filled hold any block. It has no layer. NULL when memory runs out. */
const chunk *collage_finish(const collage *work, const karst_blocks *blocks);

/* The blocks of `source`, whose palette may repeat, as a true chunk. */
const chunk *collage_of(collage *work, const karst_blocks *blocks, const chunk *source);
