/* A tile's far mesh, as a pure function of its relief. */
#pragma once

#include "voxel/blocks.h"
#include "voxel/relief.h"

/* Working memory, for one thread at a time. */
typedef struct far_mesher far_mesher;

/* NULL when memory runs out. */
far_mesher *far_mesher_create(const karst_allocator *heap);
/* Takes NULL too. */
void far_mesher_destroy(far_mesher *work);
/* Terraces the relief in place. The mesh is one block of memory to karst_free(), or NULL when
 * memory runs out. */
karst_far_mesh *far_mesher_run(far_mesher *work, const karst_blocks *blocks, relief *shape);
