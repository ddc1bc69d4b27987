#include "world/sites.h"

#include "base/memory.h"

enum {
    /* Edits of single cells keep coming back to a column, where a fill sweeps past once. */
    TINKERED_PER_IDLE = 8,
    TRIM_STEPS = 64,      /* a call, so that a teleport's garbage is spread over frames */
    WANTED_UPDATES = 600, /* the sim asks every tick, which can be many frames apart */
    RETRY_UPDATES = 300,
    LOOK_AHEAD = 64,
};

static bool keep_generated(site *place, const column *stack, karst_error *error) {
    const karst_world *world = place->world;
    if (place->generated || world->read_only ||
        !store_has_edits(world->file, (karst_tile_pos){0, place->pos.x, place->pos.z}))
        return true;
    place->generated = column_copy(world->heap, stack);
    return place->generated || fail_memory(error);
}

static void run_load(job *work) {
    site *place = (site *)work;
    karst_world *world = place->world;
    karst_free(place->fault);
    place->fault = NULL;
    column *stack = workspace_pool_generate(&world->workspaces, place->pos);
    if (!stack)
        return;
    karst_error error = {0};
    if (!keep_generated(place, stack, &error) ||
        !store_read_column(world->file, world->blocks, place->pos, stack, &error)) {
        place->fault = heap_allocate(world->heap, sizeof error);
        fail_with(place->fault, &error);
        if (!place->fault || error.code != KARST_ERROR_CORRUPT) {
            column_release(stack);
            return;
        }
    }
    column_find_tops(stack, world->blocks);
    place->arrival = stack;
}

static bool fail_to_load(const site *place, karst_error *error) {
    return place->fault ? fail_with(error, place->fault) : fail_memory(error);
}

static void take_arrival(site *place) {
    place->loading = false;
    place->stack = place->arrival;
    place->arrival = NULL;
    if (!place->stack || place->fault)
        log_write(&place->world->log, KARST_LOG_ERROR, "cannot load column %d %d: %s", place->pos.x,
                  place->pos.z, place->fault ? place->fault->message : "out of memory");
    if (place->stack && place->fault)
        place->world->blemish = *place->fault;
    if (!place->stack) {
        place->retry_at = place->world->update_count + RETRY_UPDATES;
    } else if (place->retry_at) {
        /* Views have been showing it as empty. */
        karst_box whole = chunk_box((karst_chunk_pos){place->pos.x, 0, place->pos.z});
        whole.max.y = place->stack->count * CHUNK_SIZE;
        world_announce_look(place->world, whole);
    }
}

static void finish_load(job *work) {
    site *place = (site *)work;
    take_arrival(place);
    if (!place->stack)
        fail_to_load(place, &place->world->unreported);
}

/* Pins the site, adding it unloaded if it is new. */
static site *pin(karst_world *world, column_pos pos, bool *added) {
    site *place = map_get(&world->sites, column_key(pos));
    *added = !place;
    if (!place) {
        place = heap_zeroed(world->heap, 1, sizeof *place);
        if (!place || !map_put(world->heap, &world->sites, column_key(pos), place)) {
            karst_free(place);
            return NULL;
        }
        *place =
            (site){.load = {.run = run_load, .finish = finish_load}, .world = world, .pos = pos};
    } else if (place->pins == 0) {
        chain_remove(&place->idle);
        world->idle_count--;
    }
    place->pins++;
    return place;
}

site *site_pin(karst_world *world, column_pos pos, int priority) {
    bool added = false;
    site *place = pin(world, pos, &added);
    if (place && added) {
        place->loading = true;
        job_queue_submit(world->jobs, &place->load, priority);
    } else if (place) {
        site_hurry(place, priority);
    }
    return place;
}

void site_hurry(site *place, int priority) {
    if (place->loading && priority < place->load.priority)
        job_queue_reorder(place->world->jobs, &place->load, priority);
}

site *site_pin_loaded(karst_world *world, column_pos pos, karst_error *error) {
    if (!karst_world_progress(world, world->work_done, error))
        return NULL;
    bool added = false;
    site *place = pin(world, pos, &added);
    if (!place) {
        fail_memory(error);
        return NULL;
    }
    if (place->loading && job_queue_withdraw(world->jobs, &place->load))
        place->loading = false;
    while (place->loading)
        job_queue_help(world->jobs);
    if (!place->stack) {
        run_load(&place->load);
        take_arrival(place);
    }
    sites_trim(world);
    if (place->stack)
        return place;
    fail_to_load(place, error);
    site_unpin(place);
    return NULL;
}

bool site_check_sound(const site *place, int32_t low, int32_t high, karst_error *error) {
    const karst_world *world = place->world;
    for (int32_t y = low >> CHUNK_SHIFT; place->fault && y <= high >> CHUNK_SHIFT; y++)
        if (!store_check_chunk(world->file, world->blocks,
                               (karst_chunk_pos){place->pos.x, y, place->pos.z},
                               column_chunk(place->stack, y), error))
            return false;
    return true;
}

