/* Strokes, and what follows from them: light, views, undo and the file. */
#include "karst/sculpt.h"
#include "library/screen.h"
#include "library/smooth_land.h"
#include "library/store_fixture.h"
#include "voxel/ground.h"

#include <math.h>
#include <stdlib.h>

static const karst_box AROUND = {{-40, 0, -40}, {40, 110, 40}};

static double ball_volume(double radius) {
    return 4 * acos(-1) / 3 * radius * radius * radius;
}

static void a_ball_has_its_volume_as_drawn_and_as_counted(void **state) {
    playground *game = *state; /* of cubes */
    const karst_chunk_pos low = {0, 3, 0}, high = {1, 4, 1};
    const karst_box box = {{0, 96, 0}, {63, 159, 63}};
    say(game, "raise 32.3 128.1 31.6 16 dirt");
    assert_near(drawn_volume(game, low, high) / ball_volume(16), 1, 0.01);
    assert_near((double)count_in(game, box, DIRT) / ball_volume(16), 1, 0.01);
    assert_near(answered_number(game, "changed"), (double)count_in(game, box, DIRT), 0);
    assert_int_equal(block_at(game, 32, 128, 32), DIRT);

    double whole = drawn_volume(game, low, high);
    say(game, "dig 33 127 32 12");
    assert_near((whole - drawn_volume(game, low, high)) / ball_volume(12), 1, 0.01);
}

static void strokes_take_cubes_where_the_land_is_made_of_them(void **state) {
    playground *game = *state;
    uint64_t before = hills_hash(game->world, AROUND);
    say(game, "smooth 0 64 0 9");
    assert_int_equal(hills_hash(game->world, AROUND), before);
    say(game, "fill 0 64 0 0 66 0 dirt");
    say(game, "setblock 2 63 2 air");
    say(game, "smooth 0 64 0 9");
    assert_int_equal(hills_hash(game->world, AROUND), before);

    say(game, "setblock 0 64 0 water");
    say(game, "setblock 1 64 0 torch");
    say(game, "dig 0 64 0 12");
    assert_near(answered_number(game, "changed") / (ball_volume(12) / 2), 1, 0.01);
    assert_int_equal(block_at(game, 0, 64, 0), WATER);
    assert_int_equal(block_at(game, 1, 64, 0), KARST_AIR);
    say(game, "paint 0 64 0 14 dirt");
    assert_near((double)count_in(game, AROUND, DIRT) * 2 / (ball_volume(14) - ball_volume(12)), 1,
                0.03);
    for (int i = 0; i < 4; i++)
        say(game, "undo");
    assert_int_equal(hills_hash(game->world, AROUND), before);
}

static void random_edit(playground *game, uint64_t *seed) {
    static const char *const BLOCKS[] = {"dirt", "glowstone", "air", "glass"};
    karst_pos at = random_pos(seed, (karst_box){{-9, 56, -9}, {9, 70, 9}});
    double radius = random_between(seed, 15, 90) / 10.0;
    switch (random_between(seed, 0, 4)) {
    case 0:
        say(game, "dig %d %d %d %.1f", at.x, at.y, at.z, radius);
        break;
    case 1:
        say(game, "raise %d %d %d %.1f obsidian", at.x, at.y, at.z, radius);
        break;
    case 2:
        say(game, "smooth %d %d %d %.1f", at.x, at.y, at.z, radius);
        break;
    case 3:
        say(game, "paint %d %d %d %.1f grass_block", at.x, at.y, at.z, radius);
        break;
    default:
        say(game, "fill %d %d %d %d %d %d %s", at.x, at.y, at.z, at.x + 2, at.y + 1, at.z + 3,
            BLOCKS[random_between(seed, 0, LENGTH(BLOCKS) - 1)]);
        break;
    }
}

static void strokes_are_undone_redone_and_saved(void **state) {
    const store_fixture *folder = *state;
    playground *game = slope_create(0.2F, folder->path);
    enum { STEPS = 24 };
    uint64_t hashes[STEPS + 1] = {hills_hash(game->world, AROUND)}, seed = 5;
    for (int step = 0; step < STEPS;) {
        random_edit(game, &seed);
        hashes[step + 1] = hills_hash(game->world, AROUND);
        step += hashes[step + 1] != hashes[step];
    }
    for (int step = STEPS; step-- > 0;) {
        say(game, "undo");
        assert_int_equal(hills_hash(game->world, AROUND), hashes[step]);
    }
    assert_refused(game, "undo", "nothing to undo");
    for (int step = 1; step <= STEPS; step++) {
        say(game, "redo");
        assert_int_equal(hills_hash(game->world, AROUND), hashes[step]);
    }
    playground_reopen(game);
    assert_int_equal(hills_hash(game->world, AROUND), hashes[STEPS]);
    playground_destroy(game);
}

