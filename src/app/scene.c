#include "app/scene.h"

#include <math.h>

#include "karst/sculpt.h"
#include "karst/senses.h"
#include "platform/process.h"

enum { PICTURE_WIDTH = 1280, PICTURE_HEIGHT = 720 };

static const double HURRY_SECONDS = 3, HURRIED_FRAME_SECONDS = 0.5, LONG_FILL_SECONDS = 0.5;

static const quality *choose_preset(const settings *chosen, const quality *usual) {
    int choice = chosen->value[SETTING_QUALITY];
    return choice ? &QUALITIES[choice - 1] : usual;
}

static karst_view_range choose_range(const settings *chosen, const quality *preset) {
    int detail = chosen->value[SETTING_DETAIL];
    return (karst_view_range){chosen->value[SETTING_DISTANCE], detail ? detail : preset->detail};
}

static bool aim_view(scene *seen, render_camera camera, karst_error *error) {
    return karst_view_update(seen->view, camera.eye, karst_look_direction(camera.yaw, camera.pitch),
                             error);
}

static bool open_headless(scene *seen, const options *given, gpu_api api, karst_error *error) {
    gpu_surface *surface = &seen->surface;
    surface->width = given->width ? given->width : PICTURE_WIDTH;
    surface->height = given->height ? given->height : PICTURE_HEIGHT;
    seen->owns_device = true;
    seen->device = gpu_create_headless(api, error);
    if (seen->device)
        surface->target = gpu_target_create(seen->device, surface->width, surface->height, error);
    return surface->target != NULL;
}

bool scene_configure(scene *seen, const settings *chosen, karst_error *error) {
    const int *value = chosen->value;
    seen->preset = choose_preset(chosen, seen->usual_preset);
    /* A detail that was asked for is drawn in full, unless the limit was asked for too. */
    seen->quad_limit =
        value[SETTING_DETAIL] && !value[SETTING_QUALITY] ? 0 : seen->preset->quad_limit;
    seen->fov = value[SETTING_FOV];
    seen->render_scale = value[SETTING_RENDER_SCALE] / 100.0;
    seen->range = choose_range(chosen, seen->preset);
    return karst_view_set_range(seen->view, seen->range, error);
}

static bool fit_driver(scene *seen, const settings *chosen, karst_error *error) {
    const char *driver = gpu_name(seen->device);
    if (driver_is_software(driver))
        seen->hurry_until = process_clock() + HURRY_SECONDS;
    if (!seen->usual_preset)
        seen->usual_preset = quality_for_driver(driver);
    return scene_configure(seen, chosen, error);
}

bool scene_open(scene *seen, const scene_def *def, karst_error *error) {
    const game *played = def->game;
    const settings chosen = def->chosen ? *def->chosen : options_settings(def->given);
    *seen = (scene){.game = played,
                    .usual_preset = def->preset,
                    .simd = def->given->simd,
                    .device = def->device};
    /* The view comes first, so that the workers are busy while the driver starts. */
    const quality *guess = def->preset ? def->preset : &QUALITIES[QUALITY_LOW];
    seen->view = karst_view_create(played->world,
                                   choose_range(&chosen, choose_preset(&chosen, guess)), error);
    if (!seen->view || !aim_view(seen, def->camera, error) ||
        !(def->device ||
          open_headless(seen, def->given, (gpu_api)chosen.value[SETTING_GPU], error)) ||
        !fit_driver(seen, &chosen, error) || !(def->device || game_update(played, error)) ||
        !aim_view(seen, def->camera, error))
        return false;
    seen->renderer =
        renderer_create(seen->device, played->packs, karst_world_blocks(played->world), error);
    return seen->renderer != NULL;
}

void scene_close(scene *seen) {
    renderer_destroy(seen->renderer);
    gpu_target_destroy(seen->surface.target);
    gpu_target_destroy(seen->scaled.target);
    if (seen->owns_device)
        gpu_destroy(seen->device);
    if (seen->view)
        karst_view_destroy(seen->view);
}

/* A long fill frees tens of megabytes of blocks, in holes that malloc() would keep. */
static void trim_after_filling(scene *seen, double seconds) {
    seen->filling_seconds += seconds;
    if (!karst_view_settled(seen->view))
        return;
    if (seen->filling_seconds > LONG_FILL_SECONDS)
        process_trim_memory();
    seen->filling_seconds = 0;
}

bool scene_stream(scene *seen, render_camera camera, double seconds, karst_error *error) {
    bool updated = karst_world_update(seen->game->world, error);
    bool streamed =
        aim_view(seen, camera, error) && renderer_stream(seen->renderer, seen->view, error);
    seen->tiles = karst_view_tiles(seen->view, seconds, &seen->tile_count);
    trim_after_filling(seen, seconds);
    return updated && streamed;
}

