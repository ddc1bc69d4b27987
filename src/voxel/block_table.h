/* What the files that fill the table of blocks share. */
#pragma once

#include "voxel/blocks.h"

/* With room for `most` names. False when memory runs out. */
bool name_index_init(const karst_allocator *heap, name_index *names, size_t most);
/* The slot where the name is, or where it would go. */
uint16_t *name_index_slot(const karst_blocks *blocks, const name_index *names, const char *name,
                          size_t length);

/* Takes the next number, and fills in what a definition implies. */
block_info *blocks_append(karst_blocks *blocks, const karst_block_def *def);
