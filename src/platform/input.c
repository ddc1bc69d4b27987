#include "platform/input.h"

#include <SDL.h>

#include "platform/gamepad.h"

static const input_nav navigation[INPUT_KEY_COUNT] = {
    [INPUT_KEY_UP] = INPUT_NAV_UP,
    [INPUT_PAD_UP] = INPUT_NAV_UP,
    [INPUT_LEFT_STICK_UP] = INPUT_NAV_UP,
    [INPUT_KEY_DOWN] = INPUT_NAV_DOWN,
    [INPUT_PAD_DOWN] = INPUT_NAV_DOWN,
    [INPUT_LEFT_STICK_DOWN] = INPUT_NAV_DOWN,
    [INPUT_KEY_LEFT] = INPUT_NAV_LEFT,
    [INPUT_PAD_LEFT] = INPUT_NAV_LEFT,
    [INPUT_LEFT_STICK_LEFT] = INPUT_NAV_LEFT,
    [INPUT_KEY_RIGHT] = INPUT_NAV_RIGHT,
    [INPUT_PAD_RIGHT] = INPUT_NAV_RIGHT,
    [INPUT_LEFT_STICK_RIGHT] = INPUT_NAV_RIGHT,
    [INPUT_KEY_ENTER] = INPUT_NAV_ACCEPT,
    [INPUT_KEY_KEYPAD_ENTER] = INPUT_NAV_ACCEPT,
    [INPUT_PAD_A] = INPUT_NAV_ACCEPT,
    [INPUT_KEY_ESCAPE] = INPUT_NAV_BACK,
    [INPUT_PAD_B] = INPUT_NAV_BACK,
    [INPUT_KEY_PAGE_UP] = INPUT_NAV_PREVIOUS,
    [INPUT_PAD_LEFT_BUMPER] = INPUT_NAV_PREVIOUS,
    [INPUT_KEY_PAGE_DOWN] = INPUT_NAV_NEXT,
    [INPUT_PAD_RIGHT_BUMPER] = INPUT_NAV_NEXT,
};

/* The text that was last lent out. */
static char *lent;

/* Keys that went down within a frame of the one that turned typing on brought no text. */
static int silent_presses;
static char owed_letter[2];
/* X11 makes text of Ctrl with a letter that is not Latin, which would replace what Ctrl+A selects.
 */
static bool in_shortcut;

/* Takes what SDL allocated, or NULL. */
static const char *lend(char *text) {
    SDL_free(lent);
    lent = text;
    return text ? text : "";
}

static unsigned modifiers_of(unsigned keys) {
    return (keys & (KMOD_CTRL | KMOD_GUI) ? INPUT_CTRL : 0U) |
           (keys & KMOD_SHIFT ? INPUT_SHIFT : 0U) | (keys & KMOD_LALT ? INPUT_ALT : 0U);
}

static input_point in_pixels(SDL_Window *over, int x, int y) {
    int pixels = 1, units = 1;
    if (over) {
        SDL_GL_GetDrawableSize(over, &pixels, NULL);
        SDL_GetWindowSize(over, &units, NULL);
    }
    return (input_point){x * pixels / units, y * pixels / units};
}

/* Layouts with no Latin letters go by the place of the key, as other programs do. */
static char letter_of(SDL_Keysym key) {
    if (key.sym >= 'a' && key.sym <= 'z')
        return (char)key.sym;
    bool in_place =
        key.sym > 127 && key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
    return (char)(in_place ? 'a' + key.scancode - SDL_SCANCODE_A : 0);
}

static bool translate_key(const SDL_KeyboardEvent *from, input_event *event) {
    event->type = from->state == SDL_RELEASED ? INPUT_RELEASE
                  : from->repeat              ? INPUT_REPEAT
                                              : INPUT_PRESS;
    event->key = (input_key)from->keysym.scancode;
    event->modifiers = modifiers_of(from->keysym.mod);
    event->letter = letter_of(from->keysym);
    in_shortcut = from->state == SDL_PRESSED && event->letter && event->modifiers & INPUT_CTRL &&
                  !(from->keysym.mod & KMOD_ALT);
    return input_key_on_keyboard(event->key);
}

static bool translate_button(const SDL_MouseButtonEvent *from, input_event *event) {
    event->type = from->state == SDL_PRESSED ? INPUT_PRESS : INPUT_RELEASE;
    event->key = (input_key)(INPUT_BUTTON_LEFT + from->button - SDL_BUTTON_LEFT);
    event->pointer = in_pixels(SDL_GetWindowFromID(from->windowID), from->x, from->y);
    event->clicks = from->clicks;
    return from->button >= SDL_BUTTON_LEFT && from->button <= SDL_BUTTON_X2;
}

