/* Settings as text: in the file, in the manual, and as keys. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/test.h"

#include "app/hints.h"
#include "app/settings_file.h"
#include "platform/text_file.h"

typedef struct fixture {
    file_path folder, path;
    char complaints[2048];
} fixture;

static int set_up(void **state) {
    static fixture made;
    assert_ok(folder_make_temporary(&made.folder, &error));
    assert_ok(path_format(&made.path, &error, "%s/settings.ini", made.folder.text));
    *state = &made;
    return 0;
}

static int tear_down(void **state) {
    folder_remove_temporary(&((fixture *)*state)->folder);
    return 0;
}

static void note_complaint(void *context, const karst_error *problem) {
    fixture *made = context;
    size_t length = strlen(made->complaints);
    snprintf(made->complaints + length, sizeof made->complaints - length, "%s\n",
             strstr(problem->message, "settings.ini"));
}

/* With NULL, it loads the file as it is. */
static settings load(fixture *made, const char *content) {
    settings chosen = settings_usual();
    if (content)
        assert_ok(text_file_replace(&made->path, content, &error));
    made->complaints[0] = '\0';
    settings_file_load(&made->path, &chosen, note_complaint, made);
    return chosen;
}

static void assert_file(const fixture *made, const char *expected) {
    char *content;
    assert_ok(content = text_file_read(made->path.text, &error));
    assert_string_equal(content, expected);
    free(content);
}

static void assert_same(const settings *a, const settings *b) {
    assert_memory_equal(a->value, b->value, sizeof a->value);
    assert_string_equal(a->textures.text, b->textures.text);
    assert_memory_equal(&a->keys, &b->keys, sizeof a->keys);
}

static void files_as_people_save_them_read_alike(void **state) {
    static const char *const variants[] = {
        "\xEF\xBB\xBF[Graphics]\r\nFOV=90\r\nVsync = No\r\n\r\n[KEYS]\r\nJump = ctrl + j,PAD a\r\n"
        "[controls]\r\nkey_map = Classic",
        "# mine\r  fov : 90° ; wide\r\tvsync=0\r  key_map=classic\r [keys] ; too\r jump=Ctrl+J, "
        "Pad A,\r",
        "fov = 90 # wide\nvsync = \"off\"\nkey_map = \"classic\" # old\n[keys]\n"
        "jump = \"Ctrl+J, Pad A\"",
    };
    fixture *made = *state;
    settings clean =
        load(made, "fov = 90\nvsync = off\nkey_map = classic\n[keys]\njump = Ctrl+J, Pad A\n");
    assert_int_equal(clean.value[SETTING_FOV], 90);
    assert_false(clean.value[SETTING_VSYNC]);
    assert_string_equal(binding_format(&clean.keys.of[ACTION_JUMP]).text, "Ctrl+J, Pad A");
    assert_string_equal(binding_format(&clean.keys.of[ACTION_QUIT]).text, "Escape");
    for (size_t i = 0; i < LENGTH(variants); i++) {
        settings read = load(made, variants[i]);
        assert_string_equal(made->complaints, "");
        assert_same(&read, &clean);
    }
}

static void each_bad_line_is_told_by_number_and_the_rest_are_used(void **state) {
    fixture *made = *state;
    settings read =
        load(made, "fov = 500\nnonsense\nvolume = 5\n\ncolour = red\n[keys\ndetail = 64\n"
                   "[keys]\njump = Spacebar\nmap = K\ninvert = maybe\nfov = nan\n");
    assert_string_equal(
        made->complaints,
        "settings.ini, line 1: fov takes a whole number from 30 to 120, not \"500\"\n"
        "settings.ini, line 2: expected NAME = VALUE, or [SECTION]\n"
        "settings.ini, line 5: there is no setting \"colour\" here\n"
        "settings.ini, line 6: expected NAME = VALUE, or [SECTION]\n"
        "settings.ini, line 9: jump takes up to 4 keys, as in \"W, Ctrl+Up, Left click, Pad A\", "
        "or none, not \"Spacebar\"\n"
        "settings.ini, line 11: invert takes on or off, not \"maybe\"\n"
        "settings.ini, line 12: fov takes a whole number from 30 to 120, not \"nan\"\n");
    settings expected = settings_usual();
    expected.value[SETTING_VOLUME] = 5;
    expected.value[SETTING_DETAIL] = 64;
    expected.keys.of[ACTION_MAP] = (binding){{{INPUT_KEY_K, 0}}};
    assert_same(&read, &expected);
}

