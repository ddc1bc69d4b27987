/* Block shapes, built from boxes. */
#pragma once

#include "karst/blocks.h"
#include "pack/table.h"

/* Gives the definition the quads, outline and collision of the block's `model`, if it has one, and
 * the materials that its boxes name. Equal models get the same pointers. */
void model_read(const table *block, karst_block_def *def);
