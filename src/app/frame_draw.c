/* Draws the world and the screens over it, and shows the result. */
#include "app/frame_loop.h"
#include "app/output.h"
#include "app/picture.h"
#include "app/session.h"

static void clear(shell *app) {
    gpu_pass_begin(app->device, &(gpu_pass){app->surface, true, {0.055F, 0.07F, 0.094F}});
    gpu_pass_end(app->device);
}

static int lowest_screen_shown(const shell *app) {
    int at = app->screen_count ? app->screen_count - 1 : 0;
    while (at > 0 && app->screens[at].def->overlays)
        at--;
    return at;
}

static void save_screenshot(shell *app) {
    file_path path;
    karst_error failure;
    app->screenshot_wanted = false;
    if (!picture_save_screenshot(app->device, app->surface, &path, &failure)) {
        shell_warn(app, &failure);
        return;
    }
    shell_notify(app, "Saved %s", path.text);
    output_message("saved %s", path.text);
}

/* Under a menu, and not across its buttons. */
static int notices_bottom(shell *app) {
    return shell_is_paused(app) ? app->pen.height - pen_pixels(&app->pen, MARGIN)
                                : console_top(app);
}

bool frame_draw(shell *app, double seconds, karst_error *error) {
    if (!shell_begin_frame(app, error))
        return false;
    canvas_begin(app->pen.flat, app->surface);
    int lowest = lowest_screen_shown(app);
    if (!app->session || (app->screen_count && app->screens[lowest].def->covers))
        clear(app);
    else if (!session_draw(app, error))
        return false;
    /* A screen may push or pop as it draws. What it pushes shows in the next frame. */
    for (int at = lowest, end = app->screen_count; at < end && at < app->screen_count; at++) {
        screen shown = app->screens[at];
        shown.def->draw(app, shown.self, seconds);
    }
    if (!app->screenshot_wanted)
        shell_redraw_in(app, notices_draw(&app->notices, &app->pen, app->now, notices_bottom(app)));
    canvas_end(app->pen.flat);
    if (app->screenshot_wanted)
        save_screenshot(app);
    return gpu_present(app->device, error);
}
