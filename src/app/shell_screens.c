/* The stack of screens. */
#include <math.h>

#include "app/shell.h"

void shell_push(shell *app, const screen_def *def, void *self) {
    if (app->screen_count < SCREEN_LIMIT &&
        app->screen_count + app->popped_count < 2 * SCREEN_LIMIT)
        app->screens[app->screen_count++] = (screen){def, self};
    else if (def->close)
        def->close(self);
    shell_redraw_in(app, 0);
}

void shell_pop(shell *app) {
    if (app->screen_count)
        app->popped[app->popped_count++] = app->screens[--app->screen_count];
    shell_redraw_in(app, 0);
}

const screen_def *shell_top(const shell *app) {
    return app->screen_count ? app->screens[app->screen_count - 1].def : NULL;
}

bool shell_is_paused(const shell *app) {
    for (int i = 0; i < app->screen_count; i++)
        if (app->screens[i].def->pauses)
            return true;
    return !app->session;
}

void shell_redraw_in(shell *app, double seconds) {
    app->redraw_at = fmin(app->redraw_at, app->now + seconds);
}
