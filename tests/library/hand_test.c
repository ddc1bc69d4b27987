#include "library/playground.h"

#include <string.h>

enum { TORCH_SLOT = 2, FACING_NORTH = WALL_TORCH, FACING_SOUTH };

static const karst_box YARD = {{-40, 60, -40}, {40, 80, 40}};

static void assert_aims_at(const playground *game, karst_pos cell, karst_face face) {
    karst_target target;
    assert_true(karst_player_target(game->player, &target));
    assert_memory_equal(&target.cell, &cell, sizeof cell);
    assert_int_equal(target.face, face);
}

static void place(playground *game) {
    assert_ok(karst_player_place(game->player, &error));
}

static void strike(playground *game) {
    assert_ok(karst_player_break(game->player, &error));
}

static karst_block held(const playground *game) {
    return game->state->hotbar[game->state->slot];
}

static void aim_reaches_six_blocks(void **state) {
    playground *game = *state;
    karst_target target;
    say(game, "setblock 7 65 0 dirt");
    say(game, "look 90 0");
    say(game, "tp 0.99 64 0.5");
    assert_false(karst_player_target(game->player, &target));
    say(game, "tp 1.01 64 0.5");
    assert_aims_at(game, (karst_pos){7, 65, 0}, KARST_FACE_WEST);
    say(game, "look 0 -90");
    assert_aims_at(game, (karst_pos){1, 63, 0}, KARST_FACE_UP);
}

/* Feels along the line of sight in tiny steps. */
static bool first_solid(const playground *game, karst_pos *cell, karst_pos *before) {
    karst_vec3 eye = karst_player_eye(game->player);
    karst_vec3 way = karst_look_direction(game->state->yaw, game->state->pitch);
    *cell = karst_pos_at(eye);
    for (int step = 0; step <= KARST_REACH * 4096; step++) {
        double far = step / 4096.0;
        *before = *cell;
        *cell = karst_pos_at(
            (karst_vec3){eye.x + way.x * far, eye.y + way.y * far, eye.z + way.z * far});
        if (memcmp(cell, before, sizeof *cell) != 0 && block_at(game, cell->x, cell->y, cell->z))
            return true;
    }
    return false;
}

static void aim_matches_a_ray_marched_in_small_steps(void **state) {
    playground *game = *state;
    uint64_t seed = 1;
    for (int i = 0; i < 200; i++) {
        int32_t x = random_between(&seed, -7, 7), y = random_between(&seed, 89, 103);
        say(game, "setblock %d %d %d stone", x, y, random_between(&seed, -7, 7));
    }
    say(game, "tp 0.13 94.7 -0.29");
    for (int i = 0; i < 100; i++) {
        double yaw = random_between(&seed, 0, 35999) / 100.0;
        karst_player_look(game->player, yaw, random_between(&seed, -9000, 9000) / 100.0);
        karst_pos cell, before;
        karst_target target;
        bool hits = first_solid(game, &cell, &before);
        assert_int_equal(karst_player_target(game->player, &target), hits);
        if (!hits)
            continue;
        karst_pos in_front = karst_pos_beside(target.cell, target.face);
        assert_memory_equal(&target.cell, &cell, sizeof cell);
        assert_memory_equal(&in_front, &before, sizeof before);
    }
}

static void a_torch_is_aimed_at_by_its_own_box(void **state) {
    playground *game = *state;
    say(game, "setblock 0 64 -2 torch");
    say(game, "look 0 -35");
    karst_target target;
    assert_true(karst_player_target(game->player, &target));
    assert_int_equal(target.block, TORCH);
    assert_near(target.min.x, 0.4, 1e-6);
    assert_near(target.max.y, 0.6, 1e-6);
    say(game, "tp 0.3 64 0.5");
    assert_aims_at(game, (karst_pos){0, 63, -2}, KARST_FACE_UP);
}

