#include "world/near.h"

#include "base/memory.h"
#include "voxel/ground.h"
#include "world/levels.h"

enum { MIDDLE = 4, NEIGHBOURHOOD = 9 };

typedef struct mesh_job {
    job task;
    workspace_pool *workspaces;
    near_column *owner;   /* NULL once it has gone */
    levels wanted;        /* the view's thread strikes out chunks that an edit has overtaken */
    neighbourhood around; /* retained */
    int32_t count;
    struct mesh_order {
        int32_t y;
        karst_mesh *mesh;
    } orders[];
} mesh_job;

struct near_column {
    stream *shared;
    column_pos pos;
    site *places[NEIGHBOURHOOD]; /* all pinned, or all NULL */
    levels due;                  /* to be meshed, and not yet given to a job */
    levels reported;             /* the host has a mesh for these, or soon will */
    bool begun;                  /* all nine columns have arrived */
    bool whole;                  /* every chunk has been reported, so whatever follows is an edit */
    bool shown;
    mesh_job *job;
};

static karst_chunk_pos chunk_pos_of(const near_column *self, int32_t y) {
    return (karst_chunk_pos){self->pos.x, y, self->pos.z};
}

/* A column that failed to load is shown as nothing. */
static const column *column_of(const site *place) {
    return place->stack ? place->stack : place->world->blank;
}

static neighbourhood neighbourhood_of(const near_column *self, int32_t y) {
    neighbourhood around = {.blocks = self->shared->world->blocks, .y = y};
    for (int i = 0; i < NEIGHBOURHOOD; i++)
        around.columns[i / 3][i % 3] = column_of(self->places[i]);
    return around;
}

/* Even a chunk of air has the surface of smooth ground that begins in the next one. */
static bool is_air(const near_column *self, int32_t y) {
    neighbourhood around = neighbourhood_of(self, y);
    return chunk_is_air(neighbour_chunk(&around, 0, 0, 0)) &&
           !(blocks_have_twins(around.blocks) && sector_may_have_surface(&around));
}

static int32_t tallest_count(const near_column *self) {
    int32_t count = 0;
    for (int i = MIDDLE; i < NEIGHBOURHOOD; i++)
        count = max_i32(count, column_of(self->places[i])->count);
    return count;
}

static void fail_chunk(near_column *self, int32_t y) {
    self->shared->out_of_memory = true;
    levels_add(&self->due, y);
}