static void what_only_looks_like_a_space_or_a_quote_is_pointed_out(void **state) {
    fixture *made = *state;
    settings read = load(made, "fov\u00a0= 90\ntextures = “a b”\n\u00a0\n"
                               "volume = 500 ; “loud”\ntextures = Ada’s pack");
    assert_string_equal(
        made->complaints,
        "settings.ini, line 1: a word processor's space is in column 4; type a plain one\n"
        "settings.ini, line 2: a word processor's quote mark is in column 12; type a plain one\n"
        "settings.ini, line 3: a word processor's space is in column 1; type a plain one\n"
        "settings.ini, line 4: volume takes a whole number from 0 to 100, not \"500\"\n");
    assert_string_equal(read.textures.text, "Ada’s pack");
}

static void a_key_that_the_file_gives_is_taken_from_others(void **state) {
    settings read =
        load(*state, "textures = my pack ; old\n[keys]\ninventory = E\nfaster = Wheel up, =");
    assert_string_equal(read.textures.text, "my pack");
    assert_string_equal(binding_format(&read.keys.of[ACTION_NEXT_BLOCK]).text, "none");
    assert_string_equal(binding_format(&read.keys.of[ACTION_PREVIOUS_SLOT]).text,
                        "Wheel up, Left bumper");
}

static void saving_changes_only_what_has_changed(void **state) {
    fixture *made = *state;
    settings before = load(made, "\xEF\xBB\xBF; mine\r\n[Graphics]\r\nFOV=90  ; wide\r\nwhat?\r\n"
                                 "distance=1024\r\n[keys]\r\nmap = K\r\n[later]\r\nx = 1");
    before.value[SETTING_DISTANCE] = 64; /* as the command line may say */
    settings after = before;
    after.value[SETTING_FOV] = 100;
    after.value[SETTING_DETAIL] = 96;
    after.value[SETTING_VOLUME] = 0;
    after.keys = bindings_of_map(KEY_MAP_DEFAULT);
    bindings_assign(&after.keys, ACTION_JUMP, (chord){INPUT_KEY_Q, 0});
    assert_ok(settings_file_save(&made->path, &before, &after, &error));
    assert_file(made, "\xEF\xBB\xBF; mine\r\n[Graphics]\r\ndetail = 96\r\nfov = 100  ; wide\r\n"
                      "what?\r\ndistance=1024\r\n[keys]\r\njump = Pad A, Q\r\n"
                      "previous_block = none\r\n[later]\r\nx = 1\r\n\r\n[sound]\r\nvolume = 0\r\n");
}

static void change_at_random(settings *chosen, uint64_t *random) {
    static const char letters[] = "ab /;#=\"[\xC3\xB6";
    setting_id id = (setting_id)random_between(random, 0, SETTING_COUNT - 1);
    settings_set(chosen, id, settings_step(chosen, id, random_between(random, -9, 9)));
    chord pressed = {(input_key)random_between(random, 1, INPUT_KEY_COUNT - 1),
                     (unsigned)random_between(random, 0, 7)};
    bindings_assign(&chosen->keys, (action)random_between(random, 0, ACTION_COUNT - 1), pressed);
    if (id != SETTING_TEXTURES)
        return;
    chosen->textures = (file_path){0};
    for (int at = random_between(random, 0, 400) - 1; at >= 0; at--)
        chosen->textures.text[at] = letters[random_between(random, 0, sizeof letters - 2)];
}

static void whatever_is_saved_comes_back(void **state) {
    fixture *made = *state;
    uint64_t random = 8;
    settings saved = settings_usual();
    for (int round = 0; round < 40; round++) {
        settings changed = saved;
        for (int change = 0; change < 10; change++)
            change_at_random(&changed, &random);
        assert_ok(settings_file_save(&made->path, &saved, &changed, &error));
        saved = load(made, NULL);
        assert_string_equal(made->complaints, "");
        assert_same(&saved, &changed);
    }
}

static void every_key_is_read_as_it_is_written(void **state) {
    (void)state;
    for (input_key key = INPUT_KEY_A; key < INPUT_KEY_COUNT; key++) {
        const binding bound = {{{key, 0}, {key, INPUT_ALT}}};
        binding read;
        if (!input_key_code(key)[0])
            continue;
        assert_ok(binding_parse(&read, binding_format(&bound).text, &error));
        assert_memory_equal(&read, &bound, sizeof bound);
    }
}

