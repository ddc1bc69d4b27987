/* `karst run`: console commands from a script. */
#include "app/answers.h"
#include "app/game.h"
#include "app/lines.h"
#include "app/output.h"
#include "app/progress.h"
#include "app/subcommands.h"
#include "common/numbers.h"
#include "karst/command.h"
#include "karst/watch.h"
#include "pack/appearance.h"
#include "platform/process.h"

static bool follow_progress(void *bar, double done) {
    progress_show(bar, done);
    return !process_asked_to_stop();
}

static bool run_line(const game *played, karst_commands *commands, const lines *from, progress bar,
                     karst_answer *answer) {
    bar.start = process_clock();
    karst_world_watch(played->world, (karst_watcher){follow_progress, &bar});
    bool ok = karst_commands_run(commands, played->player, from->line, from->length, answer);
    karst_world_watch(played->world, (karst_watcher){0});
    progress_end(&bar);
    return ok;
}

static bool tell(answers *queue, const lines *from, karst_answer answer, bool ok, bool json,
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

static bool run_lines(const game *played, karst_commands *commands, lines *from,
                      const options *given, karst_error *error) {
    answers queue = {.world = played->world, .source = from};
    const progress fresh_bar = progress_begin("working");
    karst_world_set_paced(played->world, false);
    keep_more_land(played->world);
    bool all_ok = true, told = true;
    while (told && (all_ok || given->present & OPTION(KEEP_GOING)) && lines_take(from)) {
        karst_answer answer;
        bool ok = run_line(played, commands, from, fresh_bar, &answer);
        all_ok &= ok;
        told = tell(&queue, from, answer, ok, given->present & OPTION(JSON), error);
        if (told && !game_update(played, error)) {
            output_message("%s", error->message);
            all_ok = false;
        }
    }
    if (!answers_release(&queue, told ? error : NULL) || !told)
        return false;
    if (process_asked_to_stop())
        return karst_fail(error, KARST_ERROR_IO, "interrupted; the work done so far is kept");
    *error = (karst_error){0}; /* each failure has been told */
    return lines_check(from, error) && all_ok;
}

bool subcommand_run(const options *given, karst_error *error) {
    lines from;
    if (!lines_open(&from, given->operands[1], error))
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
    lines_close(&from);
    return game_close(&played, ok, error);
}
