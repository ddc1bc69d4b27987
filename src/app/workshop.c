/* What the keys do to the wand and to the preview of a paste. */
#include "app/workshop.h"

#include <math.h>

#include "app/busy.h"
#include "app/session.h"
#include "common/geometry.h"
#include "karst/build.h"

enum {
    AIM_REACH = 256,
    FREE_DISTANCE = 6, /* to a preview that is aimed at nothing */
};

karst_kit *workshop_kit(const shell *app) {
    return karst_player_kit(app->session->game.player);
}

bool workshop_aim(const shell *app, karst_target *target) {
    return karst_player_target_within(app->session->game.player, AIM_REACH, target);
}

/* Where a length starts along one axis: against the face aimed at, or else centred. */
static int32_t start_along(int axis, int32_t cell, int32_t length, karst_face face) {
    if ((int)face / 2 == axis)
        return face % 2 ? cell : cell - (length - 1);
    return axis == 1 ? cell : cell - length / 2;
}

static karst_pos cell_ahead(const karst_player *player, karst_pos size) {
    const karst_player_state *state = karst_player_get(player);
    karst_vec3 eye = karst_player_eye(player), way = karst_look_direction(state->yaw, state->pitch);
    double far = FREE_DISTANCE + hypot(hypot(size.x, size.z), size.y) * 0.75;
    return karst_pos_at(
        (karst_vec3){eye.x + way.x * far, eye.y + way.y * far - size.y / 2.0, eye.z + way.z * far});
}

karst_box workshop_preview_box(const shell *app) {
    karst_pos size = karst_clip_size(workshop_kit(app)->clipboard);
    karst_target target;
    bool aimed = workshop_aim(app, &target);
    karst_face face = aimed ? target.face : KARST_FACE_UP;
    karst_pos cell =
        aimed ? karst_pos_beside(target.cell, face) : cell_ahead(app->session->game.player, size);
    if (aimed && karst_blocks_def(karst_clip_blocks(workshop_kit(app)->clipboard), target.block)
                     ->replaceable) {
        cell = target.cell;
        face = KARST_FACE_UP;
    }
    int32_t y = start_along(1, cell.y, size.y, face) + app->session->workshop.lift;
    karst_pos low = {start_along(0, cell.x, size.x, face),
                     (int32_t)fmax(fmin(y, KARST_WORLD_HEIGHT - size.y), 0),
                     start_along(2, cell.z, size.z, face)};
    return box_from(low, size);
}

static void end_preview(shell *app) {
    workshop_kit(app)->previewing = false;
    app->session->workshop.lift = 0;
}

/* With the sneak key down, the preview stays for another. */
static void paste(shell *app) {
    const karst_kit *kit = workshop_kit(app);
    bool again = held_amount(&app->session->controls.held, ACTION_SNEAK) > 0;
    uint64_t changed;
    karst_error failure;
    busy work;
    busy_begin(&work, app);
    bool pasted =
        karst_sim_paste(app->session->game.sim, kit->clipboard, workshop_preview_box(app).min,
                        kit->preview_mode, &changed, &failure);
    busy_end(&work);
    if (!pasted)
        shell_notify(app, "Not pasted: %s", failure.message);
    else if (!again)
        end_preview(app);
}

static void turn(shell *app, karst_turn how) {
    karst_error failure;
    if (!karst_kit_turn(workshop_kit(app), how, &failure))
        shell_warn(app, &failure);
}

/* Left and right change places, as the player sees them. */
static karst_turn mirror_for(const karst_player *player) {
    bool looks_along_x = lround(karst_player_get(player)->yaw / 90) % 2;
    return (karst_turn){.flip_x = !looks_along_x, .flip_z = looks_along_x};
}

static bool steer_preview(shell *app, const input_event *event) {
    const bindings *keys = &app->chosen.keys;
    if (shell_pressed(app, ACTION_PLACE, event))
        paste(app);
    else if (shell_pressed(app, ACTION_BREAK, event) || shell_pressed(app, ACTION_PAUSE, event))
        end_preview(app);
    else if (shell_pressed(app, ACTION_NEXT_SLOT, event))
        turn(app, (karst_turn){.quarters = 1});
    else if (shell_pressed(app, ACTION_PREVIOUS_SLOT, event))
        turn(app, (karst_turn){.quarters = -1});
    else if (shell_pressed(app, ACTION_PICK, event))
        turn(app, mirror_for(app->session->game.player));
    else if (bindings_match(keys, ACTION_BRUSH_LARGER, event))
        app->session->workshop.lift++;
    else if (bindings_match(keys, ACTION_BRUSH_SMALLER, event))
        app->session->workshop.lift--;
    else
        return false;
    return true;
}

static bool use_wand(shell *app, const input_event *event) {
    karst_kit *kit = workshop_kit(app);
    karst_target target;
    bool second = shell_pressed(app, ACTION_PLACE, event);
    if (shell_pressed(app, ACTION_PICK, event)) {
        kit->marked[0] = kit->marked[1] = false;
    } else if (!second && !shell_pressed(app, ACTION_BREAK, event)) {
        return false;
    } else if (workshop_aim(app, &target)) {
        bool in_world = karst_pos_in_world(target.cell);
        kit->corners[second] = in_world ? target.cell : karst_pos_beside(target.cell, target.face);
        kit->marked[second] = true;
    }
    return true;
}

bool workshop_handle(shell *app, const input_event *event) {
    karst_kit *kit = workshop_kit(app);
    if (kit->previewing)
        return steer_preview(app, event);
    kit->wand &= !shell_pressed(app, ACTION_BRUSH_MODE, event);
    if (!shell_pressed(app, ACTION_WAND, event))
        return kit->wand && use_wand(app, event);
    kit->wand = !kit->wand;
    return true;
}
