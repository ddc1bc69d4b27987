/* Edits of many chunks: what they load, and saving them on more than one thread. */
#include "library/hills.h"
#include "library/playground.h"
#include "library/store_fixture.h"

static void a_slanting_line_loads_only_the_columns_near_it(void **state) {
    enum { COLUMNS_ALONG = 40 };
    playground *game = *state;
    karst_world_keep_columns(game->world, 1000);
    size_t before = karst_world_loaded_columns(game->world);
    say(game, "line 1000 100 1000 2000 100 1250 dirt");
    assert_in_range(karst_world_loaded_columns(game->world) - before, COLUMNS_ALONG,
                    2 * COLUMNS_ALONG);
}

/* Each chunk of the ball's rim is unlike the rest, and those within it and of the slab repeat. */
static void a_large_save_is_whole_on_any_threads(void **state) {
    const store_fixture *folder = *state;
    const karst_box all = {{-96, 32, -96}, {95, 223, 95}};
    playground *game = playground_create((karst_world_def){.path = folder->path});
    for (int threads = KARST_THREADS_NONE; threads <= 3; threads += 2) {
        game->def.threads = threads;
        playground_reopen(game);
        say(game, "fill -96 32 -96 95 70 95 %s", threads == 1 ? "air" : "dirt");
        say(game, "sphere %d 130 5 60 %s", threads * 9, threads == 1 ? "dirt" : "stone");
        say(game, "raise %d 195 5 8 dirt", threads * 9);
        uint64_t hash = hills_hash(game->world, all);
        playground_reopen(game);
        assert_int_equal(hills_hash(game->world, all), hash);
    }
    playground_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        playground_test(a_slanting_line_loads_only_the_columns_near_it),
        store_test(a_large_save_is_whole_on_any_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
