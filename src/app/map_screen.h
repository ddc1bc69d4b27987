/* The map that M opens in play. */
#pragma once

#include "app/map_controls.h"
#include "app/scene.h"
#include "ui/hud.h"

/* Start it with zeroes, which is closed. */
typedef struct map_screen {
    map_layer *layer; /* only while it is open */
    map_controls hands;
} map_screen;

bool map_screen_open(map_screen *map, const scene *seen, karst_error *error);
void map_screen_close(map_screen *map);

void map_screen_handle(map_screen *map, const scene *seen, const input_event *event,
                       double density);
/* Moves it on by a frame and draws it. Returns what the HUD shows over it. */
hud_map map_screen_draw(map_screen *map, const scene *seen, double seconds, double density);
