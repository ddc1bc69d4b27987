/* Commands that build shapes, and replace blocks. */
#include "command/building.h"
#include "world/boxes.h"

enum { RADIUS_LIMIT = 999 };

static bool build(const karst_call *call, karst_shape shape, karst_block_choice block,
                  karst_error *error) {
    uint64_t changed;
    return karst_sim_shape(call->sim, shape, block, &changed, error) &&
           answer_changed(call->reply, changed);
}

/* For those that begin with a box and a block. */
static bool build_in_box(const karst_call *call, karst_solid solid, karst_shell shell,
                         karst_error *error) {
    return build(call, (karst_shape){solid, shell, call->values[0].box}, call->values[1].block,
                 error);
}

static karst_shell shell_if(const karst_value *hollow, karst_shell shell) {
    return hollow->given ? shell : KARST_SHELL_NONE;
}

static bool walls(const karst_call *call, karst_error *error) {
    return build_in_box(call, KARST_SOLID_BOX, KARST_SHELL_SIDES, error);
}

static bool faces(const karst_call *call, karst_error *error) {
    return build_in_box(call, KARST_SOLID_BOX, KARST_SHELL_WHOLE, error);
}

static bool sphere_in_box(const karst_call *call, karst_error *error) {
    return build_in_box(call, KARST_SOLID_BALL, shell_if(&call->values[2], KARST_SHELL_WHOLE),
                        error);
}

static bool cylinder_in_box(const karst_call *call, karst_error *error) {
    return build_in_box(call, KARST_SOLID_CYLINDER, shell_if(&call->values[2], KARST_SHELL_SIDES),
                        error);
}

static karst_box box_of_radius(const karst_value *values) {
    return box_grown((karst_box){values[0].pos, values[0].pos}, (int32_t)values[1].integer);
}

static bool sphere(const karst_call *call, karst_error *error) {
    const karst_value *values = call->values;
    karst_shape ball = {KARST_SOLID_BALL, shell_if(&values[3], KARST_SHELL_WHOLE),
                        box_of_radius(values)};
    return build(call, ball, values[2].block, error);
}

static bool cylinder(const karst_call *call, karst_error *error) {
    const karst_value *values = call->values;
    karst_shape round = {KARST_SOLID_CYLINDER, shell_if(&values[4], KARST_SHELL_SIDES),
                         box_of_radius(values)};
    round.box.min.y = values[0].pos.y;
    round.box.max.y = values[0].pos.y + (int32_t)values[2].integer - 1;
    return build(call, round, values[3].block, error);
}

/* `rest` is the block and the radius. */
static bool draw_line(const karst_call *call, karst_pos from, karst_pos to, const karst_value *rest,
                      karst_error *error) {
    uint64_t changed;
    return karst_sim_line(call->sim, from, to, (int32_t)rest[1].integer, rest[0].block, &changed,
                          error) &&
           answer_changed(call->reply, changed);
}

static bool line(const karst_call *call, karst_error *error) {
    return draw_line(call, call->values[0].pos, call->values[1].pos, &call->values[2], error);
}

static bool line_in_selection(const karst_call *call, karst_error *error) {
    const karst_kit *kit = karst_player_kit(call->player);
    if (!kit->marked[0] || !kit->marked[1])
        return karst_fail(error, KARST_ERROR_NOT_FOUND, "give both ends, or select two corners");
    return draw_line(call, kit->corners[0], kit->corners[1], call->values, error);
}

static bool replace(const karst_call *call, karst_error *error) {
    const karst_value *values = call->values;
    uint64_t changed;
    return karst_sim_replace(call->sim, values[0].box, values[1].block, values[2].block, &changed,
                             error) &&
           answer_changed(call->reply, changed);
}

#define THICKNESS_ARGUMENT                                                                         \
    { "RADIUS", KARST_ARGUMENT_INTEGER, .optional = true, .max = KARST_LINE_RADIUS_LIMIT }

const karst_command SHAPE_COMMANDS[] = {
    {.name = "replace",
     .arguments = {REGION_ARGUMENT, BLOCK_ARGUMENT("OLD"), BLOCK_ARGUMENT("NEW")},
     .help = "Replaces one block with another, which keeps the states that they share.",
     .run = replace},
    {.name = "walls",
     .arguments = {REGION_ARGUMENT, BLOCK_ARGUMENT("BLOCK")},
     .help = "Builds the four sides of a box.",
     .run = walls},
    {.name = "faces",
     .arguments = {REGION_ARGUMENT, BLOCK_ARGUMENT("BLOCK")},
     .help = "Builds all six sides of a box.",
     .run = faces},
    {.name = "sphere",
     .arguments = {PLACE_ARGUMENT, WHOLE_ARGUMENT("RADIUS", 0, RADIUS_LIMIT),
                   BLOCK_ARGUMENT("BLOCK"), OPTION_ARGUMENT("hollow")},
     .help = "Builds a ball around a cell.",
     .run = sphere},
    {.name = "sphere",
     .arguments = {REGION_ARGUMENT, BLOCK_ARGUMENT("BLOCK"), OPTION_ARGUMENT("hollow")},
     .help = "Builds a ball, stretched to fit a box.",
     .run = sphere_in_box},
    {.name = "cylinder",
     .arguments = {PLACE_ARGUMENT, WHOLE_ARGUMENT("RADIUS", 0, RADIUS_LIMIT),
                   WHOLE_ARGUMENT("HEIGHT", 1, KARST_WORLD_HEIGHT), BLOCK_ARGUMENT("BLOCK"),
                   OPTION_ARGUMENT("hollow")},
     .help = "Builds a cylinder upwards from a cell; a hollow one is open at both ends.",
     .run = cylinder},
    {.name = "cylinder",
     .arguments = {REGION_ARGUMENT, BLOCK_ARGUMENT("BLOCK"), OPTION_ARGUMENT("hollow")},
     .help = "Builds an upright cylinder, stretched to fit a box.",
     .run = cylinder_in_box},
    {.name = "line",
     .arguments = {PLACE_ARGUMENT, PLACE_ARGUMENT, BLOCK_ARGUMENT("BLOCK"), THICKNESS_ARGUMENT},
     .help = "Builds a line from one cell to another.",
     .run = line},
    {.name = "line",
     .arguments = {BLOCK_ARGUMENT("BLOCK"), THICKNESS_ARGUMENT},
     .help = "Builds a line between the selection's two corners.",
     .run = line_in_selection},
    {0},
};
