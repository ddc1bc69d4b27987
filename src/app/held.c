#include "app/held.h"

#include <math.h>

static bool is_analogue(input_key key) {
    return key >= INPUT_LEFT_STICK_LEFT;
}

/* A repeat counts too, so that a key held since before a menu closed goes on working. */
void held_note(held_keys *held, const input_event *event) {
    bool down = event->type == INPUT_PRESS || event->type == INPUT_REPEAT;
    if (event->type == INPUT_TILT)
        held->amount[event->key] = event->amount;
    else if (!is_analogue(event->key) && (down || event->type == INPUT_RELEASE))
        held->amount[event->key] = down;
    for (action act = 0; act < ACTION_COUNT; act++)
        held->begun[act] = (down && bindings_match(held->keys, act, event)) ||
                           (held->begun[act] && held_amount(held, act) > 0);
}

double held_amount(const held_keys *held, action act) {
    const chord *chords = held->keys->of[act].chords;
    float most = 0;
    for (const chord *each = chords; each < chords + CHORD_LIMIT; each++)
        if (held->begun[act] || is_analogue(each->key))
            most = fmaxf(most, held->amount[each->key]);
    return most;
}

double held_balance(const held_keys *held, action positive, action negative) {
    return held_amount(held, positive) - held_amount(held, negative);
}
