/* Turns keys, clicks and the mouse into what the player does. */
#pragma once

#include "karst/sim.h"
#include "platform/input.h"

/* Start it with a player and zeroes. Times are in seconds, on any steady clock. */
typedef struct controls {
    karst_player *player;
    bool down[INPUT_KEY_COUNT];
    double frame_start;      /* this frame's events happened after this */
    double double_tap_until; /* a second tap of space before this counts */
    bool descending;         /* down was asked for more lately than up */
    input_key repeating;     /* the button that breaks or places again while it is held */
    double repeat_at;
} controls;

/* False if an edit failed. */
bool controls_handle(controls *hands, const input_event *event, double now, karst_error *error);
/* Call once a frame, after its events. False if an edit failed. */
bool controls_end_frame(controls *hands, double now, karst_error *error);
/* Lets go of every key and button. */
void controls_release(controls *hands);
