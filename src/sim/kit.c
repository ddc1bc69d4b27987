/* A player's selection and clipboard. */
#include "karst/build.h"
#include "sim/player.h"

karst_kit *karst_player_kit(karst_player *player) {
    return &player->kit;
}

bool karst_kit_selection(const karst_kit *kit, karst_box *box, karst_error *error) {
    if (!kit->marked[0] && !kit->marked[1])
        return karst_fail(error, KARST_ERROR_NOT_FOUND,
                          "nothing is selected: give two corners, or use select or the wand");
    *box = karst_box_between(kit->corners[!kit->marked[0]], kit->corners[kit->marked[1]]);
    return true;
}

void karst_kit_select(karst_kit *kit, karst_box box) {
    kit->corners[0] = box.min;
    kit->corners[1] = box.max;
    kit->marked[0] = kit->marked[1] = true;
}

void karst_kit_hold(karst_kit *kit, karst_clip *clip, karst_pos grip) {
    karst_clip_destroy(kit->clipboard);
    kit->clipboard = clip;
    kit->grip = grip;
    kit->clipboard_serial++;
}

const karst_clip *karst_kit_clipboard(const karst_kit *kit, karst_error *error) {
    if (!kit->clipboard)
        karst_fail(error, KARST_ERROR_NOT_FOUND, "the clipboard is empty: copy something first");
    return kit->clipboard;
}

bool karst_kit_turn(karst_kit *kit, karst_turn turn, karst_error *error) {
    const karst_clip *clip = karst_kit_clipboard(kit, error);
    karst_clip *turned = clip ? karst_clip_turned(clip, turn, error) : NULL;
    if (turned)
        karst_kit_hold(kit, turned, karst_turn_pos(turn, karst_clip_size(clip), kit->grip));
    return turned != NULL;
}
