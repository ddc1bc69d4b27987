#include "library/playground.h"

#include <math.h>

static const double EXACT = 1e-6, TICK = 1.0 / KARST_TICKS_PER_SECOND;

static void advance(playground *game, double seconds) {
    assert_ok(karst_world_update(game->world, &error));
    assert_ok(karst_sim_advance(game->sim, seconds, &error));
}

static void finish_background_work(playground *game) {
    while (karst_world_work(game->world))
        continue;
}

/* How far a second of the keys goes, once up to speed. */
static karst_vec3 stride(playground *game, const char *keys) {
    say(game, "hold %s 20", keys);
    karst_vec3 from = game->state->feet;
    say(game, "hold %s 20", keys);
    karst_vec3 to = game->state->feet;
    return (karst_vec3){to.x - from.x, to.y - from.y, to.z - from.z};
}

static void each_gait_has_its_speed_and_direction(void **state) {
    playground *game = *state;
    assert_near(stride(game, "forward").z, -4.317, 0.001);
    assert_near(stride(game, "back").z, 4.317, 0.001);
    assert_near(stride(game, "right").x, 4.317, 0.001);
    assert_near(stride(game, "forward+back").z, 0, 0);
    assert_near(stride(game, "forward+sprint").z, -5.612, 0.001);
    assert_near(stride(game, "forward+sneak").z, -1.295, 0.001);
    karst_vec3 slant = stride(game, "forward+left");
    assert_near(hypot(slant.x, slant.z), 4.317, 0.001);
    assert_near(slant.x, slant.z, EXACT);
    say(game, "look 90 -80");
    assert_near(stride(game, "forward").x, 4.317, 0.001);
    assert_near(stride(game, "left").z, -4.317, 0.001);

    double z = game->state->feet.z;
    say(game, "tick 100");
    assert_near(game->state->feet.z, z, 0.2);
}

static void a_jump_clears_one_block_and_not_two(void **state) {
    playground *game = *state;
    double highest = 0;
    say(game, "hold jump 1");
    for (int tick = 0; tick < 12; tick++) {
        say(game, "tick 1");
        highest = fmax(highest, game->state->feet.y - GROUND_LEVEL);
    }
    assert_near(highest, 1.25, 0.01);
    assert_true(game->state->on_ground);

    say(game, "fill -3 64 -2 3 64 -9 stone");
    say(game, "fill -3 65 -6 3 66 -9 stone");
    say(game, "hold forward 40");
    assert_near(game->state->feet.z, -0.7, EXACT);
    say(game, "hold forward+jump 100");
    say(game, "tick 20");
    assert_near(game->state->feet.y, 65, 0);
    assert_near(game->state->feet.z, -4.7, EXACT);
}

static void a_ceiling_stops_a_jump_and_a_low_gap_stops_a_walk(void **state) {
    playground *game = *state;
    say(game, "fill -1 66 -9 1 66 1 glass");
    say(game, "setblock 0 65 -5 glass");
    say(game, "hold jump 1");
    assert_near(game->state->feet.y, 64.2, EXACT);
    say(game, "hold forward 60");
    assert_near(game->state->feet.z, -3.7, EXACT);
}

static void sneaking_stops_at_ledges(void **state) {
    playground *game = *state;
    say(game, "fill -1 70 -1 1 70 1 stone");
    for (int yaw = 0; yaw < 360; yaw += 15) {
        say(game, "tp 0.5 71 0.5");
        say(game, "look %d 0", yaw);
        say(game, "hold forward+sneak 80");
        say(game, "tick 20");
        assert_near(game->state->feet.y, 71, 0);
        double out = fmax(fabs(game->state->feet.x - 0.5), fabs(game->state->feet.z - 0.5));
        assert_near(out, 1.76, 0.04);
    }
    say(game, "hold forward 40");
    assert_near(game->state->feet.y, GROUND_LEVEL, 0);
}

static void flight_hovers_climbs_and_ends_in_a_fall(void **state) {
    playground *game = *state;
    say(game, "tp 0.5 200 0.5");
    say(game, "fly on");
    say(game, "tick 40");
    assert_near(game->state->feet.y, 200, 0);
    assert_near(stride(game, "jump").y, 11, 0.001);
    assert_near(stride(game, "sneak").y, -11, 0.001);
    assert_near(stride(game, "forward+sprint").z, -22, 0.001);
    karst_player_set_fly_speed(game->player, 1e9);
    assert_near(stride(game, "forward+sprint").z, -KARST_FLY_SPEED_MAX, 0.01);
    say(game, "fly off");
    say(game, "tick 200");
    assert_near(game->state->feet.y, GROUND_LEVEL, 0);
    assert_true(game->state->on_ground);
}

