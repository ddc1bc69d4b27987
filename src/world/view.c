/* Which columns are in range of an eye, and which come first. */
#include "world/tile.h"

#include <math.h>
#include <stdlib.h>

enum {
    LEAD = CHUNK_SIZE, /* meshed beyond the distance, so that a moving eye finds them ready */
    SLACK = 16,        /* kept beyond that, so that pacing about loads nothing twice */
    REPLAN_STEP = 8,
    /* A light of 15 fades out in 14 steps, and a mesh reads one cell past its chunk. */
    LIGHT_STEPS = KARST_LIGHT_MAX - 1,
    /* An edit by hand dirties at most about this many chunks. Meshing them here takes under a
     * millisecond, and shows them all in the same frame. */
    INSTANT_CHUNK_LIMIT = 12,
};

struct karst_view {
    listener hearing;
    tile_set set;
    double distance;
    karst_vec3 eye, forward;
    karst_vec3 anchor; /* the eye for which ranges were last worked out */
    bool planned;
};

static int32_t steps_between(int32_t first, int32_t last, int32_t chunk_coordinate) {
    int32_t low = chunk_coordinate * CHUNK_SIZE - 1, high = low + CHUNK_SIZE + 1;
    return max_i32(0, max_i32(low - last, first - high));
}

static void hear_change(listener *hearing, karst_box box) {
    karst_view *view = (karst_view *)hearing;
    karst_box reached = box_grown(box, LIGHT_STEPS + 1);
    karst_chunk_pos low = karst_chunk_at(reached.min), high = karst_chunk_at(reached.max);
    for (int32_t z = low.z; z <= high.z; z++) {
        for (int32_t x = low.x; x <= high.x; x++) {
            tile *near = map_get(&view->set.tiles, column_key((column_pos){x, z}));
            int32_t across =
                steps_between(box.min.x, box.max.x, x) + steps_between(box.min.z, box.max.z, z);
            for (int32_t y = max_i32(low.y, 0); near && y <= min_i32(high.y, COLUMN_CHUNKS - 1);
                 y++)
                if (across + steps_between(box.min.y, box.max.y, y) <= LIGHT_STEPS)
                    tile_mark_edited(near, y);
        }
    }
}

karst_view *karst_view_create(karst_world *world, int distance, karst_error *error) {
    if (distance < KARST_DISTANCE_MIN || distance > KARST_DISTANCE_MAX) {
        karst_fail(error, KARST_ERROR_INVALID, "a view reaches %d to %d blocks, not %d",
                   KARST_DISTANCE_MIN, KARST_DISTANCE_MAX, distance);
        return NULL;
    }
    karst_view *view = calloc(1, sizeof *view);
    if (!view) {
        fail_memory(error);
        return NULL;
    }
    view->hearing.changed = hear_change;
    view->set.world = world;
    view->distance = distance;
    chain_init(&view->set.unfinished);
    outbox_init(&view->set.events);
    chain_append(&world->listeners, &view->hearing.link);
    return view;
}

/* From the anchor, on the level, to a column grown by `margin`. */
static double distance_across(const karst_view *view, column_pos pos, int32_t margin) {
    karst_box base = box_grown(chunk_box((karst_chunk_pos){pos.x, 0, pos.z}), margin);
    return box_distance(base, (karst_vec3){view->anchor.x, 0, view->anchor.z});
}

/* Drops the tiles that, with their neighbours, lie beyond the radius. */
static void drop_beyond(karst_view *view, double radius) {
    chain leaving;
    chain_init(&leaving);
    size_t cursor = 0;
    for (tile *far; (far = map_next(&view->set.tiles, &cursor));) {
        if (distance_across(view, far->place->pos, CHUNK_SIZE) <= radius)
            continue;
        if (chain_is_linked(&far->link))
            chain_remove(&far->link);
        chain_append(&leaving, &far->link);
    }
    for (chain *link; (link = chain_take(&leaving));)
        tile_destroy(CHAIN_OWNER(link, tile, link));
}

void karst_view_destroy(karst_view *view) {
    if (!view)
        return;
    chain_remove(&view->hearing.link);
    drop_beyond(view, -1);
    map_clear(&view->set.tiles);
    outbox_destroy(&view->set.events);
    free(view);
}

typedef struct span {
    int32_t low, high;
} span;

/* The chunks of a column that lie within a radius of the anchor. */
static span span_within(const karst_view *view, double across, double radius) {
    if (across > radius)
        return (span){0, -1};
    double half = sqrt(radius * radius - across * across);
    karst_pos low = karst_pos_at((karst_vec3){.y = view->anchor.y - half});
    karst_pos high = karst_pos_at((karst_vec3){.y = view->anchor.y + half});
    return (span){max_i32(karst_chunk_at(low).y, 0),
                  min_i32(karst_chunk_at(high).y, COLUMN_CHUNKS - 1)};
}

