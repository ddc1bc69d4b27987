#include "world/workspace.h"

#include "base/memory.h"

#include <string.h>

void workspace_pool_init(workspace_pool *pool) {
    *pool = (workspace_pool){0};
    mutex_init(&pool->lock);
}

static void workspace_destroy(workspace *work) {
    generator_destroy(work->generating);
    lighter_destroy(work->lighting);
    mesher_destroy(work->meshing);
    far_mesher_destroy(work->far_meshing);
    karst_free(work);
}

void workspace_pool_aim(workspace_pool *pool, const terrain *land) {
    while (pool->spare) {
        workspace *work = pool->spare;
        pool->spare = work->next;
        workspace_destroy(work);
    }
    pool->land = land;
}

void workspace_pool_destroy(workspace_pool *pool) {
    workspace_pool_aim(pool, NULL);
    mutex_destroy(&pool->lock);
}

static workspace *workspace_create(const workspace_pool *pool) {
    workspace *work = heap_zeroed(pool->heap, 1, sizeof *work);
    if (!work)
        return NULL;
    work->generating = generator_create(pool->land);
    work->lighting = lighter_create(pool->heap, pool->simd);
    work->meshing = mesher_create(pool->heap, pool->simd);
    work->far_meshing = far_mesher_create(pool->heap);
    if (work->generating && work->lighting && work->meshing && work->far_meshing)
        return work;
    workspace_destroy(work);
    return NULL;
}

workspace *workspace_borrow(workspace_pool *pool) {
    mutex_lock(&pool->lock);
    workspace *work = pool->spare;
    if (work)
        pool->spare = work->next;
    mutex_unlock(&pool->lock);
    return work ? work : workspace_create(pool);
}

void workspace_return(workspace_pool *pool, workspace *work) {
    mutex_lock(&pool->lock);
    work->next = pool->spare;
    pool->spare = work;
    mutex_unlock(&pool->lock);
}

column *workspace_pool_generate(workspace_pool *pool, column_pos pos) {
    workspace *work = workspace_borrow(pool);
    if (!work)
        return NULL;
    column *stack = generator_run(work->generating, pos);
    workspace_return(pool, work);
    return stack;
}

static void find_solid_layers(const chunk_mask *opaque, karst_mesh *mesh) {
    memset(mesh->solid, 0, sizeof mesh->solid);
    for (int y = 0; y < CHUNK_SIZE; y++) {
        for (int band = 0; band < 4; band++) {
            uint32_t full = UINT32_MAX;
            for (int z = 0; z < 8; z++)
                full &= opaque->rows[y * CHUNK_SIZE + band * 8 + z];
            for (int part = 0; part < 4; part++)
                mesh->solid[band][part] |= (uint32_t)((full >> part * 8 & 255) == 255) << y;
        }
    }
}

karst_mesh *workspace_mesh(workspace *work, const neighbourhood *around) {
    karst_mesh *mesh = NULL;
    if (mesher_may_have_faces(around)) {
        lighter_run(work->lighting, around, &work->light);
        mesh = mesher_run(work->meshing, around, &work->light);
    } else {
        mesh = heap_zeroed(around->blocks->heap, 1, sizeof *mesh);
    }
    if (mesh) {
        const chunk_mask *hiding = mesher_hiding_cells(work->meshing, around);
        mesher_find_pockets(work->meshing, hiding, mesh);
        find_solid_layers(hiding, mesh);
    }
    return mesh;
}
