#include "platform/input.h"

#include <SDL.h>

static const SDL_Scancode scancodes[INPUT_KEY_1] = {
    [INPUT_KEY_W] = SDL_SCANCODE_W,
    [INPUT_KEY_A] = SDL_SCANCODE_A,
    [INPUT_KEY_S] = SDL_SCANCODE_S,
    [INPUT_KEY_D] = SDL_SCANCODE_D,
    [INPUT_KEY_Q] = SDL_SCANCODE_Q,
    [INPUT_KEY_E] = SDL_SCANCODE_E,
    [INPUT_KEY_M] = SDL_SCANCODE_M,
    [INPUT_KEY_SPACE] = SDL_SCANCODE_SPACE,
    [INPUT_KEY_LEFT_SHIFT] = SDL_SCANCODE_LSHIFT,
    [INPUT_KEY_RIGHT_SHIFT] = SDL_SCANCODE_RSHIFT,
    [INPUT_KEY_LEFT_CTRL] = SDL_SCANCODE_LCTRL,
    [INPUT_KEY_RIGHT_CTRL] = SDL_SCANCODE_RCTRL,
    [INPUT_KEY_ESCAPE] = SDL_SCANCODE_ESCAPE,
    [INPUT_KEY_F1] = SDL_SCANCODE_F1,
    [INPUT_KEY_F2] = SDL_SCANCODE_F2,
    [INPUT_KEY_F3] = SDL_SCANCODE_F3,
};

static input_key key_of_scancode(SDL_Scancode scancode) {
    if (scancode >= SDL_SCANCODE_1 && scancode <= SDL_SCANCODE_9)
        return (input_key)(INPUT_KEY_1 + (scancode - SDL_SCANCODE_1));
    for (input_key key = INPUT_KEY_NONE; key < INPUT_KEY_1; key++)
        if (scancodes[key] == scancode)
            return key;
    return INPUT_KEY_NONE;
}

static input_key key_of_button(int button) {
    if (button < SDL_BUTTON_LEFT || button > SDL_BUTTON_RIGHT)
        return INPUT_KEY_NONE;
    return (input_key)(INPUT_BUTTON_LEFT + button - SDL_BUTTON_LEFT);
}

static bool key_event(input_key key, int state, input_event *event) {
    *event = (input_event){.type = state == SDL_PRESSED ? INPUT_PRESS : INPUT_RELEASE, .key = key};
    return key != INPUT_KEY_NONE;
}

/* False for the events that mean nothing to the game. */
static bool translate(const SDL_Event *from, input_event *event) {
    switch (from->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return !from->key.repeat &&
               key_event(key_of_scancode(from->key.keysym.scancode), from->key.state, event);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return key_event(key_of_button(from->button.button), from->button.state, event);
    case SDL_MOUSEMOTION:
        *event =
            (input_event){.type = INPUT_MOTION, .x = from->motion.xrel, .y = from->motion.yrel};
        return true;
    case SDL_MOUSEWHEEL:
        *event = (input_event){.type = INPUT_WHEEL, .y = from->wheel.y};
        return event->y != 0;
    case SDL_WINDOWEVENT:
        *event = (input_event){.type = INPUT_FOCUS_LOST};
        return from->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
    case SDL_QUIT:
        *event = (input_event){.type = INPUT_CLOSE};
        return true;
    default:
        return false;
    }
}

bool input_poll(input_event *event) {
    for (SDL_Event from; SDL_PollEvent(&from);)
        if (translate(&from, event))
            return true;
    return false;
}

void input_wait(double seconds) {
    SDL_WaitEventTimeout(NULL, (int)(seconds * 1000));
}

/* SDL drops the motion that is queued, so the way to the click does not turn the camera. */
void input_capture_mouse(bool captured) {
    SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE);
}

input_point input_pointer(void) {
    input_point point;
    SDL_GetMouseState(&point.x, &point.y);
    return point;
}

const char *input_key_name(input_key key) {
    return SDL_GetKeyName(SDL_GetKeyFromScancode(scancodes[key]));
}