static void a_long_fall_lands_on_a_thin_floor(void **state) {
    playground *game = *state;
    say(game, "setblock 0 100 0 glass");
    say(game, "tp 0.5 16384 0.5");
    say(game, "tick 5000");
    assert_near(game->state->feet.y, 101, 0);
}

/* The room's walls are one block thick, and it is open from 0 to 39 in x and z. */
static void crash(playground *game, double yaw, double frame) {
    say(game, "tp 20.25 70 20.25");
    karst_player_look(game->player, yaw, 0);
    karst_player_set_keys(game->player, KARST_KEY_FORWARD);
    for (int count = 0; count * frame < 1; count++) {
        advance(game, frame);
        karst_vec3 eye = karst_player_eye(game->player);
        assert_near(eye.x, 20, 19.7 + EXACT);
        assert_near(eye.z, 20, 19.7 + EXACT);
    }
    karst_vec3 feet = game->state->feet;
    assert_near(fmax(fabs(feet.x - 20), fabs(feet.z - 20)), 19.7, EXACT);
}

static void walls_and_corners_stop_the_fastest_flight_at_any_frame_rate(void **state) {
    playground *game = *state;
    say(game, "fill -1 68 -1 40 74 40 glass");
    say(game, "fill 0 69 0 39 73 39 air");
    say(game, "fly on");
    karst_player_set_fly_speed(game->player, 500);
    const double frames[] = {1.0 / 240, 1.0 / 60, 0.07, 0.33, 1};
    for (size_t i = 0; i < LENGTH(frames); i++)
        for (int yaw = 0; yaw < 360; yaw += 15)
            crash(game, yaw, frames[i]);
}

static void fast_flight_cannot_slip_through_a_diagonal_wall(void **state) {
    playground *game = *state;
    for (int x = -60; x <= 60; x++)
        say(game, "fill %d 70 %d %d 71 %d stone", x, -x, x, -x);
    say(game, "fly on");
    say(game, "look 135 0");
    karst_player_set_fly_speed(game->player, 500);
    for (int start = 0; start < 40; start++) {
        say(game, "tp %f 70 -40", -40 - start * 0.37);
        say(game, "hold forward 12");
        assert_near(game->state->feet.x + game->state->feet.z, 0.4, 0.01);
    }
}

static void a_player_is_held_until_the_ground_has_loaded(void **state) {
    playground *game = *state;
    assert_ok(karst_player_teleport(game->player, (karst_vec3){5000, 70, -5000}, &error));
    for (int frame = 0; frame < 600; frame++)
        advance(game, 1.0 / 60);
    assert_true(game->state->waiting);
    assert_near(game->state->feet.y, 70, 0);

    finish_background_work(game);
    advance(game, 1);
    assert_false(game->state->waiting);
    assert_true(game->state->on_ground);
    assert_near(game->state->feet.y, GROUND_LEVEL, 0);
}

enum { PATH_TICKS = 120 };

typedef struct journey {
    karst_vec3 feet[PATH_TICKS];
    karst_pos picked[PATH_TICKS];
    int faces[PATH_TICKS];
} journey;

/* Wanders through a cluttered yard, and notes all relative to the yard's corner. */
static void wander(playground *game, int32_t at, journey *log) {
    static const char *const CLUTTER[] = {"stone", "water", "glass", "stone"};
    uint64_t seed = 5;
    say(game, "fill %d 64 %d %d 68 %d stone", at, at, at + 12, at + 12);
    say(game, "fill %d 64 %d %d 68 %d air", at + 1, at + 1, at + 11, at + 11);
    for (int i = 0; i < 30; i++) {
        int32_t x = random_between(&seed, 1, 11), z = random_between(&seed, 1, 11);
        say(game, "setblock %d 64 %d %s", at + x, at + z, CLUTTER[i % 4]);
    }
    say(game, "tp %.2f 66 %.2f", at + 6.25, at + 6.75);
    for (int tick = 0; tick < PATH_TICKS; tick++) {
        if (tick % 8 == 0) {
            double yaw = random_between(&seed, 0, 359);
            karst_player_look(game->player, yaw, random_between(&seed, -70, -20));
            karst_player_set_keys(game->player,
                                  KARST_KEY_FORWARD | (uint32_t)random_between(&seed, 0, 7) << 4);
        }
        say(game, "tick 1");
        karst_vec3 feet = game->state->feet;
        log->feet[tick] = (karst_vec3){feet.x - at, feet.y, feet.z - at};
        karst_target target;
        log->faces[tick] = karst_player_target(game->player, &target) ? (int)target.face : -1;
        if (log->faces[tick] >= 0)
            log->picked[tick] = (karst_pos){target.cell.x - at, target.cell.y, target.cell.z - at};
    }
}

