/* Keys, text, the mouse and gamepads, as events in the order that they happened. */
#pragma once

#include "platform/keys.h"

typedef enum input_type {
    INPUT_PRESS,  /* once, however long the key is held */
    INPUT_REPEAT, /* again and again while a key, or a gamepad's direction, is held */
    INPUT_RELEASE,
    INPUT_TILT,   /* the `amount` of a stick or a trigger; past half way it is pressed too */
    INPUT_MOTION, /* x rightwards and y downwards, in counts of the mouse */
    INPUT_WHEEL,  /* y notches away from the user */
    INPUT_TEXT,   /* typed `text`, while input_allow_typing() is on */
    INPUT_DROP,   /* `text` is the path of a file dropped on the window */
    INPUT_FOCUS_LOST,
    INPUT_PAD_LOST, /* after its keys have been released */
    INPUT_REDRAW,   /* the window has been uncovered, resized or restored */
    INPUT_CLOSE,
} input_type;

/* What a press or a repeat means in a menu. */
typedef enum input_nav {
    INPUT_NAV_NONE,
    INPUT_NAV_UP, /* the arrows, the direction pad or the left stick */
    INPUT_NAV_DOWN,
    INPUT_NAV_LEFT,
    INPUT_NAV_RIGHT,
    INPUT_NAV_ACCEPT,   /* Enter or A */
    INPUT_NAV_BACK,     /* Escape or B */
    INPUT_NAV_PREVIOUS, /* Page Up or the left bumper */
    INPUT_NAV_NEXT,     /* Page Down or the right bumper */
} input_nav;

/* In pixels from the window's top left. */
typedef struct input_point {
    int x, y;
} input_point;

typedef struct input_event {
    input_type type;
    input_key key;
    int x, y;
    input_point pointer; /* of clicks, motion and the wheel */
    int clicks;          /* 2 for the second press of a double click */
    unsigned modifiers;  /* the input_modifier bits that are down */
    char letter;         /* 'a' to 'z', as the layout has the key: for Ctrl+C and its kind */
    input_nav nav;
    float amount;     /* from 0 to 1 */
    const char *text; /* UTF-8, borrowed until the next poll */
} input_event;

/* These need an open window. */

/* Takes the next event, or returns false. */
bool input_poll(input_event *event);
/* For long work, in place of polling: whether the user has pressed Escape or B, or closed the
 * window. Other keys wait for the next poll, unless this is true; the mouse and gamepads do not. */
bool input_asks_to_stop(void);
/* Sleeps until there may be an event, or for that long. */
void input_wait(double seconds);
/* Hides the pointer and keeps it in the window, or lets it go. */
void input_capture_mouse(bool captured);
input_point input_pointer(void);
/* It is off in play, or an input method would swallow the keys. */
void input_allow_typing(bool allowed);
/* Names the presses that may lead to typing, so that what is typed in the same frame is not lost.
 * The context must outlast the window. */
typedef bool input_opener(void *context, const input_event *press);
void input_expect_typing(input_opener *opens, void *context);
/* UTF-8, borrowed until the next poll or paste. */
const char *input_paste(void);
void input_copy(const char *text);
