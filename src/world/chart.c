/* A chart's tiles: ordering them, keeping them up with edits, and letting them go. */
#include "base/memory.h"
#include "world/chart_cells.h"
#include "world/marks.h"
#include "world/sites.h"

typedef struct order order;

typedef struct sheet {
    karst_tile_pos pos;
    karst_chart_tile tile; /* of serial 0 until it has been made */
    order *coming;
    bool due, asked;
    karst_error fault; /* of the last order */
    chain link;
} sheet;

struct order {
    job task;
    karst_world *world;
    karst_chart *chart;
    sheet *owner; /* NULL once it has gone, and then so may the chart have */
    karst_tile_pos pos;
    const column *loaded; /* it may have edits that the file does not */
    karst_chart_tile tile;
    karst_error fault;
};

struct karst_chart {
    listener hearing;
    karst_world *world;
    map by_place;
    chain sheets;
    uint64_t serial;
};

static void read_saved_column(order *work, workspace *space, bool roofed) {
    karst_world *world = work->world;
    column_pos pos = {work->pos.x, work->pos.z};
    column *stack = generator_run(space->generating, pos);
    if (!stack)
        fail_memory(&work->fault);
    else if (store_read_column(world->file, world->blocks, pos, stack, &work->fault) ||
             work->fault.code == KARST_ERROR_CORRUPT)
        chart_read_column(world->blocks, stack, roofed, &work->tile);
    column_release(stack);
}

static void read_tile(order *work, workspace *space) {
    karst_world *world = work->world;
    bool roofed = karst_world_air(world).roofed;
    if (work->pos.level > 0) {
        world_find_relief(world, space, work->pos, &work->fault);
        chart_read_relief(world->blocks, &space->shape, roofed, &work->tile);
    } else {
        generator_tint(space->generating, work->pos, &space->shape.tint);
        if (work->loaded)
            chart_read_column(world->blocks, work->loaded, roofed, &work->tile);
        else
            read_saved_column(work, space, roofed);
    }
    chart_read_tint(&space->shape.tint, &work->tile);
}

static void run_order(job *task) {
    order *work = (order *)task;
    workspace *space = workspace_borrow(&work->world->workspaces);
    if (!space) {
        fail_memory(&work->fault);
        return;
    }
    read_tile(work, space);
    workspace_return(&work->world->workspaces, space);
}

static void finish_order(job *task) {
    order *work = (order *)task;
    sheet *owner = work->owner;
    if (owner) {
        owner->tile = work->tile;
        owner->tile.serial = ++work->chart->serial;
        owner->coming = NULL;
        if (work->pos.level == 0 && work->fault.code == KARST_ERROR_CORRUPT)
            work->world->blemish = work->fault;
        if (world_note_relief(work->world, &work->fault))
            work->fault.code = KARST_OK;
        owner->fault = work->fault;
        if (work->fault.code != KARST_OK)
            work->world->unreported = work->fault;
    }
    column_release(work->loaded);
    karst_free(work);
}

static bool place_order(karst_chart *chart, sheet *owner) {
    karst_world *world = chart->world;
    karst_tile_pos pos = owner->pos;
    order *work = owner->coming = heap_allocate(world->heap, sizeof *work);
    if (!work)
        return false;
    const site *place =
        pos.level == 0 ? map_get(&world->sites, column_key((column_pos){pos.x, pos.z})) : NULL;
    *work = (order){.task = {.run = run_order, .finish = finish_order},
                    .world = world,
                    .chart = chart,
                    .owner = owner,
                    .pos = pos,
                    .loaded = place && place->stack ? column_retain(place->stack) : NULL};
    owner->due = false;
    job_queue_submit(world->jobs, &work->task, PRIORITY_STREAM + KARST_LEVEL_MAX - pos.level);
    return true;
}

static void drop(karst_chart *chart, sheet *gone) {
    if (gone->coming) {
        gone->coming->owner = NULL;
        if (job_queue_withdraw(chart->world->jobs, &gone->coming->task))
            finish_order(&gone->coming->task);
    }
    map_remove(&chart->by_place, tile_key(gone->pos));
    chain_remove(&gone->link);
    karst_free(gone);
}

