/* Shaped blocks in the sim. These are the base pack's, so that models and behaviour must agree. */
#include "game/scratch_pack.h"
#include "library/playground.h"
#include "voxel/block_name.h"
#include "voxel/block_states.h"

#include <math.h>

static const karst_box YARD = {{-40, 60, -40}, {40, 110, 40}};

static void *base; /* the pack; a group's state would replace each test's own */

static playground *create(const char *path) {
    karst_world_def def = {.path = path, .threads = KARST_THREADS_NONE};
    def.blocks = pack_blocks(base, &def.block_count);
    return playground_create(def);
}

static int begin(void **state) {
    *state = create(NULL);
    return 0;
}

#define building_test(test) cmocka_unit_test_setup_teardown(test, begin, playground_end)

static karst_block named(const playground *game, const char *name) {
    karst_block block = KARST_AIR;
    assert_ok(karst_blocks_parse(karst_world_blocks(game->world), name, &block, &error));
    return block;
}

/* Looks only at the states that are given. */
static void expect(const playground *game, int32_t x, int32_t y, int32_t z, const char *text) {
    const karst_blocks *blocks = karst_world_blocks(game->world);
    karst_block block = block_at(game, x, y, z);
    block_name wanted;
    assert_true(block_name_read(&wanted, text));
    bool same = karst_blocks_kind(blocks, block) == named(game, wanted.kind);
    for (size_t i = 0; i < wanted.state_count; i++)
        same &= block_state_is(blocks, block, wanted.states[i].key, wanted.states[i].value);
    if (!same)
        fail_msg("%d %d %d is %s, not %s", x, y, z, karst_blocks_def(blocks, block)->name, text);
}

static uint64_t yard_hash(const playground *game) {
    uint64_t hash = 0;
    assert_ok(karst_world_hash(game->world, YARD, &hash, &error));
    return hash;
}

static void aim(const playground *game, double x, double y, double z) {
    karst_vec3 eye = karst_player_eye(game->player);
    karst_player_look(game->player, atan2(x - eye.x, eye.z - z) * 180 / M_PI,
                      atan2(y - eye.y, hypot(x - eye.x, z - eye.z)) * 180 / M_PI);
}

static void use(const playground *game, const char *held, double x, double y, double z) {
    karst_player_hold(game->player, named(game, held));
    aim(game, x, y, z);
    assert_ok(karst_player_place(game->player, &error));
}

static void strike(const playground *game, double x, double y, double z) {
    aim(game, x, y, z);
    assert_ok(karst_player_break(game->player, &error));
}

static void aim_passes_the_empty_part_of_stairs(void **state) {
    playground *game = *state;
    karst_target target;
    say(game, "setblock 0 65 -2 oak_stairs[facing=east]");
    aim(game, 0.25, 65.75, -1);
    assert_false(karst_player_target(game->player, &target));
    aim(game, 0.75, 65.75, -1);
    assert_true(karst_player_target(game->player, &target));
    assert_int_equal(target.face, KARST_FACE_SOUTH);
    assert_near(target.point.x, 0.75, 1e-4);
}

