/* Commands for finding places, and for going to other dimensions. */
#include "command/commands.h"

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

const karst_command PLACE_COMMANDS[] = {
    {.name = "dimension",
     .arguments = {{.name = "NAME", .type = KARST_ARGUMENT_WORD, .optional = true}},
     .help = "Goes to a dimension, made from the terrain of that name, or lists them.",
     .run = dimension},
    {0},
};
