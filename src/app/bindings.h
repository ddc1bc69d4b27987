/* Which keys do which action. */
#pragma once

#include "app/actions.h"
#include "platform/input.h"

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
