/* Working memory for jobs. It is pooled, since any thread may run one. */
#pragma once

#include "base/mutex.h"
#include "light/light.h"
#include "mesh/far_mesher.h"
#include "mesh/mesher.h"
#include "terrain/terrain.h"

typedef struct workspace {
    generator *generating;
    lighter *lighting;
    mesher *meshing;
    far_mesher *far_meshing;
    karst_light_field light;
    relief shape;
    struct workspace *next;
} workspace;

typedef struct workspace_pool {
    mutex lock;
    workspace *spare;
    const terrain *land;
    karst_simd simd;
    const karst_allocator *heap;
} workspace_pool;

void workspace_pool_init(workspace_pool *pool);
/* All must have been returned. */
void workspace_pool_aim(workspace_pool *pool, const terrain *land);
void workspace_pool_destroy(workspace_pool *pool);
/* NULL when memory runs out. */
workspace *workspace_borrow(workspace_pool *pool);
void workspace_return(workspace_pool *pool, workspace *work);
/* Its tops are not yet found. NULL when memory runs out. */
column *workspace_pool_generate(workspace_pool *pool, column_pos pos);

/* Lights and meshes a chunk, and finds its pockets. NULL when memory runs out. */
karst_mesh *workspace_mesh(workspace *work, const neighbourhood *around);
