/* Whatever numbers a host passes, it gets an answer or an error, and nothing is harmed. */
#include "karst/karst.h"
#include "library/playground.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static const karst_box SITE = {{-4, 60, -4}, {4, 68, 4}};
static const karst_pos NEARBY = {0, 66, 0};
static const karst_vec3 EYE = {0.5, 66, 0.5};
static const karst_block_choice SOME_DIRT = {DIRT, UINT32_MAX};

static const int32_t WILD_INTS[] = {INT32_MIN, -KARST_WORLD_RADIUS - 1, KARST_WORLD_RADIUS + 1,
                                    INT32_MAX};
static const double WILD_REALS[] = {NAN, INFINITY, -INFINITY, DBL_MAX, -DBL_MAX, 3e9};
static const karst_block WILD_BLOCKS[] = {1000, KARST_BLOCK_LIMIT - 1, KARST_BLOCK_LIMIT};

enum { WILD_POS_COUNT = 3 * LENGTH(WILD_INTS), WILD_POINT_COUNT = 3 * LENGTH(WILD_REALS) };

static karst_pos wild_pos(size_t index) {
    int32_t at[] = {NEARBY.x, NEARBY.y, NEARBY.z};
    at[index % 3] = WILD_INTS[index / 3];
    return (karst_pos){at[0], at[1], at[2]};
}

static karst_vec3 wild_point(size_t index) {
    double at[] = {EYE.x, EYE.y, EYE.z};
    at[index % 3] = WILD_REALS[index / 3];
    return (karst_vec3){at[0], at[1], at[2]};
}

static void check_invalid(bool succeeded, karst_error *error, const char *call) {
    if (succeeded || error->code != KARST_ERROR_INVALID || !*error->message)
        fail_msg("%s was not refused as invalid: %s", call, error->message);
    *error = (karst_error){0};
}

/* Runs a call that was given `&error`, which must be in scope. */
#define assert_invalid(call) check_invalid(call, &error, #call)

static void assert_untouched(playground *game) {
    assert_int_equal(count_in(game, SITE, STONE), 9 * 4 * 9);
    assert_int_equal(count_in(game, SITE, KARST_AIR), 9 * 5 * 9);
    assert_refused(game, "undo", "nothing to undo");
}

static void assert_box_refused(playground *game, karst_box box) {
    karst_error error = {0};
    karst_sim *sim = game->sim;
    karst_block cell = DIRT;
    uint64_t number;
    assert_invalid(karst_world_read(game->world, box, &cell, &error));
    assert_invalid(karst_world_count(game->world, box, &number, &error));
    assert_invalid(karst_world_hash(game->world, box, &number, &error));
    assert_invalid(karst_clip_copy(game->world, box, &error));
    static const char *const PATHS[] = {"/nowhere/a.schem", "/nowhere/a.vox", "/nowhere/a.glb"};
    for (size_t i = 0; i < LENGTH(PATHS); i++)
        assert_invalid(
            karst_world_export(game->world, box, PATHS[i], (karst_appearance){0}, &error));
    assert_invalid(karst_sim_fill(sim, box, DIRT, NULL, &error));
    assert_invalid(karst_sim_build(sim, box, (karst_block_choice){TORCH, 1}, NULL, &error));
    assert_invalid(karst_sim_write(sim, box, &cell, KARST_PASTE_ALL, NULL, &error));
    assert_invalid(karst_sim_replace(sim, box, SOME_DIRT, SOME_DIRT, NULL, &error));
    assert_invalid(karst_sim_move(sim, box, (karst_turn){0}, NEARBY, 0, NULL, &error));
    assert_invalid(karst_sim_stack(sim, box, KARST_FACE_UP, 1, 0, NULL, &error));
}

static void boxes_that_are_inverted_or_enormous_are_refused(void **state) {
    playground *game = *state;
    const int32_t edge = KARST_WORLD_RADIUS;
    const karst_box boxes[] = {
        {SITE.max, SITE.min},
        {{0, 9, 0}, {9, 8, 9}},
        {{-edge, 0, -edge}, {edge, KARST_WORLD_HEIGHT - 1, edge}},
        {{INT32_MIN, INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX, INT32_MAX}},
        {{INT32_MAX, INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN, INT32_MIN}}};
    karst_error error = {0};
    karst_clip *clip = karst_clip_copy(game->world, SITE, NULL);
    for (size_t i = 0; i < LENGTH(boxes); i++) {
        assert_box_refused(game, boxes[i]);
        karst_shape ball = {KARST_SOLID_BALL, KARST_SHELL_WHOLE, boxes[i]};
        assert_invalid(karst_sim_shape(game->sim, ball, SOME_DIRT, NULL, &error));
        assert_invalid(karst_clip_read(clip, boxes[i], &(karst_block){0}, &error));
        assert_invalid(karst_clip_write(clip, boxes[i], &(karst_block){0}, &error));
    }
    karst_clip_destroy(clip);
    assert_untouched(game);
}

