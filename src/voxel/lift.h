/* Plants and torches stand on the surface of smooth ground, and not on the floor of their cell. */
#pragma once

#include "voxel/blocks.h"
#include "voxel/chunk.h"

enum { LIFT_STEPS = 16 }; /* in a block */

typedef struct cell_source {
    const karst_blocks *blocks;
    /* The chunk that holds a cell, borrowed until the next call. */
    const chunk *(*find)(void *context, karst_pos cell);
    void *context;
} cell_source;

/* How many steps a block must rise to stand on the surface, or with a minus sink. It is always less
 * than a block. */
int ground_lift(const cell_source *source, karst_pos pos, const block_info *info);
