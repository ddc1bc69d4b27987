/* A view: its tree, kept up with the eye and with edits. */
#include "base/memory.h"
#include "world/tree.h"

#include <math.h>

enum {
    /* A light of 15 fades out in 14 steps, and a mesh reads one cell past its chunk. */
    LIGHT_STEPS = KARST_LIGHT_MAX - 1,
    /* A stroke of radius 8 and its light reach three chunks each way, and its shade one more down.
     * Meshing that many here shows them all in the same frame. */
    INSTANT_CHUNK_LIMIT = 3 * 4 * 3,
};

struct karst_view {
    listener hearing;
    tree tiles;
};

static int32_t steps_between(int32_t first, int32_t last, int32_t chunk_coordinate) {
    int32_t low = chunk_coordinate * CHUNK_SIZE - 1, high = low + CHUNK_SIZE + 1;
    return max_i32(0, max_i32(low - last, first - high));
}

static void remesh_within_reach(tree *tiles, karst_box box, column_pos pos) {
    node *near = tree_find(tiles, (karst_tile_pos){0, pos.x, pos.z});
    int32_t left = LIGHT_STEPS - steps_between(box.min.x, box.max.x, pos.x) -
                   steps_between(box.min.z, box.max.z, pos.z);
    if (!near || left < 0)
        return;
    near_mark_edited(near->chunks, max_i32(box.min.y - left - 1, 0) >> CHUNK_SHIFT,
                     min_i32(box.max.y + left + 1, KARST_WORLD_HEIGHT - 1) >> CHUNK_SHIFT);
    tree_mark_unfinished(tiles, near);
}

/* So that a block placed high in the air is near enough to be drawn, before it is even saved. */
static void raise_ceilings(tree *tiles, karst_pos pos) {
    for (int32_t level = tiles->root_level; level >= 0; level--) {
        int shift = CHUNK_SHIFT + level;
        node *tile = tree_find(tiles, (karst_tile_pos){level, pos.x >> shift, pos.z >> shift});
        if (!tile)
            return;
        tile->ceiling = max_i32(tile->ceiling, pos.y);
    }
}

static void hear_change(listener *hearing, karst_box box) {
    tree *tiles = &((karst_view *)hearing)->tiles;
    karst_box reached = box_grown(box, LIGHT_STEPS + 1);
    column_pos low = column_at(reached.min), high = column_at(reached.max);
    for (int32_t z = low.z; z <= high.z; z++)
        for (int32_t x = low.x; x <= high.x; x++)
            remesh_within_reach(tiles, box, (column_pos){x, z});
    raise_ceilings(tiles, box.max);
}

static void hear_reshaping(listener *hearing, karst_tile_pos pos) {
    tree *tiles = &((karst_view *)hearing)->tiles;
    node *tile = tree_find(tiles, pos);
    if (tile) {
        node_mark_edited(tile);
        tree_mark_unfinished(tiles, tile);
    }
}

static void hear_leaving(listener *hearing) {
    tree_fell(&((karst_view *)hearing)->tiles);
}

bool karst_view_set_range(karst_view *view, karst_view_range range, karst_error *error) {
    if (range.distance < KARST_DISTANCE_MIN || range.distance > KARST_DISTANCE_MAX)
        return karst_fail(error, KARST_ERROR_INVALID, "a view reaches %d to %d blocks, not %d",
                          KARST_DISTANCE_MIN, KARST_DISTANCE_MAX, range.distance);
    if (range.detail < KARST_DETAIL_MIN || range.detail > KARST_DETAIL_MAX)
        return karst_fail(error, KARST_ERROR_INVALID, "full detail reaches %d to %d blocks, not %d",
                          KARST_DETAIL_MIN, KARST_DETAIL_MAX, range.detail);
    view->tiles.range = range;
    return true;
}

karst_view *karst_view_create(karst_world *world, karst_view_range range, karst_error *error) {
    karst_view *view = heap_zeroed(world->heap, 1, sizeof *view);
    if (!view) {
        fail_memory(error);
        return NULL;
    }
    view->hearing = (listener){.changed = hear_change,
                               .altered = hear_change,
                               .reshaped = hear_reshaping,
                               .left = hear_leaving};
    chain_append(&world->listeners, &view->hearing.link);
    tree_init(&view->tiles, world);
    if (karst_view_set_range(view, range, error))
        return view;
    karst_view_destroy(view);
    return NULL;
}

void karst_view_destroy(karst_view *view) {
    if (!view)
        return;
    chain_remove(&view->hearing.link);
    tree_destroy(&view->tiles);
    karst_free(view);
}

static void mesh_small_edits(tree *tiles) {
    const chain *head = &tiles->unfinished;
    int count = 0;
    for (chain *link = head->next; link != head; link = link->next) {
        const node *tile = CHAIN_OWNER(link, node, pending);
        count += tile->chunks ? near_edit_count(tile->chunks) : 0;
    }
    for (chain *link = head->next; link != head && count <= INSTANT_CHUNK_LIMIT;
         link = link->next) {
        const node *tile = CHAIN_OWNER(link, node, pending);
        if (tile->chunks)
            near_mesh_edits(tile->chunks);
    }
}

bool karst_view_update(karst_view *view, karst_vec3 eye, karst_vec3 forward, karst_error *error) {
    const double edge = KARST_WORLD_RADIUS + KARST_DETAIL_MAX;
    if (!(fabs(eye.x) <= edge && fabs(eye.y) <= edge && fabs(eye.z) <= edge))
        return karst_fail(error, KARST_ERROR_INVALID,
                          "the eye is outside the world, which ends at ±%d", KARST_WORLD_RADIUS);
    tree *tiles = &view->tiles;
    tiles->eye = eye;
    tiles->forward = forward;
    tiles->drawn.count = 0;
    tree_plan(tiles);
    mesh_small_edits(tiles);
    for (chain *link = tiles->unfinished.next; link != &tiles->unfinished;) {
        node *tile = CHAIN_OWNER(link, node, pending);
        link = link->next;
        if (node_advance(tile, tree_priority(tiles, tile->pos)))
            chain_remove(&tile->pending);
    }
    bool ok = !tiles->shared.out_of_memory || fail_memory(error);
    tiles->shared.out_of_memory = false;
    return ok;
}

bool karst_view_finish(karst_view *view, karst_vec3 eye, karst_error *error) {
    /* An update looks at every tile, so do a good deal of work between two. */
    const int jobs_an_update = 32;
    karst_world *world = view->tiles.shared.world;
    /* Edits reach the far view by way of the file. */
    if (!karst_world_save(world, error))
        return false;
    while (world_catch_up(world, error) &&
           karst_view_update(view, eye, view->tiles.forward, error)) {
        if (chain_is_empty(&view->tiles.unfinished))
            return true;
        for (int i = 0; i < jobs_an_update; i++)
            job_queue_help(world->jobs);
    }
    return false;
}

bool karst_view_poll(karst_view *view, karst_view_event *event) {
    return outbox_take(&view->tiles.shared.events, event);
}

const karst_tile *karst_view_tiles(karst_view *view, double seconds, size_t *count) {
    tree_select(&view->tiles, seconds);
    *count = view->tiles.drawn.count;
    return view->tiles.drawn.items;
}

bool karst_view_settled(const karst_view *view) {
    const tree *tiles = &view->tiles;
    return tiles->nodes.count > 0 && chain_is_empty(&tiles->unfinished) &&
           tiles->shared.events.by_place.count == 0;
}

double karst_view_reach(const karst_view *view) {
    return view->tiles.reach;
}
