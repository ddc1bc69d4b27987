/* Turns SDL's gamepads into keys, for input.c. Any number of them play as one. */
#pragma once

#include "platform/input.h"

union SDL_Event;

/* Notes what the event changes, if it is a gamepad's. */
void gamepad_note(const union SDL_Event *event);
/* Takes the next event that follows from the changes, or from a held direction. */
bool gamepad_poll(input_event *event);
/* Whether gamepad_poll() will have events with no news from SDL. */
bool gamepad_is_repeating(void);
