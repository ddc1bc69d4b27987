/* Commands for finding places, and for going to other dimensions. */
#include "command/building.h"
#include "command/commands.h"
#include "common/geometry.h"
#include "world/access.h"

#include <math.h>

void karst_commands_offer_terrains(karst_commands *commands, karst_terrain_lister *list,
                                   void *context) {
    commands->list_terrains = list;
    commands->terrains = context;
}

static void offer_dimensions(const karst_call *call, karst_options *options) {
    const char *name;
    for (size_t i = 0; (name = karst_world_dimension_at(karst_sim_world(call->sim), i)); i++)
        karst_options_add(options, name);
    if (call->commands->list_terrains)
        call->commands->list_terrains(call->commands->terrains, options);
}

static void offer_places(const karst_call *call, karst_options *options) {
    const char *name;
    for (size_t i = 0; (name = karst_world_place_at(karst_sim_world(call->sim), i)); i++)
        karst_options_add(options, name);
}

static bool parse_place(const karst_call *call, karst_value *value, karst_error *error) {
    return world_find_place(karst_sim_world(call->sim), value->word, error) != NULL;
}

static const karst_custom_type DIMENSION = {.list = offer_dimensions};
static const karst_custom_type PLACE = {parse_place, offer_places};

static void list_dimensions(const karst_call *call) {
    const karst_world *world = karst_sim_world(call->sim);
    const char *names[KARST_DIMENSION_LIMIT], *here = karst_world_dimension(world);
    int count = 0, others = 0;
    for (const char *name; (name = karst_world_dimension_at(world, (size_t)count));) {
        names[count++] = name;
        if (name != here)
            karst_reply_print(call->reply, "%s%s", others++ ? ", " : "; the world also has ", name);
    }
    reply_add(call->reply, "dimensions", cJSON_CreateStringArray(names, count));
}

static bool dimension(const karst_call *call, karst_error *error) {
    const karst_value *name = &call->values[0];
    if ((name->given && !karst_sim_travel(call->sim, name->word, error)) ||
        !answer_where(call, error))
        return false;
    list_dimensions(call);
    return true;
}

static bool locate(const karst_call *call, karst_error *error) {
    karst_pos from = caller_cell(call), found;
    if (!karst_world_locate(karst_sim_world(call->sim), call->values[0].word, from, &found, error))
        return false;
    double distance = round(hypot(found.x - from.x, found.z - from.z));
    karst_reply_print(call->reply, "%d %d %d, %.0f blocks away", found.x, found.y, found.z,
                      distance);
    answer_point(call->reply, vec_of(found));
    karst_reply_number(call->reply, "distance", distance);
    return true;
}

const karst_command PLACE_COMMANDS[] = {
    {.name = "locate",
     .arguments = {{.name = "NAME", .type = KARST_ARGUMENT_CUSTOM, .custom = &PLACE}},
     .help = "Tells where the nearest such biome or structure is.",
     .run = locate},
    {.name = "dimension",
     .arguments =
         {{.name = "NAME", .type = KARST_ARGUMENT_CUSTOM, .custom = &DIMENSION, .optional = true}},
     .help = "Goes to a dimension, made from the terrain of that name, or lists them.",
     .run = dimension},
    {0},
};
