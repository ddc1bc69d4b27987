/* A host's data, transactions, bulk writes and change events. */
#include "karst/karst.h"
#include "library/hills.h"
#include "library/playground.h"
#include "library/store_fixture.h"

#include <stdlib.h>
#include <string.h>

static const karst_box SITE = {{-40, 50, -40}, {40, 80, 40}};

static bool list_data(void *listing, const char *name, const void *bytes, size_t size,
                      karst_error *error) {
    return list_record(listing, &(store_record){name, bytes, size}, error);
}

static void assert_data(karst_world *world, const char *prefix, const char *expected) {
    char listing[LISTING_SIZE] = "";
    assert_ok(karst_world_read_data(world, prefix, list_data, listing, &error));
    assert_string_equal(listing, expected);
}

static void set_text(karst_sim *sim, const char *name, const char *text) {
    assert_ok(karst_sim_set_data(sim, name, text, strlen(text), &error));
}

static void data_is_kept_by_name(void **state) {
    const store_fixture *files = *state;
    playground *game = playground_create((karst_world_def){.path = files->path});
    set_text(game->sim, "chest/2", "old");
    set_text(game->sim, "chest/2", "coal");
    set_text(game->sim, "chest/1'%", "gold");
    set_text(game->sim, "clock", "mine");
    set_text(game->sim, "gone", "soon");
    set_text(game->sim, "gone", "");
    char name[KARST_DATA_NAME_LIMIT + 2] = "";
    assert_false(karst_sim_set_data(game->sim, memset(name, 'x', sizeof name - 1), "a", 1, NULL));
    assert_false(karst_sim_set_data(game->sim, "a", "a", KARST_DATA_SIZE_LIMIT + 1, NULL));
    set_text(game->sim, name + 1, "a");
    playground_reopen(game);
    assert_data(game->world, "chest/", "chest/1'%=gold;chest/2=coal;");
    set_text(game->sim, name + 1, "");
    assert_data(game->world, "", "chest/1'%=gold;chest/2=coal;clock=mine;");
    playground_destroy(game);
}

typedef struct building {
    playground *game;
    bool keeps;
} building;

static bool build_house(void *context, karst_error *failure) {
    const building *job = context;
    playground *game = job->game;
    say(game, "fill -20 70 -20 20 70 20 dirt");
    uint64_t changed = 0;
    assert_ok(karst_sim_set_block(game->sim, (karst_pos){0, 70, 0}, STONE, &changed, &error));
    assert_int_equal(changed, 1);
    say(game, "getblock 0 66 0");
    assert_near(answered_number(game, "sky"), 0, 0);
    set_text(game->sim, "house", "built");
    assert_false(karst_sim_set_block(game->sim, (karst_pos){0, 75, 0}, TORCH, NULL, NULL));
    /* With no workers, this is when anything would reach the disk. */
    assert_ok(karst_world_save(game->world, &error));
    karst_world_def def = game->def;
    def.read_only = true;
    karst_world *on_disk = hills_open(def);
    assert_data(on_disk, "", "");
    int32_t top = 0;
    assert_ok(karst_world_height(on_disk, 0, 0, &top, &error) &&
              karst_world_close(on_disk, &error));
    assert_int_equal(top, GROUND_LEVEL - 1);
    return job->keeps || karst_fail(failure, KARST_ERROR_INVALID, "no gold");
}

static void count_event(void *count, karst_box box) {
    (void)box;
    ++*(int *)count;
}

static void edits_and_data_stand_or_fall_together(void **state) {
    const store_fixture *files = *state;
    playground *game =
        playground_create((karst_world_def){.path = files->path, .threads = KARST_THREADS_NONE});
    uint64_t bare = hills_hash(game->world, SITE);
    int events = 0;
    karst_world_listen(game->world, (karst_listener){count_event, &events});
    karst_error failure;
    assert_false(karst_sim_transact(game->sim, build_house, &(building){game, false}, &failure));
    assert_string_equal(failure.message, "no gold");
    assert_true(hills_hash(game->world, SITE) == bare && events == 0);
    say(game, "getblock 0 66 0");
    assert_near(answered_number(game, "sky"), 15, 0);
    assert_refused(game, "undo", "nothing to undo");
    assert_data(game->world, "", "");

    assert_ok(karst_sim_transact(game->sim, build_house, &(building){game, true}, &error));
    uint64_t built = hills_hash(game->world, SITE);
    assert_true(built != bare && events > 0);
    say(game, "undo");
    assert_int_equal(hills_hash(game->world, SITE), bare);
    say(game, "redo");
    playground_reopen(game);
    assert_int_equal(hills_hash(game->world, SITE), built);
    assert_data(game->world, "", "house=built;");
    playground_destroy(game);
}

