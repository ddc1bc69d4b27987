#include "command/building.h"

#include "sim/states.h"

#include <inttypes.h>
#include <math.h>

const char *const DIRECTION_WORDS[] = {"west",    "east", "down", "up",    "north", "south",
                                       "forward", "left", "back", "right", NULL};

karst_face direction_given(const karst_call *call, const karst_value *direction) {
    const double steep = 60; /* degrees */
    const karst_player_state *player = karst_player_get(call->player);
    if (direction->given && direction->choice < KARST_FACE_COUNT)
        return (karst_face)direction->choice;
    if (!direction->given && fabs(player->pitch) > steep)
        return player->pitch > 0 ? KARST_FACE_UP : KARST_FACE_DOWN;
    long left_turns = 4 - lround(player->yaw / 90);
    left_turns += direction->given ? direction->choice - KARST_FACE_COUNT : 0;
    karst_face face = KARST_FACE_NORTH;
    while (left_turns-- > 0)
        face = left_of(face);
    return face;
}

karst_pos caller_cell(const karst_call *call) {
    return karst_pos_at(karst_player_get(call->player)->feet);
}

bool answer_changed(karst_reply *reply, uint64_t changed) {
    karst_reply_print(reply, "%" PRIu64 " block%s changed", changed, changed == 1 ? "" : "s");
    karst_reply_number(reply, "changed", (double)changed);
    return true;
}

void answer_triple(karst_reply *reply, const char *field, karst_pos pos) {
    karst_reply_begin_array(reply, field);
    karst_reply_number(reply, NULL, pos.x);
    karst_reply_number(reply, NULL, pos.y);
    karst_reply_number(reply, NULL, pos.z);
    karst_reply_end(reply);
}

bool answer_size(karst_reply *reply, const char *verb, karst_pos size) {
    karst_reply_print(reply, "%s %dx%dx%d", verb, size.x, size.y, size.z);
    answer_triple(reply, "size", size);
    return true;
}