static void chunks_of_air_beside_a_ball_are_each_saved_with_their_own_shape(void **state) {
    const store_fixture *folder = *state;
    playground *game = playground_create((karst_world_def){.path = folder->path});
    say(game, "raise 24 88 16 7 dirt");
    uint64_t hash = hills_hash(game->world, AROUND);
    playground_reopen(game);
    assert_int_equal(hills_hash(game->world, AROUND), hash);
    playground_destroy(game);
}

/* 0 if it has none. */
static uint64_t print_of_fresh_mesh(const playground *game, karst_chunk_pos pos) {
    screen shown = screen_open(game->world, 32, 32);
    screen_settle(&shown, (karst_vec3){16, 64, 16});
    const uint64_t *held = map_get(&shown.chunks, chunk_key(pos));
    uint64_t print = held ? *held : 0;
    screen_close(&shown);
    return print;
}

/* A view does not mesh it again for an edit so far off. */
static void a_ball_within_cubes_has_one_mesh_whatever_ground_is_far_off(void **state) {
    const store_fixture *folder = *state;
    const karst_chunk_pos buried = {0, 1, 0};
    playground *game = playground_create((karst_world_def){.path = folder->path});
    say(game, "raise 16 44 16 5 dirt");
    playground_reopen(game);
    uint64_t print = print_of_fresh_mesh(game, buried);
    assert_int_not_equal(print, 0);
    say(game, "raise 56 88 16 2 dirt");
    assert_int_equal(print_of_fresh_mesh(game, buried), print);
    playground_destroy(game);
}

static void count_dark_quads(void *count, const karst_view_event *event) {
    const karst_mesh *mesh = event->pos.y == GROUND_LEVEL / CHUNK_SIZE ? event->mesh : NULL;
    for (uint32_t i = 0; mesh && i < mesh->wide_starts[KARST_GROUP_COUNT]; i++)
        *(int *)count += mesh->wide_quads[i].quad.high >> 16 == 0;
}

static void water_that_runs_into_ground_under_a_cube_is_lit(void **state) {
    playground *game = *state;
    say(game, "raise 16.5 64.5 16.5 0.6 dirt");
    say(game, "setblock 16 65 16 stone");
    say(game, "setblock 17 64 16 water");
    int dark = 0;
    screen shown = screen_open(game->world, 32, 32);
    shown.pass_on = count_dark_quads;
    shown.context = &dark;
    screen_settle(&shown, (karst_vec3){16, 64, 16});
    assert_int_equal(dark, 0);
    screen_close(&shown);
}

static void air_beside_cubes_has_no_mesh_whatever_ground_is_far_off(void **state) {
    playground *game = *state;
    say(game, "setblock 16 100 32 stone");
    say(game, "raise 16 112 56 2 dirt");
    assert_int_equal(print_of_fresh_mesh(game, (karst_chunk_pos){0, 3, 0}), 0);
}

static void ground_of_a_lost_pack_comes_back(void **state) {
    const store_fixture *folder = *state;
    playground *game = slope_create(0, folder->path);
    say(game, "raise 0 80 0 5 blue_lamp");
    say(game, "setblock 0 90 0 stone");
    uint64_t hash = hills_hash(game->world, AROUND);
    game->def.block_count = BLUE_LAMP - 1;
    karst_commands_destroy(game->commands);
    assert_ok(karst_sim_close(game->sim, &error) && karst_world_close(game->world, &error));
    assert_ok(game->world = karst_world_open(&game->def, &error));
    hills_set(game->world, (karst_pos){0, 90, 0}, DIRT);
    hills_set(game->world, (karst_pos){0, 90, 0}, STONE);
    game->commands = NULL;
    game->sim = NULL;
    game->def.block_count = TEST_BLOCK_COUNT;
    playground_reopen(game);
    assert_int_equal(hills_hash(game->world, AROUND), hash);
    playground_destroy(game);
}