static bool take_all_events(scene *seen, karst_error *error) {
    for (karst_view_event event; karst_view_poll(seen->view, &event);)
        if (!renderer_apply(seen->renderer, &event, error))
            return false;
    return true;
}

/* An update looks at every tile, so a good deal of work goes between two. */
static void join_workers(karst_world *world) {
    const double stint = 0.004, nap = 0.0005;
    double end = process_clock() + stint;
    bool worked = true;
    while (worked && process_clock() < end)
        worked = karst_world_work(world);
    if (!worked)
        process_sleep(nap);
}

bool scene_hurry(scene *seen, render_camera camera, karst_error *error) {
    karst_world *world = seen->game->world;
    double end = fmin(process_clock() + HURRIED_FRAME_SECONDS, seen->hurry_until);
    while (seen->tile_count > 0 && process_clock() < end) {
        if (!karst_world_update(world, error) || !aim_view(seen, camera, error) ||
            !take_all_events(seen, error))
            return false;
        if (karst_view_settled(seen->view))
            end = seen->hurry_until = 0;
        else
            join_workers(world);
    }
    return true;
}

bool scene_fill(scene *seen, render_camera camera, karst_error *error) {
    if (!karst_view_finish(seen->view, camera.eye, error) || !take_all_events(seen, error))
        return false;
    seen->tiles = karst_view_tiles(seen->view, INFINITY, &seen->tile_count);
    return true;
}

bool scene_is_filled(const scene *seen) {
    for (size_t i = 0; i < seen->tile_count; i++)
        if (seen->tiles[i].from > 0 || seen->tiles[i].to < 1)
            return false;
    return karst_view_settled(seen->view);
}

bool scene_set_detail(scene *seen, int detail, karst_error *error) {
    seen->range.detail = detail;
    return karst_view_set_range(seen->view, seen->range, error);
}

render_camera scene_player_camera(const game *played) {
    const karst_player_state *player = karst_player_get(played->player);
    return (render_camera){
        .eye = karst_player_eye(played->player), .yaw = player->yaw, .pitch = player->pitch};
}

render_camera scene_given_camera(const game *played, const options *given) {
    render_camera camera = scene_player_camera(played);
    if (given->present & OPTION(AT))
        camera.eye = given->at;
    if (given->present & OPTION(LOOK)) {
        camera.yaw = given->yaw;
        camera.pitch = given->pitch;
    }
    return camera;
}

const karst_block_def *scene_ground_around(const game *played, karst_vec3 eye) {
    const karst_blocks *blocks = karst_world_blocks(played->world);
    karst_block block = karst_sim_solid_at(played->sim, eye);
    return karst_blocks_can_be_ground(blocks, block) ? karst_blocks_def(blocks, block) : NULL;
}

render_frame scene_frame(const scene *seen, render_camera camera) {
    static const float DARKNESS[3] = {0};
    const game *played = seen->game;
    camera.fov = seen->fov;
    double day = karst_sim_time_of_day(played->sim);
    return (render_frame){.surface = seen->surface,
                          .camera = camera,
                          .tiles = seen->tiles,
                          .tile_count = seen->tile_count,
                          .distance = seen->range.distance,
                          .day = day,
                          .air = karst_world_air(played->world),
                          .eye_fluid = karst_sim_fluid_at(played->sim, camera.eye),
                          .backdrop = scene_ground_around(played, camera.eye) ? DARKNESS : NULL,
                          .quad_limit = seen->quad_limit,
                          .simd = seen->simd,
                          .antialias = seen->preset->antialias,
                          .sun_shadows = seen->preset->sun_shadows};
}

static bool fit_scaled_target(scene *seen, gpu_surface whole, karst_error *error) {
    double scale = fmin(seen->render_scale,
                        gpu_texture_size_limit(seen->device) / fmax(whole.width, whole.height));
    int width = (int)fmax(1, whole.width * scale), height = (int)fmax(1, whole.height * scale);
    gpu_surface *scaled = &seen->scaled;
    if (scaled->target && scaled->width == width && scaled->height == height)
        return true;
    gpu_target_destroy(scaled->target);
    *scaled = (gpu_surface){gpu_target_create(seen->device, width, height, error), width, height};
    return scaled->target != NULL;
}

bool scene_draw(scene *seen, const render_frame *frame, karst_error *error) {
    if (seen->render_scale == 1)
        return renderer_draw(seen->renderer, frame, error);
    if (!fit_scaled_target(seen, frame->surface, error))
        return false;
    render_frame scaled = *frame;
    scaled.surface = seen->scaled;
    if (!renderer_draw(seen->renderer, &scaled, error))
        return false;
    gpu_copy_picture(seen->device, frame->surface, seen->scaled);
    return true;
}
