/* Commands that take the player elsewhere, and the waypoints that they go to. */
#include "command/commands.h"

#include "karst/waypoint.h"

static bool parse_waypoint(const karst_call *call, karst_value *value, karst_error *error) {
    value->pointer = karst_sim_find_waypoint(call->sim, value->word, error);
    return value->pointer != NULL;
}

static void list_waypoints(const karst_call *call, karst_options *options) {
    const karst_waypoint *place;
    for (size_t i = 0; (place = karst_sim_waypoint_at(call->sim, i)); i++)
        karst_options_add(options, place->name);
}

static const karst_custom_type WAYPOINT = {parse_waypoint, list_waypoints};

static bool go_to(const karst_call *call, karst_vec3 feet, double yaw, double pitch,
                  karst_error *error) {
    if (!karst_player_teleport(call->player, feet, error))
        return false;
    karst_player_look(call->player, yaw, pitch);
    return answer_where(call, error);
}

static bool tp_point(const karst_call *call, karst_error *error) {
    const karst_player_state *own = karst_player_get(call->player);
    return go_to(call, call->values[0].point, own->yaw, own->pitch, error);
}

static bool tp_waypoint(const karst_call *call, karst_error *error) {
    karst_waypoint place = *(const karst_waypoint *)call->values[0].pointer;
    return karst_sim_travel(call->sim, place.dimension, error) &&
           go_to(call, place.feet, place.yaw, place.pitch, error);
}

static bool tp_player(const karst_call *call, karst_error *error) {
    const karst_player_state *other = karst_player_get(call->values[0].player);
    return go_to(call, other->feet, other->yaw, other->pitch, error);
}

static bool spawn(const karst_call *call, karst_error *error) {
    return karst_player_return_to_spawn(call->player, error) && answer_where(call, error);
}

static void describe(karst_reply *reply, const karst_waypoint *place) {
    karst_reply_print(reply, "%s is at %.1f %.1f %.1f in %s", place->name, place->feet.x,
                      place->feet.y, place->feet.z, place->dimension);
    karst_reply_string(reply, "name", place->name);
    answer_point(reply, place->feet);
    karst_reply_string(reply, "dimension", place->dimension);
}

static bool waypoint_list(const karst_call *call, karst_error *error) {
    (void)error;
    if (!karst_sim_waypoint_at(call->sim, 0))
        karst_reply_print(call->reply, "there are no waypoints; waypoint set NAME makes one");
    karst_reply_begin_array(call->reply, "waypoints");
    const karst_waypoint *place;
    for (size_t i = 0; (place = karst_sim_waypoint_at(call->sim, i)); i++) {
        karst_reply_print(call->reply, "%s", i ? "\n" : "");
        karst_reply_begin_object(call->reply, NULL);
        describe(call->reply, place);
        karst_reply_end(call->reply);
    }
    karst_reply_end(call->reply);
    return true;
}

static bool waypoint_set(const karst_call *call, karst_error *error) {
    const karst_player_state *own = karst_player_get(call->player);
    const char *name = call->values[1].word;
    karst_vec3 feet = call->values[2].given ? call->values[2].point : own->feet;
    if (!karst_sim_set_waypoint(call->sim, name, feet, own->yaw, own->pitch, error))
        return false;
    describe(call->reply, karst_sim_find_waypoint(call->sim, name, NULL));
    return true;
}

static bool waypoint_remove(const karst_call *call, karst_error *error) {
    karst_reply_print(call->reply, "removed %s", call->values[1].word);
    return karst_sim_remove_waypoint(call->sim, call->values[1].word, error);
}

const karst_command TRAVEL_COMMANDS[] = {
    {.name = "tp",
     .arguments = {{.name = "X Y Z", .type = KARST_ARGUMENT_POINT}},
     .help = "Puts the player's feet at a point.",
     .run = tp_point},
    {.name = "tp",
     .arguments = {{.name = "WAYPOINT", .type = KARST_ARGUMENT_CUSTOM, .custom = &WAYPOINT}},
     .help = "Goes to a waypoint, in whichever dimension it is.",
     .run = tp_waypoint},
    {.name = "tp",
     .arguments = {{.name = "PLAYER", .type = KARST_ARGUMENT_PLAYER}},
     .help = "Goes to another player.",
     .run = tp_player},
    {.name = "spawn", .help = "Goes to where new players start.", .run = spawn},
    {.name = "waypoint",
     .arguments = {{.name = "list", .type = KARST_ARGUMENT_KEYWORD, .optional = true}},
     .help = "Lists the world's waypoints.",
     .run = waypoint_list},
    {.name = "waypoint",
     .arguments = {{.name = "set", .type = KARST_ARGUMENT_KEYWORD},
                   {.name = "NAME", .type = KARST_ARGUMENT_WORD},
                   {.name = "X Y Z", .type = KARST_ARGUMENT_POINT, .optional = true}},
     .help = "Names the player's place, or a point, for tp.",
     .run = waypoint_set},
    {.name = "waypoint",
     .arguments = {{.name = "remove", .type = KARST_ARGUMENT_KEYWORD},
                   {.name = "WAYPOINT", .type = KARST_ARGUMENT_CUSTOM, .custom = &WAYPOINT}},
     .help = "Forgets a waypoint.",
     .run = waypoint_remove},
    {0},
};