static bool translate_window(const SDL_WindowEvent *from, input_event *event) {
    event->type = from->event == SDL_WINDOWEVENT_FOCUS_LOST ? INPUT_FOCUS_LOST : INPUT_REDRAW;
    return from->event != SDL_WINDOWEVENT_MOVED;
}

/* False for the events that mean nothing to the game. */
static bool translate(const SDL_Event *from, input_event *event) {
    *event = (input_event){.modifiers = modifiers_of(SDL_GetModState())};
    switch (from->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return translate_key(&from->key, event);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return translate_button(&from->button, event);
    case SDL_MOUSEMOTION:
        event->type = INPUT_MOTION;
        event->x = from->motion.xrel;
        event->y = from->motion.yrel;
        event->pointer =
            in_pixels(SDL_GetWindowFromID(from->motion.windowID), from->motion.x, from->motion.y);
        return true;
    case SDL_MOUSEWHEEL:
        event->type = INPUT_WHEEL;
        event->y = from->wheel.y;
        event->pointer = input_pointer();
        return event->y != 0;
    case SDL_TEXTINPUT:
        event->type = INPUT_TEXT;
        event->text = lend(SDL_strdup(from->text.text));
        return !in_shortcut;
    case SDL_DROPFILE:
    case SDL_DROPTEXT:
        event->type = INPUT_DROP;
        event->text = lend(from->drop.file);
        return from->type == SDL_DROPFILE;
    case SDL_WINDOWEVENT:
        return translate_window(&from->window, event);
    case SDL_QUIT:
        event->type = INPUT_CLOSE;
        return true;
    default:
        gamepad_note(from);
        return false;
    }
}

/* Only the layout knows what Shift makes of a sign, so those stay lost. */
static void owe_letter(SDL_Keysym key) {
    bool shifted = key.mod & KMOD_SHIFT, is_letter = key.sym >= 'a' && key.sym <= 'z';
    if (key.sym >= ' ' && key.sym <= '~' && (is_letter || !shifted) &&
        !(key.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI | KMOD_MODE)))
        owed_letter[0] = (char)(shifted ? SDL_toupper(key.sym) : key.sym);
}

bool input_poll(input_event *event) {
    if (owed_letter[0]) {
        *event = (input_event){.type = INPUT_TEXT, .text = lend(SDL_strdup(owed_letter))};
        owed_letter[0] = '\0';
        return true;
    }
    for (SDL_Event from; !gamepad_poll(event);) {
        if (!SDL_PollEvent(&from))
            return false;
        if (from.type == SDL_KEYDOWN && silent_presses > 0) {
            silent_presses--;
            owe_letter(from.key.keysym);
        }
        if (translate(&from, event))
            break;
    }
    if (event->type == INPUT_PRESS || event->type == INPUT_REPEAT)
        event->nav = navigation[event->key];
    return true;
}

/* With gamepads on, SDL's own wait would look for events a thousand times a second. */
void input_wait(double seconds) {
    enum { NAP_MS = 15 };
    Uint64 end = SDL_GetTicks64() + (Uint64)(seconds * 1000);
    do {
        SDL_Delay(NAP_MS);
        SDL_PumpEvents();
    } while (!SDL_HasEvents(SDL_FIRSTEVENT, SDL_POLLSENTINEL - 1) && !gamepad_is_repeating() &&
             SDL_GetTicks64() < end);
}

/* SDL drops the motion that is queued, so the way to the click does not turn the camera. */
void input_capture_mouse(bool captured) {
    SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE);
}

input_point input_pointer(void) {
    int x, y;
    SDL_GetMouseState(&x, &y);
    return in_pixels(SDL_GetMouseFocus(), x, y);
}

/* The key that opens a console has already queued its own letter, if typing was on. */
void input_allow_typing(bool allowed) {
    SDL_FlushEvent(SDL_TEXTINPUT);
    silent_presses = allowed ? SDL_PeepEvents(NULL, 0, SDL_PEEKEVENT, SDL_KEYDOWN, SDL_KEYDOWN) : 0;
    if (allowed)
        SDL_StartTextInput();
    else
        SDL_StopTextInput();
}

const char *input_paste(void) {
    return lend(SDL_GetClipboardText());
}

void input_copy(const char *text) {
    SDL_SetClipboardText(text);
}
