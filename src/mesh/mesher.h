/* A mesh, as a pure function of a chunk's neighbourhood and its light. */
#pragma once

#include "karst/light.h"
#include "karst/mesh.h"
#include "voxel/column.h"

/* Working memory, for one thread at a time. */
typedef struct mesher mesher;

/* `simd` is resolved and available. NULL when memory runs out. */
mesher *mesher_create(const karst_allocator *heap, karst_simd simd);
/* Takes NULL too. */
void mesher_destroy(mesher *work);

/* A quick test. When it is false the chunk has no faces, so its light need not be found. */
bool mesher_may_have_faces(const neighbourhood *around);
/* With no light there is no shading at all. The mesh has no pockets yet, and is one block of
 * memory to karst_free(). NULL when memory runs out. */
karst_mesh *mesher_run(mesher *work, const neighbourhood *around, const karst_light_field *light);
/* The cells of the middle chunk that hide all that is behind them, borrowed until the mesher is
 * next run. */
const chunk_mask *mesher_hiding_cells(mesher *work, const neighbourhood *around);
void mesher_find_pockets(mesher *work, const chunk_mask *hiding, karst_mesh *mesh);
