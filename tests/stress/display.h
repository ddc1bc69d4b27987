/* The game's renderer with a tiny picture. Built without the game, these do nothing. */
#pragma once

#include "karst/sim.h"
#include "karst/view.h"

typedef struct display display;

/* As the sim's first player sees it. */
typedef struct display_scene {
    karst_sim *sim;
    const karst_tile *tiles;
    size_t tile_count;
    int distance;
} display_scene;

display *display_create(const karst_blocks *blocks);
void display_destroy(display *self);
void display_take(display *self, const karst_view_event *event);
void display_draw(display *self, display_scene scene, double seconds);

/* A second renderer is given meshes made from scratch, and is empty between comparisons. */
void display_take_fresh(display *self, const karst_view_event *event);
/* Both must hold as much, and draw the same picture. Returns how many pictures it compared. */
int display_compare(display *self, display_scene scene);
