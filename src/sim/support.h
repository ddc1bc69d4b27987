/* Blocks that must stand on or lean against a solid cube. */
#pragma once

#include "sim/cells.h"

bool is_supported(cell_reader *reader, karst_block block, karst_pos pos);

/* These work within an edit. */

/* Puts a block that needs support into the cells of a box where it finds some; fails if none. */
bool support_fill(karst_world *world, karst_box box, karst_block block, karst_error *error);
/* Removes the blocks in and around a box that have none. */
bool support_prune(karst_world *world, karst_box box, karst_error *error);
