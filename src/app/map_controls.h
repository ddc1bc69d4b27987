/* Turns keys, drags and the wheel into where the map looks. */
#pragma once

#include "app/held.h"
#include "ui/map_layer.h"

typedef struct map_controls {
    map_camera camera;
    double wanted_scale;         /* which the camera's eases towards */
    double pointer_x, pointer_y; /* pixels from the middle of the window */
    held_keys held;
} map_controls;

/* Centres the map on a place with no key held. It keeps the zoom that it had, if any. */
void map_controls_open(map_controls *hands, const bindings *keys, karst_vec3 place);
/* `density` is pixels to a count of the mouse. */
void map_controls_handle(map_controls *hands, const input_event *event, double density);
/* Call once a frame, with the pointer up to date. */
void map_controls_advance(map_controls *hands, double seconds, double density);
karst_pos map_controls_pointed(const map_controls *hands);
