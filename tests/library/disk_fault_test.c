/* A power cut, and a full disk, at every write in turn. */
#include "library/chronicle.h"
#include "library/faulty_disk.h"
#include "library/store_fixture.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { STEPS = 2 };

typedef struct sitting {
    karst_world *world;
    karst_sim *sim;
} sitting;

static bool sit_down(sitting *game, const char *path, int threads, karst_error *error) {
    karst_world_def def = chronicle_def(path, threads);
    return (game->world = karst_world_open(&def, error)) &&
           (game->sim = karst_sim_create(game->world, &(karst_sim_def){0}, error));
}

static void get_up(const sitting *game) {
    assert_ok(karst_sim_close(game->sim, &error) && karst_world_close(game->world, &error));
}

typedef struct outage {
    chronicle story;
    char copy[400];
    int saved, cuts;
    uint64_t seed;
} outage;

static void cut_power(void *context) {
    outage *test = context;
    for (int partly = 0; partly < 2; partly++) {
        faulty_disk_cut_power(test->copy, partly ? &test->seed : NULL);
        assert_in_range(chronicle_progress(&test->story, test->copy, false), test->saved,
                        test->saved + 1);
        assert_sound(test->copy);
        test->cuts++;
    }
}

static void a_power_cut_leaves_the_old_state_or_the_new(void **state) {
    store_fixture *at = *state;
    outage test = {.story = chronicle_compose(false)};
    (void)snprintf(test.copy, sizeof test.copy, "%s/after.karst", at->folder);
    chronicle_begin(at->path);
    disk_faults *disk = faulty_disk_insert(at->path);
    disk->after_change = cut_power;
    disk->context = &test;
    sitting game;
    assert_ok(sit_down(&game, at->path, KARST_THREADS_NONE, &error));
    for (int step = 0; step < STEPS; step++) {
        assert_ok(chronicle_step(&test.story, game.sim, step, &error) &&
                  karst_world_save(game.world, &error));
        test.saved++;
        cut_power(&test);
    }
    get_up(&game);
    assert_true(test.cuts > 2 * disk->writes && disk->writes > 0);
    faulty_disk_remove();
}

static void assert_no_space(const karst_error *failure) {
    assert_int_equal(failure->code, KARST_ERROR_IO);
    assert_non_null(strstr(failure->message, "no space"));
}

static void edit_on_a_filling_disk(const chronicle *story, const char *path, const sitting *game,
                                   disk_faults *disk) {
    int saved = 0;
    karst_error news = {0};
    for (int step = 0; step < STEPS; step++) {
        assert_ok(chronicle_step(story, game->sim, step, &error));
        while (karst_world_work(game->world))
            continue;
        saved += karst_world_update(game->world, &news) && news.code == KARST_OK;
    }
    if (saved < STEPS) {
        assert_no_space(&news);
        assert_false(karst_world_save(game->world, NULL));
        assert_int_equal(chronicle_progress(story, path, true), saved);
        disk->room = 0;
    }
}

/* The disk may also fill while the world opens, or while it closes. */
static void a_full_disk_is_told_and_loses_nothing(void **state) {
    store_fixture *at = *state;
    chronicle story = chronicle_compose(false);
    for (int room = 1, writes = 1; room <= writes; room++) {
        chronicle_begin(at->path);
        disk_faults *disk = faulty_disk_insert(at->path);
        disk->room = room;
        sitting game;
        karst_error refusal = {0};
        bool opened = sit_down(&game, at->path, KARST_THREADS_NONE, &refusal);
        if (opened) {
            edit_on_a_filling_disk(&story, at->path, &game, disk);
            get_up(&game);
        } else {
            assert_no_space(&refusal);
        }
        writes = disk->writes + (disk->writes >= room);
        disk->room = 0;
        assert_int_equal(chronicle_progress(&story, at->path, false), opened ? STEPS : 0);
        assert_int_equal(count_files(at), 1);
        assert_sound(at->path);
        faulty_disk_remove();
    }
}

static void saving_resumes_with_no_further_call(void **state) {
    store_fixture *at = *state;
    chronicle story = chronicle_compose(false);
    chronicle_begin(at->path);
    disk_faults *disk = faulty_disk_insert(at->path);
    sitting game;
    assert_ok(sit_down(&game, at->path, 1, &error));
    disk->room = 1;
    assert_ok(chronicle_step(&story, game.sim, 0, &error));
    assert_false(karst_world_save(game.world, NULL));
    disk->room = 0;
    for (int patience = 1200; chronicle_progress(&story, at->path, true) == 0; patience--) {
        assert_true(patience > 0);
        nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
    }
    get_up(&game);
    faulty_disk_remove();
}

static void assert_rescued(const store_fixture *at, const chronicle *story, const sitting *game) {
    char copy[400];
    (void)snprintf(copy, sizeof copy, "%s/rescued.karst", at->folder);
    karst_audit audit;
    assert_false(karst_world_save(game->world, NULL));
    assert_false(karst_world_check_saving(game->world, NULL));
    assert_ok(karst_world_rescue(game->world, copy, &audit, &error));
    assert_int_equal(audit.damage_count, 0);
    assert_int_equal(chronicle_progress(story, copy, false), STEPS);
    assert_mends(copy);
    assert_false(karst_world_rescue(game->world, copy, &audit, NULL));
}

static void a_rescue_has_both_the_saved_edits_and_the_unsaved(void **state) {
    store_fixture *at = *state;
    chronicle story = chronicle_compose(false);
    chronicle_begin(at->path);
    disk_faults *disk = faulty_disk_insert(at->path);
    sitting game;
    assert_ok(sit_down(&game, at->path, 1, &error));
    assert_ok(chronicle_step(&story, game.sim, 0, &error) && karst_world_save(game.world, &error));
    disk->room = 1;
    assert_ok(chronicle_step(&story, game.sim, 1, &error));
    assert_rescued(at, &story, &game);
    disk->room = 0;
    assert_ok(karst_world_save(game.world, &error) && karst_world_check_saving(game.world, &error));
    get_up(&game);
    assert_int_equal(chronicle_progress(&story, at->path, false), STEPS);
    faulty_disk_remove();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        store_test(a_power_cut_leaves_the_old_state_or_the_new),
        store_test(a_full_disk_is_told_and_loses_nothing),
        store_test(saving_resumes_with_no_further_call),
        store_test(a_rescue_has_both_the_saved_edits_and_the_unsaved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
