/* Block shapes, built from boxes. */
#pragma once

#include "karst/blocks.h"
#include "pack/table.h"

/* Gives the definition the quads of the block's `model`, if it has one. */
void model_read(const table *block, karst_block_def *def);