/* Distance in chunks; what is behind the eye counts as twice as far. */
static int priority_of(const karst_view *view, column_pos pos) {
    double x = pos.x + 0.5 - view->eye.x / CHUNK_SIZE, z = pos.z + 0.5 - view->eye.z / CHUNK_SIZE;
    double distance = sqrt(x * x + z * z);
    double ahead = x * view->forward.x + z * view->forward.z;
    if (distance > 3 && ahead < 0)
        distance *= 2;
    return min_i32(PRIORITY_STREAM + (int32_t)distance, JOB_PRIORITY_COUNT - 1);
}

static bool plan_column(karst_view *view, column_pos pos, double radius) {
    tile *planned = map_get(&view->set.tiles, column_key(pos));
    if (!planned) {
        if (distance_across(view, pos, CHUNK_SIZE) > radius)
            return true;
        planned = tile_create(&view->set, pos, priority_of(view, pos));
        if (!planned)
            return false;
    }
    double across = distance_across(view, pos, 0);
    span kept = span_within(view, across, radius + SLACK);
    span wanted = span_within(view, across, radius);
    tile_keep_only(planned, kept.low, kept.high);
    planned->low = wanted.low;
    planned->high = wanted.high;
    tile_mark_unfinished(planned);
    return true;
}

static bool plan(karst_view *view) {
    double radius = view->distance + LEAD;
    view->anchor = view->eye;
    drop_beyond(view, radius + SLACK);
    karst_pos middle = karst_pos_at(view->anchor);
    karst_box all =
        box_grown((karst_box){middle, middle}, (int32_t)radius + SLACK + CHUNK_SIZE + 1);
    column_pos low = column_at(all.min), high = column_at(all.max);
    for (int32_t z = low.z; z <= high.z; z++)
        for (int32_t x = low.x; x <= high.x; x++)
            if (!plan_column(view, (column_pos){x, z}, radius))
                return false;
    return true;
}

static void mesh_small_edits(tile_set *set) {
    int count = 0;
    for (chain *link = set->unfinished.next; link != &set->unfinished; link = link->next)
        count += tile_edit_count(CHAIN_OWNER(link, tile, link));
    if (count == 0 || count > INSTANT_CHUNK_LIMIT)
        return;
    for (chain *link = set->unfinished.next; link != &set->unfinished; link = link->next)
        tile_mesh_edits(CHAIN_OWNER(link, tile, link));
}

static bool has_moved(const karst_view *view) {
    double x = view->eye.x - view->anchor.x, y = view->eye.y - view->anchor.y;
    double z = view->eye.z - view->anchor.z;
    return x * x + y * y + z * z > REPLAN_STEP * REPLAN_STEP;
}

bool karst_view_update(karst_view *view, karst_vec3 eye, karst_vec3 forward, karst_error *error) {
    const double edge = KARST_WORLD_RADIUS + KARST_DISTANCE_MAX;
    if (!(fabs(eye.x) <= edge && fabs(eye.y) <= edge && fabs(eye.z) <= edge))
        return karst_fail(error, KARST_ERROR_INVALID,
                          "the eye is outside the world, which ends at ±%d", KARST_WORLD_RADIUS);
    view->eye = eye;
    view->forward = forward;
    if (!view->planned || has_moved(view))
        view->planned = plan(view);
    tile_set *set = &view->set;
    mesh_small_edits(set);
    for (chain *link = set->unfinished.next; link != &set->unfinished;) {
        tile *next = CHAIN_OWNER(link, tile, link);
        link = link->next;
        tile_advance(next, priority_of(view, next->place->pos));
    }
    bool ok = view->planned && !set->out_of_memory;
    set->out_of_memory = false;
    return ok || fail_memory(error);
}

bool karst_view_poll(karst_view *view, karst_view_event *event) {
    return outbox_take(&view->set.events, event);
}

bool karst_view_finish(karst_view *view, karst_vec3 eye, karst_error *error) {
    /* An update looks at every unfinished tile, so do a good deal of work between two. */
    const int jobs_an_update = 32;
    karst_world *world = view->set.world;
    while (karst_world_update(world, error) && karst_view_update(view, eye, view->forward, error)) {
        if (chain_is_empty(&view->set.unfinished))
            return true;
        for (int i = 0; i < jobs_an_update; i++)
            job_queue_help(world->jobs);
    }
    return false;
}

bool karst_view_settled(const karst_view *view) {
    return view->planned && chain_is_empty(&view->set.unfinished) &&
           view->set.events.by_chunk.count == 0;
}

double karst_view_reach(const karst_view *view) {
    const tile_set *set = &view->set;
    double reach = outbox_nearest(&set->events, view->eye, view->planned ? view->distance : 0);
    for (chain *link = set->unfinished.next; link != &set->unfinished; link = link->next)
        reach = tile_nearest_missing(CHAIN_OWNER(link, tile, link), view->eye, reach);
    return reach;
}
