/* Dimensions keep their own land, edits, history and flow, and everything follows the player. */
#include "base/space.h"
#include "karst/chart.h"
#include "karst/view.h"
#include "karst/watch.h"
#include "library/playground.h"
#include "library/store_fixture.h"

#include <string.h>
#include <strings.h>

static const karst_recipe SPACE = {.name = "space"};

static const karst_recipe *find_terrain(void *context, const char *name, karst_error *error) {
    static karst_recipe mud;
    mud = LEVEL_LAND;
    mud.ground = context;
    if (strcasecmp(name, "mud") == 0)
        return &mud;
    if (strcmp(name, "nowhere") != 0)
        return &SPACE;
    karst_fail(error, KARST_ERROR_NOT_FOUND, "no such terrain");
    return NULL;
}

static playground *begin(void **state) {
    return playground_create((karst_world_def){.path = ((store_fixture *)*state)->path,
                                               .threads = 2,
                                               .find_terrain = find_terrain,
                                               .context = (char *)"dirt"});
}

static void assert_in(playground *game, const char *dimension, double x) {
    say(game, "where");
    assert_string_equal(answered_text(game, "dimension"), dimension);
    assert_near(answered_number(game, "x"), x, 0);
}

static void each_keeps_its_land_its_edits_and_the_players_place(void **state) {
    playground *game = begin(state);
    say(game, "tp 100 64 0");
    say(game, "setblock 1 70 1 glass");
    say(game, "time 13:00");
    karst_player_hold(game->player, OBSIDIAN);
    say(game, "dimension Mud");
    assert_in(game, "mud", 0.5);
    assert_int_equal(block_at(game, 1, 70, 1), KARST_AIR);
    say(game, "setblock 1 70 1 glowstone");
    say(game, "tp -7 64 0");

    game->def.context = (char *)"bedrock";
    playground_reopen(game);
    assert_in(game, "mud", -7);
    assert_int_equal(block_at(game, 1, 70, 1), GLOWSTONE);
    assert_int_equal(block_at(game, 1, 60, 1), DIRT);
    assert_int_equal(game->state->hotbar[0], OBSIDIAN);
    assert_int_equal(karst_sim_clock(game->sim).time, 13000);
    say(game, "dimension level");
    assert_non_null(strstr(game->answer.json, "[\"overworld\",\"mud\"]"));
    assert_in(game, "overworld", 100);
    assert_int_equal(block_at(game, 1, 70, 1), GLASS);
    assert_int_equal(block_at(game, 1, 60, 1), STONE);

    game->def.find_terrain = NULL;
    playground_reopen(game);
    assert_in(game, "overworld", 100);
    say(game, "dimension mud");
    assert_in(game, "mud", -7);
    assert_refused(game, "dimension space", "it has overworld, mud");
    playground_destroy(game);
}

static void history_and_flow_stay_where_they_began(void **state) {
    playground *game = begin(state);
    say(game, "setblock 20 64 20 water");
    say(game, "setblock 1 60 1 glass");
    say(game, "dimension mud");
    assert_refused(game, "undo", "nothing");
    say(game, "setblock 1 60 1 obsidian");
    say(game, "undo");
    say(game, "tick 20");
    assert_int_equal(block_at(game, 21, 64, 20), KARST_AIR);
    say(game, "dimension overworld");
    assert_refused(game, "redo", "nothing");
    assert_int_equal(block_at(game, 21, 64, 20), KARST_AIR);
    say(game, "tick 20");
    assert_int_equal(block_at(game, 21, 64, 20), WATER + 1);
    say(game, "undo");
    assert_int_equal(block_at(game, 1, 60, 1), STONE);
    say(game, "dimension mud");
    assert_int_equal(block_at(game, 1, 60, 1), DIRT);
    say(game, "redo");
    assert_int_equal(block_at(game, 1, 60, 1), OBSIDIAN);
    playground_destroy(game);
}

