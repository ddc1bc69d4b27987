/* A block as it is shown on its own, in an icon or in the hand. */
#pragma once

#include "karst/blocks.h"

typedef struct figure_part {
    const karst_block_def *def;
    karst_pos cell;
} figure_part;

/* A lone post or half a door would be hard to know, so these are joined up and whole. */
typedef struct figure {
    figure_part parts[2];
    size_t part_count; /* 0 for air */
    bool from_south;   /* and east; otherwise from the north and west, where most blocks face */
} figure;

/* Borrows from the table. */
figure figure_of(const karst_blocks *blocks, karst_block block);
/* The block's model, or the six faces of a cube. */
const karst_model_quad *figure_quads(const karst_block_def *def, size_t *count);
