#include "app/controls.h"

#include "common/numbers.h"

#include <math.h>

static const double DEGREES_PER_COUNT = 0.12, DEGREES_PER_SECOND = 160;
static const double LONGEST_TURN_SECONDS = 0.25;
static const double DOUBLE_TAP_SECONDS = 0.3;
static const double FIRST_REPEAT_SECONDS = 0.3, REPEAT_SECONDS = 0.2;
static const double SPEED_PER_NOTCH = 1.25;
#define FIRM 0.35 /* how far a stick or a trigger goes to count as a key */

controls controls_start(karst_player *player, const settings *chosen) {
    return (controls){.player = player, .chosen = chosen, .held = {.keys = &chosen->keys}};
}

/* Keys are told as keys, so that a tap between two ticks counts. */
static void steer(controls *hands) {
    static const struct {
        action act;
        karst_key key;
        double least;
    } moves[] = {
        {ACTION_FORWARD, KARST_KEY_FORWARD, 1},  {ACTION_BACK, KARST_KEY_BACK, 1},
        {ACTION_LEFT, KARST_KEY_LEFT, 1},        {ACTION_RIGHT, KARST_KEY_RIGHT, 1},
        {ACTION_JUMP, KARST_KEY_JUMP, FIRM},     {ACTION_SNEAK, KARST_KEY_SNEAK, FIRM},
        {ACTION_SPRINT, KARST_KEY_SPRINT, FIRM},
    };
    double ahead = held_balance(&hands->held, ACTION_FORWARD, ACTION_BACK);
    double right = held_balance(&hands->held, ACTION_RIGHT, ACTION_LEFT);
    hands->sprint_latched &= ahead != 0 || right != 0;
    uint32_t keys = hands->sprint_latched ? KARST_KEY_SPRINT : 0;
    for (size_t i = 0; i < LENGTH(moves); i++)
        keys |= held_amount(&hands->held, moves[i].act) >= moves[i].least ? moves[i].key : 0U;
    karst_player_set_stick(hands->player, fabs(right) < 1 ? right : 0, fabs(ahead) < 1 ? ahead : 0);
    if (keys & (KARST_KEY_JUMP | KARST_KEY_SNEAK))
        hands->descending = !(keys & KARST_KEY_JUMP);
    hands->keys = keys;
    karst_player_set_keys(hands->player, keys);
}

void controls_release(controls *hands) {
    controls fresh = controls_start(hands->player, hands->chosen);
    fresh.tool = hands->tool;
    fresh.done = hands->done;
    fresh.frame_start = hands->frame_start;
    *hands = fresh;
    steer(hands);
}

static void turn(const controls *hands, double right, double up, setting_id sensitivity) {
    const karst_player_state *state = karst_player_get(hands->player);
    double gain = hands->chosen->value[sensitivity] / 100.0;
    karst_player_look(hands->player, state->yaw + right * gain,
                      state->pitch + (hands->chosen->value[SETTING_INVERT] ? -up : up) * gain);
}

static void toggle_flight(controls *hands) {
    hands->descending = false;
    karst_player_set_flying(hands->player, !karst_player_get(hands->player)->flying);
}

/* An event's time is only known to within a frame, so slow frames get the benefit of the doubt. */
static void tap_jump(controls *hands, double now) {
    bool second = hands->frame_start < hands->double_tap_until;
    hands->double_tap_until = second ? 0 : now + DOUBLE_TAP_SECONDS;
    if (second)
        toggle_flight(hands);
}

static bool use_hand(controls *hands, action act, bool fresh, double now, karst_error *error) {
    double wait = fresh ? FIRST_REPEAT_SECONDS : REPEAT_SECONDS;
    hands->repeating = act;
    hands->repeat_at = now + (hands->tool.repeat_seconds > 0 ? hands->tool.repeat_seconds : wait);
    if (hands->tool.use)
        return hands->tool.use(hands->tool.context, act, fresh, error);
    bool ok = (act == ACTION_BREAK ? karst_player_break : karst_player_place)(hands->player, error);
    karst_deed last = karst_player_last_deed(hands->player);
    karst_vec3 middle = {last.cell.x + 0.5, last.cell.y + 0.5, last.cell.z + 0.5};
    if (fresh || last.kind != KARST_DEED_NONE)
        deeds_note(&hands->done, (deed){last.kind, last.block, .middle = middle});
    return ok;
}

