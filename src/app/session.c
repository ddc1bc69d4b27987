#include "app/session.h"

#include <math.h>
#include <stdlib.h>

#include "app/output.h"
#include "app/thumbnail.h"
#include "karst/build.h"
#include "platform/process.h"

static void tell_of_missing_packs(shell *app, const karst_pack_list *missing) {
    if (!missing->count)
        return;
    karst_error words = {0};
    for (size_t i = 0; i < missing->count; i++)
        karst_fail(&words, KARST_ERROR_NOT_FOUND, "%s%s“%s”", words.message, i ? ", " : "",
                   missing->names[i]);
    karst_fail(&words, words.code,
               "Missing pack%s: %s. %s blocks are kept, but drawn as placeholders.",
               missing->count > 1 ? "s" : "", words.message, missing->count > 1 ? "Their" : "Its");
    notices_warn(&app->notices, app->now, words.message);
}

static bool start(shell *app, session *playing, const options *given, karst_error *error) {
    const game *played = &playing->game;
    karst_error failure;
    if (app->use == SHELL_PLAY && !world_note_played(played->path.text, &failure))
        output_message("%s", failure.message);
    if (app->chosen.textures.text[0] && !packs_wear(played->packs, &app->chosen, &failure))
        shell_warn(app, &failure);
    scene_def def = {played, given, scene_player_camera(played), .device = app->device,
                     .chosen = &app->chosen};
    playing->console = console_create(played, error);
    if (!playing->console || !scene_open(&playing->scene, &def, error))
        return false;
    playing->scene.surface = app->surface;
    playing->controls = controls_start(played->player, &app->chosen);
    feel_start(&playing->feel, played, &app->chosen);
    playing->brush = brush_start(played->sim, &playing->controls);
    karst_player_kit(played->player)->can_preview = true;
    playing->hud.icons = (icon_source){played->packs, karst_world_blocks(played->world)};
    playing->governor = governor_start(playing->scene.preset);
    playing->told = *karst_player_get(played->player);
    tell_of_missing_packs(app, &played->roll.missing);
    return true;
}

session *session_open(shell *app, const char *name, const options *given, karst_error *error) {
    file_path path;
    if (!world_find(name, &path, error))
        return NULL;
    bool exists = path_exists(path.text);
    if (exists && (given->seed || given->terrain || given->terrain_option_count))
        output_message("%s exists and keeps its seed and terrain; name a new world to use others",
                       path.text);
    session *playing = calloc(1, sizeof *playing);
    if (!playing) {
        karst_fail(error, KARST_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    if (game_open(&playing->game, name, exists ? GAME_WRITE : GAME_CREATE, given, error) &&
        start(app, playing, given, error))
        return playing;
    session_close(playing, false, error);
    return NULL;
}

bool session_close(session *playing, bool ok, karst_error *error) {
    feel_close(&playing->feel);
    thumbnail view = ok ? thumbnail_take(&playing->scene) : (thumbnail){0};
    console_destroy(playing->console);
    scene_close(&playing->scene);
    ok = game_close(&playing->game, ok, error);
    if (ok && view.bytes && !playing->game.given_up) /* failing that, the old picture will do */
        karst_save_set_picture(NULL, playing->game.path.text, view.bytes, view.size, NULL);
    free(view.bytes);
    free(playing);
    return ok;
}

static bool change_textures(shell *app, karst_error *error) {
    session *playing = app->session;
    const game *played = &playing->game;
    if (!packs_wear(played->packs, &app->chosen, error))
        return false;
    canvas_forget_sprites(app->pen.flat);
    playing->workshop.ghost_serial--; /* so that it is made again */
    return renderer_set_looks(playing->scene.renderer, played->packs,
                              karst_world_blocks(played->world), error);
}

void session_apply_settings(shell *app, const settings *before) {
    session *playing = app->session;
    scene *seen = &playing->scene;
    karst_error failure;
    bool keeps_pace = !settings_differ(before, &app->chosen, SETTING_QUALITY) &&
                      !app->chosen.value[SETTING_DETAIL];
    if (!scene_configure(seen, &app->chosen, &failure) ||
        (keeps_pace && !scene_set_detail(seen, playing->governor.detail, &failure)))
        shell_warn(app, &failure);
    if (!keeps_pace)
        playing->governor = governor_start(seen->preset);
    if (settings_differ(before, &app->chosen, SETTING_TEXTURES) && !change_textures(app, &failure))
        shell_warn(app, &failure);
}

static void announce_flight(shell *app) {
    const karst_player_state *now = karst_player_get(app->session->game.player);
    karst_player_state *told = &app->session->told;
    if (now->noclip != told->noclip && now->flying)
        shell_notify(app, now->noclip ? "Flying through blocks" : "Blocks are solid again");
    else if ((now->flying && !told->flying) || now->fly_speed != told->fly_speed)
        shell_notify(app, "%s %.*f blocks a second",
                     now->flying ? "Flying at" : "Flight speed:", now->fly_speed < 10 ? 1 : 0,
                     now->fly_speed);
    else if (told->flying && !now->flying)
        shell_notify(app, "Walking");
    *told = *now;
}

void session_follow_volume(shell *app, bool paused) {
    karst_error failure;
    if (!feel_follow_volume(&app->session->feel, paused, &failure))
        shell_warn(app, &failure);
}

void session_advance(shell *app, double seconds) {
    session *playing = app->session;
    karst_error failure;
    playing->seconds += seconds;
    if (!controls_end_frame(&playing->controls, app->now, &failure))
        shell_warn(app, &failure);
    announce_flight(app);
    if (!karst_sim_advance(playing->game.sim, seconds, &failure))
        shell_warn(app, &failure);
    feel_advance(&playing->feel, &playing->controls, seconds);
    if (!scene_hurry(&playing->scene, feel_camera(&playing->feel), &failure))
        shell_warn(app, &failure);
    debug_panel_count_frame(&playing->panel, seconds);
}

static void take_news(shell *app, const karst_error *news) {
    shell_warn(app, news);
    if (news->code != KARST_ERROR_CORRUPT)
        return;
    app->session->damage = *news;
    notices_warn(&app->notices, app->now, "Part of this world is damaged. Pause to repair a copy.");
}

void session_idle(shell *app) {
    karst_error news;
    if (!karst_world_update(app->session->game.world, &news))
        take_news(app, &news);
}

void session_stream(shell *app, double seconds) {
    const double filling_frame = 0.05;
    scene *seen = &app->session->scene;
    karst_error failure;
    if (!scene_stream(seen, feel_camera(&app->session->feel), seconds, &failure))
        take_news(app, &failure);
    else if (!scene_is_filled(seen))
        shell_redraw_in(app, filling_frame);
}

/* The frames that are spaced out at the start say nothing of what the world costs. */
void session_pace(shell *app, double seconds) {
    const int *value = app->chosen.value;
    scene *seen = &app->session->scene;
    if (value[SETTING_DETAIL] || process_clock() < seen->hurry_until)
        return;
    double shortest = fmax(value[SETTING_VSYNC] ? window_refresh_seconds(app->window) : 0,
                           value[SETTING_FRAME_CAP] ? 1.0 / value[SETTING_FRAME_CAP] : 0);
    governor_frame frame = {seconds, shortest, renderer_stats(seen->renderer).quads_chosen,
                            karst_view_settled(seen->view)};
    karst_error failure;
    if (!scene_set_detail(seen, governor_step(&app->session->governor, frame), &failure))
        shell_warn(app, &failure);
}
