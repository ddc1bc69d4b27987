/* A frame of play: the world, and the HUD over it. */
#include <string.h>

#include "app/hints.h"
#include "app/session.h"

enum { HINT_SECONDS = 20 };

static bool draw_world(shell *app, karst_error *error) {
    session *playing = app->playing;
    const game *played = &playing->played;
    const karst_blocks *blocks = karst_world_blocks(played->world);
    const karst_player_state *player = karst_player_get(played->player);
    render_frame frame = scene_frame(&playing->seen, feel_camera(&playing->senses));
    feel_dress(&playing->senses, &frame);
    frame.seconds = playing->seconds;
    frame.mode = playing->mode;
    memcpy(frame.held_glow, karst_blocks_def(blocks, player->hotbar[player->slot])->glow,
           sizeof frame.held_glow);
    karst_target target;
    bool marked = !playing->hands.chosen->value[SETTING_HIDE_HUD];
    if (marked && brush_is_held(&playing->ball)) {
        frame.brush = brush_preview(&playing->ball);
    } else if (marked && !player->noclip && karst_player_target(played->player, &target) &&
               !target.smooth) {
        frame.outlined = karst_blocks_def(blocks, target.block);
        frame.outlined_cell = target.cell;
    }
    workshop_mark(app, &frame);
    return scene_draw(&playing->seen, &frame, error);
}

static void draw_hud(shell *app) {
    session *playing = app->playing;
    hud_row hints[PLAY_HINT_LIMIT];
    hud_frame frame = {.now = playing->seconds,
                       .player = karst_player_get(playing->played.player),
                       .crosshair = app->mouse_captured,
                       .row_opacity = 1};
    if (playing->panel_shown) {
        debug_panel_fill(&playing->panel, &playing->seen);
        frame.rows = playing->panel.rows;
        frame.row_count = playing->panel.row_count;
    } else if (brush_is_held(&playing->ball) && !shell_top(app)) {
        frame.rows = hints;
        frame.row_count = brush_hints(&playing->ball, app->pad_in_use, hints);
    } else if (playing->seconds < HINT_SECONDS && !shell_top(app) && !app->screenshot_wanted &&
               !console_has_answered(app)) {
        frame.rows = hints;
        frame.row_count = hints_of_play(&app->chosen.keys, app->pad_in_use, hints);
        frame.row_opacity = opacity_until(HINT_SECONDS, playing->seconds);
    }
    hud_draw(&playing->overlay, &app->draw, &frame);
    workshop_draw_hud(app);
    console_draw_lingering(app);
}

bool session_draw(shell *app, karst_error *error) {
    app->playing->seen.surface = app->surface;
    if (!draw_world(app, error))
        return false;
    if (!app->chosen.value[SETTING_HIDE_HUD])
        draw_hud(app);
    return true;
}
