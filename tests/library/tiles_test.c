/* The tiles that a view lists cover the land, once, in every frame. */
#include "screen.h"

#include <limits.h>
#include <math.h>

static bool holds(karst_tile_pos pos, karst_pos at) {
    return at.x >> (CHUNK_SHIFT + pos.level) == pos.x && at.z >> (CHUNK_SHIFT + pos.level) == pos.z;
}

/* The one tile that a pixel with this number shows at a place. */
static const karst_tile *tile_at(const karst_tile *tiles, size_t count, karst_pos at,
                                 float number) {
    const karst_tile *found = NULL;
    for (size_t i = 0; i < count; i++) {
        if (holds(tiles[i].pos, at) && tiles[i].from <= number && number < tiles[i].to) {
            assert_null(found);
            found = &tiles[i];
        }
    }
    assert_non_null(found);
    return found;
}

/* Returns how many tiles are dissolving. */
static int assert_covered(screen *shown, karst_vec3 eye, double seconds, uint64_t *random) {
    size_t count = 0;
    const karst_tile *tiles = karst_view_tiles(shown->view, seconds, &count);
    int dissolving = 0;
    for (size_t i = 0; i < count; i++) {
        assert_non_null(map_get(&shown->tiles, tile_key(tiles[i].pos)));
        if (tiles[i].pos.level == 0)
            assert_non_null(map_get(
                &shown->chunks, chunk_key((karst_chunk_pos){tiles[i].pos.x, 0, tiles[i].pos.z})));
        dissolving += tiles[i].to - tiles[i].from < 1;
    }
    assert_true(karst_view_reach(shown->view) == shown->range.distance);
    for (int sample = 0; sample < 60; sample++) {
        int32_t spread = shown->range.distance / 2 >> sample % 6;
        karst_pos at = karst_pos_at(eye);
        at = random_pos(random, box_grown((karst_box){at, at}, spread));
        float number = (float)random_between(random, 0, 63) / 64;
        const karst_tile *own = tile_at(tiles, count, at, number);
        /* Where the tile to the east is of another level, both have a skirt there. */
        at.x |= (CHUNK_SIZE << own->pos.level) - 1;
        if (hypot(at.x + 1 - eye.x, at.z - eye.z) >= shown->range.distance)
            continue;
        const karst_tile *east =
            tile_at(tiles, count, karst_pos_beside(at, KARST_FACE_EAST), number);
        if (east->pos.level != own->pos.level)
            assert_true(own->skirts & 1 << KARST_FACE_EAST && east->skirts & 1 << KARST_FACE_WEST);
    }
    return dissolving;
}

static void flying_with_slow_workers_leaves_no_hole(void **state) {
    (void)state;
    karst_world *world = hills_create((karst_world_def){.threads = KARST_THREADS_NONE});
    screen shown = screen_open(world, 2000, 48);
    karst_vec3 eye = {KARST_WORLD_RADIUS - 5000, 70, -300};
    screen_settle(&shown, eye);
    uint64_t random = 12;
    int dissolving = 0;
    for (int frame = 0; frame < 150; frame++) {
        eye = (karst_vec3){eye.x + 5, 170 - 100 * cos(frame / 12.0), eye.z + 3};
        if (frame % 40 == 39)
            assert_ok(
                karst_view_set_range(shown.view, (karst_view_range){2000, 16 + frame}, &error));
        screen_update(&shown, eye);
        for (int32_t jobs = random_between(&random, 0, 12); jobs > 0; jobs--)
            karst_world_work(world);
        screen_poll(&shown, random_between(&random, 0, 40));
        dissolving += assert_covered(&shown, eye, 0.05, &random);
    }
    assert_true(dissolving > 0);
    screen_close(&shown);
    assert_ok(karst_world_close(world, &error));
}

static void the_whole_horizon_comes_before_any_detail(void **state) {
    (void)state;
    karst_world *world = hills_create((karst_world_def){.threads = KARST_THREADS_NONE});
    screen shown = screen_open(world, 32768, 128);
    const karst_vec3 eye = {100, 70, 100};
    uint64_t random = 13;
    screen_update(&shown, eye);
    for (int job = 0; job < 36; job++)
        assert_true(karst_world_work(world));
    screen_update(&shown, eye);
    screen_poll(&shown, INT_MAX);
    assert_covered(&shown, eye, 0, &random);
    screen_close(&shown);
    assert_ok(karst_world_close(world, &error));
}

static void pacing_about_changes_no_level(void **state) {
    (void)state;
    karst_world *world = hills_create((karst_world_def){0});
    screen shown = screen_open(world, 1000, 64);
    const karst_vec3 ends[] = {{-2, 60, -2}, {2, 60, 2}};
    screen_settle(&shown, ends[0]);
    screen_settle(&shown, ends[1]);
    uint64_t random = 14;
    for (int frame = 0; frame < 6; frame++) {
        screen_update(&shown, ends[frame % 2]);
        assert_true(karst_view_settled(shown.view));
        assert_int_equal(assert_covered(&shown, ends[frame % 2], 0.1, &random), 0);
    }
    screen_close(&shown);
    assert_ok(karst_world_close(world, &error));
}

static void cost_grows_with_the_logarithm_of_the_distance(void **state) {
    (void)state;
    karst_world *world = hills_create((karst_world_def){0});
    const karst_vec3 eye = {1000, 60, 1000};
    size_t counts[2] = {0};
    for (int i = 0; i < 2; i++) {
        screen shown = screen_open(world, i ? KARST_DISTANCE_MAX : KARST_DISTANCE_MAX / 4, 96);
        screen_settle(&shown, eye);
        const karst_tile *tiles = karst_view_tiles(shown.view, 0, &counts[i]);
        assert_int_equal(tile_at(tiles, counts[i], (karst_pos){1067, 0, 1067}, 0)->pos.level, 0);
        screen_close(&shown);
    }
    assert_in_range(counts[1], counts[0], counts[0] * 13 / 10);
    assert_null(karst_view_create(world, (karst_view_range){KARST_DISTANCE_MAX + 1, 96}, NULL));
    assert_ok(karst_world_close(world, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flying_with_slow_workers_leaves_no_hole),
        cmocka_unit_test(the_whole_horizon_comes_before_any_detail),
        cmocka_unit_test(pacing_about_changes_no_level),
        cmocka_unit_test(cost_grows_with_the_logarithm_of_the_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
