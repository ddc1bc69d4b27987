#include "stress/bot.h"

#include <stdio.h>
#include <string.h>

enum { WORKERS = 3, FRAMES_A_PICTURE = 200 };

static const double FRAME_SECONDS = 1.0 / KARST_TICKS_PER_SECOND;

/* Each distance is just past a power of 2, so a view that is a little longer has the same roots. */
static const karst_view_range RANGES[] = {
    {66, 16},  {140, 32},
#ifndef SANITIZED /* which would spend all their time on filling these */
    {280, 32}, {1100, 64}, {4400, 64}, {1100, 96}, {17600, 48}, {280, 224},
#endif
};

static const char *const EXCUSES[] = {"nothing to undo", "nothing to redo", "nothing more to",
                                      "cancelled",       "needs a solid",   "outside the world"};

static void pass_to_display(void *drawing, const karst_view_event *event) {
    display_take(drawing, event);
}

void bot_begin(bot *self, const karst_starter *starter, const char *terrain, karst_world_def def) {
    *self = (bot){.random = def.seed, .starter = starter, .path = def.path};
    def.threads = WORKERS;
    assert_ok(self->world = karst_starter_create_world(starter, terrain, &def, &error));
    diary_begin(&self->edits, self->world);
    assert_ok(self->sim = karst_sim_create(self->world, &(karst_sim_def){0}, &error));
    assert_ok(self->player = karst_sim_join(self->sim, "bot", &error));
    assert_ok(self->commands = karst_commands_create(self->sim, &error));
    assert_ok(self->chart = karst_chart_create(self->world, &error));
    self->drawing = display_create(karst_world_blocks(self->world));
    self->shown = screen_open(self->world, RANGES->distance, RANGES->detail);
    self->shown.pass_on = pass_to_display;
    self->shown.context = self->drawing;
    self->busy_at = bot_feet(self);
    for (int i = 0; i < BOT_HAUNT_LIMIT; i++)
        self->haunts[i] = self->busy_at;
}

void bot_end(bot *self) {
    screen_close(&self->shown);
    display_destroy(self->drawing);
    karst_chart_destroy(self->chart);
    karst_commands_destroy(self->commands);
    assert_ok(karst_sim_close(self->sim, &error));
    assert_ok(karst_world_close(self->world, &error));
}

static bool is_excused(const char *refusal) {
    for (size_t i = 0; i < LENGTH(EXCUSES); i++)
        if (strstr(refusal, EXCUSES[i]))
            return true;
    return false;
}

bool bot_say(bot *self, const char *format, ...) {
    char line[KARST_LINE_LIMIT];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    karst_answer answer;
    bool done = karst_commands_run(self->commands, self->player, line, strlen(line), &answer);
    if (!done && !is_excused(answer.text))
        fail_msg("%s: %s", line, answer.text);
    self->commands_run++;
    self->commands_refused += !done;
    if (done)
        diary_catch_up(&self->edits, self->world);
    return done;
}

static void play_frame(bot *self) {
    for (int i = 0; i < self->jobs_a_frame; i++)
        karst_world_work(self->world);
    assert_ok(karst_sim_advance(self->sim, FRAME_SECONDS, &error));
    diary_catch_up(&self->edits, self->world);
    for (int i = 0; i < BOT_CHART_LEVELS; i++)
        karst_chart_want(self->chart, bot_chart_tile(self, i));
    karst_chart_trim(self->chart);
    screen_update(&self->shown, karst_player_eye(self->player));
    screen_poll(&self->shown, self->polls_a_frame);
    size_t count = 0;
    const karst_tile *tiles = karst_view_tiles(self->shown.view, FRAME_SECONDS, &count);
    if (++self->frames % FRAMES_A_PICTURE == 0)
        display_draw(self->drawing,
                     (display_scene){self->sim, tiles, count, self->shown.range.distance},
                     (double)self->frames * FRAME_SECONDS);
}

void bot_play(bot *self, int frames) {
    for (int i = 0; i < frames; i++)
        play_frame(self);
}

void bot_set_range(bot *self, size_t number) {
    self->shown.range = RANGES[number % LENGTH(RANGES)];
    assert_ok(karst_view_set_range(self->shown.view, self->shown.range, &error));
}
