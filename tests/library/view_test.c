#include "hills.h"
#include "karst/view.h"

#include <stdlib.h>

enum { DISTANCE = 40 };

static const karst_vec3 EYE = {0, 64, 0}, EAST = {1, 0, 0};

/* What a host would have drawn: a fingerprint of each chunk's mesh. */
typedef struct screen {
    karst_view *view;
    map meshes;
    int edited_events;
} screen;

static uint64_t fingerprint(const karst_mesh *mesh) {
    uint64_t hash = mesh->pocket_count;
    for (uint32_t i = 0; i < mesh->starts[KARST_GROUP_COUNT]; i++)
        hash = hash_mix(hash + mesh->quads[i].low) + mesh->quads[i].high;
    for (uint32_t i = 0; i < mesh->wide_starts[KARST_GROUP_COUNT]; i++) {
        karst_wide_quad wide = mesh->wide_quads[i];
        hash = hash_mix(hash_mix(hash + wide.quad.low) + wide.quad.high) + wide.shape;
        for (int channel = 0; channel < 3; channel++)
            hash = hash_mix(hash + wide.lamp[channel]);
    }
    return hash;
}

static screen screen_open(karst_world *world) {
    screen shown = {0};
    assert_ok(shown.view = karst_view_create(world, DISTANCE, &error));
    return shown;
}

static void screen_poll(screen *shown) {
    for (karst_view_event event; karst_view_poll(shown->view, &event);) {
        free(map_get(&shown->meshes, chunk_key(event.pos)));
        map_remove(&shown->meshes, chunk_key(event.pos));
        shown->edited_events += event.edited;
        if (!event.mesh)
            continue;
        uint64_t *print = malloc(sizeof *print);
        *print = fingerprint(event.mesh);
        assert_true(map_put(&shown->meshes, chunk_key(event.pos), print));
    }
}

static void screen_settle(screen *shown, karst_vec3 eye) {
    assert_ok(karst_view_finish(shown->view, eye, &error));
    screen_poll(shown);
    assert_true(karst_view_settled(shown->view));
    assert_true(karst_view_reach(shown->view) == DISTANCE);
}

static void screen_frame(screen *shown, karst_world *world, karst_vec3 eye) {
    assert_ok(karst_world_update(world, &error) &&
              karst_view_update(shown->view, eye, EAST, &error));
}

static void screen_close(screen *shown) {
    size_t cursor = 0;
    for (uint64_t *print; (print = map_next(&shown->meshes, &cursor));)
        free(print);
    map_clear(&shown->meshes);
    karst_view_destroy(shown->view);
}

/* Every chunk within `reach` of the eye is shown as a new view shows it. */
static void assert_fresh(const screen *shown, karst_world *world, karst_vec3 eye, double reach) {
    screen fresh = screen_open(world);
    screen_settle(&fresh, eye);
    const map *sides[] = {&fresh.meshes, &shown->meshes};
    for (int side = 0; side < 2; side++) {
        size_t cursor = 0;
        for (const uint64_t *print; (print = map_next(sides[side], &cursor));) {
            uint64_t key = map_key_before(sides[side], cursor);
            const uint64_t *other = map_get(sides[!side], key);
            karst_chunk_pos pos = chunk_of_key(key);
            if (box_distance(chunk_box(pos), eye) < reach && (!other || *other != *print))
                fail_msg("chunk %d %d %d is stale or missing", pos.x, pos.y, pos.z);
        }
    }
    screen_close(&fresh);
}

static void an_edit_at_a_corner_shows_in_the_next_frame(void **state) {
    (void)state;
    karst_world *world = hills_create((karst_world_def){.threads = KARST_THREADS_NONE});
    screen shown = screen_open(world);
    screen_settle(&shown, EYE);
    const karst_block blocks[] = {GLOWSTONE, KARST_AIR, STONE, WATER + 2, KARST_AIR};
    for (int i = 0; i < 2 * (int)LENGTH(blocks); i++) {
        uint64_t changed = hills_set(world, (karst_pos){-1, i < 5 ? 32 : 64, 0}, blocks[i % 5]);
        shown.edited_events = 0;
        screen_frame(&shown, world, EYE);
        screen_poll(&shown);
        assert_true(changed == 1 && shown.edited_events > 0);
        assert_fresh(&shown, world, EYE, DISTANCE);
    }
    screen_close(&shown);
    assert_ok(karst_world_close(world, &error));
}