static void cells_outside_the_world_are_refused(void **state) {
    playground *game = *state;
    const karst_blocks *blocks = karst_world_blocks(game->world);
    karst_error error = {0};
    karst_block cell = STONE;
    karst_clip *clip = karst_clip_copy(game->world, SITE, NULL);
    karst_light_field *field = test_malloc(sizeof *field);
    for (size_t i = 0; i < WILD_POS_COUNT; i++) {
        karst_pos pos = wild_pos(i);
        assert_box_refused(game, karst_box_between(pos, NEARBY));
        assert_invalid(karst_world_get_block(game->world, pos, &cell, &error));
        assert_invalid(karst_world_get_light(game->world, pos, &(karst_light){{0}}, &error));
        karst_chunk_pos chunk = {pos.x, pos.y, pos.z};
        assert_invalid(karst_world_light_chunk(game->world, chunk, field, &error));
        assert_invalid(karst_sim_set_block(game->sim, pos, DIRT, NULL, &error));
        assert_invalid(karst_sim_line(game->sim, NEARBY, pos, 1, SOME_DIRT, NULL, &error));
        assert_invalid(karst_sim_paste(game->sim, clip, pos, 0, NULL, &error));
        assert_invalid(karst_sim_move(game->sim, SITE, (karst_turn){0}, pos, 0, NULL, &error));
        assert_invalid(karst_clip_create(blocks, pos, &error));
        assert_invalid(karst_clip_set(clip, pos, DIRT, &error));
        assert_invalid(karst_volume_create(blocks, &cell, pos, &error));
        assert_int_equal(karst_clip_get(clip, pos), KARST_AIR);
        assert_true(!karst_world_peek(game->world, pos, &cell) || cell == KARST_AIR);
        for (karst_face face = 0; face < KARST_FACE_COUNT; face++) {
            karst_turn mirror = {face == 0, face == 2, face == 4, 0};
            karst_pos there = karst_turn_pos(mirror, NEARBY, karst_pos_beside(pos, face));
            karst_pos back = karst_pos_beside(karst_turn_pos(mirror, NEARBY, there), face ^ 1);
            assert_memory_equal(&back, &pos, sizeof pos);
        }
    }
    test_free(field);
    karst_clip_destroy(clip);
    assert_untouched(game);
}

static void points_outside_the_world_are_refused(void **state) {
    playground *game = *state;
    const karst_vec3 unit = {1, 1, 1};
    karst_error error = {0};
    karst_ray_hit hit;
    karst_sweep_hit swept;
    karst_view *view = karst_view_create(game->world, (karst_view_range){16, 16}, NULL);
    for (size_t i = 0; i < WILD_POINT_COUNT; i++) {
        karst_vec3 point = wild_point(i);
        karst_stroke stroke = {.centre = point, .radius = 2};
        karst_ray ray = {point, unit, .length = 1};
        karst_sweep sweeps[] = {{point, unit, .motion = unit},
                                {EYE, point, .motion = unit},
                                {EYE, unit, .motion = point}};
        assert_invalid(karst_sim_sculpt(game->sim, &stroke, NULL, &error));
        assert_invalid(karst_world_cast_ray(game->world, &ray, &hit, &error));
        for (size_t n = 0; n < LENGTH(sweeps); n++)
            assert_invalid(karst_world_sweep(game->world, &sweeps[n], &swept, &error));
        assert_invalid(karst_player_teleport(game->player, point, &error));
        assert_invalid(karst_sim_set_waypoint(game->sim, "home", point, 0, 0, &error));
        assert_invalid(karst_view_update(view, point, unit, &error));
        assert_invalid(karst_view_finish(view, point, &error));
        assert_true(karst_view_update(view, EYE, point, NULL));
        assert_int_equal(karst_sim_solid_at(game->sim, point), KARST_AIR);
        assert_int_equal(karst_sim_fluid_at(game->sim, point), KARST_FLUID_NONE);
        assert_true(karst_sim_light_at(game->sim, point, &(karst_light){{0}}));
    }
    karst_view_destroy(view);
    assert_untouched(game);
}

