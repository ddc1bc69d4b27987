#include "world/node.h"

#include "base/memory.h"
#include "world/marks.h"

struct far_job {
    job task;
    karst_world *world;
    node *owner; /* NULL once it has gone */
    karst_tile_pos pos;
    karst_far_mesh *mesh;
    int32_t ceiling;
    karst_error fault;
};

static void run_far(job *task) {
    far_job *work = (far_job *)task;
    karst_world *world = work->world;
    workspace *space = workspace_borrow(&world->workspaces);
    if (!space)
        return;
    /* If the edits cannot be read, the land is still shown as it was generated. */
    world_find_relief(world, space, work->pos, &work->fault);
    work->ceiling = space->shape.ceiling;
    work->mesh = far_mesher_run(space->far_meshing, world->blocks, &space->shape);
    workspace_return(&world->workspaces, space);
}

static bool report(node *self, karst_far_mesh *mesh) {
    bool ok = outbox_put(self->shared->world->heap, &self->shared->events,
                         (karst_view_event){KARST_EVENT_TILE, .tile = self->pos, .far_mesh = mesh});
    self->shared->out_of_memory |= !ok;
    return ok;
}

static void finish_far(job *task) {
    far_job *work = (far_job *)task;
    node *self = work->owner;
    if (!world_note_relief(work->world, &work->fault))
        work->world->unreported = work->fault;
    if (!self) {
        karst_free(work->mesh);
    } else if (work->mesh && report(self, work->mesh)) {
        /* An edit that came meanwhile may have raised it. */
        self->ceiling = self->due ? max_i32(self->ceiling, work->ceiling) : work->ceiling;
        self->reported = true;
    } else {
        self->shared->out_of_memory = self->due = true;
    }
    if (self)
        self->job = NULL;
    karst_free(work);
}

node *node_create(stream *shared, karst_tile_pos pos, int32_t ceiling) {
    node *self = heap_allocate(shared->world->heap, sizeof *self);
    if (!self)
        return NULL;
    *self = (node){.shared = shared, .pos = pos, .ceiling = ceiling, .due = true};
    if (pos.level == 0 && !(self->chunks = near_create(shared, (column_pos){pos.x, pos.z}))) {
        karst_free(self);
        return NULL;
    }
    return self;
}

void node_destroy(node *self) {
    if (self->job) {
        self->job->owner = NULL;
        if (job_queue_withdraw(self->shared->world->jobs, &self->job->task))
            finish_far(&self->job->task);
    }
    if (self->reported)
        report(self, NULL);
    near_destroy(self->chunks);
    karst_free(self);
}

void node_mark_edited(node *self) {
    self->due = true;
}

static void start_job(node *self, int priority) {
    self->job = heap_allocate(self->shared->world->heap, sizeof *self->job);
    if (!self->job) {
        self->shared->out_of_memory = true;
        return;
    }
    *self->job = (far_job){.task = {.run = run_far, .finish = finish_far},
                           .world = self->shared->world,
                           .owner = self,
                           .pos = self->pos};
    self->due = false;
    job_queue_submit(self->shared->world->jobs, &self->job->task, priority);
}

bool node_advance(node *self, int priority) {
    if (self->job)
        job_queue_reorder(self->shared->world->jobs, &self->job->task, priority);
    else if (self->due)
        start_job(self, priority);
    return (!self->chunks || near_advance(self->chunks, priority)) && !self->job && !self->due;
}

bool node_is_shown(node *self) {
    self->polled =
        self->polled || (self->reported && !outbox_holds_tile(&self->shared->events, self->pos));
    return self->polled && (!self->chunks || near_is_shown(self->chunks));
}
