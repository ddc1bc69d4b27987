/* How shaped blocks join, carry bodies and fall. */
#include "game/scratch_pack.h"
#include "game/yard.h"

static const karst_box YARD = {{-40, 60, -40}, {40, 110, 40}};

static void joints_follow_neighbours_but_keep_what_was_typed(void **state) {
    playground *game = *state;
    say(game, "fill 30 64 0 34 64 0 oak_fence");
    assert_near(answered_number(game, "changed"), 5, 0);
    expect(game, 30, 64, 0, "oak_fence[west=false,east=true,north=false]");
    say(game, "setblock 32 64 0 oak_fence");
    assert_near(answered_number(game, "changed"), 0, 0);
    say(game, "setblock 35 64 0 oak_fence[north=true]");
    expect(game, 35, 64, 0, "oak_fence[west=true,north=true]");
    uint64_t before = yard_hash(game);
    say(game, "fill 20 64 1 40 70 9 stone");
    expect(game, 35, 64, 0, "oak_fence[south=true,north=true]");
    say(game, "undo");
    assert_int_equal(yard_hash(game), before);
    say(game, "setblock 32 64 0 glass_pane");
    expect(game, 31, 64, 0, "oak_fence[east=false]");

    say(game, "fill 0 64 5 4 65 5 cobblestone_wall");
    expect(game, 0, 64, 5, "cobblestone_wall[up=true,east=tall,west=none]");
    expect(game, 2, 65, 5, "cobblestone_wall[up=false,east=low,west=low]");
    say(game, "setblock 2 66 5 torch");
    expect(game, 2, 64, 5, "cobblestone_wall[up=true]");
    say(game, "setblock 5 64 5 iron_bars");
    expect(game, 4, 64, 5, "cobblestone_wall[east=low]");

    say(game, "fill 0 64 9 2 64 9 oak_stairs[facing=north]");
    say(game, "setblock 0 64 10 oak_stairs[facing=west]");
    say(game, "setblock 2 64 8 oak_stairs[facing=west]");
    expect(game, 0, 64, 9, "oak_stairs[shape=inner_left]");
    expect(game, 2, 64, 9, "oak_stairs[shape=outer_left]");
    say(game, "setblock 0 64 9 oak_stairs[facing=north,shape=straight]");
    expect(game, 0, 64, 9, "oak_stairs[shape=straight]");
}

/* However they came to be, the joints are those that each block would get if put in anew. */
static void joints_do_not_depend_on_the_order_of_edits(void **state) {
    playground *game = *state;
    const char *const kinds[] = {"air",
                                 "stone",
                                 "oak_fence",
                                 "cobblestone_wall",
                                 "glass_pane",
                                 "oak_stairs[facing=north]",
                                 "oak_stairs[facing=east]"};
    uint64_t seed = 5;
    for (int edit = 0; edit < 1000; edit++) {
        int32_t x = random_between(&seed, -3, 3), y = random_between(&seed, 64, 66);
        int32_t z = random_between(&seed, 28, 34), size = random_between(&seed, 0, 2);
        say(game, "fill %d %d %d %d %d %d %s", x, y, z, x + size, y + size % 2, z + size,
            kinds[random_next(&seed) % LENGTH(kinds)]);
        karst_pos pos = {x + random_between(&seed, -1, 3), y, z + random_between(&seed, -1, 3)};
        karst_block_choice anew = {block_at(game, pos.x, pos.y, pos.z), UINT32_MAX};
        uint64_t changed = 0;
        assert_ok(karst_sim_build(game->sim, (karst_box){pos, pos}, anew, &changed, &error));
        assert_int_equal(changed, 0);
    }
}

static void half_blocks_are_stepped_up_smoothly(void **state) {
    playground *game = *state;
    say(game, "setblock 0 64 -1 red_carpet");
    say(game, "setblock 0 64 -2 oak_stairs[facing=north]");
    say(game, "setblock 0 65 -3 oak_slab");
    say(game, "fill 0 64 -4 0 66 -4 stone");
    for (int tick = 0; tick < 40; tick++) {
        double eye = karst_player_eye(game->player).y;
        say(game, "hold forward 1");
        assert_near(karst_player_eye(game->player).y - eye, 0.15, 0.15);
    }
    assert_near(game->state->feet.y, 65.5, 0);
    assert_true(game->state->on_ground);
    assert_near(karst_player_eye(game->player).y, 65.5 + 1.62, 1e-6);
    say(game, "hold right+sneak 60");
    assert_near(game->state->feet.y, 65.5, 0);
    say(game, "tp 0.5 65 -2.5");
    say(game, "tick 1");
    assert_near(game->state->feet.y, 65.5, 0);
}