static void hands_break_all_but_bedrock_and_can_be_undone(void **state) {
    playground *game = *state;
    say(game, "setblock 0 62 0 bedrock");
    say(game, "look 0 -90");
    strike(game);
    strike(game);
    assert_int_equal(block_at(game, 0, 63, 0), KARST_AIR);
    assert_int_equal(block_at(game, 0, 62, 0), BEDROCK);
    say(game, "undo");
    assert_int_equal(block_at(game, 0, 63, 0), STONE);
}

static void solids_are_not_placed_into_a_player(void **state) {
    playground *game = *state;
    say(game, "look 0 -90");
    place(game);
    assert_int_equal(block_at(game, 0, 64, 0), KARST_AIR);
    say(game, "hold jump 4");
    place(game);
    say(game, "tick 20");
    assert_near(game->state->feet.y, GROUND_LEVEL + 1, 0);
    karst_player_select(game->player, TORCH_SLOT);
    place(game);
    assert_int_equal(block_at(game, 0, 65, 0), TORCH);
}

static void an_empty_hand_places_nothing_and_a_full_one_replaces_fluid(void **state) {
    playground *game = *state;
    say(game, "setblock 0 64 -2 water");
    say(game, "look 0 -35");
    karst_player_select(game->player, -1);
    place(game);
    assert_int_equal(block_at(game, 0, 64, -2), WATER);
    karst_player_select(game->player, KARST_HOTBAR_SIZE + 1);
    place(game);
    assert_int_equal(block_at(game, 0, 64, -2), DIRT);
}

static void fluids_are_placed_and_removed_by_hand(void **state) {
    playground *game = *state;
    say(game, "look 0 -35");
    const karst_block fluids[] = {WATER, LAVA};
    for (size_t i = 0; i < LENGTH(fluids); i++) {
        karst_player_hold(game->player, fluids[i]);
        place(game);
        say(game, "tick 100");
        assert_int_equal(block_at(game, 0, 64, -2), fluids[i]);
        assert_int_not_equal(block_at(game, 0, 64, -1), KARST_AIR);
        strike(game);
        say(game, "tick 300");
        assert_int_equal(count_in(game, YARD, KARST_AIR), 81 * 81 * 17);
    }
}

static void a_torch_goes_on_the_aimed_wall_or_else_where_it_can(void **state) {
    playground *game = *state;
    karst_player_select(game->player, TORCH_SLOT);
    say(game, "fill 0 64 -3 0 65 -3 stone");
    say(game, "look 0 -25");
    place(game);
    assert_int_equal(block_at(game, 0, 64, -2), FACING_SOUTH);

    say(game, "setblock 0 67 0 stone");
    say(game, "look 0 90");
    place(game);
    assert_int_equal(block_at(game, 0, 66, 0), KARST_AIR);
    say(game, "setblock 0 66 1 stone");
    place(game);
    assert_int_equal(block_at(game, 0, 66, 0), FACING_NORTH);
}

static void picking_takes_the_kind_or_finds_its_slot(void **state) {
    playground *game = *state;
    say(game, "setblock 0 65 -3 glass");
    karst_player_pick(game->player);
    assert_int_equal(game->state->hotbar[0], GLASS);
    say(game, "setblock 0 65 -2 wall_torch[facing=south]");
    say(game, "look 0 -10");
    karst_player_pick(game->player);
    assert_int_equal(game->state->slot, TORCH_SLOT);
    assert_int_equal(game->state->hotbar[0], GLASS);
}

static void stepping_visits_each_kind_once(void **state) {
    playground *game = *state;
    for (int block = STONE + 1; block <= TORCH; block++) {
        karst_player_step_held(game->player, 1);
        assert_int_equal(held(game), block);
    }
    karst_player_step_held(game->player, 1);
    assert_int_equal(held(game), WATER);
    karst_player_step_held(game->player, 2);
    assert_int_equal(held(game), STONE);
    karst_player_step_held(game->player, -1);
    assert_int_equal(held(game), LAVA);
    karst_player_hold(game->player, 9999);
    assert_int_equal(held(game), LAVA);
}