/* Takes every event, and returns the number of meshes that came. */
static size_t count_new_meshes(karst_view *view) {
    size_t count = 0;
    assert_ok(karst_view_finish(view, (karst_vec3){0, 70, 0}, &error));
    for (karst_view_event event; karst_view_poll(view, &event);)
        count += event.mesh != NULL;
    return count;
}

static karst_block charted(karst_chart *chart, int32_t level) {
    const karst_chart_tile *tile = NULL;
    assert_ok(tile = karst_chart_need(chart, (karst_tile_pos){level, 0, 0}, &error));
    return tile->cells[0][0].block;
}

static void views_and_charts_follow_even_while_they_load(void **state) {
    playground *game = begin(state);
    karst_view *view = NULL;
    karst_chart *chart = NULL;
    assert_ok(view = karst_view_create(game->world, (karst_view_range){256, 32}, &error));
    assert_ok(chart = karst_chart_create(game->world, &error));
    say(game, "fill 0 63 0 15 63 15 glass");
    size_t meshes = count_new_meshes(view);
    assert_true(meshes > 0);
    for (int round = 0; round < 3; round++) {
        assert_int_equal(charted(chart, round), GLASS);
        say(game, "dimension mud");
        size_t drawn = 1;
        karst_view_tiles(view, 0, &drawn);
        assert_int_equal(drawn, 0);
        assert_int_equal(charted(chart, round), DIRT);
        assert_ok(karst_view_update(view, (karst_vec3){0, 70, 0}, (karst_vec3){0, 0, 1}, &error));
        karst_chart_want(chart, (karst_tile_pos){round + 1, 0, 0});
        say(game, "dimension space");
        assert_int_equal(count_new_meshes(view), 0);
        say(game, "dimension overworld");
        assert_int_equal(count_new_meshes(view), meshes);
    }
    karst_chart_destroy(chart);
    karst_view_destroy(view);
    playground_destroy(game);
}

static void a_journey_that_fails_goes_nowhere(void **state) {
    playground *game = begin(state);
    assert_refused(game, "dimension nowhere", "no such terrain");
    assert_refused(game, "dimension it's", "a dimension's name");
    say(game, "dimension mud");
    say(game, "setblock 0 0 0 glass");
    say(game, "dimension overworld");
    playground_reopen(game);
    run_sql(game->def.path, "DELETE FROM regions; DELETE FROM chunks");
    say(game, "setblock 1 1 1 glass");
    assert_refused(game, "dimension mud", "damaged");
    assert_in(game, "overworld", 0.5);
    say(game, "undo");
    assert_int_equal(block_at(game, 1, 1, 1), STONE);
    playground_destroy(game);
    const char *path = ((store_fixture *)*state)->path;
    run_sql(path, "DELETE FROM dimensions WHERE dimension = 1; DELETE FROM spare_dimensions");
    assert_open_fails(path, true, KARST_ERROR_CORRUPT, "a dimension is missing");
}

static void a_reader_travels_and_changes_nothing(void **state) {
    playground *game = begin(state);
    say(game, "dimension mud");
    game->def.read_only = true;
    playground_reopen(game);
    uint64_t before = hash_file(game->def.path);
    say(game, "dimension overworld");
    assert_int_equal(block_at(game, 1, 1, 1), STONE);
    assert_refused(game, "dimension space", "no dimension");
    playground_reopen(game);
    assert_in(game, "mud", 0.5);
    assert_int_equal(hash_file(game->def.path), before);
    playground_destroy(game);
}

static void packs_are_listed_by_plain_names(void **state) {
    const char *path = ((store_fixture *)*state)->path;
    karst_pack_list packs = {2, {"base", "Миры"}}, listed;
    playground *game = playground_create((karst_world_def){.path = path, .packs = &packs});
    packs = (karst_pack_list){2, {"later", "base"}};
    playground_reopen(game);
    packs = (karst_pack_list){1, {"only read"}};
    game->def.read_only = true;
    playground_reopen(game);
    assert_ok(karst_pack_list_read(NULL, &listed, path, &error));
    assert_int_equal(listed.count, 3);
    assert_string_equal(listed.names[1], "Миры");
    assert_string_equal(listed.names[2], "later");
    const char *paths[] = {"", "..", "a/b", "a\\b", "c:", "a\nb"};
    for (size_t i = 0; i < LENGTH(paths); i++)
        assert_false(karst_pack_list_add(&listed, paths[i], NULL));
    playground_destroy(game);
}