static void blocks_turn_by_where_the_player_aims(void **state) {
    playground *game = *state;
    const karst_vec3 floor = {0.5, 64, -1.5}, low = {0.5, 64.2, -2}, high = {0.5, 64.8, -2};
    const struct {
        const char *held;
        karst_vec3 at;
        const char *placed;
    } cases[] = {
        {"oak_log", floor, "oak_log[axis=y]"},
        {"oak_log", low, "oak_log[axis=z]"},
        {"oak_slab", floor, "oak_slab[type=bottom]"},
        {"oak_slab", high, "oak_slab[type=top]"},
        {"oak_stairs", low, "oak_stairs[facing=north,half=bottom]"},
        {"oak_stairs", high, "oak_stairs[facing=north,half=top]"},
        {"oak_trapdoor", high, "oak_trapdoor[facing=south,half=top]"},
        {"oak_door", {0.2, 64, -1.5}, "oak_door[facing=north,hinge=left,half=lower]"},
        {"oak_door", {0.8, 64, -1.5}, "oak_door[hinge=right]"},
        {"ladder", low, "ladder[facing=south]"},
        {"ladder", floor, "ladder[facing=south]"},
        {"lever", floor, "lever[face=floor,facing=north]"},
        {"stone_button", low, "stone_button[face=wall,facing=south]"},
        {"furnace", floor, "furnace[facing=south]"},
        {"hopper", low, "hopper[facing=north]"},
        {"hopper", floor, "hopper[facing=down]"},
        {"lantern", floor, "lantern[hanging=false]"},
        {"oak_fence", floor, "oak_fence[north=true,south=false]"},
        {"red_bed", floor, "air"}, /* its head would be in the stone */
    };
    say(game, "setblock 0 64 -3 stone");
    for (size_t i = 0; i < LENGTH(cases); i++) {
        use(game, cases[i].held, cases[i].at.x, cases[i].at.y, cases[i].at.z);
        expect(game, 0, 64, -2, cases[i].placed);
        say(game, "setblock 0 64 -2 air");
    }
    say(game, "setblock 0 67 -2 stone");
    use(game, "lantern", 0.5, 67, -1.5);
    expect(game, 0, 66, -2, "lantern[hanging=true]");
    say(game, "setblock 0 67 -2 air");
    expect(game, 0, 66, -2, "air");
}

static void every_kind_can_be_held_and_placed(void **state) {
    playground *game = *state;
    const karst_blocks *blocks = karst_world_blocks(game->world);
    say(game, "setblock 1 64 -3 stone");
    karst_block first = game->state->hotbar[0];
    do {
        karst_block held = game->state->hotbar[0];
        use(game, karst_blocks_def(blocks, held)->name, 1, 64.5, -2.5);
        karst_block placed = karst_blocks_kind(blocks, block_at(game, 0, 64, -3));
        if (placed == KARST_AIR ||
            (placed != held && placed != block_info_of(blocks, held)->substitute))
            fail_msg("%s was not placed", karst_blocks_def(blocks, held)->name);
        say(game, "undo");
        karst_player_step_held(game->player, 1);
    } while (game->state->hotbar[0] != first);
}

static void slabs_double_and_grass_gives_way(void **state) {
    playground *game = *state;
    say(game, "setblock 0 64 -2 grass");
    use(game, "oak_slab", 0.5, 64.5, -1.5);
    expect(game, 0, 64, -2, "oak_slab[type=bottom]");
    use(game, "spruce_slab", 0.5, 64.5, -1.5);
    expect(game, 0, 65, -2, "spruce_slab");
    say(game, "undo");
    use(game, "red_carpet", 0.5, 64.5, -1.5);
    expect(game, 0, 65, -2, "air");
    use(game, "oak_slab", 0.5, 64.5, -1.5);
    expect(game, 0, 64, -2, "oak_slab[type=double]");
}

static void doors_open_and_their_halves_stay_together(void **state) {
    playground *game = *state;
    use(game, "oak_door", 0.2, 64, -1.5);
    use(game, "oak_door", 1.2, 64, -1.5);
    expect(game, 1, 65, -2, "oak_door[half=upper,hinge=right]");
    say(game, "look 0 0");
    say(game, "hold forward 20");
    assert_near(game->state->feet.z, -0.7, 1e-6);
    say(game, "tp 0.5 64 2.5");
    karst_player_set_keys(game->player, KARST_KEY_SNEAK);
    use(game, "dirt", 0.5, 64.5, -1);
    expect(game, 0, 64, -1, "dirt");
    karst_player_set_keys(game->player, 0);
    say(game, "undo");
    use(game, "dirt", 0.5, 65.5, -1);
    expect(game, 0, 64, -2, "oak_door[open=true]");
    expect(game, 0, 65, -2, "oak_door[open=true]");
    say(game, "look 0 0");
    say(game, "hold forward 40");
    assert_true(game->state->feet.z < -3);

    const char *const removals[] = {"setblock 0 65 -2 air", "setblock 0 64 -2 stone",
                                    "setblock 0 63 -2 air"};
    uint64_t whole = yard_hash(game);
    for (size_t i = 0; i < LENGTH(removals); i++) {
        say(game, "%s", removals[i]);
        expect(game, 0, 65, -2, "air");
        say(game, "undo");
        assert_int_equal(yard_hash(game), whole);
    }
    say(game, "setblock 5 64 5 red_bed[facing=east]");
    expect(game, 6, 64, 5, "red_bed[part=head,facing=east]");
    say(game, "setblock 6 64 5 air");
    expect(game, 5, 64, 5, "air");
    say(game, "setblock 5 64 5 oak_door[half=lower]");
    assert_near(answered_number(game, "changed"), 1, 0);
}

