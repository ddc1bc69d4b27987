/* Keys, buttons and the mouse, as events in the order that they happened. */
#pragma once

#include "karst/base.h"

/* Keys are places on the keyboard, named for what an American one has there. */
typedef enum input_key {
    INPUT_KEY_NONE,
    INPUT_KEY_W,
    INPUT_KEY_A,
    INPUT_KEY_S,
    INPUT_KEY_D,
    INPUT_KEY_Q,
    INPUT_KEY_E,
    INPUT_KEY_M,
    INPUT_KEY_SPACE,
    INPUT_KEY_LEFT_SHIFT,
    INPUT_KEY_RIGHT_SHIFT,
    INPUT_KEY_LEFT_CTRL,
    INPUT_KEY_RIGHT_CTRL,
    INPUT_KEY_ESCAPE,
    INPUT_KEY_F1,
    INPUT_KEY_F2,
    INPUT_KEY_F3,
    INPUT_KEY_1,
    INPUT_KEY_9 = INPUT_KEY_1 + 8,
    INPUT_BUTTON_LEFT,
    INPUT_BUTTON_MIDDLE,
    INPUT_BUTTON_RIGHT,
    INPUT_KEY_COUNT
} input_key;

typedef enum input_type {
    INPUT_PRESS, /* once, however long the key is held */
    INPUT_RELEASE,
    INPUT_MOTION, /* x rightwards and y downwards, in counts of the mouse */
    INPUT_WHEEL,  /* y notches away from the user */
    INPUT_FOCUS_LOST,
    INPUT_CLOSE,
} input_type;

typedef struct input_event {
    input_type type;
    input_key key;
    int x, y;
} input_event;

/* From the window's top left, in the desktop's units. */
typedef struct input_point {
    int x, y;
} input_point;

/* These need an open window. */

/* Takes the next event, or returns false. */
bool input_poll(input_event *event);
/* Sleeps until there may be an event, or for that long. */
void input_wait(double seconds);
/* Hides the pointer and keeps it in the window, or lets it go. */
void input_capture_mouse(bool captured);
input_point input_pointer(void);
/* What the user's layout has on a letter's key, as "Z" for INPUT_KEY_W in France. Borrowed until
 * the next call. */
const char *input_key_name(input_key key);
