#include "platform/gamepad.h"

#include <SDL.h>
#include <math.h>

enum { PAD_KEY_COUNT = INPUT_KEY_COUNT - INPUT_PAD_A, FIRST_REPEAT_MS = 400, REPEAT_MS = 90 };

/* Sticks never rest at quite the middle. The gap between the other two stops chatter. */
static const float DEAD_ZONE = 0.18F, PRESS_PAST = 0.5F, RELEASE_UNDER = 0.35F;

typedef struct pad_key {
    float amount, told_amount;
    bool down;
} pad_key;

static struct {
    pad_key keys[PAD_KEY_COUNT];
    input_key repeating;
    Uint64 repeat_at;
    bool lost;
} pad;

static pad_key *state_of(input_key key) {
    return &pad.keys[key - INPUT_PAD_A];
}

static float past_dead_zone(float lean) {
    return fmaxf(0, (lean - DEAD_ZONE) / (1 - DEAD_ZONE));
}

static void note_axis(unsigned axis, float lean) {
    if (axis <= SDL_CONTROLLER_AXIS_RIGHTY) {
        state_of(INPUT_LEFT_STICK_LEFT + 2 * axis)->amount = past_dead_zone(-lean);
        state_of(INPUT_LEFT_STICK_RIGHT + 2 * axis)->amount = past_dead_zone(lean);
    } else {
        state_of(INPUT_PAD_LEFT_TRIGGER + axis - SDL_CONTROLLER_AXIS_TRIGGERLEFT)->amount =
            past_dead_zone(lean);
    }
}

static void unplug(SDL_JoystickID id) {
    SDL_GameControllerClose(SDL_GameControllerFromInstanceID(id));
    for (pad_key *key = pad.keys; key < pad.keys + PAD_KEY_COUNT; key++)
        key->amount = 0;
    pad.lost = true;
}

void gamepad_note(const SDL_Event *event) {
    bool is_button =
        event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONUP;
    if (event->type == SDL_CONTROLLERDEVICEADDED)
        SDL_GameControllerOpen(event->cdevice.which);
    else if (event->type == SDL_CONTROLLERDEVICEREMOVED)
        unplug(event->cdevice.which);
    else if (event->type == SDL_CONTROLLERAXISMOTION)
        note_axis(event->caxis.axis, fmaxf(-1, (float)event->caxis.value / SDL_JOYSTICK_AXIS_MAX));
    else if (is_button && event->cbutton.button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT)
        state_of(INPUT_PAD_A + event->cbutton.button)->amount = event->cbutton.state;
}

static bool poll_key(input_key key, input_event *event) {
    pad_key *state = state_of(key);
    *event = (input_event){.type = INPUT_TILT, .key = key, .amount = state->amount};
    if (key >= INPUT_LEFT_STICK_LEFT && state->amount != state->told_amount) {
        state->told_amount = state->amount;
        return true;
    }
    if (state->down == (state->amount > (state->down ? RELEASE_UNDER : PRESS_PAST)))
        return false;
    state->down = !state->down;
    event->type = state->down ? INPUT_PRESS : INPUT_RELEASE;
    if (state->down && key >= INPUT_PAD_UP && key <= INPUT_LEFT_STICK_DOWN) {
        pad.repeating = key;
        pad.repeat_at = SDL_GetTicks64() + FIRST_REPEAT_MS;
    }
    return true;
}

bool gamepad_is_repeating(void) {
    return pad.repeating && state_of(pad.repeating)->down;
}

bool gamepad_poll(input_event *event) {
    for (input_key key = INPUT_PAD_A; key < INPUT_KEY_COUNT; key++)
        if (poll_key(key, event))
            return true;
    if (pad.lost) {
        pad.lost = false;
        *event = (input_event){.type = INPUT_PAD_LOST};
        return true;
    }
    if (!gamepad_is_repeating() || SDL_GetTicks64() < pad.repeat_at)
        return false;
    pad.repeat_at = SDL_GetTicks64() + REPEAT_MS;
    *event = (input_event){.type = INPUT_REPEAT, .key = pad.repeating};
    return true;
}
