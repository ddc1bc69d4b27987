/* A frame of play: the world, and the HUD over it. */
#include <string.h>

#include "app/hints.h"
#include "app/session.h"

enum { HINT_SECONDS = 20 };

static bool draw_world(shell *app, karst_error *error) {
    session *playing = app->session;
    const game *played = &playing->game;
    const karst_blocks *blocks = karst_world_blocks(played->world);
    const karst_player_state *player = karst_player_get(played->player);
    render_frame frame = scene_frame(&playing->scene, feel_camera(&playing->feel));
    feel_dress(&playing->feel, &frame);
    frame.seconds = playing->seconds;
    frame.mode = playing->mode;
    memcpy(frame.held_glow, karst_blocks_def(blocks, player->hotbar[player->slot])->glow,
           sizeof frame.held_glow);
    karst_target target;
    bool marked = !playing->controls.chosen->value[SETTING_HIDE_HUD];
    if (marked && brush_is_held(&playing->brush)) {
        frame.brush = brush_preview(&playing->brush);
    } else if (marked && !player->noclip && karst_player_target(played->player, &target) &&
               !target.smooth) {
        frame.outlined = karst_blocks_def(blocks, target.block);
        frame.outlined_cell = target.cell;
    }
    workshop_mark(app, &frame);
    return scene_draw(&playing->scene, &frame, error);
}

static void draw_hud(shell *app) {
    session *playing = app->session;
    hud_row hints[PLAY_HINT_LIMIT];
    hud_frame frame = {.now = playing->seconds,
                       .player = karst_player_get(playing->game.player),
                       .crosshair = app->mouse_captured,
                       .row_opacity = 1};
    if (playing->panel_shown) {
        debug_panel_fill(&playing->panel, &playing->scene);
        frame.rows = playing->panel.rows;
        frame.row_count = playing->panel.row_count;
    } else if (brush_is_held(&playing->brush) && !shell_top(app)) {
        frame.rows = hints;
        frame.row_count = brush_hints(&playing->brush, app->pad_in_use, hints);
    } else if (playing->seconds < HINT_SECONDS && !shell_top(app) && !app->screenshot_wanted &&
               !console_has_answered(app)) {
        frame.rows = hints;
        frame.row_count = hints_of_play(&app->chosen.keys, app->pad_in_use, hints);
        frame.row_opacity = opacity_until(HINT_SECONDS, playing->seconds);
    }
    hud_draw(&playing->hud, &app->pen, &frame);
    workshop_draw_hud(app);
    console_draw_lingering(app);
}

bool session_draw(shell *app, karst_error *error) {
    app->session->scene.surface = app->surface;
    if (!draw_world(app, error))
        return false;
    if (!app->chosen.value[SETTING_HIDE_HUD])
        draw_hud(app);
    return true;
}
