#include "library/flow_reference.h"
#include "library/playground.h"
#include "library/store_fixture.h"
#include "sim/sim.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FALLING = KARST_FLUID_FALLING };

static bool is_asleep(const playground *game) {
    return game->sim->fluids.pending.pages.count == 0;
}

static void settle(playground *game) {
    say(game, "tick 3000");
    assert_true(is_asleep(game));
}

static void assert_diamond(const playground *game, karst_block fluid, int reach, int thinning) {
    for (int z = -9; z <= 9; z++) {
        for (int x = -9; x <= 9; x++) {
            int distance = abs(x) + abs(z);
            assert_int_equal(block_at(game, x, 64, z),
                             distance <= reach ? fluid + distance * thinning : KARST_AIR);
        }
    }
}

static void water_spreads_seven_cells_and_drains(void **state) {
    playground *game = *state;
    say(game, "setblock 0 64 0 water");
    for (int reach = 0; reach <= 7; reach++) {
        say(game, "tick 4");
        assert_diamond(game, WATER, reach, 1);
        say(game, "tick 1");
    }
    settle(game);
    assert_diamond(game, WATER, 7, 1);
    say(game, "setblock 0 64 0 air");
    settle(game);
    assert_diamond(game, WATER, -1, 1);
}

static void lava_is_slower_and_spreads_three(void **state) {
    playground *game = *state;
    say(game, "setblock 0 64 0 lava");
    for (int reach = 0; reach <= 3; reach++) {
        say(game, "tick 29");
        assert_diamond(game, LAVA, reach, 2);
        say(game, "tick 1");
    }
    settle(game);
    assert_diamond(game, LAVA, 3, 2);
    say(game, "undo");
    settle(game);
    assert_diamond(game, LAVA, -1, 2);
    say(game, "getblock 0 64 0");
    assert_non_null(strstr(game->answer.json, "\"light\":[0,0,0]"));
}

static void water_falls_and_spreads_afresh_where_it_lands(void **state) {
    playground *game = *state;
    say(game, "setblock 0 100 0 water");
    settle(game);
    karst_box above = {{-9, 65, -9}, {9, 101, 9}};
    assert_int_equal(count_in(game, above, WATER + FALLING), 35);
    assert_int_equal(count_in(game, above, KARST_AIR), 19 * 19 * 37 - 36);
    assert_int_equal(block_at(game, 7, 64, 0), WATER + 7);
    say(game, "setblock 0 80 0 glass");
    settle(game);
    assert_int_equal(block_at(game, 0, 79, 0), KARST_AIR);
    assert_int_equal(block_at(game, 1, 79, 0), WATER + FALLING);
}

static void water_and_lava_make_stone_or_obsidian(void **state) {
    playground *game = *state;
    say(game, "fill 0 63 0 9 63 0 air");
    say(game, "setblock 0 63 0 lava");
    settle(game);
    say(game, "setblock 9 63 0 water");
    settle(game);
    assert_int_equal(block_at(game, 3, 63, 0), STONE);
    assert_int_equal(block_at(game, 2, 63, 0), LAVA + 4);
    say(game, "setblock 0 64 0 water");
    settle(game);
    assert_int_equal(block_at(game, 0, 63, 0), OBSIDIAN);

    say(game, "setblock 40 63 0 water");
    say(game, "setblock 40 66 0 lava");
    settle(game);
    assert_int_equal(block_at(game, 40, 63, 0), STONE);
}

static void a_point_is_in_fluid_only_below_its_surface(void **state) {
    playground *game = *state;
    say(game, "fill 0 64 0 0 65 0 lava");
    say(game, "setblock 9 64 0 water[level=4]");
    const struct {
        karst_vec3 point;
        karst_fluid fluid;
    } probes[] = {{{0.5, 64.99, 0.5}, KARST_FLUID_LAVA}, {{0.5, 65.87, 0.5}, KARST_FLUID_LAVA},
                  {{0.5, 65.88, 0.5}, KARST_FLUID_NONE}, {{9.5, 64.43, 0.5}, KARST_FLUID_WATER},
                  {{9.5, 64.44, 0.5}, KARST_FLUID_NONE}, {{1e300, -1e300, 0}, KARST_FLUID_NONE}};
    for (size_t i = 0; i < LENGTH(probes); i++)
        assert_int_equal(karst_sim_fluid_at(game->sim, probes[i].point), probes[i].fluid);
}