static void the_same_keys_give_the_same_path_and_aim_anywhere(void **state) {
    (void)state;
    const int32_t places[] = {
        0, -1, -33, 1 << 24, -(1 << 24), KARST_WORLD_RADIUS - 12, -KARST_WORLD_RADIUS};
    static journey logs[LENGTH(places)];
    for (size_t i = 0; i < LENGTH(places); i++) {
        playground *game = playground_create((karst_world_def){.threads = KARST_THREADS_NONE});
        wander(game, places[i], &logs[i]);
        playground_destroy(game);
        assert_memory_equal(&logs[i], &logs[0], sizeof(journey));
    }
    int hits = 0;
    for (int tick = 0; tick < PATH_TICKS; tick++)
        hits += logs[0].faces[tick] >= 0;
    assert_in_range(hits, PATH_TICKS / 2, PATH_TICKS);
}

static void the_world_has_solid_sides_and_a_floor(void **state) {
    playground *game = *state;
    say(game, "tp 999999998.5 64 -999999998.5");
    say(game, "look 45 0");
    say(game, "hold forward 40");
    assert_near(game->state->feet.x, 1000000000.7, EXACT);
    assert_near(game->state->feet.z, -999999999.7, EXACT);
    say(game, "fill ~ 0 ~ ~ 63 ~ air");
    say(game, "tick 100");
    assert_near(game->state->feet.y, 0, 0);
    assert_true(game->state->on_ground);
    assert_false(karst_player_teleport(game->player, (karst_vec3){0, NAN, 0}, NULL));
    assert_false(karst_player_teleport(game->player, (karst_vec3){1e300, 64, 0}, NULL));
}

static void a_player_inside_blocks_comes_out(void **state) {
    playground *game = *state;
    say(game, "tp 0.5 50.25 0.5");
    say(game, "tick 20");
    assert_near(game->state->feet.y, GROUND_LEVEL, 0);

    say(game, "fill 5 20 0 5 21 9 air");
    say(game, "tp 5 20.5 5");
    say(game, "tick 20");
    assert_near(game->state->feet.y, 20, 0);
    assert_near(game->state->feet.x, 5.3, EXACT);
}

static void fluids_slow_walking_and_falling_to_two_thirds(void **state) {
    playground *game = *state;
    say(game, "tp 0.5 100 0.5");
    say(game, "tick 10");
    double dry_fall = 100 - game->state->feet.y;
    for (int fluid = KARST_FLUID_WATER; fluid <= KARST_FLUID_LAVA; fluid++) {
        say(game, "fill 0 20 -15 0 63 0 %s", fluid == KARST_FLUID_WATER ? "water" : "lava");
        say(game, "tp 0.5 50 0.5");
        say(game, "tick 10");
        assert_int_equal(game->state->fluid, fluid);
        assert_near((50 - game->state->feet.y) / dry_fall, 2.0 / 3, 0.001);
        assert_near(stride(game, "jump").y, 3, 0.001);
        assert_near(stride(game, "forward").z, -4.317 * 2 / 3, 0.001);
    }
}

static void water_breaks_a_fall_and_lets_the_player_sink_on(void **state) {
    playground *game = *state;
    say(game, "fill 0 44 0 0 63 0 water");
    say(game, "tp 0.5 120 0.5");
    while (game->state->fluid == KARST_FLUID_NONE)
        say(game, "tick 1");
    double entry = game->state->feet.y;
    say(game, "tick 5");
    assert_near(entry - game->state->feet.y, 1.5, 0.1);
    say(game, "tick 40");
    assert_near(game->state->feet.y, 44, 0);
}

