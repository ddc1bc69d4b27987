/* Placing shaped blocks by hand, and opening them. */
#include "game/yard.h"
#include "voxel/blocks.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        yard_test(aim_passes_the_empty_part_of_stairs),
        yard_test(blocks_turn_by_where_the_player_aims),
        yard_test(every_kind_can_be_held_and_placed),
        yard_test(slabs_double_and_grass_gives_way),
        yard_test(doors_open_and_their_halves_stay_together),
        yard_test(gates_and_trapdoors_open),
        yard_test(water_stands_in_blocks_that_are_not_full),
    };
    return yard_run(tests, LENGTH(tests));
}
