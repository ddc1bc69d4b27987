/* Hands each event to the top screen, or to the player. */
#include "app/frame_loop.h"
#include "app/menus.h"
#include "app/session.h"

static void save_in_pause(shell *app) {
    karst_error failure;
    if (!karst_sim_save_soon(app->session->game.sim, &failure))
        shell_warn(app, &failure);
}

static bool opens_console(void *app, const input_event *press) {
    return shell_pressed(app, ACTION_CONSOLE, press) || shell_pressed(app, ACTION_COMMAND, press);
}

/* Gives the mouse and the keyboard to whoever is now on top. */
static void follow_screens(shell *app) {
    shell_sweep(app);
    const screen_def *top = shell_top(app);
    bool captures = app->session && (!top || top->keeps_mouse), types = top && top->types;
    if (captures != app->mouse_captured) {
        input_capture_mouse(captures);
        input_expect_typing(opens_console, app);
        if (app->session)
            controls_release(&app->session->controls);
        if (app->session && shell_is_paused(app))
            save_in_pause(app);
    }
    if (types != app->typing)
        input_allow_typing(types);
    app->mouse_captured = captures;
    app->typing = types;
}

static void note_device(shell *app, const input_event *event) {
    if (event->type == INPUT_PRESS)
        app->pad_in_use = input_key_on_pad(event->key);
    else if (event->type == INPUT_WHEEL)
        app->pad_in_use = false;
}

/* What works on every screen, though not by a key that types there. True if it was one of those. */
static bool take_common(shell *app, const input_event *event) {
    bool types = app->typing && event->key <= INPUT_KEY_SLASH &&
                 !(event->modifiers & ~(unsigned)INPUT_SHIFT);
    if (types)
        return false;
    if (shell_pressed(app, ACTION_FULLSCREEN, event))
        app->chosen.value[SETTING_FULLSCREEN] ^= 1;
    else if (shell_pressed(app, ACTION_SCREENSHOT, event))
        app->screenshot_wanted = true;
    else
        return false;
    return true;
}

static bool offer_to_screen(shell *app, const input_event *event) {
    if (!app->screen_count)
        return false;
    screen top = app->screens[app->screen_count - 1];
    return top.def->event && top.def->event(app, top.self, event);
}

static void dispatch(shell *app, const input_event *event) {
    bool in_play = app->mouse_captured;
    bool player_left =
        event->type == INPUT_FOCUS_LOST || (event->type == INPUT_PAD_LOST && app->pad_in_use);
    if (event->type == INPUT_CLOSE)
        shell_quit(app);
    else if (in_play && player_left)
        menu_pause_open(app);
    else if (offer_to_screen(app, event) || take_common(app, event))
        return;
    else if (in_play && app->session)
        session_handle(app, event);
    else if (event->type == INPUT_PRESS && event->nav == INPUT_NAV_BACK &&
             (app->session || app->screen_count > 1))
        shell_pop(app);
}

void frame_take_input(shell *app) {
    follow_screens(app);
    for (input_event event; !app->quitting && input_poll(&event);) {
        note_device(app, &event);
        dispatch(app, &event);
        follow_screens(app);
        shell_redraw_in(app, 0);
    }
}