static void hear_reshaping(listener *hearing, karst_tile_pos pos) {
    sheet *found = map_get(&((karst_chart *)hearing)->by_place, tile_key(pos));
    if (found)
        found->due = true;
}

static void hear_change(listener *hearing, karst_box box) {
    column_pos low = column_at(box.min), high = column_at(box.max);
    for (int32_t z = low.z; z <= high.z; z++)
        for (int32_t x = low.x; x <= high.x; x++)
            hear_reshaping(hearing, (karst_tile_pos){0, x, z});
}

static void hear_leaving(listener *hearing) {
    karst_chart *chart = (karst_chart *)hearing;
    while (!chain_is_empty(&chart->sheets))
        karst_chart_trim(chart);
}

karst_chart *karst_chart_create(karst_world *world, karst_error *error) {
    karst_chart *chart = heap_allocate(world->heap, sizeof *chart);
    if (!chart) {
        fail_memory(error);
        return NULL;
    }
    *chart = (karst_chart){.hearing = {.changed = hear_change,
                                       .altered = hear_change,
                                       .reshaped = hear_reshaping,
                                       .left = hear_leaving},
                           .world = world};
    chain_init(&chart->sheets);
    chain_append(&world->listeners, &chart->hearing.link);
    return chart;
}

void karst_chart_trim(karst_chart *chart) {
    for (chain *link = chart->sheets.next; link != &chart->sheets;) {
        sheet *each = CHAIN_OWNER(link, sheet, link);
        link = link->next;
        if (each->asked)
            each->asked = false;
        else
            drop(chart, each);
    }
}

void karst_chart_destroy(karst_chart *chart) {
    if (!chart)
        return;
    hear_leaving(&chart->hearing);
    chain_remove(&chart->hearing.link);
    map_clear(&chart->by_place);
    karst_free(chart);
}

static const karst_chart_tile NOWHERE = {.serial = 1};

static bool is_in_world(karst_tile_pos pos) {
    if (pos.level < 0 || pos.level > KARST_LEVEL_MAX)
        return false;
    int32_t last = KARST_WORLD_RADIUS >> (CHUNK_SHIFT + pos.level);
    return min_i32(pos.x, pos.z) >= -last - 1 && max_i32(pos.x, pos.z) <= last;
}

/* NULL when memory runs out. */
static sheet *ask(karst_chart *chart, karst_tile_pos pos) {
    sheet *found = map_get(&chart->by_place, tile_key(pos));
    if (!found) {
        if (!map_reserve(chart->world->heap, &chart->by_place, 1) ||
            !(found = heap_allocate(chart->world->heap, sizeof *found)))
            return NULL;
        *found = (sheet){.pos = pos, .due = true};
        map_set(&chart->by_place, tile_key(pos), found);
        chain_append(&chart->sheets, &found->link);
    }
    found->asked = true;
    return !found->due || found->coming || place_order(chart, found) ? found : NULL;
}

const karst_chart_tile *karst_chart_want(karst_chart *chart, karst_tile_pos pos) {
    if (!is_in_world(pos))
        return &NOWHERE;
    const sheet *found = ask(chart, pos);
    if (!found)
        fail_memory(&chart->world->unreported);
    return found && found->tile.serial ? &found->tile : NULL;
}

const karst_chart_tile *karst_chart_need(karst_chart *chart, karst_tile_pos pos,
                                         karst_error *error) {
    karst_world *world = chart->world;
    if (!is_in_world(pos))
        return &NOWHERE;
    /* Edits reach coarse tiles by way of the file. */
    if (pos.level > 0 && !(karst_world_save(world, error) && world_catch_up(world, error)))
        return NULL;
    const sheet *found = ask(chart, pos);
    for (; found && found->coming; found = ask(chart, pos))
        job_queue_help(world->jobs);
    if (found && found->fault.code == KARST_OK)
        return &found->tile;
    if (found)
        fail_with(error, &found->fault);
    else
        fail_memory(error);
    return NULL;
}
