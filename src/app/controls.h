/* Turns keys, clicks, sticks and the mouse into what the player does. */
#pragma once

#include "app/deed.h"
#include "app/held.h"
#include "app/settings.h"
#include "karst/sim.h"

/* Something in the hand that takes over ACTION_BREAK and ACTION_PLACE, such as a wand. */
typedef struct tool {
    /* `fresh` is false while the button is only still held. False if an edit failed. */
    bool (*use)(void *context, action act, bool fresh, karst_error *error);
    void *context;
    double repeat_seconds; /* 0 is as for blocks */
} tool;

/* Times are in seconds, on any steady clock. */
typedef struct controls {
    karst_player *player;
    const settings *chosen;
    tool tool; /* zeroes for none */
    held_keys held;
    uint32_t keys;           /* the karst_key bits that are down */
    deeds done;              /* until they have been shown */
    double frame_start;      /* this frame's events happened after this */
    double double_tap_until; /* a second jump before this counts */
    bool descending;         /* down was asked for more lately than up */
    bool sprint_latched;     /* a gamepad sprints until the player stops */
    action repeating;        /* breaks or places again while it is held */
    double repeat_at;        /* 0 for never */
} controls;

/* Borrows both. */
controls controls_start(karst_player *player, const settings *chosen);
/* False if an edit failed. */
bool controls_handle(controls *hands, const input_event *event, double now, karst_error *error);
/* Call once a frame, after its events. False if an edit failed. */
bool controls_end_frame(controls *hands, double now, karst_error *error);
/* Lets go of every key and button. */
void controls_release(controls *hands);
