#include "screen.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

static uint64_t fingerprint(const karst_view_event *event) {
    const karst_far_mesh *far = event->far_mesh;
    if (far)
        return XXH3_64bits(far->quads, far->starts[KARST_FAR_GROUP_COUNT] * sizeof *far->quads);
    const karst_mesh *mesh = event->mesh;
    uint64_t hash = XXH3_64bits_withSeed(mesh->solid, sizeof mesh->solid, mesh->pocket_count);
    hash = XXH3_64bits_withSeed(mesh->quads, mesh->starts[KARST_GROUP_COUNT] * sizeof(karst_quad),
                                hash);
    karst_ground_mesh ground = mesh->ground;
    hash =
        XXH3_64bits_withSeed(ground.vertices, ground.vertex_count * sizeof *ground.vertices, hash);
    hash = XXH3_64bits_withSeed(ground.quads, ground.quad_count * sizeof *ground.quads, hash);
    return XXH3_64bits_withSeed(
        mesh->wide_quads, mesh->wide_starts[KARST_GROUP_COUNT] * sizeof(karst_wide_quad), hash);
}

screen screen_open(karst_world *world, int distance, int detail) {
    screen shown = {.world = world, .range = {distance, detail}};
    assert_ok(shown.view = karst_view_create(world, shown.range, &error));
    return shown;
}

static void forget_all(map *prints) {
    size_t cursor = 0;
    for (uint64_t *print; (print = map_next(prints, &cursor));)
        free(print);
    map_clear(prints);
}

void screen_close(screen *shown) {
    forget_all(&shown->chunks);
    forget_all(&shown->tiles);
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
        free(map_get(prints, key));
        map_remove(prints, key);
        shown->edited_events += event.edited;
        if (!event.mesh && !event.far_mesh)
            continue;
        uint64_t *print = malloc(sizeof *print);
        *print = fingerprint(&event);
        assert_true(map_put(NULL, prints, key, print));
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
