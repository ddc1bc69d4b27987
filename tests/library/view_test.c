/* A view's chunks keep up with edits and with the eye. */
#include "karst/sculpt.h"
#include "screen.h"

#include <limits.h>

enum { DISTANCE = 40 };

static const karst_vec3 EYE = {0, 64, 0};

/* Each column that a new view draws at full detail is shown just as that view shows it. */
static void assert_fresh(const screen *shown, karst_vec3 eye) {
    screen fresh = screen_open(shown->world, DISTANCE, DISTANCE);
    screen_settle(&fresh, eye);
    size_t count = 0;
    const karst_tile *tiles = karst_view_tiles(fresh.view, 0, &count);
    assert_true(count > 0);
    for (size_t i = 0; i < count; i++) {
        for (int32_t y = 0; y < COLUMN_CHUNKS && tiles[i].pos.level == 0; y++) {
            uint64_t key = chunk_key((karst_chunk_pos){tiles[i].pos.x, y, tiles[i].pos.z});
            const uint64_t *expected = map_get(&fresh.chunks, key),
                           *got = map_get(&shown->chunks, key);
            if (!expected != !got || (got && *got != *expected))
                fail_msg("chunk %d %d %d is stale or missing", tiles[i].pos.x, y, tiles[i].pos.z);
        }
    }
    screen_close(&fresh);
}

static void an_edit_at_a_corner_shows_in_the_next_frame(void **state) {
    (void)state;
    karst_world *world = hills_create((karst_world_def){.threads = KARST_THREADS_NONE});
    screen shown = screen_open(world, DISTANCE, DISTANCE);
    screen_settle(&shown, EYE);
    const karst_block blocks[] = {GLOWSTONE, KARST_AIR, STONE, WATER + 2, KARST_AIR};
    for (int i = 0; i < 2 * (int)LENGTH(blocks); i++) {
        uint64_t changed = hills_set(world, (karst_pos){-1, i < 5 ? 32 : 64, 0}, blocks[i % 5]);
        shown.edited_events = 0;
        screen_update(&shown, EYE);
        screen_poll(&shown, INT_MAX);
        assert_true(changed == 1 && shown.edited_events > 0);
        assert_fresh(&shown, EYE);
    }
    screen_close(&shown);
    assert_ok(karst_world_close(world, &error));
}

static void a_stroke_at_a_corner_shows_in_the_next_frame(void **state) {
    (void)state;
    static const karst_stroke strokes[] = {
        {KARST_STROKE_DIG, .centre = {0, 32, 0}, .radius = 8},
        {KARST_STROKE_RAISE, .centre = {0.2, 64, -0.4}, .radius = 8, .block = GLOWSTONE},
        {KARST_STROKE_DIG, .centre = {0.2, 64, -0.4}, .radius = 0.6},
        {KARST_STROKE_SMOOTH, .centre = {-4, 58, 3}, .radius = 3},
        {KARST_STROKE_PAINT, .centre = {1, 24, 1}, .radius = 2, .block = DIRT},
        {KARST_STROKE_RAISE, .centre = {2.5, 98.5, 2.5}, .radius = 2.2, .block = DIRT},
    };
    karst_world *world = hills_create_smooth((karst_world_def){.threads = KARST_THREADS_NONE});
    karst_sim *sim = NULL;
    assert_ok(sim = karst_sim_create(world, &(karst_sim_def){0}, &error));
    screen shown = screen_open(world, DISTANCE, DISTANCE);
    screen_settle(&shown, EYE);
    for (size_t i = 0; i < LENGTH(strokes); i++) {
        assert_ok(karst_sim_sculpt(sim, &strokes[i], NULL, &error));
        screen_update(&shown, EYE);
        screen_poll(&shown, INT_MAX);
        assert_fresh(&shown, EYE);
    }
    screen_close(&shown);
    assert_ok(karst_sim_close(sim, &error) && karst_world_close(world, &error));
}

