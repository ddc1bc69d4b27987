/* The marks of level 0, as a pure function of a column. */
#pragma once

#include "store/mark.h"
#include "voxel/column.h"

/* Compares a column with what the recipe made there. It reads no tops, and is quickest where the
 * two share chunks. False when memory runs out. */
bool marks_find(const karst_blocks *blocks, const column *generated, const column *edited,
                mark_tile *tile);
