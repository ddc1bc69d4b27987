/* The shade of mountains: maps around the eye of the height below which the sun does not reach.
 *
 * Each layer has the cells of one level of tile, and wraps around as the eye moves. A layer takes
 * in, at its sunward edges, the shade that the next coarser one has there. */
#pragma once

#include "render/far_shelf.h"
#include "render/scene.h"

/* quads.glsl repeats the first two. */
enum { SHADE_SIZE = 256, SHADE_FINEST = 2, SHADE_LAYERS = KARST_LEVEL_MAX + 1 - SHADE_FINEST };

typedef struct shade_layer {
    int32_t middle[2]; /* the cell, along x and z */
    vec3 to_light;     /* as it was; all zero if the layer is out of date */
    float heights[SHADE_SIZE * SHADE_SIZE];
} shade_layer;

/* Starts from all zero. */
typedef struct shade {
    gpu_texture *texture; /* made when the sun is first low */
    int turn;
    uint16_t ground[SHADE_SIZE * SHADE_SIZE];
    shade_layer layers[SHADE_LAYERS];
} shade;

void shade_free(shade *maps);
/* Refreshes one layer, and any that are far out of date; or all, for a `still` picture. Sets the
 * scene's `shade_` fields. It does nothing while the light is high. */
bool shade_update(shade *maps, gpu *device, const far_shelf *tiles, const lens *view, bool still,
                  scene *shared, karst_error *error);