static void thin_blocks_stop_the_fastest_flight_and_fences_a_jump(void **state) {
    playground *game = *state;
    say(game, "fill -2 64 -3 2 64 -3 oak_fence");
    say(game, "hold forward+jump 60");
    assert_near(game->state->feet.z, -3 + 0.625 + 0.3, 1e-6);
    say(game, "tp 0.5 68 -2.5");
    say(game, "tick 30");
    assert_near(game->state->feet.y, 65.5, 0);

    say(game, "fill 200 79 -3 200 84 3 glass_pane");
    say(game, "fly on");
    say(game, "look 90 0");
    karst_player_set_fly_speed(game->player, KARST_FLY_SPEED_MAX);
    for (int start = 0; start < 25; start++) {
        say(game, "tp %d.37 80 0.2", start);
        say(game, "hold forward 20");
        assert_near(game->state->feet.x, 200 + 7.0 / 16 - 0.3, 1e-6);
    }
}

static void ladders_are_climbed_held_and_slid_down(void **state) {
    playground *game = *state;
    say(game, "fill 0 64 -1 0 69 -20 stone");
    say(game, "fill 0 64 0 0 69 0 ladder");
    say(game, "hold forward 30");
    double height = game->state->feet.y;
    assert_near(height, 67.3, 0.3);
    say(game, "tick 5");
    assert_near(game->state->feet.y, height - 0.3, 0.2);
    height = game->state->feet.y;
    say(game, "hold sneak 20");
    assert_near(game->state->feet.y, height, 0);
    say(game, "hold forward 50");
    assert_near(game->state->feet.y, 70, 0);
    assert_true(game->state->feet.z < -1);
}

static void sand_falls_and_is_never_lost(void **state) {
    playground *game =
        yard_create((karst_world_def){.path = scratch_pack_path(*state, "sand.karst")});
    say(game, "fill 30 61 30 30 63 30 water");
    say(game, "setblock 31 64 31 torch");
    say(game, "fill 30 89 30 33 89 33 stone");
    say(game, "fill 30 90 30 33 97 33 sand");
    say(game, "fill 30 98 30 33 98 33 gravel");
    say(game, "setblock 33 99 33 cactus");
    say(game, "tick 5");
    uint64_t resting = yard_hash(game);
    for (int round = 0; round < 2; round++) {
        say(game, "fill 30 89 30 33 89 33 air");
        for (int tick = 0; tick < 10; tick++) {
            say(game, "tick 1");
            assert_int_equal(count_in(game, YARD, block_named(blocks_of(game), "sand")), 4 * 4 * 8);
        }
        if (round == 1)
            playground_reopen(game);
        say(game, "tick 50");
        expect(game, 33, 72, 33, "gravel");
        expect(game, 33, 99, 33, "air");
        expect(game, 31, 64, 31, "torch");
        expect(game, 31, 73, 31, "gravel");
        expect(game, 30, 61, 30, "sand");
        expect(game, 30, 69, 30, "gravel");
        if (round == 0) {
            say(game, "undo");
            assert_near(answered_number(game, "changed"), 16 + 2 * 16 * 9 + 1, 0);
            assert_int_equal(yard_hash(game), resting);
        }
    }
    playground_destroy(game);
}

static void generated_sand_sleeps_until_it_is_touched(void **state) {
    (void)state;
    const karst_field_def fields[] = {{.op = KARST_FIELD_Y},
                                      {.op = KARST_FIELD_CONSTANT, .value = 80},
                                      {.op = KARST_FIELD_SUBTRACT, .a = 1, .b = 2},
                                      {.op = KARST_FIELD_ABS, .a = 3},
                                      {.op = KARST_FIELD_CONSTANT, .value = 0.5F},
                                      {.op = KARST_FIELD_SUBTRACT, .a = 5, .b = 4}};
    const karst_recipe roof = {.name = "roof",
                               .fields = fields,
                               .field_count = LENGTH(fields),
                               .density = 6,
                               .ground = "sand"};
    playground *game = yard_create((karst_world_def){.recipe = &roof});
    say(game, "setblock 9 82 9 stone");
    say(game, "tick 20");
    expect(game, 9, 80, 9, "sand");
    say(game, "setblock 9 81 9 stone");
    say(game, "tick 90");
    expect(game, 9, 0, 9, "sand");
    expect(game, 30, 80, 30, "sand");
    playground_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        yard_test(joints_follow_neighbours_but_keep_what_was_typed),
        yard_test(joints_do_not_depend_on_the_order_of_edits),
        yard_test(half_blocks_are_stepped_up_smoothly),
        yard_test(thin_blocks_stop_the_fastest_flight_and_fences_a_jump),
        yard_test(ladders_are_climbed_held_and_slid_down),
        scratch_pack_test(sand_falls_and_is_never_lost),
        cmocka_unit_test(generated_sand_sleeps_until_it_is_touched),
    };
    return yard_run(tests, LENGTH(tests));
}
