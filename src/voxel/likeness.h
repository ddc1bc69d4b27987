/* Which defined block stands in for one that nobody defines. */
#pragma once

#include "voxel/blocks.h"

typedef struct likeness {
    karst_block block; /* air if nothing will do */
    bool passable;     /* whatever that block is */
    bool wet;          /* water stands in it */
    bool unseen;       /* it is not drawn, and gives white light of this level: */
    uint8_t glow;
} likeness;

/* Depends only on the canonical name and the host's definitions, so it is the same after reopening
 * a world. */
likeness likeness_of(const karst_blocks *blocks, const char *name);
