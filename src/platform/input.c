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

/* SDL makes text only while its own switch is on, and makes a whole frame's events at once. So that
 * switch goes on as soon as a key that may start typing arrives, and off once all are taken. */
static bool typing;
static bool just_began; /* the next event may be the text of the key that began it */
static input_opener *opens_typing;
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
        SDL_GetWindowSizeInPixels(over, &pixels, NULL);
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
        return typing && !just_began && !in_shortcut;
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

bool input_poll(input_event *event) {
    for (SDL_Event from; !gamepad_poll(event);) {
        bool any = SDL_PollEvent(&from), meant = any && translate(&from, event);
        just_began = false;
        if (meant)
            break;
        if (any)
            continue;
        /* Stopping would discard any text that was typed during long work. */
        if (!typing && SDL_IsTextInputActive() && !SDL_HasEvent(SDL_TEXTINPUT))
            SDL_StopTextInput();
        return false;
    }
    if (event->type == INPUT_PRESS || event->type == INPUT_REPEAT)
        event->nav = navigation[event->key];
    return true;
}

static int find_escape(void *found, SDL_Event *from) {
    *(bool *)found |= from->type == SDL_KEYDOWN && !from->key.repeat &&
                      from->key.keysym.scancode == SDL_SCANCODE_ESCAPE;
    return 1;
}

bool input_asks_to_stop(void) {
    SDL_PumpEvents();
    bool asks = SDL_HasEvent(SDL_QUIT);
    SDL_Event from;
    while (SDL_PeepEvents(&from, 1, SDL_GETEVENT, SDL_MOUSEMOTION, SDL_FINGERDOWN - 1) > 0) {
        gamepad_note(&from);
        for (input_event event; gamepad_poll(&event);)
            asks |= event.type == INPUT_PRESS && navigation[event.key] == INPUT_NAV_BACK;
    }
    SDL_FilterEvents(find_escape, &asks);
    if (asks)
        SDL_FlushEvents(SDL_KEYDOWN, SDL_TEXTINPUT);
    return asks;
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

void input_allow_typing(bool allowed) {
    typing = just_began = allowed;
    if (allowed && !SDL_IsTextInputActive())
        SDL_StartTextInput();
}

static int watch_keys(void *context, SDL_Event *from) {
    if (from->type != SDL_KEYDOWN || SDL_IsTextInputActive())
        return 0;
    input_event press = {.type = INPUT_PRESS,
                         .key = (input_key)from->key.keysym.scancode,
                         .modifiers = modifiers_of(from->key.keysym.mod)};
    if (opens_typing(context, &press))
        SDL_StartTextInput();
    return 0;
}

void input_expect_typing(input_opener *opens, void *context) {
    opens_typing = opens;
    SDL_DelEventWatch(watch_keys, context);
    SDL_AddEventWatch(watch_keys, context);
}

const char *input_paste(void) {
    return lend(SDL_GetClipboardText());
}

void input_copy(const char *text) {
    SDL_SetClipboardText(text);
}
