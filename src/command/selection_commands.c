/* Commands that choose the box for others to work on. */
#include "command/building.h"
#include "world/boxes.h"
#include "world/checks.h"

static bool tell_selection(const karst_call *call, karst_error *error) {
    karst_box box;
    if (!karst_kit_selection(karst_player_kit(call->player), &box, error))
        return false;
    answer_size(call->reply, "selected", box_size(box));
    karst_reply_print(call->reply, ", from %d %d %d to %d %d %d", box.min.x, box.min.y, box.min.z,
                      box.max.x, box.max.y, box.max.z);
    answer_triple(call->reply, "min", box.min);
    answer_triple(call->reply, "max", box.max);
    return true;
}

static bool select_box(const karst_call *call, karst_box box, karst_error *error) {
    if (!check_box(box, error))
        return false;
    karst_kit_select(karst_player_kit(call->player), box);
    return tell_selection(call, error);
}

static bool select_corners(const karst_call *call, karst_error *error) {
    return call->values[0].given ? select_box(call, call->values[0].box, error)
                                 : tell_selection(call, error);
}

static bool mark(const karst_call *call, int corner, karst_error *error) {
    karst_pos pos = call->values[0].given ? call->values[0].pos : caller_cell(call);
    if (!check_pos(pos, error))
        return false;
    karst_kit *kit = karst_player_kit(call->player);
    kit->corners[corner] = pos;
    kit->marked[corner] = true;
    return tell_selection(call, error);
}

static bool pos1(const karst_call *call, karst_error *error) {
    return mark(call, 0, error);
}

static bool pos2(const karst_call *call, karst_error *error) {
    return mark(call, 1, error);
}

static bool deselect(const karst_call *call, karst_error *error) {
    (void)error;
    karst_kit *kit = karst_player_kit(call->player);
    kit->marked[0] = kit->marked[1] = false;
    karst_reply_print(call->reply, "nothing is selected");
    return true;
}

static bool expand(const karst_call *call, karst_error *error) {
    karst_box box;
    if (!karst_kit_selection(karst_player_kit(call->player), &box, error))
        return false;
    karst_face side = direction_given(call, &call->values[1]);
    karst_pos *corner = side % 2 ? &box.max : &box.min;
    *corner = pos_plus(*corner, pos_towards(side, (int32_t)call->values[0].integer));
    if (box_is_empty(box))
        return karst_fail(error, KARST_ERROR_INVALID, "that would leave nothing selected");
    return select_box(call, box_overlap(box, WHOLE_WORLD), error);
}

static bool wand(const karst_call *call, karst_error *error) {
    (void)error;
    karst_kit *kit = karst_player_kit(call->player);
    kit->wand = !kit->wand;
    karst_reply_print(call->reply, "the wand is %s", kit->wand ? "in hand" : "put away");
    karst_reply_bool(call->reply, "wand", kit->wand);
    return true;
}

const karst_command SELECTION_COMMANDS[] = {
    {.name = "select",
     .arguments = {{"BOX", KARST_ARGUMENT_BOX, .optional = true}},
     .help = "Selects a box, or tells what is selected.",
     .run = select_corners},
    {.name = "pos1",
     .arguments = {{"X Y Z", KARST_ARGUMENT_POSITION, .optional = true}},
     .help = "Puts the selection's first corner there, or at your feet.",
     .run = pos1},
    {.name = "pos2",
     .arguments = {{"X Y Z", KARST_ARGUMENT_POSITION, .optional = true}},
     .help = "Puts the selection's second corner there, or at your feet.",
     .run = pos2},
    {.name = "expand",
     .arguments = {WHOLE_ARGUMENT("BLOCKS", -KARST_WORLD_HEIGHT, KARST_WORLD_HEIGHT),
                   DIRECTION_ARGUMENT},
     .help = "Moves one side of the selection outwards, or inwards if BLOCKS is negative.",
     .run = expand},
    {.name = "deselect", .help = "Clears the selection.", .run = deselect},
    {.name = "wand", .help = "Takes the selection wand in hand, or puts it away.", .run = wand},
    {0},
};
