/* Commands that copy, paste, move and turn. */
#include "command/building.h"
#include "world/boxes.h"
#include "world/checks.h"

#include <string.h>

static const char *const AXIS_WORDS[] = {"x", "y", "z", NULL};

static karst_paste mode_given(const karst_value *skip_air) {
    return skip_air->given ? KARST_PASTE_SKIP_AIR : KARST_PASTE_ALL;
}

static bool take_box(const karst_call *call, bool cuts, karst_error *error) {
    karst_box box = call->values[0].box;
    karst_clip *clip = karst_clip_copy(karst_sim_world(call->sim), box, error);
    uint64_t changed = 0;
    if (!clip || (cuts && !karst_sim_fill(call->sim, box, KARST_AIR, &changed, error))) {
        karst_clip_destroy(clip);
        return false;
    }
    karst_kit_hold(karst_player_kit(call->player), clip, pos_minus(caller_cell(call), box.min));
    if (cuts)
        karst_reply_number(call->reply, "changed", (double)changed);
    return answer_size(call->reply, cuts ? "cut" : "copied", box_size(box));
}

static bool copy(const karst_call *call, karst_error *error) {
    return take_box(call, false, error);
}

static bool cut(const karst_call *call, karst_error *error) {
    return take_box(call, true, error);
}

static bool paste_at(const karst_call *call, karst_pos at, karst_paste mode, karst_error *error) {
    const karst_clip *clip = karst_kit_clipboard(karst_player_kit(call->player), error);
    uint64_t changed;
    return clip && karst_sim_paste(call->sim, clip, at, mode, &changed, error) &&
           answer_changed(call->reply, changed);
}

static bool paste_there(const karst_call *call, karst_error *error) {
    return paste_at(call, call->values[0].pos, mode_given(&call->values[1]), error);
}

static bool paste_by_grip(const karst_call *call, karst_paste mode, karst_error *error) {
    karst_pos feet = caller_cell(call), grip = karst_player_kit(call->player)->grip;
    karst_vec3 at = {(double)feet.x - grip.x, (double)feet.y - grip.y, (double)feet.z - grip.z};
    return paste_at(call, karst_pos_at(at), mode, error);
}

static bool paste_here(const karst_call *call, karst_error *error) {
    return paste_by_grip(call, mode_given(&call->values[1]), error);
}

static bool paste(const karst_call *call, karst_error *error) {
    karst_kit *kit = karst_player_kit(call->player);
    if (!kit->can_preview)
        return paste_by_grip(call, mode_given(&call->values[0]), error);
    kit->previewing = karst_kit_clipboard(kit, error) != NULL;
    kit->preview_mode = mode_given(&call->values[0]);
    return kit->previewing;
}

/* If it is the selection that moves, that goes along. */
static bool move_box(const karst_call *call, karst_box box, karst_turn turn, karst_box to,
                     karst_paste mode, karst_error *error) {
    uint64_t changed;
    if (!karst_sim_move(call->sim, box, turn, to.min, mode, &changed, error))
        return false;
    karst_kit *kit = karst_player_kit(call->player);
    karst_box selected;
    if (karst_kit_selection(kit, &selected, NULL) && memcmp(&selected, &box, sizeof box) == 0)
        karst_kit_select(kit, to);
    return answer_changed(call->reply, changed);
}

static bool move_there(const karst_call *call, karst_error *error) {
    karst_box box = call->values[0].box;
    return check_box(box, error) &&
           move_box(call, box, (karst_turn){0}, box_from(call->values[1].pos, box_size(box)),
                    mode_given(&call->values[2]), error);
}

static bool move_by(const karst_call *call, karst_error *error) {
    const karst_value *values = call->values;
    karst_pos by = pos_towards(direction_given(call, &values[2]), (int32_t)values[1].integer);
    return move_box(call, values[0].box, (karst_turn){0}, box_shifted(values[0].box, by),
                    mode_given(&values[3]), error);
}

static bool stack(const karst_call *call, karst_error *error) {
    const karst_value *values = call->values;
    uint64_t changed;
    return karst_sim_stack(call->sim, values[0].box, direction_given(call, &values[2]),
                           (int32_t)values[1].integer, mode_given(&values[3]), &changed, error) &&
           answer_changed(call->reply, changed);
}

static bool turn_clipboard(const karst_call *call, karst_turn turn, karst_error *error) {
    karst_kit *kit = karst_player_kit(call->player);
    return karst_kit_turn(kit, turn, error) &&
           answer_size(call->reply, "the clipboard is now", karst_clip_size(kit->clipboard));
}

/* About its middle. Where that falls between cells, turning back undoes the rounding. */
static bool turn_in_place(const karst_call *call, karst_box box, karst_turn turn,
                          karst_error *error) {
    if (!check_box(box, error))
        return false;
    karst_pos size = box_size(box);
    karst_pos turned = turn.quarters % 2 ? (karst_pos){size.z, size.y, size.x} : size;
    karst_pos shift = {(size.x - turned.x) / 2, 0, (size.z - turned.z) / 2};
    return move_box(call, box, turn, box_from(pos_plus(box.min, shift), turned), KARST_PASTE_ALL,
                    error);
}

