#include "platform/keys.h"

#include <SDL.h>

_Static_assert((int)INPUT_KEY_UP == SDL_SCANCODE_UP && (int)INPUT_KEY_F12 == SDL_SCANCODE_F12 &&
                   (int)INPUT_KEY_RIGHT_SYSTEM == SDL_SCANCODE_RGUI,
               "keys are SDL's scancodes");

/* The rest have SDL's names. These would clash with the settings file's punctuation, or be long. */
static const char *const codes[INPUT_KEY_COUNT] = {
    [INPUT_KEY_ENTER] = "Enter",
    [INPUT_KEY_SEMICOLON] = "Semicolon",
    [INPUT_KEY_COMMA] = "Comma",
    [SDL_SCANCODE_NONUSHASH] = "Hash",
    [SDL_SCANCODE_NONUSBACKSLASH] = "Less",
    [SDL_SCANCODE_KP_COMMA] = "Keypad comma",
    [INPUT_BUTTON_LEFT] = "Left click",
    [INPUT_BUTTON_MIDDLE] = "Middle click",
    [INPUT_BUTTON_RIGHT] = "Right click",
    [INPUT_BUTTON_BACK] = "Mouse 4",
    [INPUT_BUTTON_FORWARD] = "Mouse 5",
    [INPUT_WHEEL_UP] = "Wheel up",
    [INPUT_WHEEL_DOWN] = "Wheel down",
    [INPUT_PAD_A] = "Pad A",
    [INPUT_PAD_B] = "Pad B",
    [INPUT_PAD_X] = "Pad X",
    [INPUT_PAD_Y] = "Pad Y",
    [INPUT_PAD_BACK] = "Pad back",
    [INPUT_PAD_GUIDE] = "Pad guide",
    [INPUT_PAD_START] = "Pad start",
    [INPUT_PAD_LEFT_STICK] = "Left stick click",
    [INPUT_PAD_RIGHT_STICK] = "Right stick click",
    [INPUT_PAD_LEFT_BUMPER] = "Left bumper",
    [INPUT_PAD_RIGHT_BUMPER] = "Right bumper",
    [INPUT_PAD_UP] = "Pad up",
    [INPUT_PAD_DOWN] = "Pad down",
    [INPUT_PAD_LEFT] = "Pad left",
    [INPUT_PAD_RIGHT] = "Pad right",
    [INPUT_LEFT_STICK_LEFT] = "Left stick left",
    [INPUT_LEFT_STICK_RIGHT] = "Left stick right",
    [INPUT_LEFT_STICK_UP] = "Left stick up",
    [INPUT_LEFT_STICK_DOWN] = "Left stick down",
    [INPUT_RIGHT_STICK_LEFT] = "Right stick left",
    [INPUT_RIGHT_STICK_RIGHT] = "Right stick right",
    [INPUT_RIGHT_STICK_UP] = "Right stick up",
    [INPUT_RIGHT_STICK_DOWN] = "Right stick down",
    [INPUT_PAD_LEFT_TRIGGER] = "Left trigger",
    [INPUT_PAD_RIGHT_TRIGGER] = "Right trigger",
};

const char *input_key_code(input_key key) {
    if (codes[key])
        return codes[key];
    return input_key_on_keyboard(key) ? SDL_GetScancodeName((SDL_Scancode)key) : "";
}

input_key input_key_from_code(const char *code) {
    for (input_key key = INPUT_KEY_A; *code && key < INPUT_KEY_COUNT; key++)
        if (SDL_strcasecmp(code, input_key_code(key)) == 0)
            return key;
    return INPUT_KEY_NONE;
}

const char *input_key_name(input_key key) {
    enum { PAST_LATIN = 0x250 };
    /* Keyboards that have the digits under Shift, or another script, still show both. */
    bool is_digit = key >= INPUT_KEY_1 && key <= INPUT_KEY_0;
    SDL_Keycode symbol = input_key_on_keyboard(key) ? SDL_GetKeyFromScancode((SDL_Scancode)key) : 0;
    bool is_character = symbol > ' ' && symbol != SDLK_DELETE && symbol < PAST_LATIN;
    if (symbol == ',') /* which parts the keys in a list */
        return codes[INPUT_KEY_COMMA];
    return is_character && !is_digit ? SDL_GetKeyName(symbol) : input_key_code(key);
}