static void flow_is_outside_history(void **state) {
    playground *game = *state;
    say(game, "setblock 0 64 0 water");
    settle(game);
    say(game, "undo");
    assert_near(answered_number(game, "changed"), 1, 0);
    settle(game);
    assert_diamond(game, WATER, -1, 1);
    assert_refused(game, "undo", "nothing to undo");
    say(game, "redo");
    settle(game);
    assert_diamond(game, WATER, 7, 1);
}

static playground *create_sea(void) {
    karst_recipe recipe = LEVEL_LAND;
    recipe.sea = "water[level=0]";
    recipe.sea_level = 70;
    return playground_create((karst_world_def){.recipe = &recipe});
}

static void a_sea_closes_over_a_hole(void **state) {
    (void)state;
    playground *game = create_sea();
    say(game, "fill -10 64 -10 9 69 9 air");
    settle(game);
    assert_int_equal(count_in(game, (karst_box){{-10, 64, -10}, {9, 75, 9}}, WATER), 20 * 20 * 6);
    playground_destroy(game);
}

static void a_box_of_water_and_lava_sources_make_no_more(void **state) {
    playground *game = *state;
    karst_box around = {{-20, 64, -20}, {60, 70, 20}};
    say(game, "setblock 40 64 0 lava");
    say(game, "setblock 42 64 0 lava");
    say(game, "fill 0 64 0 4 66 4 water");
    settle(game);
    assert_int_equal(count_in(game, around, LAVA), 2);
    assert_int_equal(count_in(game, around, WATER), 5 * 3 * 5);
    for (int edit = 0; edit < 3; edit++)
        say(game, "undo");
    settle(game);
    assert_int_equal(count_in(game, around, KARST_AIR), 81 * 7 * 41);
}

static void a_sea_sleeps_until_it_is_breached(void **state) {
    (void)state;
    playground *game = create_sea();
    say(game, "fill -40 60 -40 40 75 40 stone");
    say(game, "fill -39 66 0 0 67 0 air");
    assert_true(is_asleep(game));
    say(game, "setblock -40 66 0 air");
    settle(game);
    assert_int_equal(block_at(game, -34, 66, 0), WATER + 7);
    assert_int_equal(block_at(game, -41, 66, 0), WATER);
    playground_destroy(game);
}

static void water_stops_at_the_edge_of_the_world(void **state) {
    playground *game = *state;
    say(game, "fill 999999990 0 -1000000000 1000000000 63 -999999990 air");
    say(game, "setblock 1000000000 3 -1000000000 water");
    settle(game);
    assert_int_equal(block_at(game, 999999993, 0, -1000000000), WATER + 7);
}

static void a_flood_keeps_to_its_budget(void **state) {
    playground *game = *state;
    karst_box under = {{0, 99, 0}, {99, 99, 99}};
    say(game, "fill 0 100 0 99 100 99 water");
    say(game, "tick 5");
    assert_in_range(count_in(game, under, WATER + FALLING), 1, FLOW_BUDGET);
    say(game, "tick 2");
    assert_int_equal(count_in(game, under, WATER + FALLING), 100 * 100);
}

static const karst_box TANK = {{-7, 28, 25},
                               {-7 + TANK_SIDE - 1, 28 + TANK_DEPTH - 1, 25 + TANK_SIDE - 1}};

static void edit_at_random(playground *game, uint64_t *seed) {
    const karst_block blocks[] = {KARST_AIR, KARST_AIR, KARST_AIR, STONE, WATER, LAVA, WATER + 3};
    karst_block block = blocks[random_between(seed, 0, LENGTH(blocks) - 1)];
    karst_box box;
    box.min.x = random_between(seed, TANK.min.x, TANK.max.x);
    box.min.y = random_between(seed, TANK.min.y, TANK.max.y);
    box.min.z = random_between(seed, TANK.min.z, TANK.max.z);
    box.max = box.min;
    box = box_overlap(box_grown(box, random_between(seed, 0, block == KARST_AIR ? 3 : 1)), TANK);
    assert_ok(karst_sim_fill(game->sim, box, block, NULL, &error));
    if (random_between(seed, 0, 5) == 0)
        karst_sim_undo(game->sim, NULL, NULL);
}

