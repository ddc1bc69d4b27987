/* Quoting, forms, types of a host's own, and advice for a line being typed. */
#include "base/memory.h"
#include "library/playground.h"
#include "library/store_fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool echo(const karst_call *call, karst_error *error) {
    (void)error;
    karst_reply_string(call->reply, "word", call->values[0].word);
    return true;
}

static void add_echo(playground *game, const char *name, karst_argument argument) {
    argument.name = "WORD";
    karst_command command = {name, {argument}, "Echoes.", echo, NULL};
    assert_ok(karst_commands_add(game->commands, &command, &error));
}

static void assert_echoed(playground *game, const char *line, const char *word) {
    say(game, "%s", line);
    assert_string_equal(answered_text(game, "word"), word);
}

static void assert_span(const char *line, karst_span span, const char *words) {
    char covered[KARST_LINE_LIMIT];
    (void)snprintf(covered, sizeof covered, "%.*s", (int)(span.end - span.start),
                   line + span.start);
    assert_string_equal(covered, words);
}

static karst_advice advise_at(playground *game, const char *line, size_t cursor) {
    karst_advice advice;
    assert_ok(karst_commands_advise(game->commands, game->player, line, strlen(line), cursor,
                                    &advice, &error));
    return advice;
}

static karst_advice advise(playground *game, const char *line) {
    return advise_at(game, line, strlen(line));
}

/* Each replacement, and then a bar. */
static void assert_completes(playground *game, const char *line, const char *expected) {
    karst_advice advice = advise(game, line);
    char all[1024] = "";
    for (size_t i = 0; i < advice.completion_count; i++)
        (void)snprintf(all + strlen(all), sizeof all - strlen(all), "%s|",
                       advice.completions[i].replacement);
    assert_string_equal(all, expected);
}

static void paths_and_text_arrive_as_they_were_meant(void **state) {
    playground *game = *state;
    add_echo(game, "open", (karst_argument){.type = KARST_ARGUMENT_FILE});
    add_echo(game, "note", (karst_argument){.type = KARST_ARGUMENT_TEXT});
    setenv("HOME", "/home/ada", 1);
    assert_echoed(game, "open \"~/My Builds/#1.schem\" # a comment",
                  "/home/ada/My Builds/#1.schem");
    assert_echoed(game, "open 'say \"it''s\"'", "say \"it's\"");
    assert_echoed(game, "open C:\\Ada's\\~a#b", "C:\\Ada's\\~a#b");
    assert_echoed(game, "//note two  Words # and no more", "two  Words");
    assert_echoed(game, "note \"# one word\"", "# one word");
    assert_echoed(game, "\u00a0open\u00a0“Ada’s 1–2.schem”\u202f# pasted", "Ada’s 1–2.schem");
    assert_echoed(game, "open „a b“", "a b");
    assert_echoed(game, "open \"–“a”\u00a0b\"", "–“a”\u00a0b");
    assert_echoed(game, "open Ada’s–1", "Ada’s–1");
    assert_echoed(game, "open –draft.schem", "–draft.schem");
    assert_echoed(game, "open –1.schem", "–1.schem");
    assert_echoed(game, "open ‘Ada’s hut’", "Ada’s hut");
    say(game, "tp –5 70 ~−0.5");
    assert_true(game->state->feet.x == -5 && game->state->feet.z == 0);
    assert_refused(game, "open \"a b", "a quote is not closed");
    assert_refused(game, "open \"\"", "the path is empty");
    say(game, "setblock 0 70 0 water[ level=3 ]");
}

static void random_text(char *text, size_t length, const char *letters, uint32_t *seed) {
    for (size_t i = 0; i < length; i++) {
        *seed = *seed * 1664525 + 1013904223;
        text[i] = letters[(*seed >> 16) % strlen(letters)];
    }
    text[length] = '\0';
}