static void ground_of_an_unknown_block_is_ground_whatever_it_sounds_like(void **state) {
    (void)state;
    karst_blocks *blocks = test_blocks_create();
    karst_block block = KARST_AIR;
    assert_ok(blocks_intern(blocks, "~volcanic_glass", &block, &error));
    assert_true(block_info_of(blocks, block)->smooth && block_info_of(blocks, block)->opaque);
    assert_string_equal(karst_blocks_def(blocks, block)->name, "volcanic_glass");
    karst_blocks_destroy(blocks);
}

static void the_hash_tells_shapes_apart_wherever_they_are(void **state) {
    playground *game = *state;
    const karst_box here = {{-10, 90, -10}, {10, 110, 10}}, there = {{67, 95, 3}, {87, 115, 23}};
    say(game, "raise 0 100 0 4 stone");
    say(game, "raise 77 105 13 4 stone");
    assert_int_equal(hills_hash(game->world, here), hills_hash(game->world, there));
    say(game, "raise 0 100 0 4.04 stone");
    assert_near(answered_number(game, "changed"), 0, 0);
    assert_int_not_equal(hills_hash(game->world, here), hills_hash(game->world, there));
    say(game, "undo");
    assert_int_equal(hills_hash(game->world, here), hills_hash(game->world, there));
}

static void a_drag_is_one_step(void **state) {
    playground *game = *state;
    say(game, "setblock 20 70 20 dirt");
    uint64_t before = hills_hash(game->world, AROUND);
    bool dragging = false;
    for (int i = 0; i < 6; i++) {
        karst_stroke stroke = {
            i ? KARST_STROKE_RAISE : KARST_STROKE_DIG, STONE, {i * 2, 80, 0}, 3, &dragging};
        assert_ok(karst_sim_sculpt(game->sim, &stroke, NULL, &error));
    }
    uint64_t after = hills_hash(game->world, AROUND);
    say(game, "undo");
    assert_int_equal(hills_hash(game->world, AROUND), before);
    say(game, "redo");
    assert_int_equal(hills_hash(game->world, AROUND), after);
}

static void strokes_change_light_and_spare_what_is_built(void **state) {
    (void)state;
    playground *game = slope_create(0, NULL);
    say(game, "setblock 1 64 0 cobblestone");
    say(game, "setblock -1 64 0 torch");
    say(game, "dig 0 64 0 6");
    assert_int_equal(block_at(game, 1, 64, 0), COBBLESTONE);
    assert_int_equal(block_at(game, -1, 64, 0), KARST_AIR);
    say(game, "getblock 0 60 2");
    assert_near(answered_number(game, "sky"), 15, 0);
    say(game, "raise 0 66 0 5.5 dirt");
    say(game, "getblock 0 59 2");
    assert_true(answered_number(game, "sky") < 15);
    assert_int_equal(block_at(game, 1, 64, 0), COBBLESTONE);
    say(game, "dig 0 2 0 6");
    assert_int_equal(block_at(game, 0, 0, 0), BEDROCK);
    assert_int_equal(block_at(game, 0, 1, 0), KARST_AIR);
    playground_destroy(game);
}

static void smoothing_wears_down_a_bump_and_painting_keeps_it(void **state) {
    (void)state;
    playground *game = slope_create(0, NULL);
    say(game, "raise 0.5 64 0.5 2.5 dirt");
    double top = drawn_height(game, 0.5, 66, 0.5);
    say(game, "paint 0.5 66 0.5 3 obsidian");
    assert_int_equal(block_at(game, 0, 65, 0), OBSIDIAN);
    assert_near(drawn_height(game, 0.5, 66, 0.5), top, 0);
    for (int i = 0; i < 12; i++)
        say(game, "smooth 0.5 64 0.5 12");
    assert_near(drawn_height(game, 0.5, 64, 0.5), 64.3, 0.3);
    assert_near(drawn_height(game, 10.5, 64, 0.5), 64, 0.05);
    playground_destroy(game);
}