static void a_link_is_kept_and_a_file_that_is_not_text_is_left_alone(void **state) {
    fixture *made = *state;
    file_path real;
    assert_ok(path_format(&real, &error, "%s/dotfile", made->folder.text));
    assert_ok(text_file_replace(&real, "fov = 80\n", &error));
    assert_int_equal(chmod(real.text, 0640), 0);
    assert_int_equal(symlink(real.text, made->path.text), 0);
    settings before = load(made, NULL), after = before;
    after.value[SETTING_FOV] = 85;
    assert_ok(settings_file_save(&made->path, &before, &after, &error));
    struct stat status;
    assert_true(lstat(made->path.text, &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat(real.text, &status) == 0 && (status.st_mode & 0777) == 0640);
    assert_file(made, "fov = 85\n");

    assert_int_equal(truncate(real.text, 20), 0);
    load(made, NULL);
    assert_non_null(strstr(made->complaints, "not UTF-8 text"));
    karst_error error;
    assert_false(settings_file_save(&made->path, &before, &after, &error));
    assert_true(stat(real.text, &status) == 0 && status.st_size == 20);
}

static void the_chord_with_the_most_modifiers_wins(void **state) {
    (void)state;
    const bindings keys = bindings_of_map(KEY_MAP_DEFAULT);
    input_event press = {.type = INPUT_PRESS, .key = INPUT_KEY_Z};
    assert_false(bindings_match(&keys, ACTION_UNDO, &press));
    press.modifiers = INPUT_CTRL;
    assert_true(bindings_match(&keys, ACTION_UNDO, &press));
    press.modifiers |= INPUT_SHIFT;
    assert_false(bindings_match(&keys, ACTION_UNDO, &press));
    assert_true(bindings_match(&keys, ACTION_REDO, &press));
    press.key = INPUT_KEY_W;
    assert_true(bindings_match(&keys, ACTION_FORWARD, &press));
}

static const char *hint_of(key_map map, bool on_pad, const char *meaning) {
    static hud_row rows[PLAY_HINT_LIMIT];
    const bindings keys = bindings_of_map(map);
    for (size_t i = hints_of_play(&keys, on_pad, rows); i-- > 0;)
        if (strcmp(rows[i].value, meaning) == 0)
            return rows[i].label;
    return "";
}

static void hints_name_the_keys_that_are_bound(void **state) {
    (void)state;
    assert_string_equal(hint_of(KEY_MAP_DEFAULT, false, "All blocks"), "Tab");
    assert_string_equal(hint_of(KEY_MAP_MINECRAFT, false, "All blocks"), "E");
    assert_string_equal(hint_of(KEY_MAP_CLASSIC, false, "Place"), "Left click");
    assert_string_equal(hint_of(KEY_MAP_CLASSIC, false, "Save and quit"), "Escape");
    assert_string_equal(hint_of(KEY_MAP_DEFAULT, false, "Save and quit"), "");
    assert_string_equal(hint_of(KEY_MAP_DEFAULT, true, "Walk"), "Left stick");
}

/* Prints the row that the manual should have, if it lacks it. */
static int lacks(const char *manual, const char *row) {
    if (strstr(manual, row))
        return 0;
    puts(row);
    return 1;
}

static void the_manual_has_every_setting_and_action(void **state) {
    (void)state;
    char *manual, row[2 * PATH_LIMIT];
    assert_ok(manual = text_file_read(KARST_SOURCE_DIR "/docs/settings.md", &error));
    settings usual = settings_usual();
    int missing = 0;
    for (setting_id id = 0; id < SETTING_COUNT; id++) {
        karst_error takes = {.message = "a path"};
        file_path value = settings_format(&usual, id);
        settings_parse(&usual, id, "?", &takes);
        const char *unit = SETTING_DEFS[id].unit;
        snprintf(row, sizeof row, "| `%s` | %s%s%s%s | %s | %s |", SETTING_DEFS[id].name,
                 takes.message, unit ? " (" : "", unit ? unit + strspn(unit, " ") : "",
                 unit ? ")" : "", value.text, SETTING_DEFS[id].help);
        missing += lacks(manual, row);
    }
    for (action act = 0; act < ACTION_COUNT; act++) {
        assert_string_equal(binding_format(&usual.keys.of[act]).text, ACTIONS[act].keys);
        snprintf(row, sizeof row, "| `%s` | %s | %s |", ACTIONS[act].name, ACTIONS[act].label,
                 ACTIONS[act].keys);
        missing += (act <= ACTION_SLOT_1 || act > ACTION_SLOT_9) && lacks(manual, row);
    }
    free(manual);
    assert_int_equal(missing, 0);
}

#define file_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        file_test(files_as_people_save_them_read_alike),
        file_test(each_bad_line_is_told_by_number_and_the_rest_are_used),
        file_test(what_only_looks_like_a_space_or_a_quote_is_pointed_out),
        file_test(a_key_that_the_file_gives_is_taken_from_others),
        file_test(saving_changes_only_what_has_changed),
        file_test(whatever_is_saved_comes_back),
        cmocka_unit_test(every_key_is_read_as_it_is_written),
        file_test(a_link_is_kept_and_a_file_that_is_not_text_is_left_alone),
        cmocka_unit_test(the_chord_with_the_most_modifiers_wins),
        cmocka_unit_test(hints_name_the_keys_that_are_bound),
        cmocka_unit_test(the_manual_has_every_setting_and_action),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