static void wild_amounts_leave_the_player_sound(void **state) {
    playground *game = *state;
    karst_error error = {0};
    karst_target target;
    for (size_t i = 0; i < LENGTH(WILD_REALS); i++) {
        double real = WILD_REALS[i];
        int32_t whole = WILD_INTS[i % LENGTH(WILD_INTS)];
        karst_stroke stroke = {.centre = EYE, .radius = real};
        assert_invalid(karst_sim_sculpt(game->sim, &stroke, NULL, &error));
        karst_player_look(game->player, real, real);
        karst_player_set_stick(game->player, real, real);
        karst_player_set_fly_speed(game->player, real);
        karst_player_set_keys(game->player, (uint32_t)whole);
        karst_player_select(game->player, whole);
        karst_player_step_held(game->player, whole);
        karst_player_target_within(game->player, real, &target);
        karst_sim_set_clock(game->sim, (karst_clock){(uint32_t)whole, (uint32_t)whole, false});
        assert_true(karst_sim_advance(game->sim, real, NULL) && karst_sim_tick(game->sim, 2, NULL));
        const karst_player_state *now = game->state;
        assert_true(karst_pos_in_world(karst_pos_at(karst_player_eye(game->player))));
        assert_true(now->yaw >= 0 && now->yaw < 360 && fabs(now->pitch) <= 90);
        assert_true(hypot(now->stick_right, now->stick_ahead) < 1.001);
        assert_in_range(now->fly_speed, KARST_FLY_SPEED_MIN, KARST_FLY_SPEED_MAX);
        assert_in_range(now->slot, 0, KARST_HOTBAR_SIZE - 1);
        assert_true(karst_sim_time_of_day(game->sim) <= 1);
    }
}

static void counts_and_kinds_out_of_range_are_refused(void **state) {
    playground *game = *state;
    karst_sim *sim = game->sim;
    karst_error error = {0};
    karst_chart *chart = karst_chart_create(game->world, NULL);
    for (size_t i = 0; i < LENGTH(WILD_INTS); i++) {
        int32_t wild = WILD_INTS[i];
        uint32_t kind = (uint32_t)wild;
        karst_noise_def noise = {{8, 8, 8}, .octaves = 1}, many = {{8, 8, 8}, .octaves = kind};
        karst_stroke stroke = {kind, .centre = EYE, .radius = 2};
        karst_world_def def = game->def;
        def.threads = wild;
        assert_invalid(karst_world_create(&def, &error));
        assert_invalid(karst_sim_sculpt(sim, &stroke, NULL, &error));
        assert_invalid(karst_sim_line(sim, NEARBY, NEARBY, wild, SOME_DIRT, NULL, &error));
        assert_invalid(karst_sim_stack(sim, SITE, KARST_FACE_UP, wild, 0, NULL, &error));
        assert_invalid(karst_sim_stack(sim, SITE, kind, 1, 0, NULL, &error));
        assert_invalid(karst_sim_shape(sim, (karst_shape){kind, 0, SITE}, SOME_DIRT, NULL, &error));
        assert_invalid(karst_sim_set_data(sim, "a", "", (size_t)wild, &error));
        assert_invalid(karst_world_height(game->world, wild, 0, &(int32_t){0}, &error));
        assert_invalid(
            karst_world_mask(game->world, (karst_chunk_pos){0}, kind, &(karst_mask){0}, &error));
        assert_invalid(karst_world_mask(game->world, (karst_chunk_pos){wild, 0, 0}, 0,
                                        &(karst_mask){0}, &error));
        assert_invalid(karst_view_create(game->world, (karst_view_range){wild, 16}, &error));
        assert_invalid(karst_view_create(game->world, (karst_view_range){16, wild}, &error));
        assert_invalid(karst_noise_create(NULL, &noise, wild, 1, 0, &error));
        assert_invalid(karst_noise_create(NULL, &noise, 3, 1, kind, &error));
        assert_invalid(karst_noise_create(NULL, &many, 3, 1, 0, &error));
        assert_invalid(karst_mesher_create(NULL, kind, &error));
        assert_invalid(karst_smoother_create(NULL, kind, &error));
        assert_invalid(karst_blocks_create(NULL, test_block_defs(), (size_t)wild, &error));
        assert_int_equal(karst_chart_want(chart, (karst_tile_pos){wild, 0, 0})->cells[0][0].height,
                         0);
        assert_int_equal(
            karst_chart_want(chart, (karst_tile_pos){3, wild, wild})->cells[0][0].height, 0);
    }
    karst_chart_destroy(chart);
    karst_pack_list packs = {.count = KARST_PACK_LIMIT + 1};
    for (size_t i = 0; i < KARST_PACK_LIMIT; i++)
        packs.names[i][0] = 'a';
    karst_world_def def = game->def;
    def.packs = &packs;
    assert_invalid(karst_pack_list_add(&packs, "b", &error));
    assert_invalid(karst_world_create(&def, &error));
    assert_invalid(karst_blocks_create(NULL, NULL, 3, &error));
    assert_untouched(game);
}

