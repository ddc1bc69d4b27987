/* Bodies, aim and hands on smooth ground. */
#include "library/smooth_land.h"

#include <math.h>

static const double ON_SURFACE = 1e-3;

static void stand_at(playground *game, double x, double y, double z) {
    say(game, "tp %.4f %.4f %.4f", x, y, z);
    say(game, "tick 20");
}

static void assert_planted(const playground *game) {
    karst_vec3 feet = game->state->feet;
    assert_true(game->state->on_ground);
    assert_near(feet.y, drawn_height(game, feet.x, feet.y, feet.z), ON_SURFACE);
}

static void new_players_stand_on_the_surface(void **state) {
    (void)state;
    playground *game = slope_create(0.3F, NULL);
    assert_planted(game);
    karst_vec3 feet = game->state->feet;
    say(game, "tick 50");
    assert_memory_equal(&feet, &game->state->feet, sizeof feet);
    playground_destroy(game);
}

static void gentle_slopes_are_walked_at_an_even_pace(void **state) {
    (void)state;
    static const float SLOPES[] = {0.07F, 0.45F, 1.05F};
    for (size_t i = 0; i < LENGTH(SLOPES); i++) {
        playground *game = slope_create(SLOPES[i], NULL);
        stand_at(game, 0.5, GROUND_LEVEL + 1, 0.5);
        for (int yaw = 70; yaw < 360; yaw += 180) {
            say(game, "look %d 0", yaw);
            say(game, "hold forward 10");
            for (int tick = 0; tick < 30; tick++) {
                karst_vec3 from = game->state->feet;
                say(game, "hold forward 1");
                karst_vec3 to = game->state->feet;
                assert_near(hypot(to.x - from.x, to.z - from.z), 4.317 / 20, 1e-3);
                assert_near(to.y - from.y, (to.x - from.x) * SLOPES[i], 0.02);
                assert_planted(game);
            }
        }
        playground_destroy(game);
    }
}

static void steep_slopes_shed_players(void **state) {
    (void)state;
    static const float SLOPES[] = {1.4F, 2, 5};
    for (size_t i = 0; i < LENGTH(SLOPES); i++) {
        playground *game = slope_create(SLOPES[i], NULL);
        say(game, "tp 0.5 %d 0.5", GROUND_LEVEL + 2);
        say(game, "look 90 0");
        for (int tick = 0; tick < 25; tick++) {
            double from = game->state->feet.y;
            say(game, "hold forward+jump 1");
            karst_vec3 feet = game->state->feet;
            assert_true(feet.y < from);
            assert_true(feet.y > GROUND_LEVEL + (feet.x - 0.5) * SLOPES[i] - 0.1);
        }
        playground_destroy(game);
    }
}

static void nobody_flies_through_a_thin_shell(void **state) {
    (void)state;
    playground *game = slope_create(0, NULL);
    say(game, "raise 32 128 32 10 stone");
    say(game, "dig 32 128 32 8.2");
    say(game, "fly on");
    karst_player_set_fly_speed(game->player, KARST_FLY_SPEED_MAX);
    static const char *const KEYS[] = {"forward", "forward+jump", "forward+sneak", "jump", "sneak"};
    uint64_t seed = 7;
    say(game, "tp 32 128 32");
    for (int run = 0; run < 60; run++) {
        say(game, "look %d 0", random_between(&seed, 0, 359));
        say(game, "hold %s 2", KEYS[random_between(&seed, 0, LENGTH(KEYS) - 1)]);
        karst_vec3 feet = game->state->feet;
        assert_true(hypot(hypot(feet.x - 32, feet.z - 32), feet.y - 128) < 8.25);
        assert_true(hypot(hypot(feet.x - 32, feet.z - 32), feet.y + 1.62 - 128) < 8.1);
    }
    playground_destroy(game);
}

/* Whoever sinks into ground is lifted out of it, so any sudden rise shows a fault. */
static void rough_ground_never_swallows_a_walker(void **state) {
    (void)state;
    playground *game = slope_create(0.1F, NULL);
    uint64_t seed = 3;
    for (int i = 0; i < 120; i++)
        say(game, i % 2 ? "dig %d %d %d %.1f" : "raise %d %d %d %.1f dirt",
            random_between(&seed, -12, 12), GROUND_LEVEL + random_between(&seed, -3, 2),
            random_between(&seed, -12, 12), random_between(&seed, 10, 35) / 10.0);
    for (int run = 0; run < 30; run++) {
        stand_at(game, random_between(&seed, -10, 10), GROUND_LEVEL + 7,
                 random_between(&seed, -10, 10));
        say(game, "look %d 0", random_between(&seed, 0, 359));
        for (int tick = 0; tick < 60; tick++) {
            karst_vec3 from = game->state->feet;
            say(game, "hold forward 1");
            assert_true(game->state->feet.y - from.y < 0.55);
            assert_true(game->state->feet.y > GROUND_LEVEL - 7);
        }
    }
    playground_destroy(game);
}