/* A cavern from y = 20 to 60 with a floor that falls to the west, under lava from x = 40. */
static const karst_field_def CAVERN_FIELDS[] = {
    {.op = KARST_FIELD_X},
    {.op = KARST_FIELD_SPLINE,
     .a = 1,
     .points = (const karst_spline_point[]){{0, 20}, {80, 40}},
     .point_count = 2},
    {.op = KARST_FIELD_Y},
    {.op = KARST_FIELD_SUBTRACT, .a = 3, .b = 2},
    {.op = KARST_FIELD_SPLINE,
     .a = 3,
     .points = (const karst_spline_point[]){{50, 9}, {70, -9}, {90, 9}},
     .point_count = 3},
    {.op = KARST_FIELD_MIN, .a = 4, .b = 5},
};

static const karst_recipe CAVERN = {
    .name = "cavern",
    .fields = CAVERN_FIELDS,
    .field_count = LENGTH(CAVERN_FIELDS),
    .density = 6,
    .ground = "stone",
    .sea_level = 30,
    .sea = "lava[level=0]",
    .biomes = (const karst_biome[]){{"west", 1}, {"hall", 0}, {"lost", 0}},
    .biome_count = 3,
    .air = {.roofed = true}};

static void under_a_roof_players_and_charts_find_the_floor(void **state) {
    (void)state;
    playground *game = playground_create((karst_world_def){.recipe = &CAVERN});
    karst_pos feet = karst_pos_at(game->state->feet);
    assert_in_range(feet.y, 30, 40);
    assert_true(game->state->on_ground);
    assert_int_equal(count_in(game, box_grown((karst_box){feet, feet}, 4), LAVA), 0);
    karst_chart *chart = NULL;
    assert_ok(chart = karst_chart_create(game->world, &error));
    for (int32_t level = 0; level < 4; level++) {
        const karst_chart_tile *tile = NULL;
        assert_ok(tile = karst_chart_need(chart, (karst_tile_pos){level, -1, 0}, &error));
        assert_int_equal(tile->cells[0][0].fluid, LAVA);
        assert_in_range(tile->cells[0][0].height, 18, 22);
    }
    karst_chart_destroy(chart);
    playground_destroy(game);
}

static bool give_up_late(void *calls_left, double done) {
    assert_true(done >= 0 && done <= 1);
    return --*(int *)calls_left > 0;
}

static void places_are_located_from_the_player(void **state) {
    (void)state;
    playground *game = playground_create((karst_world_def){.recipe = &CAVERN});
    say(game, "tp 1000 45 640");
    say(game, "locate WEST");
    assert_near(answered_number(game, "x"), -32, 32);
    assert_near(answered_number(game, "z"), 640, 32);
    assert_near(answered_number(game, "distance"), 1032, 32);
    assert_refused(game, "locate lost", "no lost within 32768 blocks");
    assert_refused(game, "locate east", "it has west, hall, lost");
    karst_world_watch(game->world, (karst_watcher){give_up_late, &(int){20}});
    assert_refused(game, "locate lost", "cancelled");
    karst_world_watch(game->world, (karst_watcher){0});
    playground_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        store_test(each_keeps_its_land_its_edits_and_the_players_place),
        store_test(history_and_flow_stay_where_they_began),
        store_test(views_and_charts_follow_even_while_they_load),
        store_test(a_journey_that_fails_goes_nowhere),
        store_test(a_reader_travels_and_changes_nothing),
        store_test(packs_are_listed_by_plain_names),
        cmocka_unit_test(under_a_roof_players_and_charts_find_the_floor),
        cmocka_unit_test(places_are_located_from_the_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
