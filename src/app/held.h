/* Which actions are being held, and how far. */
#pragma once

#include "app/bindings.h"

/* Start it with bindings, which it borrows, and zeroes. */
typedef struct held_keys {
    const bindings *keys;
    float amount[INPUT_KEY_COUNT];
    bool begun[ACTION_COUNT]; /* by a press with the right modifiers */
} held_keys;

void held_note(held_keys *held, const input_event *event);
/* From 0 to 1. Only sticks and triggers give what is between. */
double held_amount(const held_keys *held, action act);
double held_balance(const held_keys *held, action positive, action negative);
