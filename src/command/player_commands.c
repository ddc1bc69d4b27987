/* Commands for the player's body and hand. */
#include "command/building.h"
#include "command/commands.h"

#include <math.h>
#include <string.h>

/* In the order of karst_key's bits. */
static const char *const KEYS[] = {"forward", "back",  "left",   "right",
                                   "jump",    "sneak", "sprint", NULL};
static const char *const OFF_ON[] = {"off", "on", NULL};

/* Positions are kept a little finer than this, in binary: rounding gives back what was typed. */
static double to_millionths(double coordinate) {
    return round(coordinate * 1e6) / 1e6 + 0.0;
}

void answer_point(karst_reply *reply, karst_vec3 point) {
    karst_reply_number(reply, "x", to_millionths(point.x));
    karst_reply_number(reply, "y", to_millionths(point.y));
    karst_reply_number(reply, "z", to_millionths(point.z));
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
    answer_point(call->reply, feet);
    karst_reply_string(call->reply, "dimension", dimension);
    karst_reply_bool(call->reply, "on_ground", state->on_ground);
    karst_reply_bool(call->reply, "flying", state->flying);
    karst_reply_number(call->reply, "yaw", state->yaw);
    karst_reply_number(call->reply, "pitch", state->pitch);
    return true;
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

static bool noclip(const karst_call *call, karst_error *error) {
    (void)error;
    karst_player_set_noclip(call->player, call->values[0].choice);
    karst_reply_print(call->reply, "noclip is %s", OFF_ON[call->values[0].choice]);
    return true;
}

static bool speed(const karst_call *call, karst_error *error) {
    (void)error;
    if (call->values[0].given)
        karst_player_set_fly_speed(call->player, call->values[0].number);
    double now = karst_player_get(call->player)->fly_speed;
    karst_reply_print(call->reply, "flight is at %.4g blocks a second", now);
    karst_reply_number(call->reply, "speed", now);
    return true;
}

static bool give(const karst_call *call, karst_error *error) {
    (void)error;
    karst_block block = call->values[0].block.block;
    if (call->values[1].given)
        karst_player_select(call->player, (int)call->values[1].integer - 1);
    karst_player_hold(call->player, block);
    int slot = karst_player_get(call->player)->slot + 1;
    const char *name =
        karst_blocks_def(karst_world_blocks(karst_sim_world(call->sim)), block)->name;
    karst_reply_print(call->reply, "slot %d holds %.*s", slot, (int)strcspn(name, "["), name);
    karst_reply_string(call->reply, "block", name);
    karst_reply_number(call->reply, "slot", slot);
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
    {.name = "noclip",
     .arguments = {{.name = "on|off", .type = KARST_ARGUMENT_CHOICE, .choices = OFF_ON}},
     .help = "Starts or stops flying through blocks.",
     .run = noclip},
    {.name = "speed",
     .arguments = {{"SPEED", KARST_ARGUMENT_NUMBER, .optional = true, .min = KARST_FLY_SPEED_MIN,
                    .max = KARST_FLY_SPEED_MAX}},
     .help = "Tells or sets the speed of flight, in blocks a second.",
     .run = speed},
    {.name = "give",
     .arguments = {BLOCK_ARGUMENT("BLOCK"),
                   {"SLOT", KARST_ARGUMENT_INTEGER, .optional = true, .min = 1,
                    .max = KARST_HOTBAR_SIZE}},
     .help = "Puts a block in the hand, or in a slot of the hotbar.",
     .run = give},
    {.name = "hold",
     .arguments = {{.name = "KEYS", .type = KARST_ARGUMENT_FLAGS, .choices = KEYS},
                   {.name = "N", .type = KARST_ARGUMENT_INTEGER, .max = TICK_LIMIT}},
     .help = "Runs N ticks with keys held, such as forward+jump.",
     .run = hold},
    {0},
};
