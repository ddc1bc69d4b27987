/* Commands that move the player. */
#include "command/commands.h"

#include <math.h>

/* In the order of karst_key's bits. */
static const char *const KEYS[] = {"forward", "back",  "left",   "right",
                                   "jump",    "sneak", "sprint", NULL};
static const char *const OFF_ON[] = {"off", "on", NULL};

/* Positions are kept a little finer than this, in binary: rounding gives back what was typed. */
static double to_millionths(double coordinate) {
    return round(coordinate * 1e6) / 1e6 + 0.0;
}

bool answer_where(const karst_call *call, karst_error *error) {
    if (!karst_player_sense(call->player, error))
        return false;
    const karst_player_state *state = karst_player_get(call->player);
    karst_vec3 feet = state->feet;
    const char *dimension = karst_world_dimension(karst_sim_world(call->sim));
    karst_reply_print(call->reply, "%.3f %.3f %.3f in %s, %s", feet.x, feet.y, feet.z, dimension,
                      state->flying      ? "flying"
                      : state->on_ground ? "on the ground"
                      : state->fluid     ? "swimming"
                                         : "in the air");
    karst_reply_number(call->reply, "x", to_millionths(feet.x));
    karst_reply_number(call->reply, "y", to_millionths(feet.y));
    karst_reply_number(call->reply, "z", to_millionths(feet.z));
    karst_reply_string(call->reply, "dimension", dimension);
    karst_reply_bool(call->reply, "on_ground", state->on_ground);
    karst_reply_bool(call->reply, "flying", state->flying);
    karst_reply_number(call->reply, "yaw", state->yaw);
    karst_reply_number(call->reply, "pitch", state->pitch);
    return true;
}

static bool tp(const karst_call *call, karst_error *error) {
    return karst_player_teleport(call->player, call->values[0].point, error) &&
           answer_where(call, error);
}

static bool look(const karst_call *call, karst_error *error) {
    (void)error;
    karst_player_look(call->player, call->values[0].number, call->values[1].number);
    const karst_player_state *state = karst_player_get(call->player);
    karst_reply_print(call->reply, "yaw %g, pitch %g", state->yaw, state->pitch);
    return true;
}

static bool fly(const karst_call *call, karst_error *error) {
    (void)error;
    karst_player_set_flying(call->player, call->values[0].choice);
    karst_reply_print(call->reply, "flight is %s", OFF_ON[call->values[0].choice]);
    return true;
}

static bool hold(const karst_call *call, karst_error *error) {
    uint32_t ticks = (uint32_t)call->values[1].integer;
    /* With no tick to use them up, the keys would count as a tap in the next one. */
    karst_player_set_keys(call->player, ticks > 0 ? call->values[0].flags : 0);
    bool ticked = karst_sim_tick(call->sim, ticks, error);
    karst_player_set_keys(call->player, 0);
    return ticked && answer_where(call, error);
}

const karst_command PLAYER_COMMANDS[] = {
    {.name = "tp",
     .arguments = {{.name = "X Y Z", .type = KARST_ARGUMENT_POINT}},
     .help = "Puts the player's feet at a point.",
     .run = tp},
    {.name = "where", .help = "Tells where the player's feet are.", .run = answer_where},
    {.name = "look",
     .arguments = {{.name = "YAW", .type = KARST_ARGUMENT_NUMBER, .min = -1e6, .max = 1e6},
                   {.name = "PITCH", .type = KARST_ARGUMENT_NUMBER, .min = -90, .max = 90}},
     .help = "Turns the player: yaw 0 is north and 90 east, pitch 90 up.",
     .run = look},
    {.name = "fly",
     .arguments = {{.name = "on|off", .type = KARST_ARGUMENT_CHOICE, .choices = OFF_ON}},
     .help = "Starts or stops flying.",
     .run = fly},
    {.name = "hold",
     .arguments = {{.name = "KEYS", .type = KARST_ARGUMENT_FLAGS, .choices = KEYS},
                   {.name = "N", .type = KARST_ARGUMENT_INTEGER, .max = TICK_LIMIT}},
     .help = "Runs N ticks with keys held, such as forward+jump.",
     .run = hold},
    {0},
};