static bool try_the_forbidden(void *context, karst_error *error) {
    playground *game = context;
    static const char *const LINES[] = {"undo", "redo", "tick 1", "save", "dimension other"};
    for (size_t i = 0; i < LENGTH(LINES); i++)
        assert_refused(game, LINES[i], "within a transaction");
    assert_false(karst_world_read_data(game->world, "", list_data, NULL, NULL));
    return karst_sim_transact(game->sim, try_the_forbidden, game, error);
}

static void what_could_not_be_taken_back_is_refused(void **state) {
    playground *game = *state;
    karst_error error;
    assert_false(karst_sim_transact(game->sim, try_the_forbidden, game, &error));
    assert_string_equal(error.message, "cannot begin a transaction within a transaction");
    say(game, "tick 1");
}

typedef struct mirror {
    karst_world *world;
    karst_block *cells; /* of SITE */
} mirror;

static void copy_change(void *context, karst_box box) {
    const mirror *copy = context;
    FOR_CELLS(pos, box)
    assert_true(karst_world_peek(copy->world, pos, &copy->cells[index_in_box(SITE, pos)]));
}

static void events_keep_a_copy_true(void **state) {
    playground *game = *state;
    mirror copy = {game->world, hills_read(game->world, SITE)};
    karst_world_listen(game->world, (karst_listener){copy_change, &copy});
    static const char *const LINES[] = {"fill -35 60 -3 35 66 3 glass", "setblock 9 67 0 torch",
                                        "setblock 9 66 0 air",          "undo",
                                        "setblock 0 68 0 water",        "tick 60",
                                        "raise 20 66 20 5 dirt"};
    for (size_t i = 0; i < LENGTH(LINES); i++) {
        say(game, "%s", LINES[i]);
        karst_block *cells = hills_read(game->world, SITE);
        assert_int_equal(memcmp(cells, copy.cells, cells_in_box(SITE) * sizeof *cells), 0);
        free(cells);
    }
    assert_ptr_equal(karst_world_listen(game->world, (karst_listener){0}).context, &copy);
    free(copy.cells);
}

static void arrays_are_written_as_one_edit(void **state) {
    playground *game = *state;
    karst_box box = {{-35, 60, -1}, {3, 70, 33}};
    karst_block *before = hills_read(game->world, box), *cells = hills_read(game->world, box);
    uint64_t random = 1, differing = 0, changed = 0;
    for (size_t i = 0; i < cells_in_box(box); i++) {
        cells[i] = (karst_block)random_between(&random, KARST_AIR, GLASS);
        differing += cells[i] != before[i];
    }
    assert_ok(karst_sim_write(game->sim, box, cells, KARST_PASTE_ALL, &changed, &error));
    assert_int_equal(changed, differing);
    assert_ok(karst_world_read(game->world, box, before, &error));
    assert_int_equal(memcmp(before, cells, cells_in_box(box) * sizeof *cells), 0);
    say(game, "undo");
    assert_near(answered_number(game, "changed"), (double)differing, 0);
    cells[100] = KARST_BLOCK_LIMIT;
    assert_false(karst_sim_write(game->sim, box, cells, KARST_PASTE_ALL, NULL, NULL));
    free(before);
    free(cells);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        store_test(data_is_kept_by_name),
        store_test(edits_and_data_stand_or_fall_together),
        playground_test(what_could_not_be_taken_back_is_refused),
        playground_test(events_keep_a_copy_true),
        playground_test(arrays_are_written_as_one_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
