/* What the player can do, and the keys that do it. */
#pragma once

#include "platform/input.h"

typedef enum action {
    ACTION_FORWARD,
    ACTION_LEFT,
    ACTION_BACK,
    ACTION_RIGHT,
    ACTION_JUMP,
    ACTION_SNEAK,
    ACTION_SPRINT,
    ACTION_FLY,
    ACTION_NOCLIP,
    ACTION_FASTER,
    ACTION_SLOWER,
    ACTION_LOOK_UP,
    ACTION_LOOK_DOWN,
    ACTION_LOOK_LEFT,
    ACTION_LOOK_RIGHT,

    ACTION_BREAK,
    ACTION_PLACE,
    ACTION_PICK,
    ACTION_PREVIOUS_SLOT,
    ACTION_NEXT_SLOT,
    ACTION_PREVIOUS_BLOCK,
    ACTION_NEXT_BLOCK,
    ACTION_UNDO,
    ACTION_REDO,
    ACTION_WAND,
    ACTION_BRUSH_MODE,
    ACTION_BRUSH_SMALLER,
    ACTION_BRUSH_LARGER,
    ACTION_SLOT_1,
    ACTION_SLOT_9 = ACTION_SLOT_1 + 8,

    ACTION_INVENTORY,
    ACTION_MAP,
    ACTION_CONSOLE,
    ACTION_COMMAND, /* the console, with a slash typed */
    ACTION_PAUSE,
    ACTION_QUIT,
    ACTION_HIDE_HUD,
    ACTION_FULLSCREEN,
    ACTION_SCREENSHOT,
    ACTION_DETAILS,
    ACTION_RENDER_MODE,
    ACTION_COUNT
} action;

typedef struct action_def {
    const char *name;  /* in the settings file, and after "keys." in --set */
    const char *label; /* for people */
    const char *keys;  /* in the default key map */
} action_def;

extern const action_def ACTIONS[ACTION_COUNT];

typedef enum key_map { KEY_MAP_DEFAULT, KEY_MAP_MINECRAFT, KEY_MAP_CLASSIC, KEY_MAP_COUNT } key_map;

enum { CHORD_LIMIT = 4 };

typedef struct chord {
    input_key key;
    unsigned modifiers; /* that must be down too */
} chord;

/* Any of the chords does the action. Those that are not in use are zero, and come last. */
typedef struct binding {
    chord chords[CHORD_LIMIT];
} binding;

typedef struct bindings {
    binding of[ACTION_COUNT];
} bindings;

typedef struct binding_text {
    char text[160];
} binding_text;

bindings bindings_of_map(key_map map);
/* Whether the event is a press, a repeat or a turn of the wheel that does the action. Of the
 * chords that are down, only those with the most modifiers count. */
bool bindings_match(const bindings *keys, action act, const input_event *event);
/* Gives the action that chord, in place of those that it has on the same device (the gamepad, or
 * else keyboard and mouse), and takes the chord from any other action. */
void bindings_assign(bindings *keys, action act, chord pressed);
/* Takes from every action the chords that one of them wants, other than those that it `had`. */
void bindings_free_for(bindings *keys, binding had, const binding *wanted);
/* Takes away the action's chords on one device. */
void binding_clear(binding *bound, bool on_pad);

/* As in "Ctrl+Y, Ctrl+Shift+Z", or "none". */
bool binding_parse(binding *bound, const char *text, karst_error *error);
binding_text binding_format(const binding *bound);
/* For people: its first `most` chords on one device, as the user's layout names them. Empty if it
 * has none. */
binding_text binding_name(const binding *bound, bool on_pad, int most);
