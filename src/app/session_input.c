/* What the keys do in play, beyond moving the player. */
#include "app/busy.h"
#include "app/map_screen.h"
#include "app/menus.h"
#include "app/session.h"
#include "karst/build.h"

static void step_history(shell *app, action act) {
    karst_sim *sim = app->session->game.sim;
    uint64_t changed = 0;
    karst_error failure;
    busy work;
    busy_begin(&work, app);
    bool stepped = (act == ACTION_UNDO ? karst_sim_undo : karst_sim_redo)(sim, &changed, &failure);
    busy_end(&work);
    if (stepped)
        shell_notify(app, "%s %llu block%s", act == ACTION_UNDO ? "Undid" : "Redid",
                     (unsigned long long)changed, changed == 1 ? "" : "s");
    else
        shell_notify(app, "%s", failure.message);
}

static void perform(shell *app, action act) {
    session *playing = app->session;
    switch (act) {
    case ACTION_PAUSE:
        menu_pause_open(app);
        break;
    case ACTION_INVENTORY:
        inventory_open(app);
        break;
    case ACTION_QUIT:
        shell_quit(app);
        break;
    case ACTION_MAP:
        map_screen_open(app);
        break;
    case ACTION_CONSOLE:
    case ACTION_COMMAND:
        console_open(app, act == ACTION_COMMAND ? "/" : "");
        break;
    case ACTION_UNDO:
    case ACTION_REDO:
        step_history(app, act);
        break;
    case ACTION_BRUSH_MODE:
        brush_step_mode(&playing->brush);
        karst_player_kit(playing->game.player)->wand = false;
        break;
    case ACTION_BRUSH_SMALLER:
    case ACTION_BRUSH_LARGER:
        brush_step_size(&playing->brush, act == ACTION_BRUSH_LARGER ? 1 : -1);
        break;
    case ACTION_HIDE_HUD:
        app->chosen.value[SETTING_HIDE_HUD] ^= 1;
        break;
    case ACTION_DETAILS:
        playing->panel_shown = !playing->panel_shown;
        break;
    case ACTION_RENDER_MODE:
        playing->mode = (playing->mode + 1) % RENDER_MODE_COUNT;
        shell_notify(app, "Render mode: %s", render_mode_name(playing->mode));
        break;
    default:
        break;
    }
}

void session_handle(shell *app, const input_event *event) {
    karst_error failure;
    if (workshop_handle(app, event)) {
        app->session->controls.tool = (tool){0}; /* the hand has a wand or a build, not the brush */
        return;
    }
    if (event->type == INPUT_DROP)
        console_import(app, event->text);
    if (!controls_handle(&app->session->controls, event, app->now, &failure))
        shell_warn(app, &failure);
    for (action act = 0; act < ACTION_COUNT && app->session; act++)
        if (shell_pressed(app, act, event))
            perform(app, act);
}
