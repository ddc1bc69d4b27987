/* Streams and draws a game's world: the same for play, pictures and benchmarks. */
#pragma once

#include "app/game.h"
#include "render/render.h"

typedef struct scene {
    const game *played;
    int distance; /* blocks */
    karst_view *view;
    gpu *device;
    gpu_surface surface; /* with no target, whoever has the window keeps its size up to date */
    renderer *drawer;
} scene;

typedef struct scene_def {
    const game *played;
    const options *given;
    render_camera camera; /* where to begin loading */
    int usual_distance;   /* for when the options give none; 0 suits play */
    bool windowed;        /* draw with the window's context, and not to a target of its own */
} scene_def;

/* Close the scene even if this fails. */
bool scene_open(scene *seen, const scene_def *def, karst_error *error);
/* Takes one that is all zeroes too. */
void scene_close(scene *seen);

/* Takes in a frame's worth of finished work, and every edit. It never waits. The scene stays
 * usable after a failure, which may also be that of a save. */
bool scene_stream(scene *seen, render_camera camera, karst_error *error);
/* Waits for everything that the camera can see. */
bool scene_fill(scene *seen, render_camera camera, karst_error *error);

render_camera scene_player_camera(const game *played);
/* The world as it is now, for the caller to adjust and pass to renderer_draw(). */
render_frame scene_frame(const scene *seen, render_camera camera);
