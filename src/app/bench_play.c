/* `karst bench play`: the game in its window, taken through steps from standard input. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "app/bench.h"
#include "app/frame_loop.h"
#include "app/map_screen.h"
#include "app/menus.h"
#include "app/output.h"
#include "app/session.h"
#include "common/failure.h"
#include "common/numbers.h"
#include "karst/command.h"
#include "platform/process.h"

enum { LEAST_FRAMES = 5, FRAME_LIMIT = 1 << 16 };

/* What followed a step. Times count from its start. */
typedef struct step {
    double start, cpu_at_start;
    double wait; /* play goes on for so long; if 0, until the view is filled */
    double answer, ground, filled;
    double worst_tick, worst_stream; /* of this thread's CPU time in a frame */
    size_t frame_count;
    double frames[FRAME_LIMIT];
} step;

static void open_console(shell *app) {
    console_open(app, "fill ~ ~ ~ ~ ~ ~ s");
}

static void leave_world(shell *app) {
    if (shell_close_world(app))
        title_open(app);
}

static const struct {
    const char *name;
    void (*take)(shell *app);
    bool needs_world;
} MOVES[] = {
    {"pause", menu_pause_open, true},    {"inventory", inventory_open, true},
    {"map", map_screen_open, true},      {"console", open_console, true},
    {"leave", leave_world, true},        {"settings", menu_settings_open, false},
    {"create", menu_create_open, false}, {"back", shell_pop, false},
};

static bool run_command(const game *played, const char *line, karst_error *error) {
    karst_commands *commands = karst_commands_create(played->sim, error);
    karst_answer answer;
    bool ok =
        commands && (karst_commands_run(commands, played->player, line, strlen(line), &answer) ||
                     karst_fail(error, KARST_ERROR_INVALID, "%s: %s", line, answer.text));
    karst_commands_destroy(commands);
    return ok;
}

static bool take_step(shell *app, const char *line, step *log, karst_error *error) {
    char *end;
    log->wait = strtod(line, &end);
    if (!*end && log->wait > 0)
        return true;
    if (line[0] == '/' && app->session)
        return run_command(&app->session->game, line, error);
    for (size_t i = 0; i < LENGTH(MOVES); i++)
        if (strcmp(line, MOVES[i].name) == 0 && (app->session || !MOVES[i].needs_world)) {
            MOVES[i].take(app);
            return true;
        }
    return karst_fail(error, KARST_ERROR_INVALID, "\"%s\" is not a step that can be taken here",
                      line);
}

/* As in the frame loop, but never idle, and at a fixed detail. */
static bool play_frame(shell *app, double seconds, step *log, karst_error *error) {
    if (process_asked_to_stop() || app->quitting)
        return karst_fail(error, KARST_ERROR_IO, "interrupted");
    app->now += seconds;
    frame_take_input(app);
    double before = process_thread_time();
    if (!shell_is_paused(app))
        session_advance(app, seconds);
    double ticked = process_thread_time();
    if (app->session)
        session_stream(app, seconds);
    log->worst_tick = fmax(log->worst_tick, ticked - before);
    log->worst_stream = fmax(log->worst_stream, process_thread_time() - ticked);
    if (!frame_draw(app, seconds, error))
        return false;
    gpu_finish(app->device);
    return true;
}

static bool watch(shell *app, step *log, karst_error *error) {
    double before = 0, seconds = 0;
    while (log->frame_count < LEAST_FRAMES ||
           (log->frame_count < FRAME_LIMIT &&
            (log->wait > 0 ? before < log->wait : log->filled == 0))) {
        if (!play_frame(app, seconds, log, error))
            return false;
        double now = process_clock() - log->start;
        seconds = log->frames[log->frame_count++] = now - before;
        before = now;
        const scene *seen = app->session ? &app->session->scene : NULL;
        if (log->answer == 0)
            log->answer = now;
        if (log->ground == 0 && seen && renderer_stats(seen->renderer).quads_drawn > 0)
            log->ground = now;
        if (log->filled == 0 && (!seen || scene_is_filled(seen)))
            log->filled = now;
    }
    return true;
}

static bool report(const shell *app, step *log, karst_error *error) {
    const bench_figure figures[] = {
        {NULL, "answer_ms", log->answer * 1000},
        {NULL, "ground_s", log->ground > 0 ? log->ground : NAN},
        {NULL, "filled_s", log->filled > 0 ? log->filled : NAN},
        {NULL, "frame_ms", bench_median(log->frames, log->frame_count) * 1000},
        {NULL, "worst_frame_ms", bench_percentile(log->frames, log->frame_count, 1) * 1000},
        {NULL, "worst_tick_ms", log->worst_tick * 1000},
        {NULL, "worst_stream_ms", log->worst_stream * 1000},
        {NULL, "cpu_s", process_cpu_time() - log->cpu_at_start},
        {NULL, "rss_mb", process_megabytes()},
    };
    return bench_report(app->given, figures, LENGTH(figures), error) && output_flush(error);
}

/* The first step is the start of the process. */
static bool play_steps(shell *app, step *log, karst_error *error) {
    window_show(app->window);
    char line[KARST_LINE_LIMIT];
    while (watch(app, log, error) && report(app, log, error)) {
        if (scanf(" ") == EOF || !fgets(line, sizeof line, stdin))
            return true;
        line[strcspn(line, "\r\n")] = '\0';
        memset(log, 0, offsetof(step, frames));
        log->start = process_clock();
        log->cpu_at_start = process_cpu_time();
        if (!take_step(app, line, log, error))
            break;
    }
    return false;
}

/* To -o, or else into a temporary folder. The time that it takes is left out of the first step. */
static bool copy_world(const options *given, file_path *folder, file_path *copy, step *log,
                       karst_error *error) {
    double start = process_clock(), cpu = process_cpu_time();
    file_path original;
    bool copied = world_find(given->operands[0], &original, error) &&
                  (given->output ? world_find_output(given, copy, error)
                                 : bench_prepare(&(options){0}, folder, copy, error)) &&
                  karst_save_copy(NULL, original.text, copy->text, error);
    log->start += process_clock() - start;
    log->cpu_at_start = process_cpu_time() - cpu;
    return copied;
}

bool bench_play(const options *given, karst_error *error) {
    if (given->output && !given->operands[0])
        return karst_fail(error, KARST_ERROR_INVALID, "-o needs a WORLD to copy");
    step *log = calloc(1, sizeof *log);
    if (!log)
        return fail_memory(error);
    log->start = process_clock() - process_age();
    shell app;
    file_path folder = {0}, copy;
    process_catch_signals();
    bool ok = shell_open(&app, given, SHELL_BENCHMARK, error);
    if (ok && given->operands[0])
        ok = copy_world(given, &folder, &copy, log, error) &&
             shell_open_world(&app, copy.text, given, error);
    else if (ok)
        title_open(&app);
    ok = shell_close(&app, ok && play_steps(&app, log, error), error);
    folder_remove_temporary(&folder);
    free(log);
    return ok;
}