/* 1 or -1 for each press or notch that does one of a pair of actions, and otherwise 0. */
static int steps_of(const controls *hands, const input_event *event, action up, action down) {
    const bindings *keys = &hands->chosen->keys;
    int count = event->type == INPUT_WHEEL ? (event->y < 0 ? -event->y : event->y) : 1;
    return count * (bindings_match(keys, up, event) - bindings_match(keys, down, event));
}

/* Where one key does both, as the wheel does, it sets the speed only in flight. One that sizes the
 * brush does neither while that is in hand. */
static void step_speed_or_slot(const controls *hands, const input_event *event) {
    if (hands->tool.use && steps_of(hands, event, ACTION_BRUSH_LARGER, ACTION_BRUSH_SMALLER))
        return;
    const karst_player_state *state = karst_player_get(hands->player);
    int speed = steps_of(hands, event, ACTION_FASTER, ACTION_SLOWER);
    int slots = steps_of(hands, event, ACTION_NEXT_SLOT, ACTION_PREVIOUS_SLOT);
    if (speed && (state->flying || !slots))
        karst_player_set_fly_speed(hands->player, state->fly_speed * pow(SPEED_PER_NOTCH, speed));
    else if (slots)
        karst_player_select(hands->player, state->slot + slots);
}

static bool begin(controls *hands, action act, const input_event *event, double now,
                  karst_error *error) {
    if (act == ACTION_BREAK || act == ACTION_PLACE)
        return use_hand(hands, act, true, now, error);
    if (act == ACTION_PICK)
        karst_player_pick(hands->player);
    else if (act == ACTION_JUMP)
        tap_jump(hands, now);
    else if (act == ACTION_FLY)
        toggle_flight(hands);
    else if (act == ACTION_NOCLIP)
        karst_player_set_noclip(hands->player, !karst_player_get(hands->player)->noclip);
    else if (act == ACTION_SPRINT)
        hands->sprint_latched = input_key_on_pad(event->key) && !hands->sprint_latched;
    else if (act == ACTION_PREVIOUS_BLOCK || act == ACTION_NEXT_BLOCK)
        karst_player_step_held(hands->player, act == ACTION_NEXT_BLOCK ? 1 : -1);
    else if (act >= ACTION_SLOT_1 && act <= ACTION_SLOT_9)
        karst_player_select(hands->player, (int)(act - ACTION_SLOT_1));
    return true;
}

bool controls_handle(controls *hands, const input_event *event, double now, karst_error *error) {
    if (event->type == INPUT_MOTION) {
        turn(hands, event->x * DEGREES_PER_COUNT, -event->y * DEGREES_PER_COUNT,
             SETTING_MOUSE_SENSITIVITY);
        return true;
    }
    held_note(&hands->held, event);
    steer(hands);
    step_speed_or_slot(hands, event);
    for (action act = 0; act < ACTION_COUNT && event->type != INPUT_REPEAT; act++)
        if (bindings_match(&hands->chosen->keys, act, event) &&
            !begin(hands, act, event, now, error))
            return false;
    return true;
}

/* Speed grows with the square of the lean, for fine aim near the middle. */
static void turn_by_stick(const controls *hands, double seconds) {
    double right = held_balance(&hands->held, ACTION_LOOK_RIGHT, ACTION_LOOK_LEFT);
    double up = held_balance(&hands->held, ACTION_LOOK_UP, ACTION_LOOK_DOWN);
    double degrees =
        DEGREES_PER_SECOND * fmin(1, hypot(right, up)) * fmin(seconds, LONGEST_TURN_SECONDS);
    turn(hands, right * degrees, up * degrees, SETTING_PAD_SENSITIVITY);
}

bool controls_end_frame(controls *hands, double now, karst_error *error) {
    const karst_player_state *state = karst_player_get(hands->player);
    if (state->flying && state->on_ground && hands->descending)
        karst_player_set_flying(hands->player, false);
    turn_by_stick(hands, now - hands->frame_start);
    hands->frame_start = now;
    if (held_amount(&hands->held, hands->repeating) < FIRM)
        hands->repeat_at = 0;
    if (hands->repeat_at == 0 || now < hands->repeat_at)
        return true;
    return use_hand(hands, hands->repeating, false, now, error);
}
