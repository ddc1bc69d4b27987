/* Workers mesh the chunks ahead, and the world's thread takes them in order. */
#include "formats/cutting.h"
#include "world/sites.h"

enum { LOOK_AHEAD = 32 };

typedef struct meshing {
    job task;
    workspace_pool *workspaces;
    karst_chunk_pos pos;
    neighbourhood around;
    karst_triangles *triangles; /* NULL afterwards if memory ran out */
    bool under_way;
} meshing;

typedef struct conveyor {
    const cutting *cut;
    karst_world *world;
    int32_t next_chunk, chunk_count;
    size_t started, taken;
    meshing ring[LOOK_AHEAD];
} conveyor;

static void run_meshing(job *task) {
    meshing *work = (meshing *)task;
    workspace *space = workspace_borrow(work->workspaces);
    if (!space)
        return;
    karst_mesh *mesh = mesher_run(space->meshing, &work->around, NULL);
    workspace_return(work->workspaces, space);
    work->triangles = mesh ? karst_mesh_triangles(mesh, work->around.blocks, NULL) : NULL;
    karst_free(mesh);
}

static void finish_meshing(job *task) {
    ((meshing *)task)->under_way = false;
}

/* False once every chunk has been taken. */
static bool top_up(conveyor *line) {
    karst_chunk_pos size = line->cut->size;
    for (; line->next_chunk < line->chunk_count && line->started < line->taken + LOOK_AHEAD;
         line->next_chunk++) {
        int32_t shaft = line->next_chunk / size.y;
        karst_chunk_pos pos = {shaft % size.x, line->next_chunk % size.y, shaft / size.x};
        neighbourhood around = cutting_around(line->cut, pos);
        if (!mesher_may_have_faces(&around))
            continue;
        meshing *work = &line->ring[line->started++ % LOOK_AHEAD];
        *work = (meshing){{.run = run_meshing, .finish = finish_meshing},
                          &line->world->workspaces,
                          pos,
                          around,
                          .under_way = true};
        job_queue_submit(line->world->jobs, &work->task, PRIORITY_NEEDED);
    }
    return line->taken < line->started;
}

static meshing *take_next(conveyor *line) {
    meshing *work = &line->ring[line->taken++ % LOOK_AHEAD];
    while (work->under_way)
        job_queue_help(line->world->jobs);
    return work;
}

bool cutting_mesh(const cutting *cut, karst_world *world, triangles_taker *take, void *context,
                  karst_error *error) {
    conveyor line = {cut, world, .chunk_count = cut->size.x * cut->size.y * cut->size.z};
    bool ok = true;
    while (ok && top_up(&line)) {
        meshing *work = take_next(&line);
        ok =
            work->triangles
                ? take(context, work->pos, work->triangles) &&
                      karst_world_progress(world, (double)line.next_chunk / line.chunk_count, error)
                : fail_memory(error);
        karst_triangles_destroy(work->triangles);
    }
    while (line.taken < line.started)
        karst_triangles_destroy(take_next(&line)->triangles);
    return ok;
}
