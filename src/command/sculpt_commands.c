/* Commands that shape smooth ground. */
#include "command/building.h"
#include "command/commands.h"
#include "karst/sculpt.h"

static bool sculpt(const karst_call *call, karst_stroke_kind kind, karst_error *error) {
    bool moved = false;
    karst_stroke stroke = {kind, call->values[2].block.block, call->values[0].point,
                           call->values[1].number, &moved};
    uint64_t changed;
    if (!karst_sim_sculpt(call->sim, &stroke, &changed, error))
        return false;
    if (moved && changed == 0)
        karst_reply_print(call->reply, "the surface moved a little; ");
    return answer_changed(call->reply, changed);
}

static bool dig_ball(const karst_call *call, karst_error *error) {
    return sculpt(call, KARST_STROKE_DIG, error);
}

static bool raise_ball(const karst_call *call, karst_error *error) {
    return sculpt(call, KARST_STROKE_RAISE, error);
}

static bool smooth_ball(const karst_call *call, karst_error *error) {
    return sculpt(call, KARST_STROKE_SMOOTH, error);
}

static bool paint_ball(const karst_call *call, karst_error *error) {
    return sculpt(call, KARST_STROKE_PAINT, error);
}

#define CENTRE                                                                                     \
    { "X Y Z", .type = KARST_ARGUMENT_POINT }
#define RADIUS                                                                                     \
    {                                                                                              \
        "RADIUS", KARST_ARGUMENT_NUMBER, .min = KARST_STROKE_RADIUS_MIN,                           \
                                         .max = KARST_STROKE_RADIUS_MAX                            \
    }

const karst_command SCULPT_COMMANDS[] = {
    {"dig", {CENTRE, RADIUS}, "Takes a ball out of the ground.", .run = dig_ball},
    {"raise",
     {CENTRE, RADIUS, BLOCK_ARGUMENT("BLOCK")},
     "Adds a ball of smooth ground.",
     .run = raise_ball},
    {"smooth", {CENTRE, RADIUS}, "Evens out the ground in a ball.", .run = smooth_ball},
    {"paint",
     {CENTRE, RADIUS, BLOCK_ARGUMENT("BLOCK")},
     "Changes what the ground in a ball is made of.",
     .run = paint_ball},
    {0},
};
