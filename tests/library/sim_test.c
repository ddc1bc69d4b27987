/* Spawning, the clock, and what a sim saves. */
#include "library/playground.h"
#include "library/store_fixture.h"
#include "world/edit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int32_t height_at(const playground *game, int32_t x, int32_t z) {
    int32_t y = 0;
    assert_ok(karst_world_height(game->world, x, z, &y, &error));
    return y;
}

static void the_spawn_is_on_dry_open_ground(void **state) {
    (void)state;
    const karst_field_def fields[] = {
        {.op = KARST_FIELD_NOISE2, .noise = {.wavelength = {150, 150, 150}, .octaves = 3}},
        {.op = KARST_FIELD_CONSTANT, .value = 80},
        {.op = KARST_FIELD_MULTIPLY, .a = 1, .b = 2},
        {.op = KARST_FIELD_ADD, .a = 3, .b = 2},
        {.op = KARST_FIELD_Y},
        {.op = KARST_FIELD_SUBTRACT, .a = 5, .b = 4},
    };
    const karst_recipe islands = {.name = "islands",
                                  .fields = fields,
                                  .field_count = LENGTH(fields),
                                  .density = LENGTH(fields),
                                  .ground = "dirt",
                                  .sea = "water[level=0]",
                                  .sea_level = 92};
    for (uint64_t seed = 0; seed < 8; seed++) {
        playground *game = playground_create((karst_world_def){.recipe = &islands, .seed = seed});
        karst_pos feet = karst_pos_at(game->state->feet);
        assert_true(game->state->on_ground);
        assert_int_equal(game->state->fluid, KARST_FLUID_NONE);
        assert_in_range(abs(feet.x) + abs(feet.z), 0, 2000);
        for (int i = 0; i < 9; i++) {
            int32_t x = feet.x + i % 3 - 1, z = feet.z + i / 3 - 1, y = height_at(game, x, z);
            assert_in_range(y, feet.y - 2, feet.y);
            assert_int_equal(block_at(game, x, y, z), DIRT);
        }
        playground_destroy(game);
    }
}

static void a_newcomer_does_not_start_in_a_pit(void **state) {
    playground *game = *state;
    assert_memory_equal(&game->state->feet, &((karst_vec3){0.5, 64, 0.5}), sizeof(karst_vec3));
    say(game, "fill -10 50 -10 10 63 10 air");
    karst_player *second = NULL;
    assert_ok(second = karst_sim_join(game->sim, "second", &error));
    assert_near(karst_player_get(second)->feet.y, GROUND_LEVEL, 0);
    assert_ptr_equal(karst_sim_join(game->sim, "second", NULL), second);
    assert_null(karst_sim_join(game->sim, "", NULL));
    assert_null(karst_sim_join(game->sim, "two\nlines", NULL));
}

static void a_day_is_twenty_minutes_unless_the_clock_is_stopped(void **state) {
    playground *game = *state;
    assert_near(karst_sim_time_of_day(game->sim), 8.0 / 24, 1e-9);
    say(game, "tick %d", 20 * 60 * KARST_TICKS_PER_SECOND);
    assert_string_equal(answered_text(game, "time"), "08:00");
    assert_int_equal(karst_sim_clock(game->sim).day, 1);
    assert_ok(karst_sim_advance(game->sim, 0.125, &error));
    assert_near(karst_sim_time_of_day(game->sim), 8.0 / 24 + 0.125 / 1200, 1e-9);

    say(game, "time stop");
    say(game, "time 18:01");
    say(game, "tick 500");
    assert_string_equal(answered_text(game, "time"), "18:01");
    say(game, "time start");
    say(game, "tick 500");
    assert_string_equal(answered_text(game, "time"), "18:31");
}

static void players_and_the_clock_come_back(void **state) {
    const store_fixture *folder = *state;
    playground *game = playground_create((karst_world_def){.path = folder->path});
    karst_player *guest = NULL;
    assert_ok(guest = karst_sim_join(game->sim, "a/b%'_", &error));
    assert_ok(karst_player_teleport(guest, (karst_vec3){9, 99, 9}, &error));
    say(game, "tp -123456789.25 300 7.125");
    say(game, "look -12.5 33");
    say(game, "fly on");
    say(game, "time 21:30");
    say(game, "time stop");
    karst_player_select(game->player, 7);
    karst_player_hold(game->player, WALL_TORCH + 2);
    karst_player_set_fly_speed(game->player, 77);
    karst_player_state before = *game->state;

    playground_reopen(game);
    say(game, "tick 100");
    assert_memory_equal(&game->state->feet, &before.feet, sizeof before.feet);
    assert_memory_equal(game->state->hotbar, before.hotbar, sizeof before.hotbar);
    assert_near(game->state->yaw, 347.5, 0);
    assert_near(game->state->pitch, 33, 0);
    assert_near(game->state->fly_speed, 77, 0);
    assert_int_equal(game->state->slot, 7);
    assert_string_equal(answered_text(game, "time"), "21:30");

    playground_reopen(game);
    assert_ok(guest = karst_sim_join(game->sim, "a/b%'_", &error));
    assert_near(karst_player_get(guest)->feet.y, 99, 0);
    playground_destroy(game);
}

