#include "command/commands.h"
#include "command/forms.h"
#include "library/playground.h"
#include "library/store_fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void each_command_answers_in_text_and_json(void **state) {
    playground *game = *state;
    static const char *const EXCHANGES[][3] = {
        {"setblock 3 70 3 glowstone", "1 block changed", "{\"ok\":true,\"changed\":1}"},
        {"setblock 3 70 3 glowstone", "0 blocks changed", "{\"ok\":true,\"changed\":0}"},
        {"getblock 3 71 3", "air, sky 15, light 14 12 8",
         "{\"ok\":true,\"block\":\"air\",\"sky\":15,\"light\":[14,12,8]}"},
        {"height 3 3", "70", "{\"ok\":true,\"y\":70}"},
        {"fill 9 65 9 8 62 8 stone", "8 blocks changed", "{\"ok\":true,\"changed\":8}"},
        {"undo", "8 blocks changed", "{\"ok\":true,\"changed\":8}"},
        {"redo", "8 blocks changed", "{\"ok\":true,\"changed\":8}"},
        {"fill 8 66 8 9 66 8 water[level=3]", "2 blocks changed", "{\"ok\":true,\"changed\":2}"},
        {"setblock 8 66 9 water", "1 block changed", "{\"ok\":true,\"changed\":1}"},
        {"count 8 65 8 9 66 9", "stone 4, water 3, air 1",
         "{\"ok\":true,\"blocks\":{\"stone\":4,\"water\":3,\"air\":1}}"},
        {"look -90 12.5", "yaw 270, pitch 12.5", "{\"ok\":true}"},
        {"tp -0.1 64 123456.789", "-0.100 64.000 123456.789 in overworld, on the ground",
         "{\"ok\":true,\"x\":-0.1,\"y\":64,\"z\":123456.789,\"dimension\":\"overworld\",\"on_"
         "ground\":true,\"flying\":false,"
         "\"yaw\":270,\"pitch\":12.5}"},
        {"fly on", "flight is on", "{\"ok\":true}"},
        {"time 24:00", "it is 00:00", "{\"ok\":true,\"time\":\"00:00\",\"stopped\":false}"},
        {"tick 1500", "it is 01:30", "{\"ok\":true,\"time\":\"01:30\",\"stopped\":false}"},
        {"speed 42.5", "flight is at 42.5 blocks a second", "{\"ok\":true,\"speed\":42.5}"},
        {"give glass 9", "slot 9 holds glass", "{\"ok\":true,\"block\":\"glass\",\"slot\":9}"},
        {"seed", "0", "{\"ok\":true,\"seed\":\"0\"}"},
        {"save", "saved", "{\"ok\":true}"},
        {"help /FLY", "fly on|off  Starts or stops flying.",
         "{\"ok\":true,\"commands\":[{\"usage\":\"fly on|off\",\"help\":\"Starts or stops "
         "flying.\"}]}"},
    };
    for (size_t i = 0; i < LENGTH(EXCHANGES); i++) {
        say(game, "%s", EXCHANGES[i][0]);
        assert_string_equal(game->answer.text, EXCHANGES[i][1]);
        assert_string_equal(game->answer.json, EXCHANGES[i][2]);
    }
}

static void equal_boxes_hash_alike(void **state) {
    playground *game = *state;
    char first[32];
    say(game, "hash 0 60 0 40 70 40");
    (void)snprintf(first, sizeof first, "%s", answered_text(game, "hash"));
    say(game, "hash -7 70 1040 33 60 1000");
    assert_string_equal(game->answer.text, first);
    say(game, "setblock 40 70 40 dirt");
    say(game, "hash 0 60 0 40 70 40");
    assert_string_not_equal(game->answer.text, first);
}

static void a_tilde_counts_from_the_player(void **state) {
    playground *game = *state;
    say(game, "tp -0.5 70 10.75");
    say(game, "setblock ~ ~-1 ~0.5 dirt");
    assert_int_equal(block_at(game, -1, 69, 11), DIRT);
    say(game, "height ~ ~+1");
    assert_near(answered_number(game, "y"), 69, 0);
    say(game, "tp ~1 ~ ~-.25");
    assert_near(answered_number(game, "x"), 0.5, 0);
    assert_near(answered_number(game, "z"), 10.5, 0);
    say(game, "hold jump+forward 0");
    say(game, "tick 1");
    assert_near(game->state->feet.z, 10.5, 0);
}

static void lines_are_read_as_people_save_them(void **state) {
    playground *game = *state;
    const char *const forms[] = {"/setblock 0 70 0 dirt", "\xef\xbb\xbfsetblock 0 70 0 dirt\r\n",
                                 "  SetBlock\t+0  070 -0 Minecraft:DIRT # a comment\n"};
    for (size_t i = 0; i < LENGTH(forms); i++) {
        say(game, "%s", forms[i]);
        assert_int_equal(block_at(game, 0, 70, 0), DIRT);
        say(game, "undo");
    }
    const char *const empty[] = {"", "\r\n", " \t", "# fly on", "\xef\xbb\xbf  #\r\n"};
    for (size_t i = 0; i < LENGTH(empty); i++) {
        say(game, "%s", empty[i]);
        assert_null(game->answer.json);
    }
    say(game, "time # only asks");
    say(game, "HOLD Forward+SPRINT 1");
    assert_true(try_line(game, "fly only this much", strlen("fly on")));
}

