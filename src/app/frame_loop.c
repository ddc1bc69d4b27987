#include "app/frame_loop.h"

#include <math.h>

#include "app/menus.h"
#include "app/session.h"
#include "app/shell_settings.h"
#include "platform/process.h"

/* How often an idle game looks at its saves, and for signals. */
static const double IDLE_SECONDS = 0.2;
/* Menus need no more, with vsync or without. */
static const int PAUSED_FRAME_CAP = 120;

typedef struct frame_clock {
    double start;    /* on the process's clock */
    double drawn_at; /* this and the next are on the shell's */
    double due_at;
    bool was_playing; /* in the last frame, so that the time since then is play's */
} frame_clock;

static void idle(shell *app, double seconds) {
    if (app->session)
        session_idle(app);
    input_wait(fmin(seconds, IDLE_SECONDS));
}

/* Frames are due at even steps, so that waking late does not lower the rate. */
static void keep_to_cap(const shell *app, frame_clock *clock) {
    int cap = app->chosen.value[SETTING_FRAME_CAP];
    if (shell_is_paused(app) && (cap == 0 || cap > PAUSED_FRAME_CAP))
        cap = PAUSED_FRAME_CAP;
    double now = process_clock() - clock->start;
    clock->due_at = cap ? fmax(now, clock->due_at + 1.0 / cap) : now;
    if (clock->due_at > now)
        process_sleep(clock->due_at - now);
}

static bool run_frame(shell *app, frame_clock *clock, karst_error *error) {
    app->now = process_clock() - clock->start;
    frame_take_input(app);
    shell_follow_settings(app);
    if (app->session)
        menu_rescue_follow(app);
    bool hidden = window_minimised(app->window), paused = hidden || shell_is_paused(app);
    bool continues = clock->was_playing && !paused;
    clock->was_playing = !paused;
    if (app->quitting)
        return true;
    if (app->session)
        session_follow_volume(app, paused);
    if (hidden || (paused && app->now < app->redraw_at)) {
        idle(app, hidden ? IDLE_SECONDS : app->redraw_at - app->now);
        return true;
    }
    double seconds =
        continues ? app->now - clock->drawn_at : fmin(app->now - clock->drawn_at, IDLE_SECONDS);
    clock->drawn_at = app->now;
    app->redraw_at = INFINITY;
    if (!paused)
        session_advance(app, continues ? seconds : 0);
    if (app->session)
        session_stream(app, seconds);
    if (!frame_draw(app, seconds, error))
        return false;
    if (continues && app->session && !shell_top(app))
        session_pace(app, seconds);
    keep_to_cap(app, clock);
    return true;
}

bool frame_loop_run(shell *app, karst_error *error) {
    frame_clock clock = {.start = process_clock()};
    window_show(app->window);
    bool ok = true;
    while (ok && !app->quitting && !process_asked_to_stop())
        ok = run_frame(app, &clock, error);
    input_capture_mouse(false);
    return ok;
}