/* Edits overtake jobs that are waiting, running and done, and events that are not yet polled. */
static void meshes_settle_to_fresh_ones(void **state) {
    karst_world *world = hills_create((karst_world_def){.seed = 5, .threads = *(int *)*state});
    screen shown = screen_open(world);
    const karst_box yard = {{-60, 0, -60}, {60, 300, 60}}, near = {{-30, 20, -30}, {30, 70, 30}};
    uint64_t random = 11;
    karst_vec3 eye = EYE;
    for (int step = 1; step <= 120; step++) {
        karst_box box = step % 4 ? random_box(&random, near, 3) : random_box(&random, yard, 60);
        hills_fill(world, box, (karst_block)max_i32(random_between(&random, -6, TORCH), 0));
        if (step % 16 == 0) {
            karst_pos to = random_pos(&random, box_grown(near, 40));
            eye = (karst_vec3){to.x, to.y, to.z};
        }
        screen_frame(&shown, world, eye);
        for (int32_t jobs = random_between(&random, 0, 20); jobs > 0; jobs--)
            karst_world_work(world);
        if (step % 3 == 0)
            screen_poll(&shown);
        if (step % 30 == 0) {
            screen_settle(&shown, eye);
            assert_fresh(&shown, world, eye, DISTANCE);
        }
    }
    screen_close(&shown);
    assert_ok(karst_world_close(world, &error));
}

static void the_nearest_chunks_come_first_and_frames_never_wait(void **state) {
    (void)state;
    karst_world *world = hills_create((karst_world_def){.threads = KARST_THREADS_NONE});
    screen shown = screen_open(world);
    const karst_vec3 eye = {16, 50, 16};
    screen_frame(&shown, world, eye);
    screen_frame(&shown, world, eye);
    screen_poll(&shown);
    assert_int_equal(shown.meshes.count, 0);
    assert_true(karst_view_reach(shown.view) == 0);
    while (karst_view_reach(shown.view) == 0) {
        assert_true(karst_world_work(world));
        screen_frame(&shown, world, eye);
        screen_poll(&shown);
    }
    assert_in_range(shown.meshes.count, 1, 2);
    assert_fresh(&shown, world, eye, karst_view_reach(shown.view));
    screen_close(&shown);
    assert_ok(karst_world_close(world, &error));
}

static void what_is_left_behind_is_freed(void **state) {
    (void)state;
    karst_world *world = hills_create((karst_world_def){0});
    screen shown = screen_open(world);
    for (int stop = 0; stop < 8; stop++) {
        screen_frame(&shown, world, (karst_vec3){stop * 1000.0 - 500, 64, 0});
        screen_settle(&shown, (karst_vec3){stop * 1000.0, 64, 0});
        assert_in_range(shown.meshes.count, 10, 70);
        assert_in_range(karst_world_loaded_columns(world), 10, 250);
    }
    screen_settle(&shown, (karst_vec3){7000, 1000, 0});
    assert_int_equal(shown.meshes.count, 0);
    screen_close(&shown);
    assert_ok(karst_world_close(world, &error));
}

int main(void) {
    int none = KARST_THREADS_NONE, several = 3;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_at_a_corner_shows_in_the_next_frame),
        cmocka_unit_test_prestate(meshes_settle_to_fresh_ones, &none),
        cmocka_unit_test_prestate(meshes_settle_to_fresh_ones, &several),
        cmocka_unit_test(the_nearest_chunks_come_first_and_frames_never_wait),
        cmocka_unit_test(what_is_left_behind_is_freed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