static void errors_point_at_the_word_and_suggest(void **state) {
    playground *game = *state;
    static const char *const MISTAKES[][2] = {
        {"setblok 0 70 0 dirt", "there is no command \"setblok\"; did you mean setblock?"},
        {"# a hut\rsetblock 0 70 0 dirt\r", "LF or CRLF"},
        {"xyzzy", "help lists them"},
        {"help fil", "did you mean fill?"},
        {"setblock 0 70 0 minecraft:Stnoe", "no block \"stnoe\"; did you mean stone?"},
        {"setblock 0 70 0 grass", "did you mean grass_block?"},
        {"setblock 0 70 0 leaves", "did you mean oak_leaves?"},
        {"setblock 0 70 0 water[level=9]", "water has no level=9; the values are 0, 1,"},
        {"setblock 0 70 0", "setblock: too few words for BLOCK; write setblock X Y Z BLOCK"},
        {"setblock 0 70 dirt", "Z must be a whole number, not \"dirt\""},
        {"setblock 0.5 70 0 dirt", "X must be a whole number, not \"0.5\""},
        {"setblock 0 16384 0 dirt", "Y must be from 0 to 16383, and \"16384\" is not"},
        {"getblock 4294967296 0 0", "X must be from -1000000000 to 1000000000"},
        {"getblock ~ ~-65 ~", "\"~-65\" is not"},
        {"height ~~ 0", "not \"~~\""},
        {"fill 0 0 0 999999 100 999999 air", "too big"},
        {"count 0 0 0 999999 100 999999", "too big"},
        {"hash 0 0 0 999999 100 999999", "too big"},
        {"where now", "\"now\" is a word too many; write where"},
        {"tp nan 70 0", "X must be a number, not \"nan\""},
        {"tp 0 inf 0", "not \"inf\""},
        {"tp 0x10 70 0", "not \"0x10\""},
        {"tp 1,5 70 0", "not \"1,5\""},
        {"tp 1e999 70 0", "\"1e999\" is not"},
        {"tp 1000000001 70 0", "outside the world"},
        {"look 0 91", "PITCH must be from -90 to 90"},
        {"look ~ 0", "YAW must be a number"},
        {"fly maybe", "\"maybe\" does not fit on|off"},
        {"hold forwrad+jump 1", "sprint); did you mean forward?"},
        {"hold jump+ 1", "does not fit KEYS (forward, back"},
        {"tick -1", "N must be from 0 to 1000000"},
        {"tick 99999999999999999999999", "N must be from 0 to 1000000"},
        {"time 24:01", "\"24:01\" is not a time of day"},
        {"time 12:60", "is not a time of day"},
        {"time 1200", "is not a time of day"},
        {"time stpo", "did you mean stop?"},
        {"undo", "nothing to undo"},
        {"redo", "nothing to redo"},
    };
    for (size_t i = 0; i < LENGTH(MISTAKES); i++)
        assert_refused(game, MISTAKES[i][0], MISTAKES[i][1]);
}

static void answers_are_utf8_whatever_comes_in(void **state) {
    playground *game = *state;
    assert_refused(game, "世界\"\\", "\"世界\"\\\"");
    assert_refused(game, "a\xff\xc0\x80\xed\xa0\x80\xf4\x90\x80\x80\xe4\xb8z",
                   "\"a????????????z\"");
    assert_refused(game, "世界世界世界世界世界世界世界", "世?\"");
    assert_false(try_line(game, "\x1b[2J", 4));
    assert_non_null(strstr(game->answer.text, "\"?[2J\""));
    assert_false(try_line(game, "where\0x", 7));
    assert_non_null(strstr(game->answer.text, "zero byte"));
    char line[KARST_LINE_LIMIT + 2] = "";
    memset(line, 'a', KARST_LINE_LIMIT);
    assert_refused(game, line, "there is no command");
    line[KARST_LINE_LIMIT] = 'a';
    assert_refused(game, line, "longer than 4096 bytes");
}

static bool paint(const karst_call *call, karst_error *error) {
    if (call->values[0].block.block == KARST_AIR)
        return karst_fail(error, KARST_ERROR_INVALID, "air leaves no mark");
    *(int64_t *)call->context += call->values[1].given ? call->values[1].integer : 1;
    karst_reply_number(call->reply, "block", call->values[0].block.block);
    return true;
}