static void a_stroke_of_radius_8_shows_in_the_next_frame(void **state) {
    (void)state;
    playground *game = slope_create(0.3F, NULL);
    const karst_vec3 eye = {16, 80, 16};
    screen shown = screen_open(game->world, 64, 64);
    screen_settle(&shown, eye);
    say(game, "dig 16 69 16 8");
    screen_update(&shown, eye);
    screen_poll(&shown, INT32_MAX);
    int at_once = shown.edited_events;
    assert_true(at_once > 12);
    screen_settle(&shown, eye);
    assert_int_equal(shown.edited_events, at_once);
    screen_close(&shown);
    playground_destroy(game);
}

static void rows_of_gaps_agree_with_single_cells(void **state) {
    (void)state;
    karst_blocks *blocks = test_blocks_create();
    karst_block kinds[] = {KARST_AIR, GLASS, STONE, WATER, DIRT}, *cells = NULL;
    assert_ok(blocks_twin(blocks, DIRT, false, &kinds[4], &error));
    gap *gaps = NULL;
    assert_ok((cells = malloc(CHUNK_VOLUME * sizeof *cells)) && (gaps = malloc(CHUNK_VOLUME)));
    uint64_t seed = 1;
    for (size_t i = 0; i < CHUNK_VOLUME; i++) {
        cells[i] = kinds[random_between(&seed, 0, LENGTH(kinds) - 1)];
        gaps[i] = (gap)(i / CHUNK_SIZE % 3 ? random_between(&seed, INT8_MIN, INT8_MAX) : GAP_FAR);
    }
    const chunk *made = NULL;
    assert_ok(made = chunk_with_gaps(NULL, chunk_of_cells(blocks, cells), gaps));
    chunk_mask room;
    const chunk_mask *ground = chunk_ground(blocks, made, &room);
    for (uint32_t row = 0; row < CHUNK_AREA; row++)
        chunk_row_gaps(made, ground, row, gaps + row * CHUNK_SIZE);
    for (uint32_t i = 0; i < CHUNK_VOLUME; i++)
        assert_int_equal(gaps[i], chunk_gap(blocks, made, i));
    chunk_release(made);
    free(gaps);
    free(cells);
    karst_blocks_destroy(blocks);
}

static void bad_strokes_are_refused(void **state) {
    playground *game = *state;
    assert_refused(game, "raise 0 80 0 4 glass", "opaque cube");
    assert_refused(game, "paint 0 80 0 4 air", "opaque cube");
    assert_refused(game, "dig 0 80 0 0", "RADIUS");
    assert_refused(game, "dig 0 80 0 1000", "RADIUS");
    const karst_stroke bad[] = {{.centre = {NAN, 80, 0}, .radius = 1},
                                {.centre = {0, 80, 0}, .radius = NAN},
                                {.centre = {0, -1, 0}, .radius = 1},
                                {KARST_STROKE_KIND_COUNT, .centre = {0, 80, 0}, .radius = 1},
                                {KARST_STROKE_RAISE, 60000, {0, 80, 0}, .radius = 1}};
    for (size_t i = 0; i < LENGTH(bad); i++)
        assert_false(karst_sim_sculpt(game->sim, &bad[i], NULL, NULL));
    assert_refused(game, "undo", "nothing to undo");
    say(game, "raise 1000000000 16383 -1000000000 3 stone");
    assert_true(answered_number(game, "changed") > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        playground_test(a_ball_has_its_volume_as_drawn_and_as_counted),
        playground_test(strokes_take_cubes_where_the_land_is_made_of_them),
        store_test(strokes_are_undone_redone_and_saved),
        store_test(chunks_of_air_beside_a_ball_are_each_saved_with_their_own_shape),
        store_test(a_ball_within_cubes_has_one_mesh_whatever_ground_is_far_off),
        playground_test(water_that_runs_into_ground_under_a_cube_is_lit),
        playground_test(air_beside_cubes_has_no_mesh_whatever_ground_is_far_off),
        store_test(ground_of_a_lost_pack_comes_back),
        cmocka_unit_test(ground_of_an_unknown_block_is_ground_whatever_it_sounds_like),
        playground_test(the_hash_tells_shapes_apart_wherever_they_are),
        playground_test(a_drag_is_one_step),
        cmocka_unit_test(strokes_change_light_and_spare_what_is_built),
        cmocka_unit_test(smoothing_wears_down_a_bump_and_painting_keeps_it),
        cmocka_unit_test(a_stroke_of_radius_8_shows_in_the_next_frame),
        cmocka_unit_test(rows_of_gaps_agree_with_single_cells),
        playground_test(bad_strokes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
