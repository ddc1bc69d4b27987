/* What is drawn over the world: crosshair, hotbar, notices, the controls and the F3 panel.
 *
 * Times are seconds since play began. */
#pragma once

#include "gpu/gpu.h"
#include "karst/sim.h"
#include "pack/pack.h"
#include "ui/map_layer.h"

typedef struct hud hud;

typedef struct hud_row {
    char label[32], value[128];
} hud_row;

typedef struct hud_map {
    map_camera camera;
    karst_pos pointed;
    const karst_chart_cell *cell; /* there, or NULL */
} hud_map;

typedef struct hud_frame {
    gpu_surface surface;
    double density; /* pixels to one of the desktop's units */
    double now;
    const karst_player_state *player;
    bool mouse_free;
    bool plain; /* leaves out notices and hints, for a screenshot */
    const hud_row *debug_rows;
    size_t debug_row_count;
    const hud_map *map; /* while the map is open, its legend is drawn in place of the rest */
} hud_frame;

/* Borrows all three. */
hud *hud_create(gpu *device, const pack_set *packs, const karst_blocks *blocks, karst_error *error);
void hud_destroy(hud *overlay);

/* Each replaces the last of its kind. A warning stands out, and stays longer. */
void hud_notify(hud *overlay, double now, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void hud_warn(hud *overlay, double now, const char *message);

void hud_draw(hud *overlay, const hud_frame *frame);
