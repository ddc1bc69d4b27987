#include "world/workspace.h"

#include <stdlib.h>

void workspace_pool_init(workspace_pool *pool) {
    *pool = (workspace_pool){0};
    pthread_mutex_init(&pool->lock, NULL);
}

static void workspace_destroy(workspace *work) {
    generator_destroy(work->generating);
    lighter_destroy(work->lighting);
    mesher_destroy(work->meshing);
    free(work);
}

void workspace_pool_destroy(workspace_pool *pool) {
    while (pool->spare) {
        workspace *work = pool->spare;
        pool->spare = work->next;
        workspace_destroy(work);
    }
    pthread_mutex_destroy(&pool->lock);
}

static workspace *workspace_create(const workspace_pool *pool) {
    workspace *work = calloc(1, sizeof *work);
    if (!work)
        return NULL;
    work->generating = generator_create(pool->land);
    work->lighting = lighter_create(pool->simd);
    work->meshing = mesher_create(pool->simd);
    if (work->generating && work->lighting && work->meshing)
        return work;
    workspace_destroy(work);
    return NULL;
}

workspace *workspace_borrow(workspace_pool *pool) {
    pthread_mutex_lock(&pool->lock);
    workspace *work = pool->spare;
    if (work)
        pool->spare = work->next;
    pthread_mutex_unlock(&pool->lock);
    return work ? work : workspace_create(pool);
}

void workspace_return(workspace_pool *pool, workspace *work) {
    pthread_mutex_lock(&pool->lock);
    work->next = pool->spare;
    pool->spare = work;
    pthread_mutex_unlock(&pool->lock);
}

karst_mesh *workspace_mesh(workspace *work, const neighbourhood *around) {
    karst_mesh *mesh = NULL;
    if (mesher_may_have_faces(around)) {
        lighter_run(work->lighting, around, &work->light);
        mesh = mesher_run(work->meshing, around, &work->light);
    } else {
        mesh = calloc(1, sizeof *mesh);
    }
    if (mesh)
        mesher_find_pockets(work->meshing, neighbour_chunk(around, 0, 0, 0), mesh);
    return mesh;
}
