/* Everything that can be pressed: keys, the mouse's buttons and wheel, and a gamepad. */
#pragma once

#include "karst/base.h"

/* Keys are places on the keyboard, named for what an American one has there. Their numbers are
 * those of USB, and the ones with no name here are keys too. */
/* clang-format off */
typedef enum input_key {
    INPUT_KEY_NONE,
    INPUT_KEY_A = 4, INPUT_KEY_B, INPUT_KEY_C, INPUT_KEY_D, INPUT_KEY_E, INPUT_KEY_F, INPUT_KEY_G,
    INPUT_KEY_H, INPUT_KEY_I, INPUT_KEY_J, INPUT_KEY_K, INPUT_KEY_L, INPUT_KEY_M, INPUT_KEY_N,
    INPUT_KEY_O, INPUT_KEY_P, INPUT_KEY_Q, INPUT_KEY_R, INPUT_KEY_S, INPUT_KEY_T, INPUT_KEY_U,
    INPUT_KEY_V, INPUT_KEY_W, INPUT_KEY_X, INPUT_KEY_Y, INPUT_KEY_Z,
    INPUT_KEY_1, INPUT_KEY_9 = INPUT_KEY_1 + 8, INPUT_KEY_0,
    INPUT_KEY_ENTER, INPUT_KEY_ESCAPE, INPUT_KEY_BACKSPACE, INPUT_KEY_TAB, INPUT_KEY_SPACE,
    INPUT_KEY_MINUS, INPUT_KEY_EQUALS, INPUT_KEY_LEFT_BRACKET, INPUT_KEY_RIGHT_BRACKET,
    INPUT_KEY_BACKSLASH, INPUT_KEY_SEMICOLON = 51, INPUT_KEY_APOSTROPHE, INPUT_KEY_GRAVE,
    INPUT_KEY_COMMA, INPUT_KEY_PERIOD, INPUT_KEY_SLASH, INPUT_KEY_CAPS_LOCK,
    INPUT_KEY_F1, INPUT_KEY_F2, INPUT_KEY_F3, INPUT_KEY_F4, INPUT_KEY_F5, INPUT_KEY_F6,
    INPUT_KEY_F7, INPUT_KEY_F8, INPUT_KEY_F9, INPUT_KEY_F10, INPUT_KEY_F11, INPUT_KEY_F12,
    INPUT_KEY_INSERT = 73, INPUT_KEY_HOME, INPUT_KEY_PAGE_UP, INPUT_KEY_DELETE, INPUT_KEY_END,
    INPUT_KEY_PAGE_DOWN, INPUT_KEY_RIGHT, INPUT_KEY_LEFT, INPUT_KEY_DOWN, INPUT_KEY_UP,
    INPUT_KEY_KEYPAD_ENTER = 88,
    INPUT_KEY_LEFT_CTRL = 224, INPUT_KEY_LEFT_SHIFT, INPUT_KEY_LEFT_ALT, INPUT_KEY_LEFT_SYSTEM,
    INPUT_KEY_RIGHT_CTRL, INPUT_KEY_RIGHT_SHIFT, INPUT_KEY_RIGHT_ALT, INPUT_KEY_RIGHT_SYSTEM,

    INPUT_BUTTON_LEFT = 300, INPUT_BUTTON_MIDDLE, INPUT_BUTTON_RIGHT, INPUT_BUTTON_BACK,
    INPUT_BUTTON_FORWARD,
    /* These two are for bindings: the wheel's own events are INPUT_WHEEL. */
    INPUT_WHEEL_UP, INPUT_WHEEL_DOWN,

    /* Places on an Xbox pad. Each way that a stick can lean is a key. */
    INPUT_PAD_A, INPUT_PAD_B, INPUT_PAD_X, INPUT_PAD_Y, INPUT_PAD_BACK, INPUT_PAD_GUIDE,
    INPUT_PAD_START, INPUT_PAD_LEFT_STICK, INPUT_PAD_RIGHT_STICK, INPUT_PAD_LEFT_BUMPER,
    INPUT_PAD_RIGHT_BUMPER, INPUT_PAD_UP, INPUT_PAD_DOWN, INPUT_PAD_LEFT, INPUT_PAD_RIGHT,
    INPUT_LEFT_STICK_LEFT, INPUT_LEFT_STICK_RIGHT, INPUT_LEFT_STICK_UP, INPUT_LEFT_STICK_DOWN,
    INPUT_RIGHT_STICK_LEFT, INPUT_RIGHT_STICK_RIGHT, INPUT_RIGHT_STICK_UP, INPUT_RIGHT_STICK_DOWN,
    INPUT_PAD_LEFT_TRIGGER, INPUT_PAD_RIGHT_TRIGGER,
    INPUT_KEY_COUNT
} input_key;
/* clang-format on */

typedef enum input_modifier {
    INPUT_CTRL = 1 << 0, /* or Command */
    INPUT_SHIFT = 1 << 1,
    INPUT_ALT = 1 << 2,
} input_modifier;

static inline bool input_key_on_keyboard(input_key key) {
    return key > INPUT_KEY_NONE && key < INPUT_BUTTON_LEFT;
}

/* Ctrl, Shift, Alt or the system's key. */
static inline bool input_key_is_modifier(input_key key) {
    return key >= INPUT_KEY_LEFT_CTRL && key <= INPUT_KEY_RIGHT_SYSTEM;
}

static inline bool input_key_on_mouse(input_key key) {
    return key >= INPUT_BUTTON_LEFT && key < INPUT_PAD_A;
}

static inline bool input_key_on_pad(input_key key) {
    return key >= INPUT_PAD_A;
}

/* Its name in the settings file, the same with any layout. Empty if it has none. */
const char *input_key_code(input_key key);
/* In any letter case. INPUT_KEY_NONE if there is no such key. */
input_key input_key_from_code(const char *code);
/* What the user's layout has on it, as "Z" for INPUT_KEY_W in France. Borrowed until the next
 * call. */
const char *input_key_name(input_key key);
