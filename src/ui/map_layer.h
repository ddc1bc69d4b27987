/* The map in the game: keeps shaded tiles on the gpu, and draws those that it has. */
#pragma once

#include "gpu/gpu.h"
#include "ui/shading.h"

typedef struct map_layer map_layer;

/* Blocks to a pixel. */
#define MAP_SCALE_MIN 0.0625
#define MAP_SCALE_MAX 256.0

typedef struct map_camera {
    double x, z;  /* the place in the middle of the surface */
    double scale; /* blocks to a pixel */
} map_camera;

/* Borrows all three. */
map_layer *map_layer_create(gpu *device, const pack_set *packs, karst_world *world,
                            karst_error *error);
/* Takes NULL too. */
void map_layer_destroy(map_layer *layer);

/* Fills the surface, and never waits: other levels stand in for tiles that are yet to come. */
void map_layer_draw(map_layer *layer, gpu_surface surface, map_camera camera);
/* The cell that was last drawn at a place, or NULL. Borrowed until the next draw. */
const karst_chart_cell *map_layer_cell(map_layer *layer, karst_pos place);