static void random_edits_flow_as_in_a_plain_automaton(void **state) {
    playground *game = *state;
    uint64_t seed = 3;
    int busy_waves = 0;
    for (int round = 0; round < 60; round++) {
        for (int edit = 0; edit < 3; edit++)
            edit_at_random(game, &seed);
        tank expected, found;
        assert_ok(karst_world_read(game->world, TANK, &expected.cells[0][0][0], &error));
        for (int wave = 1, quiet = 0; quiet < 7; wave++) {
            quiet = plain_wave(&expected, wave % 6 == 0) ? 0 : quiet + 1;
            busy_waves += quiet == 0;
            say(game, "tick 5");
            assert_ok(karst_world_read(game->world, TANK, &found.cells[0][0][0], &error));
            assert_memory_equal(&found, &expected, sizeof found);
        }
        assert_true(is_asleep(game));
    }
    assert_true(busy_waves > 200);
}

enum { HASH_SIZE = 17, FLOOD_TICKS = 65 };

static playground *start_flood(karst_world_def def) {
    playground *game = playground_create(def);
    say(game, "fill 1000 70 1000 1069 70 1069 water");
    say(game, "fill 996 65 1010 996 65 1040 lava");
    return game;
}

static void end_flood(playground *game, char hash[HASH_SIZE]) {
    assert_false(is_asleep(game));
    say(game, "hash 980 60 980 1090 72 1090");
    (void)snprintf(hash, HASH_SIZE, "%s", answered_text(game, "hash"));
    playground_destroy(game);
}

static void reopening_and_threads_do_not_change_a_flood(void **state) {
    const store_fixture *folder = *state;
    char straight[HASH_SIZE], broken[HASH_SIZE];
    playground *game = start_flood((karst_world_def){.threads = KARST_THREADS_NONE});
    say(game, "tick %d", FLOOD_TICKS);
    end_flood(game, straight);

    game = start_flood((karst_world_def){.path = folder->path, .threads = 8});
    for (int ticks = 0; ticks < FLOOD_TICKS; ticks += 13) {
        playground_reopen(game);
        say(game, "tick 13");
    }
    end_flood(game, broken);
    assert_string_equal(broken, straight);
}

static void the_fluid_clock_waits_for_chunks(void **state) {
    const store_fixture *folder = *state;
    playground *game =
        playground_create((karst_world_def){.path = folder->path, .threads = KARST_THREADS_NONE});
    say(game, "setblock 0 64 0 water");
    say(game, "tp 900 64 900");
    playground_reopen(game);
    for (int second = 0; second < 10; second++)
        assert_ok(karst_sim_advance(game->sim, 1, &error));
    assert_diamond(game, WATER, 0, 1);
    assert_ok(karst_sim_advance(game->sim, 0.31, &error));
    assert_diamond(game, WATER, 2, 1);
    playground_destroy(game);
}

static bool count_record(void *count, const store_record *record, karst_error *error) {
    (void)record;
    (void)error;
    ++*(int *)count;
    return true;
}

static int flow_records(const playground *game) {
    int count = 0;
    assert_ok(world_read_records(game->world, "flow/", count_record, &count, &error));
    return count;
}

static void pending_flow_is_saved_with_its_edit_and_removed_at_rest(void **state) {
    playground *game = *state;
    say(game, "setblock 16 64 16 stone");
    assert_int_equal(flow_records(game), 0);
    say(game, "setblock 16 65 16 water");
    assert_int_equal(flow_records(game), 1);
    settle(game);
    assert_int_equal(flow_records(game), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        playground_test(water_spreads_seven_cells_and_drains),
        playground_test(lava_is_slower_and_spreads_three),
        playground_test(water_falls_and_spreads_afresh_where_it_lands),
        playground_test(water_and_lava_make_stone_or_obsidian),
        playground_test(a_point_is_in_fluid_only_below_its_surface),
        playground_test(flow_is_outside_history),
        cmocka_unit_test(a_sea_closes_over_a_hole),
        playground_test(a_box_of_water_and_lava_sources_make_no_more),
        cmocka_unit_test(a_sea_sleeps_until_it_is_breached),
        playground_test(water_stops_at_the_edge_of_the_world),
        playground_test(a_flood_keeps_to_its_budget),
        playground_test(random_edits_flow_as_in_a_plain_automaton),
        store_test(reopening_and_threads_do_not_change_a_flood),
        store_test(the_fluid_clock_waits_for_chunks),
        playground_test(pending_flow_is_saved_with_its_edit_and_removed_at_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