/* With no mesh, the host forgets the chunk. */
static void report(near_column *self, int32_t y, karst_mesh *mesh) {
    bool present = mesh != NULL;
    if (!present && !levels_has(&self->reported, y))
        return;
    karst_view_event event = {KARST_EVENT_CHUNK, chunk_pos_of(self, y), mesh,
                              .edited = self->shown};
    if (outbox_put(self->shared->world->heap, &self->shared->events, event))
        (present ? levels_add : levels_remove)(&self->reported, y);
    else
        fail_chunk(self, y);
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

/* Whether air is meshed at all can hang on ground that is too far off to remesh it. */
static karst_mesh *unless_bare_air(const mesh_job *work, struct mesh_order order) {
    const chunk *cells = column_chunk(work->around.columns[1][1], order.y);
    if (!chunk_is_air(cells) || order.mesh->ground.quad_count > 0)
        return order.mesh;
    karst_free(order.mesh);
    return NULL;
}

static void finish_meshing(job *task) {
    mesh_job *work = (mesh_job *)task;
    near_column *self = work->owner;
    for (int32_t i = 0; i < work->count; i++) {
        struct mesh_order order = work->orders[i];
        if (!self || !levels_has(&work->wanted, order.y))
            karst_free(order.mesh);
        else if (order.mesh)
            report(self, order.y, unless_bare_air(work, order));
        else
            fail_chunk(self, order.y);
    }
    if (self && self->job == work)
        self->job = NULL;
    neighbourhood_release(&work->around);
    karst_free(work);
}

static void unpin_places(near_column *self) {
    for (int i = 0; i < NEIGHBOURHOOD && self->places[i]; i++) {
        site_unpin(self->places[i]);
        self->places[i] = NULL;
    }
}

static bool pin_places(near_column *self, int priority) {
    for (int i = 0; i < NEIGHBOURHOOD && !self->places[NEIGHBOURHOOD - 1]; i++) {
        column_pos beside = {self->pos.x + i % 3 - 1, self->pos.z + i / 3 - 1};
        if (!(self->places[i] = site_pin(self->shared->world, beside, priority))) {
            unpin_places(self);
            self->shared->out_of_memory = true;
            return false;
        }
    }
    return true;
}

static bool have_all_arrived(const near_column *self) {
    for (int i = 0; i < NEIGHBOURHOOD; i++)
        if (!self->places[i] || self->places[i]->loading)
            return false;
    return true;
}

static bool is_finished(const near_column *self) {
    return self->begun && !self->job && levels_from(&self->due, 0) == COLUMN_CHUNKS;
}

near_column *near_create(stream *shared, column_pos pos) {
    near_column *self = heap_allocate(shared->world->heap, sizeof *self);
    if (self)
        *self = (near_column){.shared = shared, .pos = pos};
    return self;
}

void near_keep_blocks(near_column *self, bool keep, int priority) {
    if (keep)
        pin_places(self, priority);
    else if (self->places[0] && is_finished(self))
        unpin_places(self);
}

void near_destroy(near_column *self) {
    if (!self)
        return;
    if (self->job) {
        self->job->owner = NULL;
        if (job_queue_withdraw(self->shared->world->jobs, &self->job->task))
            finish_meshing(&self->job->task);
    }
    self->shown = false;
    FOR_LEVELS (y, &self->reported)
        report(self, y, NULL);
    unpin_places(self);
    karst_free(self);
}

void near_mark_edited(near_column *self, int32_t low, int32_t high) {
    for (int32_t y = low; self->begun && y <= high; y++) {
        levels_add(&self->due, y);
        if (self->job)
            levels_remove(&self->job->wanted, y);
    }
}

static int count_due(const near_column *self) {
    int count = 0;
    FOR_LEVELS (y, &self->due)
        count += !is_air(self, y);
    return count;
}

int near_edit_count(const near_column *self) {
    return self->whole && have_all_arrived(self) ? count_due(self) : 0;
}

/* Reports the due chunks that are air, and makes a job of the rest, if there are any. */
static mesh_job *take_due(near_column *self) {
    FOR_LEVELS (y, &self->due) {
        if (is_air(self, y)) {
            levels_remove(&self->due, y);
            report(self, y, NULL);
        }
    }
    size_t count = (size_t)count_due(self);
    mesh_job *work = count ? heap_allocate(self->shared->world->heap,
                                           sizeof *work + count * sizeof *work->orders)
                           : NULL;
    if (!work) {
        self->shared->out_of_memory |= count > 0;
        return NULL;
    }
    *work = (mesh_job){.task = {.run = run_meshing, .finish = finish_meshing},
                       .workspaces = &self->shared->world->workspaces,
                       .owner = self,
                       .around = neighbourhood_of(self, 0)};
    for (int i = 0; i < NEIGHBOURHOOD; i++)
        column_retain(work->around.columns[i / 3][i % 3]);
    FOR_LEVELS (y, &self->due) {
        if (is_air(self, y))
            continue;
        work->orders[work->count++] = (struct mesh_order){.y = y};
        levels_add(&work->wanted, y);
        levels_remove(&self->due, y);
    }
    return work;
}

void near_mesh_edits(near_column *self) {
    mesh_job *work = self->whole && have_all_arrived(self) ? take_due(self) : NULL;
    if (work) {
        run_meshing(&work->task);
        finish_meshing(&work->task);
    }
}

/* Asks for the nine columns, and once they have come, for the meshes that are due. */
static void request_work(near_column *self, int priority) {
    if (!pin_places(self, priority))
        return;
    if (!have_all_arrived(self)) {
        for (int i = 0; i < NEIGHBOURHOOD; i++)
            site_hurry(self->places[i], priority);
        return;
    }
    if (!self->begun) {
        self->begun = true;
        near_mark_edited(self, 0, tallest_count(self) - 1);
    }
    job_queue *jobs = self->shared->world->jobs;
    if (self->job)
        job_queue_reorder(jobs, &self->job->task, priority);
    else if ((self->job = take_due(self)))
        job_queue_submit(jobs, &self->job->task, priority);
}

bool near_advance(near_column *self, int priority) {
    if (!is_finished(self))
        request_work(self, self->whole ? PRIORITY_EDIT : priority);
    bool finished = is_finished(self);
    self->whole |= finished;
    return finished;
}

bool near_is_shown(near_column *self) {
    if (self->shown || !self->whole)
        return self->shown;
    FOR_LEVELS (y, &self->reported)
        if (outbox_holds_chunk(&self->shared->events, chunk_pos_of(self, y)))
            return false;
    self->shown = true;
    return true;
}
