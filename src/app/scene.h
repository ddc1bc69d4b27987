/* Streams and draws a game's world: the same for play, pictures and benchmarks. */
#pragma once

#include "app/game.h"
#include "app/quality.h"
#include "render/render.h"

typedef struct scene {
    const game *game;
    const quality *preset, *usual_preset;
    size_t quad_limit;
    karst_simd simd;
    double fov, render_scale;
    karst_view_range range;
    karst_view *view;
    const karst_tile *tiles; /* to draw, as of the last streaming */
    size_t tile_count;
    double hurry_until;     /* on the process's clock */
    double filling_seconds; /* since the view was last settled */
    gpu *device;
    gpu_surface surface; /* with no target, whoever has the window keeps its size up to date */
    gpu_surface scaled;  /* where the world is drawn first, if the render scale is not 1 */
    bool owns_device;
    renderer *renderer;
} scene;

typedef struct scene_def {
    const game *game;
    const options *given;
    render_camera camera;  /* where to begin loading */
    const quality *preset; /* for when the settings name none; NULL suits the driver */
    /* Both are a window's. With none, it has a target of its own, and only the options count. */
    gpu *device;
    const settings *chosen;
} scene_def;

/* Close the scene even if this fails. */
bool scene_open(scene *seen, const scene_def *def, karst_error *error);
/* Takes one that is all zeroes too. */
void scene_close(scene *seen);

/* Takes in a frame's worth of finished work, and every edit. It never waits. The scene stays
 * usable after a failure, which may also be that of a save. `seconds` have passed since the last
 * frame. */
bool scene_stream(scene *seen, render_camera camera, double seconds, karst_error *error);
/* Call before scene_stream(). A software renderer takes the cores from the workers, so while its
 * first view fills, this spaces the frames out and spends the time between on that work. */
bool scene_hurry(scene *seen, render_camera camera, karst_error *error);
/* Waits for everything that the camera can see. */
bool scene_fill(scene *seen, render_camera camera, karst_error *error);
/* True when every tile is at its final level, and none is dissolving. */
bool scene_is_filled(const scene *seen);
/* Takes up the quality, distance, detail, field of view and render scale. */
bool scene_configure(scene *seen, const settings *chosen, karst_error *error);
bool scene_set_detail(scene *seen, int detail, karst_error *error);

render_camera scene_player_camera(const game *played);
/* The player's, but for what --at and --look say. */
render_camera scene_given_camera(const game *played, const options *given);
/* What the eye is buried in, or NULL. Faces do not show from behind, so only caves are seen. */
const karst_block_def *scene_ground_around(const game *played, karst_vec3 eye);
/* The world as it is now, for the caller to adjust and pass to scene_draw(). */
render_frame scene_frame(const scene *seen, render_camera camera);
/* Fills the surface, by way of the render scale. */
bool scene_draw(scene *seen, const render_frame *frame, karst_error *error);