static void any_text_survives_quoting(void **state) {
    playground *game = *state;
    add_echo(game, "open", (karst_argument){.type = KARST_ARGUMENT_FILE});
    uint32_t seed = 1;
    for (size_t round = 0; round < 2000; round++) {
        char text[16], line[64] = "open ";
        random_text(text, 1 + round % 15, "a \"'#[]\\/\t\n", &seed);
        assert_true(karst_quote_word(text, line + strlen(line), sizeof line - strlen(line)));
        assert_echoed(game, line, text);
    }
    char exact[sizeof "\"a\"\"\""];
    assert_true(karst_quote_word("a\"", exact, sizeof exact));
    assert_false(karst_quote_word("a\"", exact, sizeof exact - 1));
}

static void a_mistake_is_found_in_the_nearest_form(void **state) {
    playground *game = *state;
    say(game, "waypoint set home");
    static const char *const MISTAKES[][3] = {
        {"\xef\xbb\xbf/setblok 1", "setblok", "did you mean setblock?"},
        {"setblock 1 2 x stone", "x", "Z must be"},
        {"setblock 1 2 3 minecraft:stnoe", "stnoe", "did you mean stone?"},
        {"setblock 1 2 3 water[levle=1]", "levle", "did you mean level?"},
        {"setblock 1 2 3 water[level=x]", "x", "the values are 0, 1"},
        {"hold jump+snaek 1", "snaek", "did you mean sneak?"},
        {"tp hoem", "hoem", "no waypoint \"hoem\"; did you mean home?"},
        {"rotate 45", "45", "does not fit DEGREES"},
        {"fill stnoe", "stnoe", "did you mean stone?"},
        {"fill 1 2 3 4 5 stone", "stone", "Z must be"},
        {"waypoint frob", "frob", "write waypoint [list], or"},
        {"tp 1 2", "", "too few words for X Y Z"},
        {"tp 1 2 3 4", "4", "a word too many"},
        {"tp nowhere", "nowhere", "write tp X Y Z, or tp WAYPOINT, or tp PLAYER"},
        {"waypoint remvoe home", "remvoe", "did you mean remove?"},
        {"waypoint remove \"far away\"", "\"far away\"", "no waypoint \"far away\""},
    };
    for (size_t i = 0; i < LENGTH(MISTAKES); i++) {
        assert_refused(game, MISTAKES[i][0], MISTAKES[i][2]);
        assert_span(MISTAKES[i][0], game->answer.fault, MISTAKES[i][1]);
    }
}

static void each_type_completes(void **state) {
    playground *game = *state;
    assert_non_null(karst_sim_join(game->sim, "Zoë B", NULL));
    say(game, "waypoint set Zenith");
    assert_completes(game, "/WAYP", "waypoint |");
    assert_completes(game, "fly o", "off |on |");
    assert_completes(game, "hold jump+s", "jump+sneak|jump+sprint|");
    assert_completes(game, "waypoint ", "list |remove |set |");
    assert_completes(game, "tp z", "Zenith |Zoë |\"Zoë B\" |");
    assert_completes(game, "dimension o", "overworld |");
    assert_completes(game, "give minecraft:glow", "minecraft:glowstone |");
    assert_completes(game, "give leav", "oak_leaves |");
    assert_completes(game, "give water[", "water[level=|");
    assert_completes(game, "give water[level=3", "water[level=3]|");
    assert_completes(game, "give water[level=3,", "");
    assert_completes(game, "fly # o", "");
    assert_int_equal(advise(game, "give glow").completions[0].block, GLOWSTONE);

    say(game, "tp 12.5 64 -3.5");
    say(game, "look 0 -90");
    assert_completes(game, "setblock ", "12 63 -4 |~ ~ ~ |");
    assert_completes(game, "setblock 5 ", "63 -4 |~ ~ |");
    assert_completes(game, "height 1", "12 -4 |");

    karst_advice inside = advise_at(game, "give glxx 3", strlen("give gl"));
    assert_span("give glxx 3", inside.word, "glxx");
    assert_string_equal(inside.completions[0].label, "glass");
}

