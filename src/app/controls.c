#include "app/controls.h"

#include <math.h>

static const double DEGREES_PER_COUNT = 0.12;
static const double DOUBLE_TAP_SECONDS = 0.3;
static const double FIRST_REPEAT_SECONDS = 0.3, REPEAT_SECONDS = 0.2;
static const double SPEED_PER_NOTCH = 1.25;

static const uint32_t movement[INPUT_KEY_COUNT] = {
    [INPUT_KEY_W] = KARST_KEY_FORWARD,
    [INPUT_KEY_S] = KARST_KEY_BACK,
    [INPUT_KEY_A] = KARST_KEY_LEFT,
    [INPUT_KEY_D] = KARST_KEY_RIGHT,
    [INPUT_KEY_SPACE] = KARST_KEY_JUMP,
    [INPUT_KEY_LEFT_SHIFT] = KARST_KEY_SNEAK,
    [INPUT_KEY_RIGHT_SHIFT] = KARST_KEY_SNEAK,
    [INPUT_KEY_LEFT_CTRL] = KARST_KEY_SPRINT,
    [INPUT_KEY_RIGHT_CTRL] = KARST_KEY_SPRINT,
};

static void set_down(controls *hands, input_key key, bool down) {
    hands->down[key] = down;
    uint32_t keys = 0;
    for (input_key each = INPUT_KEY_NONE; each < INPUT_KEY_COUNT; each++)
        keys |= hands->down[each] ? movement[each] : 0;
    if (keys & (KARST_KEY_JUMP | KARST_KEY_SNEAK))
        hands->descending = !(keys & KARST_KEY_JUMP);
    karst_player_set_keys(hands->player, keys);
}

void controls_release(controls *hands) {
    *hands = (controls){.player = hands->player, .frame_start = hands->frame_start};
    karst_player_set_keys(hands->player, 0);
}

/* An event's time is only known to within a frame, so slow frames get the benefit of the doubt. */
static void tap_space(controls *hands, double now) {
    bool second = hands->frame_start < hands->double_tap_until;
    hands->double_tap_until = second ? 0 : now + DOUBLE_TAP_SECONDS;
    if (second)
        karst_player_set_flying(hands->player, !karst_player_get(hands->player)->flying);
}

static bool use_button(controls *hands, input_key button, double again_at, karst_error *error) {
    hands->repeating = button;
    hands->repeat_at = again_at;
    return button == INPUT_BUTTON_LEFT ? karst_player_break(hands->player, error)
                                       : karst_player_place(hands->player, error);
}

static bool press(controls *hands, input_key key, double now, karst_error *error) {
    set_down(hands, key, true);
    if (key == INPUT_BUTTON_LEFT || key == INPUT_BUTTON_RIGHT)
        return use_button(hands, key, now + FIRST_REPEAT_SECONDS, error);
    if (key == INPUT_BUTTON_MIDDLE)
        karst_player_pick(hands->player);
    else if (key == INPUT_KEY_SPACE)
        tap_space(hands, now);
    else if (key == INPUT_KEY_Q || key == INPUT_KEY_E)
        karst_player_step_held(hands->player, key == INPUT_KEY_E ? 1 : -1);
    else if (key >= INPUT_KEY_1 && key <= INPUT_KEY_9)
        karst_player_select(hands->player, (int)(key - INPUT_KEY_1));
    return true;
}

bool controls_handle(controls *hands, const input_event *event, double now, karst_error *error) {
    karst_player *player = hands->player;
    const karst_player_state *state = karst_player_get(player);
    if (event->type == INPUT_PRESS)
        return press(hands, event->key, now, error);
    if (event->type == INPUT_RELEASE)
        set_down(hands, event->key, false);
    else if (event->type == INPUT_MOTION)
        karst_player_look(player, state->yaw + event->x * DEGREES_PER_COUNT,
                          state->pitch - event->y * DEGREES_PER_COUNT);
    else if (event->type == INPUT_WHEEL && state->flying)
        karst_player_set_fly_speed(player, state->fly_speed * pow(SPEED_PER_NOTCH, event->y));
    else if (event->type == INPUT_WHEEL)
        karst_player_select(player, state->slot - event->y);
    return true;
}

bool controls_end_frame(controls *hands, double now, karst_error *error) {
    const karst_player_state *state = karst_player_get(hands->player);
    if (state->flying && state->on_ground && hands->descending)
        karst_player_set_flying(hands->player, false);
    hands->frame_start = now;
    if (!hands->down[hands->repeating] || now < hands->repeat_at)
        return true;
    return use_button(hands, hands->repeating, now + REPEAT_SECONDS, error);
}
