/* What F3 shows. */
#pragma once

#include "app/scene.h"
#include "ui/hud.h"

enum { DEBUG_ROW_LIMIT = 12 };

/* Start it with zeroes. */
typedef struct debug_panel {
    hud_row rows[DEBUG_ROW_LIMIT];
    size_t row_count;
    /* What changes too fast to read is taken twice a second. */
    double seconds;
    int frames;
    double fps, megabytes;
} debug_panel;

/* Call for every frame, shown or not, with how long it took. */
void debug_panel_count_frame(debug_panel *panel, double seconds);
void debug_panel_fill(debug_panel *panel, const scene *seen);