static void files_complete_by_their_endings(void **state) {
    const store_fixture *folder = *state;
    playground *game = playground_create((karst_world_def){0});
    static const char *const ENDINGS[] = {".schem", NULL};
    static const char *const FILES[] = {"a.SCHEM", "a.txt", ".a.schem", "a b/c.schem"};
    add_echo(game, "open", (karst_argument){.type = KARST_ARGUMENT_FILE, .choices = ENDINGS});
    setenv("HOME", folder->folder, 1);
    char inner[512], paths[LENGTH(FILES)][512];
    (void)snprintf(inner, sizeof inner, "%s/a b", folder->folder);
    assert_int_equal(mkdir(inner, 0700), 0);
    for (size_t i = 0; i < LENGTH(FILES); i++) {
        (void)snprintf(paths[i], sizeof paths[i], "%s/%s", folder->folder, FILES[i]);
        FILE *file = fopen(paths[i], "w");
        assert_non_null(file);
        assert_int_equal(fclose(file), 0);
    }
    assert_completes(game, "open ~/", "\"~/a b/|~/a.SCHEM |");
    assert_completes(game, "open \"~/a b/", "\"~/a b/c.schem\" |");
    assert_completes(game, "open ~/missing/", "");
    assert_int_equal(remove(paths[LENGTH(FILES) - 1]), 0);
    assert_int_equal(remove(inner), 0);
    playground_destroy(game);
}

static void advice_follows_the_cursor_and_waits_for_the_typist(void **state) {
    playground *game = *state;
    karst_advice advice = advise(game, "setblock 1 2 3 ");
    assert_int_equal(advice.form_count, 1);
    assert_span(advice.forms[0].usage, advice.forms[0].argument, "BLOCK");
    assert_int_equal(advise(game, "tp ").form_count, 3);
    assert_int_equal(advise(game, "tp 1 ").form_count, 1);
    static const char *const UNFINISHED[] = {
        "setb", "tp 1 -", "time 12:", "give glow", "give water[lev", "waypoint set \"a b"};
    for (size_t i = 0; i < LENGTH(UNFINISHED); i++)
        assert_null(advise(game, UNFINISHED[i]).mistake);
    static const char *const WRONG[][2] = {
        {"setbx", "setbx"}, {"give glow 1", "glow"}, {"tp 1 - 3", "-"}, {"where now", "now"}};
    for (size_t i = 0; i < LENGTH(WRONG); i++)
        assert_span(WRONG[i][0], advise(game, WRONG[i][0]).fault, WRONG[i][1]);
}

static void advice_stays_within_any_line(void **state) {
    playground *game = *state;
    static const char *const STARTS[] = {"", "give water", "fill ", "tp ", "hold ", "waypoint set"};
    uint32_t seed = 2;
    for (size_t round = 0; round < 3000; round++) {
        char line[256];
        char *end = stpcpy(line, STARTS[round % LENGTH(STARTS)]);
        random_text(end, round % 7 ? round % 11 : 200, "   l1~+[]=,\"'#/\xc3", &seed);
        size_t length = strlen(line);
        karst_advice advice = advise_at(game, line, seed % (length + 1));
        assert_true(advice.word.start <= advice.word.end && advice.word.end <= length);
        assert_true(advice.fault.start <= advice.fault.end && advice.fault.end <= length);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        playground_test(paths_and_text_arrive_as_they_were_meant),
        playground_test(any_text_survives_quoting),
        playground_test(a_mistake_is_found_in_the_nearest_form),
        playground_test(each_type_completes),
        store_test(files_complete_by_their_endings),
        playground_test(advice_follows_the_cursor_and_waits_for_the_typist),
        playground_test(advice_stays_within_any_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
