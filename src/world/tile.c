#include "world/tile.h"

#include <math.h>
#include <stdlib.h>

struct mesh_job {
    job task;
    workspace_pool *workspaces;
    tile *owner;          /* NULL once the tile has gone */
    levels wanted;        /* the view's thread strikes out chunks that it no longer wants */
    neighbourhood around; /* retained */
    int32_t count;
    struct mesh_order {
        int32_t y;
        karst_mesh *mesh;
    } orders[];
};

static karst_chunk_pos chunk_pos_of(const tile *self, int32_t y) {
    return (karst_chunk_pos){self->place->pos.x, y, self->place->pos.z};
}

void tile_mark_unfinished(tile *self) {
    if (!chain_is_linked(&self->link))
        chain_append(&self->set->unfinished, &self->link);
}

/* With no mesh, the host forgets the chunk. */
static bool report(tile *self, int32_t y, karst_mesh *mesh) {
    bool shown = mesh != NULL;
    if ((shown || levels_has(&self->shown, y)) &&
        !outbox_put(&self->set->events, chunk_pos_of(self, y), mesh,
                    levels_has(&self->edited, y))) {
        self->set->out_of_memory = true;
        return false;
    }
    (shown ? levels_add : levels_remove)(&self->shown, y);
    levels_remove(&self->edited, y);
    return true;
}

static void run_meshing(job *task) {
    mesh_job *work = (mesh_job *)task;
    workspace *space = workspace_borrow(work->workspaces);
    if (!space)
        return;
    for (int32_t i = 0; i < work->count; i++) {
        work->around.y = work->orders[i].y;
        work->orders[i].mesh = workspace_mesh(space, &work->around);
    }
    workspace_return(work->workspaces, space);
}

static void finish_meshing(job *task) {
    mesh_job *work = (mesh_job *)task;
    tile *self = work->owner;
    /* From the top, so that the ground is uploaded before the caves under it. */
    for (int32_t i = work->count - 1; i >= 0; i--) {
        struct mesh_order order = work->orders[i];
        if (!self || !levels_has(&work->wanted, order.y)) {
            free(order.mesh);
        } else if (!order.mesh || !report(self, order.y, order.mesh)) {
            self->set->out_of_memory = true;
            levels_remove(&self->current, order.y);
        }
    }
    if (self && self->job == work)
        self->job = NULL;
    neighbourhood_release(&work->around);
    free(work);
}

tile *tile_create(tile_set *set, column_pos pos, int priority) {
    tile *self = calloc(1, sizeof *self);
    if (!self || !map_reserve(&set->tiles, 1) ||
        !(self->place = site_pin(set->world, pos, priority))) {
        free(self);
        return NULL;
    }
    self->set = set;
    map_put(&set->tiles, column_key(pos), self);
    return self;
}

void tile_destroy(tile *self) {
    tile_set *set = self->set;
    if (self->job) {
        self->job->owner = NULL;
        if (job_queue_withdraw(set->world->jobs, &self->job->task))
            finish_meshing(&self->job->task);
    }
    FOR_LEVELS (y, &self->shown)
        report(self, y, NULL);
    if (chain_is_linked(&self->link))
        chain_remove(&self->link);
    map_remove(&set->tiles, column_key(self->place->pos));
    site_unpin(self->place);
    free(self);
}

static void make_stale(tile *self, int32_t y) {
    levels_remove(&self->current, y);
    if (self->job)
        levels_remove(&self->job->wanted, y);
}

void tile_mark_edited(tile *self, int32_t y) {
    if (!levels_has(&self->current, y))
        return;
    make_stale(self, y);
    levels_add(&self->edited, y);
    tile_mark_unfinished(self);
}

void tile_keep_only(tile *self, int32_t low, int32_t high) {
    FOR_LEVELS (y, &self->shown)
        if ((y < low || y > high) && report(self, y, NULL))
            make_stale(self, y);
}

static bool is_due(const tile *self, int32_t y) {
    return y >= self->low && y <= self->high && !levels_has(&self->current, y);
}

