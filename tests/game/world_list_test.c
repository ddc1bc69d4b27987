/* Listing, renaming, duplicating and deleting worlds, with no window. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utime.h>

#include "support/test.h"

#include "app/menus.h"
#include "app/world_names.h"
#include "app/worlds.h"
#include "game/scratch_pack.h"
#include "karst/sim.h"
#include "platform/folders.h"

static const karst_pos SPOT = {3, 70, -5};

static pack_set *packs;
static file_path home, folder;
static world_list list;

static int load_packs(void **state) {
    (void)state;
    assert_ok(packs = pack_load((const char *[]){BASE_PACK}, 1, &error));
    return 0;
}

static int unload_packs(void **state) {
    (void)state;
    pack_destroy(packs);
    return 0;
}

static int make_home(void **state) {
    (void)state;
    file_path data;
    assert_ok(folder_make_temporary(&home, &error));
    assert_ok(path_format(&data, &error, "%s/Миры", home.text));
    assert_int_equal(setenv("XDG_DATA_HOME", data.text, 1), 0);
    assert_ok(worlds_folder(&folder, &error));
    return 0;
}

static int remove_home(void **state) {
    (void)state;
    world_list_clear(&list);
    for (; strlen(folder.text) >= strlen(home.text); *strrchr(folder.text, '/') = '\0')
        folder_remove_temporary(&folder);
    return 0;
}

static karst_world_def def_at(const file_path *path) {
    return (karst_world_def){.path = path->text,
                             .blocks = test_block_defs(),
                             .block_count = TEST_BLOCK_COUNT,
                             .threads = 1};
}

static karst_world *open_world(const file_path *path) {
    karst_world_def def = def_at(path);
    karst_world *world;
    assert_ok(world = karst_world_open(&def, &error));
    return world;
}

/* It is left open, with the block saved. */
static karst_world *build_in(const file_path *path, karst_block block) {
    karst_world *world = open_world(path);
    karst_sim *sim;
    uint64_t changed;
    assert_ok(sim = karst_sim_create(world, &(karst_sim_def){0}, &error));
    assert_ok(karst_sim_set_block(sim, SPOT, block, &changed, &error));
    assert_ok(karst_sim_close(sim, &error) && karst_world_save(world, &error));
    return world;
}

static file_path make_world(const char *name, karst_block block) {
    file_path path;
    assert_ok(world_place_new(name, &path, &error));
    karst_world_def def = def_at(&path);
    def.seed = block;
    assert_ok(def.recipe = pack_terrain(packs, "void", &error));
    karst_world *world;
    assert_ok((world = karst_world_create(&def, &error)) && karst_world_close(world, &error));
    assert_ok(karst_world_close(build_in(&path, block), &error));
    return path;
}

static const listed_world *listed(const char *name) {
    assert_ok(world_list_read(&list, &error));
    for (size_t i = 0; i < list.count; i++)
        if (strcmp(list.worlds[i].name, name) == 0)
            return &list.worlds[i];
    test_failed(name, &(karst_error){KARST_ERROR_NOT_FOUND, "is not listed"}, __FILE__, __LINE__);
}

static karst_block block_in(const char *name) {
    karst_world *world = open_world(&listed(name)->path);
    karst_block block;
    assert_ok(karst_world_get_block(world, SPOT, &block, &error));
    assert_ok(karst_world_close(world, &error));
    return block;
}

static bool append_name(void *names, const char *parent, const char *name, karst_error *error) {
    (void)parent;
    const file_path before = *(file_path *)names;
    return path_format(names, error, "%s%s;", before.text, name);
}

static void assert_files(const char *expected) {
    file_path names = {""};
    assert_ok(folder_list(folder.text, append_name, &names, &error));
    assert_string_equal(names.text, expected);
}

static void worlds_are_listed_last_played_first(void **state) {
    (void)state;
    assert_false(world_list_has_any());
    const char *const names[] = {"old", "played", "new"};
    for (size_t i = 0; i < LENGTH(names); i++) {
        time_t moment = 1000000 * (time_t)(i + 1);
        assert_int_equal(utime(make_world(names[i], STONE).text, &(struct utimbuf){moment, moment}),
                         0);
    }
    assert_true(world_list_has_any());
    assert_ok(world_note_played(listed("played")->path.text, &error));
    assert_ok(world_rename(listed("played"), "renamed", &error));
    assert_ok(world_rename(listed("old"), "older", &error));
    assert_true(listed("renamed")->played_last);
    assert_string_equal(list.worlds[0].name, "renamed");
    assert_string_equal(list.worlds[1].name, "new");
    assert_string_equal(list.worlds[2].name, "older");
    assert_int_equal(list.count, 3);
}

