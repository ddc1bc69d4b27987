/* A damaged chunk is told and kept, and play goes on around it. */
#include "library/playground.h"
#include "library/store_fixture.h"

#include <string.h>

/* The player stands in the damaged chunk, from 0 64 0 to 31 95 31. */
static playground *begin(void **state) {
    const char *path = ((store_fixture *)*state)->path;
    playground *game =
        playground_create((karst_world_def){.path = path, .threads = KARST_THREADS_NONE});
    say(game, "fill 5 63 5 5 64 5 glass");
    say(game, "tp 16.5 64 16.5");
    say(game, "save");
    run_sql(path, "UPDATE chunks SET checksum = 0 WHERE y = 2");
    playground_reopen(game);
    return game;
}

static void end(playground *game) {
    const char *path = game->def.path;
    playground_destroy(game);
    karst_audit audit;
    assert_ok(karst_save_verify(NULL, path, &audit, &error));
    assert_int_equal(audit.damage_count, 1);
    assert_int_equal(audit.damage->box.min.y, 64);
    karst_free(audit.damage);
}

static void only_commands_that_touch_it_fail(void **state) {
    playground *game = begin(state);
    const char *const lines[] = {"getblock 5 64 5",           "height 5 5",
                                 "count 0 60 0 9 70 9",       "hash 0 60 0 9 70 9",
                                 "copy 0 60 0 9 70 9",        "setblock 31 95 31 air",
                                 "fill -9 60 -9 9 70 9 dirt", "sphere -2 70 -2 6 dirt"};
    for (size_t i = 0; i < LENGTH(lines); i++)
        assert_refused(game, lines[i], "the chunk at 0 64 0");
    assert_int_equal(block_at(game, -9, 60, -9), STONE);
    assert_int_equal(block_at(game, 5, 63, 5), GLASS);
    say(game, "setblock 5 63 5 dirt");
    say(game, "setblock 5 96 5 dirt");
    say(game, "setblock -1 64 5 water");
    say(game, "getblock -2 64 5");
    say(game, "tick 60");
    assert_int_not_equal(block_at(game, -3, 64, 5), KARST_AIR);
    playground_reopen(game);
    assert_int_equal(block_at(game, 5, 63, 5), DIRT);
    end(game);
}

static void a_player_inside_it_is_told_and_set_free(void **state) {
    playground *game = begin(state);
    int reports = 0;
    for (int frame = 0; frame < 60; frame++) {
        karst_error news = {0};
        if (!karst_world_update(game->world, &news))
            reports += strstr(news.message, "the chunk at 0 64 0") != NULL;
        assert_ok(karst_sim_advance(game->sim, 0.05, &error));
        while (karst_world_work(game->world))
            continue;
    }
    assert_int_equal(reports, 1);
    assert_near(game->state->feet.y, 96, 0.01);
    say(game, "hold forward 160");
    assert_near(game->state->feet.y, GROUND_LEVEL, 0.01);
    end(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        store_test(only_commands_that_touch_it_fail),
        store_test(a_player_inside_it_is_told_and_set_free),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