static void a_swimmer_floats_and_climbs_onto_a_bank(void **state) {
    playground *game = *state;
    for (int depth = 1; depth <= 5; depth += 2) {
        for (int bank = 0; bank <= 2; bank++) {
            say(game, "fill -2 %d -2 2 63 2 air", 64 - bank);
            say(game, "fill -2 %d -2 2 %d 2 water", 64 - bank - depth, 63 - bank);
            say(game, "tp 0.5 %d 0.5", 64 - bank - depth);
            say(game, "hold jump 80");
            assert_near(game->state->feet.y, 64 - bank - 0.875, 0.001);
            say(game, "hold forward+jump 60");
            say(game, "tick 40");
            assert_int_equal(game->state->feet.y == GROUND_LEVEL, bank < 2);
            say(game, "fill -2 50 -2 2 63 2 stone");
        }
    }
}

static void a_tap_between_ticks_counts_once(void **state) {
    playground *game = *state;
    advance(game, TICK / 4);
    karst_player_set_keys(game->player, KARST_KEY_JUMP);
    advance(game, TICK / 4);
    karst_player_set_keys(game->player, 0);
    advance(game, TICK);
    assert_near(game->state->feet.y, GROUND_LEVEL + 0.42, EXACT);
    advance(game, 1);
    assert_true(game->state->on_ground);
}

static void the_eye_glides_between_ticks(void **state) {
    playground *game = *state;
    karst_player_set_keys(game->player, KARST_KEY_BACK);
    advance(game, 1);
    for (int frame = 0; frame < 100; frame++) {
        double z = karst_player_eye(game->player).z;
        advance(game, 0.007);
        assert_near(karst_player_eye(game->player).z - z, 4.317 * 0.007, 1e-5);
    }
    assert_near(karst_player_eye(game->player).y, GROUND_LEVEL + 1.62, EXACT);
    double z = game->state->feet.z;
    advance(game, NAN);
    advance(game, -1);
    advance(game, 3600);
    assert_near(game->state->feet.z - z, 4.317, 0.001);
}

static void a_stick_gives_any_speed_up_to_that_of_the_keys(void **state) {
    playground *game = *state;
    karst_player_set_stick(game->player, 0.25, 0.5);
    karst_vec3 gentle = stride(game, "sprint");
    assert_near(gentle.x, 5.612 / 4, 0.001);
    assert_near(gentle.z, -5.612 / 2, 0.001);
    karst_player_set_stick(game->player, 0, 1e300);
    assert_near(stride(game, "forward").z, -4.317, 0.001);
    karst_player_set_stick(game->player, NAN, 1);
    assert_near(stride(game, "back").z, 4.317, 0.001);
}

static void noclip_goes_through_blocks_but_not_out_of_the_world(void **state) {
    playground *game = *state;
    karst_player_set_noclip(game->player, true);
    say(game, "hold sneak 20");
    say(game, "tick 20");
    assert_true(game->state->flying && !game->state->on_ground);
    assert_near(game->state->feet.y, GROUND_LEVEL - 11, 0.1);
    say(game, "hold sneak 200");
    assert_near(game->state->feet.y, 0, 0);
    say(game, "fly off");
    assert_false(game->state->noclip);
    say(game, "tick 400");
    assert_near(game->state->feet.y, GROUND_LEVEL, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        playground_test(each_gait_has_its_speed_and_direction),
        playground_test(a_jump_clears_one_block_and_not_two),
        playground_test(a_ceiling_stops_a_jump_and_a_low_gap_stops_a_walk),
        playground_test(sneaking_stops_at_ledges),
        playground_test(flight_hovers_climbs_and_ends_in_a_fall),
        playground_test(a_long_fall_lands_on_a_thin_floor),
        playground_test(walls_and_corners_stop_the_fastest_flight_at_any_frame_rate),
        playground_test(fast_flight_cannot_slip_through_a_diagonal_wall),
        playground_test(a_player_is_held_until_the_ground_has_loaded),
        cmocka_unit_test(the_same_keys_give_the_same_path_and_aim_anywhere),
        playground_test(the_world_has_solid_sides_and_a_floor),
        playground_test(a_player_inside_blocks_comes_out),
        playground_test(fluids_slow_walking_and_falling_to_two_thirds),
        playground_test(water_breaks_a_fall_and_lets_the_player_sink_on),
        playground_test(a_swimmer_floats_and_climbs_onto_a_bank),
        playground_test(a_stick_gives_any_speed_up_to_that_of_the_keys),
        playground_test(noclip_goes_through_blocks_but_not_out_of_the_world),
        playground_test(a_tap_between_ticks_counts_once),
        playground_test(the_eye_glides_between_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