static void a_host_adds_its_own_command(void **state) {
    playground *game = *state;
    int64_t coats = 0;
    karst_command command = {
        .name = "paint",
        .arguments = {{.name = "BLOCK", .type = KARST_ARGUMENT_BLOCK},
                      {"COATS", KARST_ARGUMENT_INTEGER, .optional = true, .min = 1, .max = 9}},
        .help = "Paints.",
        .run = paint,
        .context = &coats};
    assert_ok(karst_commands_add(game->commands, &command, &error));
    say(game, "paint glass 5");
    say(game, "paint dirt");
    assert_int_equal(coats, 6);
    assert_near(answered_number(game, "block"), DIRT, 0);
    assert_string_equal(game->answer.text, "");
    assert_refused(game, "paint air", "paint: air leaves no mark");
    assert_refused(game, "paint dirt 10", "COATS must be from 1 to 9");
    say(game, "help");
    assert_non_null(strstr(game->answer.text, "\npaint BLOCK [COATS] "));

    assert_false(karst_commands_add(game->commands, &command, NULL));
    command.name = "Two Words";
    assert_false(karst_commands_add(game->commands, &command, NULL));
    command.name = "other";
    command.arguments[1].max = 0;
    assert_false(karst_commands_add(game->commands, &command, NULL));
    command.arguments[1].type = KARST_ARGUMENT_CHOICE;
    assert_false(karst_commands_add(game->commands, &command, NULL));
}

/* Few machines have such a locale installed, but most can build one. */
static bool enter_decimal_comma_locale(const char *folder) {
    char source[512], output[512];
    (void)snprintf(source, sizeof source, "%s/source", folder);
    (void)snprintf(output, sizeof output, "%s/", folder);
    FILE *file = fopen(source, "w");
    assert_non_null(file);
    assert_true(fputs("LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \"\"\ngrouping -1\n"
                      "END LC_NUMERIC\n",
                      file) >= 0);
    assert_int_equal(fclose(file), 0);
    pid_t child = fork();
    if (child == 0) {
        execlp("localedef", "localedef", "--quiet", "-c", "-i", source, output, (char *)NULL);
        _exit(1);
    }
    waitpid(child, NULL, 0);
    setenv("LOCPATH", folder, 1);
    bool entered = setlocale(LC_NUMERIC, ".") != NULL;
    unsetenv("LOCPATH");
    (void)snprintf(output, sizeof output, "%s/LC_MESSAGES/SYS_LC_MESSAGES", folder);
    (void)remove(output);
    *strrchr(output, '/') = '\0';
    (void)remove(output);
    return entered;
}

static void the_hosts_locale_neither_matters_nor_changes(void **state) {
    const store_fixture *folder = *state;
    if (!enter_decimal_comma_locale(folder->folder))
        skip();
    playground *game = playground_create((karst_world_def){0});
    say(game, "tp 1.5 70 2.5");
    assert_string_equal(game->answer.text, "1.500 70.000 2.500 in overworld, in the air");
    assert_non_null(strstr(game->answer.json, "\"x\":1.5,\"y\":70,\"z\":2.5,"));
    char printed[8];
    (void)snprintf(printed, sizeof printed, "%.1f", game->state->feet.x);
    assert_string_equal(printed, "1,5");
    playground_destroy(game);
    assert_non_null(setlocale(LC_NUMERIC, "C"));
}

static void print_in_table(FILE *table, const char *text) {
    for (; *text; text++)
        (void)fprintf(table, "%s%c", *text == '|' ? "\\" : "", *text);
}

static void the_manual_lists_the_declarations(void **state) {
    playground *game = *state;
    char expected[16384] = "", manual[65536] = "", usage[USAGE_SIZE];
    FILE *table = fmemopen(expected, sizeof expected, "w");
    assert_non_null(table);
    (void)fputs("| Command | What it does |\n|---|---|\n", table);
    for (size_t i = 0; i < game->commands->declared.count; i++) {
        const karst_command *command = &game->commands->declared.items[i];
        (void)fputs("| `", table);
        print_in_table(table, form_usage(command, usage, NULL));
        (void)fputs("` | ", table);
        print_in_table(table, command->help);
        (void)fputs(" |\n", table);
    }
    (void)fputs("\n", table);
    assert_int_equal(fclose(table), 0);

    FILE *page = fopen(KARST_SOURCE_DIR "/docs/commands.md", "r");
    assert_non_null(page);
    assert_true(fread(manual, 1, sizeof manual - 1, page) > 0);
    assert_int_equal(fclose(page), 0);
    if (!strstr(manual, expected))
        fail_msg("docs/commands.md is out of date; run tools/command_reference.py");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        playground_test(each_command_answers_in_text_and_json),
        playground_test(equal_boxes_hash_alike),
        playground_test(a_tilde_counts_from_the_player),
        playground_test(lines_are_read_as_people_save_them),
        playground_test(errors_point_at_the_word_and_suggest),
        playground_test(answers_are_utf8_whatever_comes_in),
        playground_test(a_host_adds_its_own_command),
        store_test(the_hosts_locale_neither_matters_nor_changes),
        playground_test(the_manual_lists_the_declarations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