static bool turn_selection(const karst_call *call, karst_turn turn, karst_error *error) {
    karst_box box;
    return karst_kit_selection(karst_player_kit(call->player), &box, error) &&
           turn_in_place(call, box, turn, error);
}

static karst_turn rotation_by(const karst_value *degrees) {
    return (karst_turn){.quarters = (degrees->choice % 3 + 1) * (degrees->choice < 3 ? 1 : -1)};
}

static bool rotate_clipboard(const karst_call *call, karst_error *error) {
    return turn_clipboard(call, rotation_by(&call->values[0]), error);
}

static bool rotate_box(const karst_call *call, karst_error *error) {
    return turn_in_place(call, call->values[0].box, rotation_by(&call->values[1]), error);
}

static bool rotate_selection(const karst_call *call, karst_error *error) {
    return turn_selection(call, rotation_by(&call->values[1]), error);
}

static karst_turn mirror_along(const karst_call *call, const karst_value *axis) {
    int along = axis->given ? axis->choice : (int)direction_given(call, axis) / 2;
    return (karst_turn){.flip_x = along == 0, .flip_y = along == 1, .flip_z = along == 2};
}

static bool flip_clipboard(const karst_call *call, karst_error *error) {
    return turn_clipboard(call, mirror_along(call, &call->values[0]), error);
}

static bool flip_box(const karst_call *call, karst_error *error) {
    return turn_in_place(call, call->values[0].box, mirror_along(call, &call->values[1]), error);
}

static bool flip_selection(const karst_call *call, karst_error *error) {
    return turn_selection(call, mirror_along(call, &call->values[1]), error);
}

static const char *const DEGREE_WORDS[] = {"90", "180", "270", "-90", "-180", "-270", NULL};

#define DEGREES_ARGUMENT                                                                           \
    { "DEGREES", KARST_ARGUMENT_CHOICE, .choices = DEGREE_WORDS }
#define AXIS_ARGUMENT                                                                              \
    { "x|y|z", KARST_ARGUMENT_CHOICE, .optional = true, .choices = AXIS_WORDS }

const karst_command CLIP_COMMANDS[] = {
    {.name = "copy",
     .arguments = {REGION_ARGUMENT},
     .help = "Copies a box to your clipboard.",
     .run = copy},
    {.name = "cut",
     .arguments = {REGION_ARGUMENT},
     .help = "Copies a box to your clipboard, and empties it.",
     .run = cut},
    {.name = "paste",
     .arguments = {OPTION_ARGUMENT("skip-air")},
     .help = "Shows the clipboard where you aim, for a click to place; in a script, as paste here.",
     .run = paste},
    {.name = "paste",
     .arguments = {{.name = "here", .type = KARST_ARGUMENT_KEYWORD}, OPTION_ARGUMENT("skip-air")},
     .help = "Pastes the clipboard as it stood to you when you copied it.",
     .run = paste_here},
    {.name = "paste",
     .arguments = {PLACE_ARGUMENT, OPTION_ARGUMENT("skip-air")},
     .help = "Pastes the clipboard with its low corner there.",
     .run = paste_there},
    {.name = "move",
     .arguments = {REGION_ARGUMENT, WHOLE_ARGUMENT("BLOCKS", 1, KARST_WORLD_RADIUS),
                   DIRECTION_ARGUMENT, OPTION_ARGUMENT("skip-air")},
     .help = "Moves what a box holds by that many blocks, and leaves air.",
     .run = move_by},
    {.name = "move",
     .arguments = {REGION_ARGUMENT, PLACE_ARGUMENT, OPTION_ARGUMENT("skip-air")},
     .help = "Moves what a box holds so that its low corner is there, and leaves air.",
     .run = move_there},
    {.name = "stack",
     .arguments = {REGION_ARGUMENT, WHOLE_ARGUMENT("COPIES", 1, KARST_STACK_LIMIT),
                   DIRECTION_ARGUMENT, OPTION_ARGUMENT("skip-air")},
     .help = "Repeats a box in a row.",
     .run = stack},
    {.name = "rotate",
     .arguments = {DEGREES_ARGUMENT},
     .help = "Turns the clipboard clockwise, as seen from above.",
     .run = rotate_clipboard},
    {.name = "rotate",
     .arguments = {{.name = "selection", .type = KARST_ARGUMENT_KEYWORD}, DEGREES_ARGUMENT},
     .help = "Turns what is selected, about its middle.",
     .run = rotate_selection},
    {.name = "rotate",
     .arguments = {{.name = "BOX", .type = KARST_ARGUMENT_BOX}, DEGREES_ARGUMENT},
     .help = "Turns what a box holds, about its middle.",
     .run = rotate_box},
    {.name = "flip",
     .arguments = {AXIS_ARGUMENT},
     .help = "Mirrors the clipboard along an axis, or the way that you look.",
     .run = flip_clipboard},
    {.name = "flip",
     .arguments = {{.name = "selection", .type = KARST_ARGUMENT_KEYWORD}, AXIS_ARGUMENT},
     .help = "Mirrors what is selected.",
     .run = flip_selection},
    {.name = "flip",
     .arguments = {{.name = "BOX", .type = KARST_ARGUMENT_BOX}, AXIS_ARGUMENT},
     .help = "Mirrors what a box holds.",
     .run = flip_box},
    {0},
};
