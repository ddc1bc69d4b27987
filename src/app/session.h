/* The world that is open in the window, and all that belongs to playing it. */
#pragma once

#include "app/brush.h"
#include "app/console.h"
#include "app/controls.h"
#include "app/debug_panel.h"
#include "app/feel.h"
#include "app/governor.h"
#include "app/scene.h"
#include "app/shell.h"
#include "app/workshop.h"

struct session {
    game game;
    scene scene;
    controls controls;
    feel feel;
    brush brush;
    workshop workshop;
    console *console;
    hud hud;
    governor governor;
    debug_panel panel;
    bool panel_shown;
    render_mode mode;
    double seconds;          /* of play, which stand still in a pause */
    double map_scale;        /* as the map was left, or 0 */
    karst_error damage;      /* the last that was met in the file */
    bool unsaved;            /* the player has been told that saving fails */
    karst_player_state told; /* as notices last described the player */
};

/* It creates a missing world as `given` says. */
session *session_open(shell *app, const char *name, const options *given, karst_error *error);
/* Saves and frees it. True if the work before was `ok` and so is this. */
bool session_close(session *playing, bool ok, karst_error *error);

/* The rest work on app->session, and tell the player of what goes wrong. */

/* Follows the settings that differ from those `before`. */
void session_apply_settings(shell *app, const settings *before);
/* An event that no screen has taken. */
void session_handle(shell *app, const input_event *event);
/* At every turn of the loop, be there a frame or not. */
void session_follow_volume(shell *app, bool paused);
/* After a frame's events: moves the player and the world on. */
void session_advance(shell *app, double seconds);
/* Takes in finished work, while no frames are drawn. */
void session_idle(shell *app);
/* Takes in finished work, for a frame that is about to be drawn. */
void session_stream(shell *app, double seconds);
/* The world and its HUD. */
bool session_draw(shell *app, karst_error *error);
/* Moves the detail to hold the frame rate, given how long a frame of play took. */
void session_pace(shell *app, double seconds);
