/* What is drawn over the world: crosshair, hotbar, the controls and the F3 panel. */
#pragma once

#include "gpu/gpu.h"
#include "karst/sim.h"
#include "pack/pack.h"
#include "ui/icon.h"
#include "ui/widgets.h"

/* Start it with icons and zeroes. */
typedef struct hud {
    icon_source icons;
    karst_block titled; /* the held block, as last drawn */
    double title_until;
} hud;

typedef struct hud_frame {
    double now; /* seconds on any steady clock */
    const karst_player_state *player;
    bool crosshair;
    const hud_row *rows; /* for the top left corner */
    size_t row_count;
    double row_opacity;
} hud_frame;

void hud_draw(hud *overlay, const pen *draw, const hud_frame *frame);
/* The y that is free above the hotbar and its title. */
int hud_top(const pen *draw);
