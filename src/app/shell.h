/* The window and all that is in it: a world, if one is open, and a stack of screens over that. */
#pragma once

#include "app/options.h"
#include "app/settings.h"
#include "platform/window.h"
#include "ui/notices.h"
#include "ui/widgets.h"

typedef struct shell shell;
typedef struct session session;

/* A menu, the map or the console. `self` is what shell_push() was given. */
typedef struct screen_def {
    /* Only the top screen gets events. Returns whether it took one. A press that it leaves may
     * still take a screenshot or change to fullscreen, and "back" then closes the screen. */
    bool (*event)(shell *app, void *self, const input_event *event);
    /* Over the world and its HUD, with app->pen. `seconds` have passed since the last frame. */
    void (*draw)(shell *app, void *self, double seconds);
    /* Frees it, after the call in which it was popped has returned. May be NULL. */
    void (*close)(void *self);
    bool pauses;      /* time stands still, and frames are drawn only when something happens */
    bool keeps_mouse; /* the player goes on playing, with the events that it leaves */
    bool covers;      /* the world and its HUD are not drawn */
    bool overlays;    /* the screen below it is drawn too, as under a dialog */
    bool types;       /* it gets INPUT_TEXT */
} screen_def;

typedef struct screen {
    const screen_def *def;
    void *self;
} screen;

enum { SCREEN_LIMIT = 8 };

/* A benchmark starts from the usual settings, and leaves the player's own files alone. */
typedef enum shell_use { SHELL_PLAY, SHELL_BENCHMARK } shell_use;

struct shell {
    const options *given;
    shell_use use;
    /* Change it freely: at the next frame the change is applied, and soon after saved. */
    settings chosen;
    window *window;
    gpu *device;
    gpu_surface surface; /* the window */
    double density;      /* pixels to one of the desktop's units */
    pen pen;             /* for the whole window, at the interface scale; flushed by the shell */
    double now;          /* seconds since the window opened */
    bool pad_in_use;     /* a gamepad was used more lately than the keyboard and the mouse */
    session *session;    /* NULL while no world is open */
    session *lent;       /* in its place, while another thread has the world; the game must stay */
    bool screenshot_wanted; /* of this frame, which then leaves out hints and notices */

    /* The rest is the shell's own. */
    screen screens[SCREEN_LIMIT], popped[2 * SCREEN_LIMIT];
    int screen_count, popped_count;
    session *closing; /* it outlives the screens that were over it */
    bool mouse_captured, typing, quitting;
    double redraw_at;
    notices notices;
    karst_error last_failure;
    settings applied, saved;
    double save_at; /* 0 when all is saved */
};

/* Opens the window, hidden and with no world. Close the shell even if this fails. */
bool shell_open(shell *app, const options *given, shell_use use, karst_error *error);
/* Saves the world and the settings. True if the work before was `ok` and so is this. */
bool shell_close(shell *app, bool ok, karst_error *error);
/* Between frames: frees the screens and the world that have been closed. */
void shell_sweep(shell *app);
/* Fits `surface` and `pen` to the window. */
bool shell_begin_frame(shell *app, karst_error *error);

/* With too many screens it closes the new one instead. */
void shell_push(shell *app, const screen_def *def, void *self);
void shell_pop(shell *app);
/* NULL if there is no screen. */
const screen_def *shell_top(const shell *app);
/* Whether any screen stops time, or there is no world for it to pass in. */
bool shell_is_paused(const shell *app);
/* While paused, asks for a frame within that time, as for a blinking cursor. Ask in each draw. */
void shell_redraw_in(shell *app, double seconds);

/* Whether the event is a fresh press, or a turn of the wheel, that is bound to the action. */
bool shell_pressed(const shell *app, action act, const input_event *event);
/* The action's first key on the device in use, for a hint. Empty if it has none. */
binding_text shell_key_name(const shell *app, action act);

/* Notices show over everything, with a world or without. */
void shell_notify(shell *app, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* For the failures that the game can go on from. It is printed too, but only once. */
void shell_warn(shell *app, const karst_error *failure);

/* Call with no world open. It creates a missing one as `given` says, and pops every screen. */
bool shell_open_world(shell *app, const char *name, const options *given, karst_error *error);
/* Saves, pops every screen and leaves no world open; push a screen after it. If saving fails it
 * offers the ways out, and returns false. */
bool shell_close_world(shell *app);
/* Ends the game, if shell_close_world() lets it. */
void shell_quit(shell *app);