/* Edits overtake jobs that are waiting, running and done, and events that are not yet polled. */
static void meshes_settle_to_fresh_ones(void **state) {
    karst_world *world = hills_create((karst_world_def){.seed = 5, .threads = *(int *)*state});
    screen shown = screen_open(world, DISTANCE, DISTANCE);
    const karst_box yard = {{-60, 0, -60}, {60, 300, 60}}, near = {{-30, 20, -30}, {30, 70, 30}};
    uint64_t random = 11;
    karst_vec3 eye = EYE;
    for (int step = 1; step <= 120; step++) {
        karst_box box = step % 4 ? random_box(&random, near, 3) : random_box(&random, yard, 60);
        hills_fill(world, box, (karst_block)max_i32(random_between(&random, -6, TORCH), 0));
        if (step % 16 == 0) {
            karst_pos to = random_pos(&random, box_grown(near, 40));
            eye = (karst_vec3){to.x, 40, to.z};
        }
        screen_update(&shown, eye);
        for (int32_t jobs = random_between(&random, 0, 30); jobs > 0; jobs--)
            karst_world_work(world);
        screen_poll(&shown, random_between(&random, 0, 30));
        if (step % 30 == 0) {
            screen_settle(&shown, eye);
            assert_fresh(&shown, eye);
        }
    }
    screen_close(&shown);
    assert_ok(karst_world_close(world, &error));
}

static void the_nearest_chunks_come_first_and_frames_never_wait(void **state) {
    (void)state;
    karst_world *world = hills_create((karst_world_def){.threads = KARST_THREADS_NONE});
    screen shown = screen_open(world, 200, 200);
    for (int frame = 0; frame < 3; frame++) {
        screen_update(&shown, (karst_vec3){16, 50, 16});
        screen_poll(&shown, INT_MAX);
    }
    assert_int_equal(shown.chunks.count + shown.tiles.count, 0);
    while (shown.chunks.count == 0) {
        assert_true(karst_world_work(world));
        screen_update(&shown, (karst_vec3){16, 50, 16});
        screen_poll(&shown, INT_MAX);
    }
    assert_non_null(map_get(&shown.chunks, chunk_key((karst_chunk_pos){0, 0, 0})));
    screen_close(&shown);
    assert_ok(karst_world_close(world, &error));
}

static void what_is_left_behind_is_freed(void **state) {
    (void)state;
    karst_world *world = hills_create((karst_world_def){0});
    screen shown = screen_open(world, DISTANCE, DISTANCE);
    for (int stop = 0; stop < 8; stop++) {
        screen_update(&shown, (karst_vec3){stop * 1000.0 - 500, 64, 0});
        screen_settle(&shown, (karst_vec3){stop * 1000.0, 64, 0});
        assert_in_range(shown.chunks.count, 10, 80);
        assert_in_range(shown.tiles.count, 10, 80);
        assert_in_range(karst_world_loaded_columns(world), 10, 250);
    }
    screen_settle(&shown, (karst_vec3){7000, 1000, 0});
    assert_int_equal(shown.chunks.count, 0);
    screen_close(&shown);
    assert_ok(karst_world_close(world, &error));
}

static void distant_blocks_are_freed_and_their_edits_still_show(void **state) {
    (void)state;
    karst_world *world = hills_create((karst_world_def){.threads = KARST_THREADS_NONE});
    screen shown = screen_open(world, 400, 400);
    screen_settle(&shown, EYE);
    for (int frame = 0; frame < 20; frame++)
        screen_update(&shown, EYE);
    assert_in_range(karst_world_loaded_columns(world), 100, 350); /* of about 700 */
    hills_fill(world, (karst_box){{316, 30, -3}, {323, 70, 3}}, GLOWSTONE);
    screen_settle(&shown, EYE);
    assert_fresh(&shown, (karst_vec3){320, 64, 0});
    screen_close(&shown);
    assert_ok(karst_world_close(world, &error));
}

static void a_block_placed_high_in_the_air_is_drawn(void **state) {
    (void)state;
    karst_world *world = hills_create((karst_world_def){0});
    screen shown = screen_open(world, 4000, DISTANCE);
    const karst_vec3 eye = {3, 9002, 3};
    screen_settle(&shown, eye);
    hills_set(world, (karst_pos){1, 9000, 1}, STONE);
    screen_settle(&shown, eye);
    assert_non_null(map_get(&shown.chunks, chunk_key(karst_chunk_at((karst_pos){1, 9000, 1}))));
    screen_close(&shown);
    assert_ok(karst_world_close(world, &error));
}

int main(void) {
    int none = KARST_THREADS_NONE, several = 3;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_at_a_corner_shows_in_the_next_frame),
        cmocka_unit_test(a_stroke_at_a_corner_shows_in_the_next_frame),
        cmocka_unit_test_prestate(meshes_settle_to_fresh_ones, &none),
        cmocka_unit_test_prestate(meshes_settle_to_fresh_ones, &several),
        cmocka_unit_test(the_nearest_chunks_come_first_and_frames_never_wait),
        cmocka_unit_test(what_is_left_behind_is_freed),
        cmocka_unit_test(distant_blocks_are_freed_and_their_edits_still_show),
        cmocka_unit_test(a_block_placed_high_in_the_air_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