static void free_site(site *place) {
    column_release(place->stack);
    column_release(place->generated);
    karst_free(place->fault);
    karst_free(place);
}

static void drop(site *place) {
    place->world->tinkered_count -= place->tinkered;
    map_remove(&place->world->sites, column_key(place->pos));
    free_site(place);
}

static bool is_wanted(const site *place) {
    return place->wanted_until > place->world->update_count;
}

void site_unpin(site *place) {
    karst_world *world = place->world;
    if (--place->pins > 0)
        return;
    if (place->loading && !is_wanted(place) && job_queue_withdraw(world->jobs, &place->load)) {
        drop(place);
        return;
    }
    chain_append(&world->idle_sites, &place->idle);
    world->idle_count++;
}

void karst_world_keep_columns(karst_world *world, uint16_t count) {
    world->idle_limit = count;
}

void sites_trim(karst_world *world) {
    size_t extra = world->tinkered_count, most = TINKERED_PER_IDLE * world->idle_limit;
    size_t limit = world->idle_limit + (extra < most ? extra : most);
    for (int step = 0; step < TRIM_STEPS && world->idle_count > limit; step++) {
        site *place = CHAIN_OWNER(chain_take(&world->idle_sites), site, idle);
        if (place->loading || is_wanted(place) ||
            !saver_has_saved(&world->saving, place->save_serial)) {
            chain_append(&world->idle_sites, &place->idle);
        } else {
            world->idle_count--;
            drop(place);
        }
    }
}

void sites_clear(karst_world *world) {
    size_t cursor = 0;
    for (site *place; (place = map_next(&world->sites, &cursor));)
        free_site(place);
    map_clear(&world->sites);
    chain_init(&world->idle_sites);
    world->idle_count = world->tinkered_count = 0;
}

const column *world_want_column(karst_world *world, column_pos pos) {
    site *place = site_pin(world, pos, PRIORITY_NEEDED);
    if (!place)
        return NULL;
    const column *stack = place->stack;
    if (!stack && !place->loading && world->update_count >= place->retry_at) {
        place->loading = true;
        job_queue_submit(world->jobs, &place->load, PRIORITY_NEEDED);
    }
    place->wanted_until = world->update_count + WANTED_UPDATES;
    site_unpin(place);
    return stack;
}

const column *world_need_column(karst_world *world, column_pos pos, karst_error *error) {
    site *place = site_pin_loaded(world, pos, error);
    if (!place)
        return NULL;
    const column *stack = place->stack;
    site_unpin(place);
    return stack;
}

bool sites_visit_each(karst_world *world, const column_pos *columns, size_t count,
                      site_visitor *visit, void *context, karst_error *error) {
    site *ahead[LOOK_AHEAD] = {0};
    bool ok = true;
    for (size_t index = 0, fetched = 1; ok && index < count; index++) {
        for (; fetched < count && fetched < index + LOOK_AHEAD; fetched++)
            ahead[fetched % LOOK_AHEAD] = site_pin(world, columns[fetched], PRIORITY_NEEDED);
        world->work_done = (double)index / (double)count;
        site *place = site_pin_loaded(world, columns[index], error);
        ok = place && visit(context, place, error);
        if (place)
            site_unpin(place);
        if (ahead[index % LOOK_AHEAD])
            site_unpin(ahead[index % LOOK_AHEAD]);
        ahead[index % LOOK_AHEAD] = NULL;
    }
    for (int slot = 0; !ok && slot < LOOK_AHEAD; slot++)
        if (ahead[slot])
            site_unpin(ahead[slot]);
    return ok;
}

typedef struct box_visit {
    karst_box box;
    site_visitor *visit;
    void *context;
} box_visit;

static bool visit_if_sound(void *context, site *place, karst_error *error) {
    const box_visit *plan = context;
    return site_check_sound(place, plan->box.min.y, plan->box.max.y, error) &&
           plan->visit(plan->context, place, error);
}

bool sites_visit(karst_world *world, karst_box box, site_visitor *visit, void *context,
                 karst_error *error) {
    if (!check_box(box, error))
        return false;
    column_pos low = column_at(box.min), high = column_at(box.max);
    int32_t width = high.x - low.x + 1, count = width * (high.z - low.z + 1);
    column_pos *columns = heap_allocate(world->heap, (size_t)count * sizeof *columns);
    if (!columns)
        return fail_memory(error);
    for (int32_t i = 0; i < count; i++)
        columns[i] = (column_pos){low.x + i % width, low.z + i / width};
    bool ok = sites_visit_each(world, columns, (size_t)count, visit_if_sound,
                               &(box_visit){box, visit, context}, error);
    karst_free(columns);
    return ok;
}
