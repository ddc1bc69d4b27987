#include "app/busy.h"

#include <math.h>
#include <stdio.h>

#include "app/session.h"
#include "karst/watch.h"
#include "platform/process.h"

static const double PATIENCE_SECONDS = 0.1, FRAME_SECONDS = 1.0 / 60, NAP_SECONDS = 0.002;
static const double SAVING = 2; /* in place of how much is done */

enum { BAR_WIDTH = 320, BAR_HEIGHT = 8 };

static void draw_bar(const shell *app, double done) {
    const pen *draw = &app->pen;
    canvas_rect panel = pen_centre(draw, BAR_WIDTH, 2 * MARGIN + LINE_HEIGHT + GAP + BAR_HEIGHT);
    panel.y = draw->height / 4;
    pen_panel(draw, panel);
    canvas_rect rest = pen_inset(draw, panel, MARGIN + GAP / 2.0, MARGIN);
    canvas_rect line = pen_cut_top(draw, &rest, LINE_HEIGHT);
    char title[32];
    snprintf(title, sizeof title, "Working… %d%%", (int)(done * 100));
    pen_write(draw, line, done == SAVING ? "Saving…" : title, (pen_style){.bold = true});
    if (done != SAVING)
        pen_write(draw, line, app->pad_in_use ? "B cancels" : "Esc cancels",
                  (pen_style){.color = FAINT_INK, .align = PEN_RIGHT});
    canvas_rect bar = pen_cut_bottom(draw, &rest, BAR_HEIGHT);
    canvas_box(draw->flat, bar, bar.height / 2, 0, WELL);
    bar.width = bar.height + (int)(fmin(done, 1) * (bar.width - bar.height));
    canvas_box(draw->flat, bar, bar.height / 2, 0, ACCENT);
}

/* From the meshes that the renderer holds. A failure will be met again by the next true frame. */
static void draw_frame(shell *app, double done) {
    karst_error failure;
    if (window_minimised(app->window) || !shell_begin_frame(app, &failure))
        return;
    canvas_begin(app->pen.flat, app->surface);
    if (session_draw(app, &failure))
        draw_bar(app, done);
    canvas_end(app->pen.flat);
    gpu_present(app->device, &failure);
}

static void draw_if_due(busy *work, double done) {
    double now = process_clock();
    if (now < work->next_frame)
        return;
    work->shown = true;
    work->cancelled = input_asks_to_stop() || process_asked_to_stop();
    work->app->session->seconds = work->seconds + now - work->start;
    draw_frame(work->app, done);
    /* The work gets at least two thirds of the time, however slow frames are. */
    double drawn = process_clock();
    work->next_frame = drawn + fmax(FRAME_SECONDS, 2 * (drawn - now));
}

static bool follow(void *context, double done) {
    busy *work = context;
    if (!work->cancelled)
        draw_if_due(work, done);
    return !work->cancelled;
}

void busy_begin(busy *work, shell *app) {
    double now = process_clock();
    *work = (busy){app, now, now + PATIENCE_SECONDS, .seconds = app->session->seconds};
    karst_world_watch(app->session->game.world, (karst_watcher){follow, work});
    karst_world_set_paced(app->session->game.world, false);
}

/* A large edit waits for its save here, where frames can be drawn. That cannot be cancelled. */
void busy_end(busy *work) {
    session *playing = work->app->session;
    karst_world *world = playing->game.world;
    karst_world_watch(world, (karst_watcher){0});
    while (karst_world_backlog(world).behind) {
        draw_if_due(work, SAVING);
        process_sleep(NAP_SECONDS);
    }
    karst_world_set_paced(world, true);
    if (work->shown) /* buttons may have gone up meanwhile */
        controls_release(&playing->controls);
}