/* A column that failed to load is shown as nothing. */
static const column *column_of(const site *place) {
    return place->stack ? place->stack : place->world->blank;
}

static bool is_air(const tile *self, int32_t y) {
    return chunk_is_air(column_chunk(column_of(self->place), y));
}

/* False until all nine columns have arrived. */
static bool find_neighbours(const tile *self, neighbourhood *around) {
    const karst_world *world = self->set->world;
    *around = (neighbourhood){.blocks = world->blocks};
    for (int i = 0; i < 9; i++) {
        column_pos pos = {self->place->pos.x + i % 3 - 1, self->place->pos.z + i / 3 - 1};
        const site *place = map_get(&world->sites, column_key(pos));
        if (!place || place->loading)
            return false;
        around->columns[i / 3][i % 3] = column_of(place);
    }
    return true;
}

/* Settles the due chunks that are air, and makes a job of the rest: NULL if there are none, or if
 * it must wait. */
static mesh_job *prepare_job(tile *self, bool edits_only, bool *waiting) {
    levels wanted = {0};
    size_t count = 0;
    *waiting = false;
    for (int32_t y = self->low; y <= self->high; y++) {
        if (!is_due(self, y) || (edits_only && !levels_has(&self->edited, y)))
            continue;
        if (!is_air(self, y)) {
            levels_add(&wanted, y);
            count++;
        } else if (report(self, y, NULL)) {
            levels_add(&self->current, y);
        } else {
            *waiting = true;
        }
    }
    if (count == 0)
        return NULL;
    *waiting = true;
    neighbourhood around;
    if (!find_neighbours(self, &around))
        return NULL;
    mesh_job *work = malloc(sizeof *work + count * sizeof *work->orders);
    if (!work) {
        self->set->out_of_memory = true;
        return NULL;
    }
    *work = (mesh_job){.task = {.run = run_meshing, .finish = finish_meshing},
                       .workspaces = &self->set->world->workspaces,
                       .owner = self,
                       .wanted = wanted,
                       .around = around};
    for (int i = 0; i < 9; i++)
        column_retain(around.columns[i / 3][i % 3]);
    FOR_LEVELS (y, &wanted) {
        work->orders[work->count++] = (struct mesh_order){.y = y};
        levels_add(&self->current, y);
    }
    return work;
}

int tile_edit_count(const tile *self) {
    int count = 0;
    FOR_LEVELS (y, &self->edited)
        count += is_due(self, y) && !is_air(self, y);
    return count;
}

void tile_mesh_edits(tile *self) {
    bool waiting = false;
    mesh_job *work = tile_edit_count(self) > 0 ? prepare_job(self, true, &waiting) : NULL;
    if (work) {
        run_meshing(&work->task);
        finish_meshing(&work->task);
    }
}

void tile_advance(tile *self, int priority) {
    job_queue *jobs = self->set->world->jobs;
    if (self->place->loading) {
        if (self->place->load.priority >= PRIORITY_STREAM)
            job_queue_reorder(jobs, &self->place->load, priority);
        return;
    }
    if (levels_from(&self->edited, self->low) <= self->high)
        priority = PRIORITY_EDIT;
    if (self->job) {
        job_queue_reorder(jobs, &self->job->task, priority);
        return;
    }
    bool waiting = false;
    self->job = prepare_job(self, false, &waiting);
    if (self->job)
        job_queue_submit(jobs, &self->job->task, priority);
    else if (!waiting)
        chain_remove(&self->link);
}

double tile_nearest_missing(const tile *self, karst_vec3 eye, double limit) {
    for (int32_t y = self->low; y <= self->high; y++) {
        bool pending = is_due(self, y) || (self->job && levels_has(&self->job->wanted, y));
        if (pending && !levels_has(&self->shown, y) && (self->place->loading || !is_air(self, y)))
            limit = fmin(limit, box_distance(chunk_box(chunk_pos_of(self, y)), eye));
    }
    return limit;
}