static void empty_space_is_built_on_from_its_floor(void **state) {
    (void)state;
    playground *game =
        playground_create((karst_world_def){.recipe = &(karst_recipe){.name = "void"}});
    assert_true(game->state->on_ground);
    assert_int_equal(block_at(game, 0, 0, -2), KARST_AIR);
    say(game, "look 0 -35");
    strike(game);
    place(game);
    assert_int_equal(block_at(game, 0, 0, -2), STONE);
    playground_destroy(game);
}

static void torches_go_with_their_support_and_come_back_with_it(void **state) {
    playground *game = *state;
    /* The stone is a chunk's corner cell, so most torches lie in other chunks. */
    say(game, "setblock 31 95 -32 stone");
    say(game, "setblock 31 96 -32 torch");
    say(game, "setblock 32 95 -32 wall_torch[facing=east]");
    say(game, "setblock 30 95 -32 wall_torch[facing=west]");
    say(game, "setblock 31 95 -33 wall_torch[facing=north]");
    say(game, "setblock 31 95 -31 wall_torch[facing=south]");
    say(game, "setblock 31 95 -32 glass");
    assert_near(answered_number(game, "changed"), 1, 0);
    const karst_box around = {{30, 94, -33}, {32, 96, -31}};
    const char *const removals[] = {"setblock 31 95 -32 air", "redo",
                                    "fill 31 95 -32 31 70 -32 air", "setblock 31 95 -32 water"};
    for (size_t i = 0; i < LENGTH(removals); i++) {
        say(game, "%s", removals[i]);
        assert_near(answered_number(game, "changed"), 6, 0);
        assert_in_range(count_in(game, around, KARST_AIR), 26, 27);
        say(game, "undo");
        assert_near(answered_number(game, "changed"), 6, 0);
        assert_int_equal(count_in(game, around, KARST_AIR), 21);
    }
}

static void torches_are_put_only_where_they_have_support(void **state) {
    playground *game = *state;
    assert_refused(game, "setblock 0 70 0 torch", "torch needs a solid block below it");
    say(game, "fill 9 80 0 11 81 0 wall_torch[facing=east]"); /* one side, for a wall to come */
    assert_near(answered_number(game, "changed"), 2, 0);
    say(game, "setblock 9 70 9 wall_torch[facing=east]");
    say(game, "setblock 8 70 9 stone");
    assert_int_equal(block_at(game, 9, 70, 9), WALL_TORCH + 3);
    say(game, "setblock 8 70 9 air");
    assert_int_equal(block_at(game, 9, 70, 9), KARST_AIR);
    assert_refused(game, "fill 0 64 0 300 64 0 torch", "sides of 1 to 256");
    say(game, "setblock 1 63 1 air");
    say(game, "fill 0 64 0 3 70 3 torch");
    assert_near(answered_number(game, "changed"), 15, 0);
    assert_int_equal(count_in(game, YARD, TORCH), 15);
    say(game, "fill -20 40 -20 20 63 1 air");
    assert_int_equal(count_in(game, YARD, TORCH), 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        playground_test(aim_reaches_six_blocks),
        playground_test(aim_matches_a_ray_marched_in_small_steps),
        playground_test(a_torch_is_aimed_at_by_its_own_box),
        playground_test(hands_break_all_but_bedrock_and_can_be_undone),
        playground_test(solids_are_not_placed_into_a_player),
        playground_test(an_empty_hand_places_nothing_and_a_full_one_replaces_fluid),
        playground_test(fluids_are_placed_and_removed_by_hand),
        playground_test(a_torch_goes_on_the_aimed_wall_or_else_where_it_can),
        playground_test(picking_takes_the_kind_or_finds_its_slot),
        playground_test(stepping_visits_each_kind_once),
        cmocka_unit_test(empty_space_is_built_on_from_its_floor),
        playground_test(torches_go_with_their_support_and_come_back_with_it),
        playground_test(torches_are_put_only_where_they_have_support),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
