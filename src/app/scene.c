#include "app/scene.h"

#include "app/output.h"

enum { PLAY_DISTANCE = 256, PICTURE_WIDTH = 1280, PICTURE_HEIGHT = 720 };

/* Everything is drawn at full detail, so the nearer of the two options ends the view. */
static int choose_distance(const scene_def *def) {
    int distance = def->given->distance, detail = def->given->detail;
    if (detail && (!distance || detail < distance))
        distance = detail;
    if (!distance)
        return def->usual_distance ? def->usual_distance : PLAY_DISTANCE;
    if (distance <= KARST_DISTANCE_MAX)
        return distance;
    output_message("the view ends at %d blocks, which is the most", KARST_DISTANCE_MAX);
    return KARST_DISTANCE_MAX;
}

static bool aim_view(scene *seen, render_camera camera, karst_error *error) {
    return karst_view_update(seen->view, camera.eye, karst_look_direction(camera.yaw, camera.pitch),
                             error);
}

static bool open_headless(scene *seen, const options *given, karst_error *error) {
    gpu_surface *surface = &seen->surface;
    surface->width = given->width ? given->width : PICTURE_WIDTH;
    surface->height = given->height ? given->height : PICTURE_HEIGHT;
    seen->device = gpu_create_headless(given->api, error);
    if (seen->device)
        surface->target = gpu_target_create(seen->device, surface->width, surface->height, error);
    return surface->target != NULL;
}

static bool open_windowed(scene *seen, karst_error *error) {
    seen->device = gpu_create(error);
    return seen->device != NULL;
}

bool scene_open(scene *seen, const scene_def *def, karst_error *error) {
    const game *played = def->played;
    *seen = (scene){.played = played, .distance = choose_distance(def)};
    /* The view comes first, so that the workers are busy while the driver starts. */
    seen->view = karst_view_create(played->world, seen->distance, error);
    if (!seen->view || !aim_view(seen, def->camera, error) ||
        !(def->windowed ? open_windowed(seen, error) : open_headless(seen, def->given, error)))
        return false;
    seen->drawer =
        renderer_create(seen->device, played->packs, karst_world_blocks(played->world), error);
    return seen->drawer != NULL;
}

void scene_close(scene *seen) {
    renderer_destroy(seen->drawer);
    gpu_target_destroy(seen->surface.target);
    gpu_destroy(seen->device);
    if (seen->view)
        karst_view_destroy(seen->view);
}

bool scene_stream(scene *seen, render_camera camera, karst_error *error) {
    bool updated = karst_world_update(seen->played->world, error);
    return aim_view(seen, camera, error) && renderer_stream(seen->drawer, seen->view, error) &&
           updated;
}

bool scene_fill(scene *seen, render_camera camera, karst_error *error) {
    if (!karst_view_finish(seen->view, camera.eye, error))
        return false;
    for (karst_view_event event; karst_view_poll(seen->view, &event);)
        if (!renderer_apply(seen->drawer, &event, error))
            return false;
    return true;
}

render_camera scene_player_camera(const game *played) {
    const karst_player_state *player = karst_player_get(played->player);
    return (render_camera){
        .eye = karst_player_eye(played->player), .yaw = player->yaw, .pitch = player->pitch};
}

render_frame scene_frame(const scene *seen, render_camera camera) {
    const game *played = seen->played;
    double day = karst_sim_time_of_day(played->sim);
    return (render_frame){.surface = seen->surface,
                          .camera = camera,
                          .distance = seen->distance,
                          .day = day,
                          .eye_fluid = karst_sim_fluid_at(played->sim, camera.eye)};
}
