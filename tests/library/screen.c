#include "screen.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

#define MIX(hash, items, count) XXH3_64bits_withSeed(items, (count) * sizeof *(items), hash)

static uint64_t far_fingerprint(const karst_far_mesh *mesh) {
    uint64_t hash = MIX(0, mesh->starts, LENGTH(mesh->starts));
    hash = MIX(hash, mesh->quads, mesh->starts[KARST_FAR_GROUP_COUNT]);
    hash = MIX(hash, mesh->patch_starts, LENGTH(mesh->patch_starts));
    hash = MIX(hash, mesh->patches, mesh->patch_starts[KARST_FAR_GROUP_COUNT]);
    hash = MIX(hash, mesh->vertices, mesh->vertex_count);
    hash = MIX(hash, &mesh->lowest, 1);
    hash = MIX(hash, &mesh->highest, 1);
    hash = MIX(hash, mesh->ground, LENGTH(mesh->ground));
    return MIX(hash, mesh->tint, LENGTH(mesh->tint));
}

static uint64_t fingerprint(const karst_mesh *mesh) {
    uint64_t hash = MIX(0, mesh->starts, LENGTH(mesh->starts));
    hash = MIX(hash, mesh->quads, mesh->starts[KARST_GROUP_COUNT]);
    hash = MIX(hash, mesh->wide_starts, LENGTH(mesh->wide_starts));
    hash = MIX(hash, mesh->wide_quads, mesh->wide_starts[KARST_GROUP_COUNT]);
    hash = MIX(hash, mesh->ground.vertices, mesh->ground.vertex_count);
    hash = MIX(hash, mesh->ground.quads, mesh->ground.quad_count);
    hash = MIX(hash, mesh->ground.patches, mesh->ground.patch_count);
    hash = MIX(hash, mesh->pockets, mesh->pocket_count);
    return MIX(hash, mesh->solid, LENGTH(mesh->solid));
}

screen screen_open(karst_world *world, int distance, int detail) {
    screen shown = {.world = world, .range = {distance, detail}};
    assert_ok(shown.view = karst_view_create(world, shown.range, &error));
    return shown;
}

void prints_put(map *prints, uint64_t key, uint64_t print) {
    free(map_get(prints, key));
    uint64_t *copy = malloc(sizeof *copy);
    assert_non_null(copy);
    *copy = print;
    assert_true(map_put(NULL, prints, key, copy));
}

void prints_clear(map *prints) {
    size_t cursor = 0;
    for (uint64_t *print; (print = map_next(prints, &cursor));)
        free(print);
    map_clear(prints);
}

void screen_close(screen *shown) {
    prints_clear(&shown->chunks);
    prints_clear(&shown->tiles);
    karst_view_destroy(shown->view);
}

void screen_update(screen *shown, karst_vec3 eye) {
    assert_ok(karst_world_update(shown->world, &error) &&
              karst_view_update(shown->view, eye, (karst_vec3){1, 0, 0}, &error));
}

void screen_poll(screen *shown, int budget) {
    for (karst_view_event event; budget-- > 0 && karst_view_poll(shown->view, &event);) {
        map *prints = event.kind == KARST_EVENT_CHUNK ? &shown->chunks : &shown->tiles;
        uint64_t key =
            event.kind == KARST_EVENT_CHUNK ? chunk_key(event.pos) : tile_key(event.tile);
        if (event.mesh || event.far_mesh) {
            prints_put(prints, key,
                       event.mesh ? fingerprint(event.mesh) : far_fingerprint(event.far_mesh));
        } else {
            free(map_get(prints, key));
            map_remove(prints, key);
        }
        shown->edited_events += event.edited;
        if (shown->pass_on)
            shown->pass_on(shown->context, &event);
    }
}

void screen_settle(screen *shown, karst_vec3 eye) {
    /* Twice, since tiles are only dropped once they have dissolved away. */
    for (int round = 0; round < 2; round++) {
        size_t count = 0;
        assert_ok(karst_view_finish(shown->view, eye, &error));
        screen_poll(shown, INT_MAX);
        karst_view_tiles(shown->view, INFINITY, &count);
    }
    assert_true(karst_view_settled(shown->view));
    assert_true(karst_view_reach(shown->view) == shown->range.distance);
}