static void a_block_that_the_table_lacks_is_refused_or_read_as_air(void **state) {
    playground *game = *state;
    const karst_blocks *blocks = karst_world_blocks(game->world);
    const karst_box cell = {NEARBY, NEARBY};
    karst_error error = {0};
    for (size_t i = 0; i < LENGTH(WILD_BLOCKS); i++) {
        karst_block wild = WILD_BLOCKS[i];
        karst_block_choice choice = {wild, UINT32_MAX};
        karst_stroke stroke = {KARST_STROKE_RAISE, wild, EYE, .radius = 2};
        karst_sim *sim = game->sim;
        assert_string_equal(karst_blocks_def(blocks, wild)->name, "air");
        assert_int_equal(karst_blocks_kind(blocks, wild), KARST_AIR);
        assert_int_equal(karst_blocks_likeness(blocks, wild), KARST_AIR);
        assert_false(karst_blocks_can_be_ground(blocks, wild));
        assert_invalid(karst_blocks_turn(blocks, &wild, (karst_turn){.quarters = 1}, &error));
        assert_invalid(karst_cells_triangles(blocks, &wild, (karst_pos){1, 1, 1}, &error));
        assert_invalid(karst_sim_set_block(sim, NEARBY, wild, NULL, &error));
        assert_invalid(karst_sim_build(sim, SITE, choice, NULL, &error));
        assert_invalid(karst_sim_write(sim, cell, &wild, 0, NULL, &error));
        assert_invalid(karst_sim_line(sim, NEARBY, NEARBY, 0, choice, NULL, &error));
        assert_invalid(karst_sim_replace(sim, SITE, choice, SOME_DIRT, NULL, &error));
        assert_invalid(karst_sim_replace(sim, SITE, SOME_DIRT, choice, NULL, &error));
        assert_invalid(karst_sim_sculpt(sim, &stroke, NULL, &error));
        karst_player_hold(game->player, wild);
        assert_int_equal(game->state->hotbar[game->state->slot], STONE);
    }
    assert_untouched(game);
}

static void light_outside_a_field_is_that_of_its_edge(void **state) {
    playground *game = *state;
    karst_light_field *field = test_malloc(sizeof *field);
    say(game, "setblock 31 66 0 glowstone");
    assert_ok(karst_world_light_chunk(game->world, (karst_chunk_pos){0, 2, 0}, field, &error));
    karst_light edge = karst_light_field_at(field, 32, -1, -1);
    karst_light beyond = karst_light_field_at(field, INT32_MAX, INT32_MIN, -2);
    assert_memory_equal(&beyond, &edge, sizeof edge);
    test_free(field);
}

static void an_endless_ray_that_meets_nothing_gives_up(void **state) {
    playground *game = *state;
    karst_error error = {0};
    karst_ray ray = {EYE, {1, 0, 0}, .length = INFINITY};
    assert_invalid(karst_world_cast_ray(game->world, &ray, &(karst_ray_hit){0}, &error));
}

static void *take_from_arena(void *next, size_t size) {
    char *memory = *(char **)next;
    *(char **)next += (size + 15) / 16 * 16;
    return memory;
}

static void what_looks_optional_may_be_left_out(void **state) {
    (void)state;
    char *arena = malloc(1 << 20), *next = arena;
    const karst_allocator none = {0}, forgetful = {take_from_arena, NULL, (void *)&next};
    karst_noise_destroy(
        karst_noise_create(&forgetful, &(karst_noise_def){.wavelength = {8, 8, 8}}, 2, 1, 0, NULL));
    assert_true(next > arena);
    free(arena);

    karst_starter *starter;
    karst_world *world;
    karst_sim *sim;
    karst_world_info info;
    assert_ok(starter = karst_starter_load(&none, &error));
    assert_ok((world = karst_starter_create_world(starter, NULL, NULL, &error)) &&
              (sim = karst_sim_create(world, NULL, &error)) &&
              karst_sim_set_data(sim, "name", NULL, 0, &error) &&
              karst_world_describe(world, &info, &error));
    assert_string_equal(info.terrain, "default");
    assert_ok(karst_sim_close(sim, &error) && karst_world_close(world, &error));
    karst_starter_destroy(starter);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        playground_test(boxes_that_are_inverted_or_enormous_are_refused),
        playground_test(cells_outside_the_world_are_refused),
        playground_test(points_outside_the_world_are_refused),
        playground_test(wild_amounts_leave_the_player_sound),
        playground_test(counts_and_kinds_out_of_range_are_refused),
        playground_test(a_block_that_the_table_lacks_is_refused_or_read_as_air),
        playground_test(light_outside_a_field_is_that_of_its_edge),
        playground_test(an_endless_ray_that_meets_nothing_gives_up),
        cmocka_unit_test(what_looks_optional_may_be_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