/* Where a second program would find the player, with the sim still running. */
static double saved_x(playground *game) {
    assert_ok(karst_world_save(game->world, &error));
    karst_world_def def = game->def;
    def.read_only = true;
    karst_world *world = NULL;
    karst_sim *sim = NULL;
    karst_player *player = NULL;
    assert_ok(world = karst_world_open(&def, &error));
    assert_ok(sim = karst_sim_create(world, &(karst_sim_def){0}, &error));
    assert_ok(player = karst_sim_join(sim, "Zoë", &error));
    double x = karst_player_get(player)->feet.x;
    assert_ok(karst_sim_close(sim, &error) && karst_world_close(world, &error));
    return x;
}

static void a_player_is_saved_with_edits_and_commands_in_time_and_on_demand(void **state) {
    const store_fixture *folder = *state;
    playground *game = playground_create((karst_world_def){.path = folder->path});
    assert_ok(karst_player_teleport(game->player, (karst_vec3){10, 64, 0}, &error) &&
              karst_sim_set_block(game->sim, (karst_pos){0, 70, 0}, DIRT, NULL, &error));
    assert_near(saved_x(game), 10, 0);
    assert_ok(karst_player_teleport(game->player, (karst_vec3){20, 64, 0}, &error) &&
              karst_sim_tick(game->sim, 60, &error));
    assert_near(saved_x(game), 20, 0);
    assert_ok(karst_player_teleport(game->player, (karst_vec3){30, 64, 0}, &error) &&
              karst_sim_save(game->sim, &error));
    assert_near(saved_x(game), 30, 0);
    say(game, "tp 40 64 0");
    assert_near(saved_x(game), 40, 0);
    playground_destroy(game);
}

static void a_read_only_world_is_walked_in_and_left_as_it_was(void **state) {
    const store_fixture *folder = *state;
    playground *game = playground_create((karst_world_def){.path = folder->path});
    say(game, "setblock 5 64 5 water");
    game->def.read_only = true;
    playground_reopen(game);
    uint64_t file = hash_file(folder->path);
    say(game, "hold forward 100");
    say(game, "save");
    assert_true(game->state->feet.z < -20);
    assert_int_equal(block_at(game, 6, 64, 5), KARST_AIR);
    assert_refused(game, "setblock 0 70 0 stone", "read-only");
    playground_destroy(game);
    assert_int_equal(hash_file(folder->path), file);
}

static void put_record(karst_world *world, const store_record *record) {
    assert_ok(edit_begin(world, &error) &&
              edit_put_record(world, record->name, record->bytes, record->size, &error) &&
              edit_commit(world, EDIT_OUTSIDE_HISTORY, NULL, &error));
}

static void records_that_make_no_sense_are_refused(void **state) {
    (void)state;
    struct {
        int64_t feet[3], velocity[3];
        double yaw, pitch, fly_speed;
        uint32_t flying, slot;
        char hotbar[16];
    } sound = {.fly_speed = 5, .hotbar = "unknown"}, lost = sound, dizzy = sound, greedy = sound;
    lost.feet[0] = INT64_MIN;
    dizzy.yaw = NAN;
    greedy.slot = KARST_HOTBAR_SIZE;
    const uint16_t row[] = {1, 5, 1, 0}, far_row[] = {1, 1024, 1, 0};
    const store_record damaged[] = {
        {"clock", "x", 1},
        {"clock", (uint32_t[]){KARST_TICKS_PER_DAY, 0, 0}, 12},
        {"player/", &sound, sizeof sound},
        {"player/a", &sound, 40},
        {"player/a", &sound, sizeof sound - 1},
        {"player/a", &lost, sizeof lost},
        {"player/a", &dizzy, sizeof dizzy},
        {"player/a", &greedy, sizeof greedy},
        {"flow/clock", "\x1f", 1},
        {"flow/0,0,0", row, 7},
        {"flow/0,0,0", far_row, sizeof far_row},
        {"flow/0,512,0", row, sizeof row},
        {"flow/0,0", row, sizeof row},
        {"flow/99999999999999999999,0,0", row, sizeof row},
    };
    karst_world_def def = {
        .blocks = test_block_defs(), .block_count = TEST_BLOCK_COUNT, .recipe = &LEVEL_LAND};
    karst_world *world = NULL;
    assert_ok(world = karst_world_create(&def, &error));
    for (size_t i = 0; i < LENGTH(damaged); i++) {
        karst_error refusal = {0};
        put_record(world, &damaged[i]);
        assert_null(karst_sim_create(world, &(karst_sim_def){0}, &refusal));
        assert_int_equal(refusal.code, KARST_ERROR_CORRUPT);
        assert_non_null(strstr(refusal.message, damaged[i].name));
        put_record(world, &(store_record){.name = damaged[i].name});
    }
    put_record(world, &(store_record){"player/a", &sound, sizeof sound});
    put_record(world, &(store_record){"flow/-3,0,4", row, sizeof row});
    assert_null(karst_sim_create(world, &(karst_sim_def){.hotbar = {"no_such_block"}}, NULL));
    karst_sim *sim = NULL;
    assert_ok(sim = karst_sim_create(world, &(karst_sim_def){0}, &error));
    assert_ok(karst_sim_close(sim, &error) && karst_world_close(world, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_spawn_is_on_dry_open_ground),
        playground_test(a_newcomer_does_not_start_in_a_pit),
        playground_test(a_day_is_twenty_minutes_unless_the_clock_is_stopped),
        store_test(players_and_the_clock_come_back),
        store_test(a_player_is_saved_with_edits_and_commands_in_time_and_on_demand),
        store_test(a_read_only_world_is_walked_in_and_left_as_it_was),
        cmocka_unit_test(records_that_make_no_sense_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