static void the_buried_rise_to_the_surface(void **state) {
    (void)state;
    playground *game = slope_create(0.2F, NULL);
    stand_at(game, 0.5, GROUND_LEVEL - 6, 0.5);
    assert_planted(game);
    say(game, "raise ~ ~ ~ 4 dirt");
    say(game, "tick 20");
    assert_planted(game);
    assert_near(game->state->feet.y, GROUND_LEVEL + 4, 0.1);
    playground_destroy(game);
}

static void a_tunnel_of_broken_cells_can_be_walked(void **state) {
    (void)state;
    playground *game = slope_create(0, NULL);
    say(game, "fill 0 30 0 12 31 0 air");
    stand_at(game, 1.5, 30, 0.5);
    say(game, "look 86 0");
    say(game, "hold forward 100");
    assert_near(game->state->feet.x, 12.5, 0.5);
    assert_near(game->state->feet.y, 30, 0.2);
    playground_destroy(game);
}

static void aim_meets_the_drawn_surface(void **state) {
    (void)state;
    playground *game = slope_create(0.6F, NULL);
    stand_at(game, 0.5, GROUND_LEVEL + 1, 0.5);
    uint64_t seed = 11;
    for (int run = 0; run < 30; run++) {
        say(game, "look %d %d", random_between(&seed, 0, 180), random_between(&seed, -90, -25));
        karst_target target;
        assert_true(karst_player_target(game->player, &target));
        assert_true(target.smooth);
        assert_int_equal(target.block, STONE);
        double y = target.cell.y + target.point.y;
        assert_near(
            drawn_height(game, target.cell.x + target.point.x, y, target.cell.z + target.point.z),
            y, ON_SURFACE);
        karst_pos open = karst_pos_beside(target.cell, target.face);
        assert_int_equal(block_at(game, open.x, open.y, open.z), KARST_AIR);
    }
    playground_destroy(game);
}

static void ground_closes_against_blocks_on_it_and_in_it(void **state) {
    (void)state;
    playground *game = slope_create(0.1F, NULL);
    for (int x = 0; x < 12; x++) {
        int32_t top = 0;
        assert_ok(karst_world_height(game->world, x, 4, &top, &error));
        say(game, "setblock %d %d 4 cobblestone", x, top + 1);
        say(game, "setblock %d %d 8 cobblestone", x, top);
        assert_near(drawn_height(game, x + 0.5, top, 4.5), top + 1.5, 0.5);
        assert_near(drawn_height(game, x + 0.5, top, 8.5), top + 0.5, 0.5);
    }
    stand_at(game, 0.5, GROUND_LEVEL + 1, 0.5);
    say(game, "look 0 -45");
    assert_ok(karst_player_place(game->player, &error));
    say(game, "look 0 -35");
    karst_target target;
    assert_true(karst_player_target(game->player, &target));
    assert_false(target.smooth);
    assert_int_equal(target.cell.y, GROUND_LEVEL);
    playground_destroy(game);
}

static void water_runs_down_into_a_dug_bowl(void **state) {
    (void)state;
    playground *game = slope_create(0, NULL);
    say(game, "dig 20 %d 20 3", GROUND_LEVEL);
    say(game, "setblock 24 %d 20 water", GROUND_LEVEL);
    say(game, "tick 200");
    assert_int_equal(karst_sim_fluid_at(game->sim, (karst_vec3){20.5, GROUND_LEVEL - 2.9, 20.5}),
                     KARST_FLUID_WATER);
    assert_int_equal(block_at(game, 20, GROUND_LEVEL - 4, 20), STONE);
    playground_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(new_players_stand_on_the_surface),
        cmocka_unit_test(gentle_slopes_are_walked_at_an_even_pace),
        cmocka_unit_test(steep_slopes_shed_players),
        cmocka_unit_test(nobody_flies_through_a_thin_shell),
        cmocka_unit_test(rough_ground_never_swallows_a_walker),
        cmocka_unit_test(the_buried_rise_to_the_surface),
        cmocka_unit_test(a_tunnel_of_broken_cells_can_be_walked),
        cmocka_unit_test(aim_meets_the_drawn_surface),
        cmocka_unit_test(ground_closes_against_blocks_on_it_and_in_it),
        cmocka_unit_test(water_runs_down_into_a_dug_bowl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
