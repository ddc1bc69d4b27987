/* What a smooth terrain adds to the stages: twins in place of its ground, and the chunks' layers.
 */
#pragma once

#include "terrain/stages.h"

/* Fills in the blocks that the stages place, which are twins only if the terrain is smooth. */
bool smoothing_find_twins(terrain *land, karst_blocks *blocks, karst_error *error);
/* Carries each template's cubes one cell down into the ground, whose surface may be lower than the
 * cell that they stand in. False when memory runs out. */
bool smoothing_add_roots(const terrain *land, column *stack);
/* Lifts the surface to the foot of what is solid but can take no root, as a cactus is. `gaps` are
 * for a chunk of the column, and those under it have their layers. */
void smoothing_meet_feet(const terrain *land, const column *stack, int32_t level, gap *gaps);

enum {
    /* A field's values have one more sample all round them, and rows that suit any vector. */
    VALUE_WIDTH = 48,
    VALUE_SPAN = CHUNK_SIZE + 2,
    VALUE_MARGIN_X = (VALUE_WIDTH - CHUNK_SIZE) / 2,
};

struct distance_room {
    _Alignas(64) float values[VALUE_SPAN][VALUE_SPAN][VALUE_WIDTH]; /* [z + 1][y + 1] */
    /* Of the ground, of a carver, and of the second side of each test that they split into. */
    gap gaps[2 + SPLIT_DEPTH_LIMIT][CHUNK_VOLUME];
};

/* Gives layers to the column that the stages have just filled. False when memory runs out. */
typedef bool distances_function(generator *work, column *stack);
KERNEL_DECLARE(distances_function, distances_run);