static bool duplicate(const listed_world *world, file_path *name, karst_error *error) {
    file_path path;
    *name = world_name_of_copy(&world->path, "copy");
    return world_place_new(name->text, &path, error) &&
           karst_save_copy(NULL, world->path.text, path.text, error);
}

static void a_world_keeps_its_blocks_and_picture_through_every_change(void **state) {
    (void)state;
    static const char picture[] = "any bytes";
    assert_ok(
        karst_save_set_picture(NULL, make_world("a", GLASS).text, picture, sizeof picture, &error));
    assert_ok(world_rename(listed("a"), "  Höhle 世界 ", &error));
    file_path copy;
    assert_ok(duplicate(listed("Höhle 世界"), &copy, &error));
    assert_ok(duplicate(listed("Höhle 世界"), &copy, &error));
    assert_ok(karst_save_delete(NULL, listed("Höhle 世界")->path.text, &error));
    assert_files("Höhle 世界 copy 2.karst;Höhle 世界 copy.karst;");
    assert_int_equal(block_in(copy.text), GLASS);
    karst_save_info info = listed(copy.text)->info;
    assert_int_equal(info.seed, GLASS);
    assert_int_equal(info.picture_size, sizeof picture);
    assert_memory_equal(info.picture, picture, sizeof picture);
}

static void no_name_overwrites_a_world_or_leaves_the_folder(void **state) {
    (void)state;
    char endless[WORLD_NAME_LIMIT + 2] = {0};
    memset(endless, 'x', sizeof endless - 1);
    const char *const refused[] = {"b",  " b ", "",     "  ",      "..",   "../a",
                                   "/a", "c/d", "c\\d", ".hidden", "c\nd", endless};
    file_path a = make_world("a", STONE), b = make_world("b", DIRT), path;
    karst_error cause;
    for (size_t i = 0; i < LENGTH(refused); i++) {
        assert_false(world_place_new(refused[i], &path, &cause));
        assert_false(world_rename(listed("a"), refused[i], &cause));
    }
    assert_false(karst_save_rename(NULL, a.text, b.text, &cause) ||
                 cause.code != KARST_ERROR_EXISTS);
    assert_false(karst_save_copy(NULL, a.text, b.text, &cause) || cause.code != KARST_ERROR_EXISTS);
    assert_ok(world_rename(listed("a"), "a", &error));
    assert_ok(world_rename(listed("a"), "b.karst", &error));
    assert_files("b.karst;b.karst.karst;");
    assert_int_equal(block_in("b.karst"), STONE);
    assert_int_equal(block_in("b"), DIRT);
}

/* Another process builds in the world, and keeps it open until it is killed. */
static pid_t start_builder(const file_path *path, karst_block block) {
    int ready[2];
    char word = 0;
    assert_int_equal(pipe(ready), 0);
    pid_t builder = fork();
    assert_true(builder >= 0);
    if (builder == 0) {
        alarm(60);
        if (build_in(path, block) && write(ready[1], &word, 1) == 1)
            pause();
        _exit(1);
    }
    close(ready[1]);
    assert_int_equal(read(ready[0], &word, 1), 1);
    close(ready[0]);
    return builder;
}

static void crash(pid_t builder) {
    assert_int_equal(kill(builder, SIGKILL), 0);
    assert_int_equal(waitpid(builder, NULL, 0), builder);
}

static void an_open_world_is_left_alone_and_a_crashed_one_keeps_its_log(void **state) {
    (void)state;
    file_path path = make_world("a", STONE), copy;
    pid_t builder = start_builder(&path, DIRT);
    karst_error causes[3];
    assert_int_equal(listed("a")->fault.code, KARST_OK);
    assert_false(world_rename(listed("a"), "b", &causes[0]));
    assert_false(duplicate(listed("a"), &copy, &causes[1]));
    assert_false(karst_save_delete(NULL, path.text, &causes[2]));
    for (size_t i = 0; i < LENGTH(causes); i++)
        assert_int_equal(causes[i].code, KARST_ERROR_BUSY);
    crash(builder);
    assert_files("a.karst;a.karst-lock;a.karst-shm;a.karst-wal;");
    assert_ok(duplicate(listed("a"), &copy, &error));

    crash(start_builder(&path, GLASS));
    assert_ok(world_rename(listed("a"), "b", &error));
    assert_files("a copy.karst;b.karst;");
    assert_int_equal(block_in("a copy"), DIRT);
    assert_int_equal(block_in("b"), GLASS);

    path = listed("b")->path;
    crash(start_builder(&path, STONE));
    assert_ok(karst_save_delete(NULL, path.text, &error));
    assert_files("a copy.karst;");
}

