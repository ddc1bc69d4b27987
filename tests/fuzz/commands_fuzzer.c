/* The input is a script. Each line is advised on as if it were being typed, and then run. */
#include "fuzz/fuzz.h"

#include "command/words.h"
#include "karst/watch.h"

#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

enum {
    LINE_LIMIT = 6,
    SCRIPTS_IN_A_WORLD = 256,
    COLUMN_LIMIT = 256,
    PATIENCE = 12, /* reports of progress, after which a command is cancelled */
};

typedef struct game {
    karst_world *world;
    karst_sim *sim;
    karst_player *player;
    karst_commands *commands;
    int scripts, reports;
} game;

static bool is_patient(void *context, double done) {
    expect(done >= 0 && done <= 1);
    return ++((game *)context)->reports < PATIENCE;
}

static void begin(game *play) {
    const karst_starter *starter = fuzz_starter();
    *play = (game){.world = small_world(starter->blocks, starter->block_count, "flat")};
    const karst_sim_def def = {.hotbar = {"stone", "water"}};
    expect_ok(play->sim = karst_sim_create(play->world, &def, &error));
    expect_ok(play->player = karst_sim_join(play->sim, "Zoë", &error));
    expect_ok(play->commands = karst_commands_create(play->sim, &error));
    karst_commands_set_appearance(play->commands, starter->appearance);
    karst_world_watch(play->world, (karst_watcher){is_patient, play});
    enter_scratch_folder();
    empty_scratch_folder();
}

static void end(game *play) {
    karst_commands_destroy(play->commands);
    expect_ok(karst_sim_close(play->sim, &error) || error.code == KARST_ERROR_MEMORY);
    expect_ok(karst_world_close(play->world, &error) || error.code == KARST_ERROR_MEMORY);
}

static bool lies_within(karst_span span, size_t length) {
    return span.start <= span.end && span.end <= length;
}

static void advise(const game *play, const char *line, size_t length, size_t cursor) {
    karst_advice advice;
    karst_error error = {0};
    if (!karst_commands_advise(play->commands, play->player, line, length, cursor, &advice,
                               &error)) {
        expect_clear_error(&error);
        return;
    }
    expect(lies_within(advice.word, length) && lies_within(advice.fault, length));
    expect(!advice.mistake || is_utf8(advice.mistake));
    for (size_t i = 0; i < advice.completion_count; i++)
        expect(is_utf8(advice.completions[i].label));
    for (size_t i = 0; i < advice.form_count; i++)
        expect(lies_within(advice.forms[i].argument, strlen(advice.forms[i].usage)));
}

static void run(game *play, const char *line, size_t length) {
    karst_answer answer;
    play->reports = 0;
    bool ok = karst_commands_run(play->commands, play->player, line, length, &answer);
    if (ok && !answer.json)
        return;
    expect(is_utf8(answer.text) && (ok || answer.text[0]) && lies_within(answer.fault, length));
    cJSON *json = cJSON_Parse(answer.json);
    expect(json && is_utf8(answer.json) && !strchr(answer.json, '\n'));
    expect(cJSON_IsTrue(cJSON_GetObjectItem(json, "ok")) == ok);
    cJSON_Delete(json);
}

static void expect_last_word_to_survive_quoting(const char *line, size_t length) {
    static words first, second;
    char quoted[KARST_LINE_LIMIT] = "say ";
    size_t used = strlen(quoted);
    if (!words_split(&first, line, length, NULL) || first.count == 0)
        return;
    const char *text = first.items[first.count - 1].text;
    if (!karst_quote_word(text, quoted + used, sizeof quoted - used))
        return;
    expect_ok(words_split(&second, quoted, strlen(quoted), &error));
    expect(second.count == 2 && strcmp(second.items[1].text, text) == 0);
}

/* With no slash but at its start, a line can name no file outside the scratch folder. */
static void try_line(game *play, const uint8_t *bytes, size_t length) {
    char *line = malloc(length);
    expect(line);
    size_t sum = 0;
    for (size_t i = 0; i < length; sum += bytes[i++])
        line[i] = (char)(i > 0 && bytes[i] == '/' ? '_' : bytes[i]);
    advise(play, line, length, sum % 2 ? length : sum / 2 % length);
    expect_last_word_to_survive_quoting(line, length);
    run(play, line, length);
    free(line);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static game play;
    if (!play.world)
        begin(&play);
    for (size_t lines = 0, at = 0; lines < LINE_LIMIT && at < size; lines++) {
        const uint8_t *stop = memchr(data + at, '\n', size - at);
        size_t length = stop ? (size_t)(stop - data) - at : size - at;
        if (length > 0)
            try_line(&play, data + at, length);
        at += length + 1;
    }
    if (++play.scripts == SCRIPTS_IN_A_WORLD ||
        karst_world_loaded_columns(play.world) > COLUMN_LIMIT) {
        end(&play);
        play.world = NULL;
    }
    return 0;
}