static void gates_and_trapdoors_open(void **state) {
    playground *game = *state;
    say(game, "setblock 0 64 -2 spruce_fence_gate[facing=south]");
    use(game, "air", 0.5, 64.5, -1.5);
    expect(game, 0, 64, -2, "spruce_fence_gate[facing=north,open=true]");
    say(game, "setblock 2 64 0 oak_trapdoor");
    use(game, "dirt", 2.5, 64.1, 0.5);
    expect(game, 2, 64, 0, "oak_trapdoor[open=true]");
    say(game, "look 0 0");
    say(game, "hold forward 30");
    assert_true(game->state->feet.z < -3);
}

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

static void water_stands_in_blocks_that_are_not_full(void **state) {
    playground *game = *state;
    say(game, "setblock 0 63 -2 water");
    use(game, "oak_slab", 0.5, 63.2, -2);
    expect(game, 0, 63, -2, "oak_slab[waterlogged=true]");
    strike(game, 0.5, 63.5, -1.9);
    expect(game, 0, 63, -2, "water[level=0]");
    say(game, "undo");
    use(game, "oak_slab", 0.5, 63.5, -1.9);
    expect(game, 0, 63, -2, "oak_slab[type=double,waterlogged=false]");

    say(game, "setblock 3 64 0 oak_stairs[facing=east]");
    say(game, "setblock 1 64 0 grass");
    use(game, "water", 3.7, 65, 0.5);
    expect(game, 3, 64, 0, "oak_stairs[waterlogged=true]");
    say(game, "tick 10");
    expect(game, 1, 64, 0, "water[level=2]");
    expect(game, 4, 64, 0, "air");
    say(game, "undo");
    say(game, "tick 100");
    expect(game, 2, 64, 0, "air");
}

static void sand_falls_and_is_never_lost(void **state) {
    playground *game = create(scratch_pack_path(*state, "sand.karst"));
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
            assert_int_equal(count_in(game, YARD, named(game, "sand")), 4 * 4 * 8);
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
    karst_world_def def = {.recipe = &roof, .threads = KARST_THREADS_NONE};
    def.blocks = pack_blocks(base, &def.block_count);
    playground *game = playground_create(def);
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
        building_test(aim_passes_the_empty_part_of_stairs),
        building_test(blocks_turn_by_where_the_player_aims),
        building_test(every_kind_can_be_held_and_placed),
        building_test(slabs_double_and_grass_gives_way),
        building_test(doors_open_and_their_halves_stay_together),
        building_test(gates_and_trapdoors_open),
        building_test(joints_follow_neighbours_but_keep_what_was_typed),
        building_test(joints_do_not_depend_on_the_order_of_edits),
        building_test(half_blocks_are_stepped_up_smoothly),
        building_test(thin_blocks_stop_the_fastest_flight_and_fences_a_jump),
        building_test(ladders_are_climbed_held_and_slid_down),
        building_test(water_stands_in_blocks_that_are_not_full),
        scratch_pack_test(sand_falls_and_is_never_lost),
        cmocka_unit_test(generated_sand_sleeps_until_it_is_touched),
    };
    base_pack_begin(&base);
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    base_pack_end(&base);
    return failed;
}