static void damaged_and_foreign_files_are_listed_with_their_faults(void **state) {
    (void)state;
    make_world("sound", STONE);
    assert_int_equal(truncate(make_world("cut", STONE).text, 5000), 0);
    assert_int_equal(truncate(make_world("empty", STONE).text, 0), 0);
    assert_non_null(strstr(listed("cut")->fault.message, "damaged"));
    assert_non_null(strstr(listed("empty")->fault.message, "not a Karst world"));
    assert_string_equal(list.worlds[0].name, "sound");
    assert_false(world_rename(listed("cut"), "other", &(karst_error){0}));
    assert_int_equal(listed("cut")->info.size, 5000);
    assert_ok(karst_save_delete(NULL, listed("empty")->path.text, &error));
    assert_files("cut.karst;sound.karst;");
}

/* Each letter is a press: u, d, l and r on the direction pad, A and B, and < for a bumper. */
static void press(shell *app, const char *buttons) {
    static const char letters[] = "udlrAB<";
    static const input_key keys[] = {INPUT_PAD_UP,         INPUT_PAD_DOWN, INPUT_PAD_LEFT,
                                     INPUT_PAD_RIGHT,      INPUT_PAD_A,    INPUT_PAD_B,
                                     INPUT_PAD_LEFT_BUMPER};
    for (; *buttons; buttons++) {
        ptrdiff_t index = strchr(letters, *buttons) - letters;
        screen top = app->screens[app->screen_count - 1];
        top.def->draw(app, top.self, 0);
        top.def->event(
            app, top.self,
            &(input_event){INPUT_PRESS, keys[index], .nav = (input_nav)(INPUT_NAV_UP + index)});
        shell_sweep(app);
    }
}

static void a_gamepad_works_the_title_screen(void **state) {
    (void)state;
    static shell app = {.pen = {.width = 1280, .height = 720, .scale = 1}, .pad_in_use = true};
    assert_ok(app.device = gpu_create_headless(GPU_API_GLES, &error));
    assert_ok(app.pen.flat = canvas_create(app.device, &error));
    assert_ok(app.pen.letters = font_create(app.pen.flat, &error));
    app.chosen = settings_usual();
    assert_ok(world_note_played(make_world("a", STONE).text, &error));
    title_open(&app);
    press(&app, "rrrA");
    while (app.screen_count > 1)
        press(&app, "B"); /* which does not stop the copying */
    assert_files("a copy.karst;a.karst;");
    press(&app, "rAA"); /* it takes more than pressing twice */
    assert_files("a copy.karst;a.karst;");
    press(&app, "ArA");
    assert_files("a copy.karst;");
    press(&app, "lllluuuddA"); /* to the settings */
    press(&app, "rr<rruuuuuuA<B");
    assert_int_equal(app.chosen.value[SETTING_QUALITY], 1);
    assert_true(bindings_match(&app.chosen.keys, ACTION_FORWARD,
                               &(input_event){INPUT_PRESS, .key = INPUT_PAD_LEFT_BUMPER}));
    assert_int_equal(app.screen_count, 1);
    shell_pop(&app);
    shell_sweep(&app);
    font_destroy(app.pen.letters);
    canvas_destroy(app.pen.flat);
    gpu_destroy(app.device);
}

#define AT_HOME(test) cmocka_unit_test_setup_teardown(test, make_home, remove_home)

int main(void) {
    const struct CMUnitTest tests[] = {
        AT_HOME(worlds_are_listed_last_played_first),
        AT_HOME(a_world_keeps_its_blocks_and_picture_through_every_change),
        AT_HOME(no_name_overwrites_a_world_or_leaves_the_folder),
        AT_HOME(an_open_world_is_left_alone_and_a_crashed_one_keeps_its_log),
        AT_HOME(damaged_and_foreign_files_are_listed_with_their_faults),
        AT_HOME(a_gamepad_works_the_title_screen),
    };
    return cmocka_run_group_tests(tests, load_packs, unload_packs);
}
