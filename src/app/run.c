/* `karst run`: console commands from a script. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "app/answers.h"
#include "app/game.h"
#include "app/output.h"
#include "app/progress.h"
#include "app/subcommands.h"
#include "common/numbers.h"
#include "karst/command.h"
#include "karst/watch.h"
#include "pack/appearance.h"
#include "platform/process.h"

typedef struct script {
    FILE *file;
    const char *name;
    progress bar; /* as each line begins */
    size_t line_number, length;
    /* With room to spare, so that a line cut short here is still refused as too long. */
    char line[2 * KARST_LINE_LIMIT];
} script;

static bool script_open(script *from, const char *path, karst_error *error) {
    bool piped = !path || strcmp(path, "-") == 0;
    *from = (script){.file = piped ? stdin : fopen(path, "r"),
                     .name = piped ? "standard input" : path,
                     .bar = progress_begin("working")};
    return from->file || karst_fail(error, KARST_ERROR_NOT_FOUND, "cannot read the script %s: %s",
                                    path, strerror(errno));
}

/* Unlike getline(), this needs no more memory for a file that is one endless line. */
static bool script_next_line(script *from) {
    int byte = 0;
    if (from->length == sizeof from->line && from->line[from->length - 1] != '\n')
        while (byte != EOF && byte != '\n')
            byte = getc_unlocked(from->file);
    from->length = 0;
    while (from->length < sizeof from->line && (byte = getc_unlocked(from->file)) != EOF) {
        from->line[from->length++] = (char)byte;
        if (byte == '\n')
            break;
    }
    from->line_number++;
    return from->length > 0 && !ferror(from->file);
}

static bool follow_progress(void *bar, double done) {
    progress_show(bar, done);
    return !process_asked_to_stop();
}

static bool run_line(const game *played, karst_commands *commands, const script *from,
                     karst_answer *answer) {
    progress bar = from->bar;
    bar.start = process_clock();
    karst_world_watch(played->world, (karst_watcher){follow_progress, &bar});
    bool ok = karst_commands_run(commands, played->player, from->line, from->length, answer);
    karst_world_watch(played->world, (karst_watcher){0});
    progress_end(&bar);
    return ok;
}

static bool tell(answers *queue, const script *from, karst_answer answer, bool ok, bool json,
                 karst_error *error) {
    const char *text = ok && answer.text && *answer.text ? answer.text : NULL;
    if (!ok)
        output_message("%s, line %zu: %s", from->name, from->line_number, answer.text);
    return answers_add(queue, json ? answer.json : text, error);
}

/* A script has no view to hold its land, and ranges further than a player reaches. So it keeps more
 * columns, in about a third of the memory that an edit may take. */
static void keep_more_land(karst_world *world) {
    int count = (int)karst_world_edit_megabytes(world) / 4;
    karst_world_keep_columns(world, (uint16_t)max_i32(count, KARST_IDLE_COLUMNS));
}

static bool run_lines(const game *played, karst_commands *commands, script *from,
                      const options *given, karst_error *error) {
    answers queue = {.world = played->world, .script = from->file};
    karst_world_set_paced(played->world, false);
    keep_more_land(played->world);
    bool all_ok = true;
    while ((all_ok || given->present & OPTION(KEEP_GOING)) && !process_asked_to_stop() &&
           script_next_line(from)) {
        karst_answer answer;
        bool ok = run_line(played, commands, from, &answer);
        all_ok &= ok;
        if (!tell(&queue, from, answer, ok, given->present & OPTION(JSON), error))
            return false;
        if (!game_update(played, error)) {
            output_message("%s", error->message);
            all_ok = false;
        }
    }
    int read_failure = errno;
    if (!answers_release(&queue, error))
        return false;
    if (process_asked_to_stop())
        return karst_fail(error, KARST_ERROR_IO, "interrupted; the work done so far is kept");
    if (ferror(from->file))
        return karst_fail(error, KARST_ERROR_IO, "cannot read %s: %s", from->name,
                          strerror(read_failure));
    *error = (karst_error){0}; /* each failure has been told */
    return all_ok;
}

bool subcommand_run(const options *given, karst_error *error) {
    script from;
    if (!script_open(&from, given->operands[1], error))
        return false;
    process_catch_signals();
    game played;
    bool ok = game_open(&played, given->operands[0], GAME_WRITE, given, error) &&
              packs_wear_given(played.packs, given, error);
    karst_commands *commands = ok ? karst_commands_create(played.sim, error) : NULL;
    if (commands)
        karst_commands_set_appearance(commands, pack_appearance(played.packs));
    ok = commands && run_lines(&played, commands, &from, given, error);
    karst_commands_destroy(commands);
    fclose(from.file);
    return game_close(&played, ok, error);
}
