/* The row of slots at the bottom of the window. */
#pragma once

#include "karst/sim.h"
#include "ui/icon.h"
#include "ui/pen.h"

enum { ICON_SIZE = 36 };

canvas_rect hotbar_place(const pen *draw);
canvas_rect hotbar_slot(const pen *draw, int slot);
void hotbar_draw(const pen *draw, const icon_source *icons, const karst_player_state *player,
                 canvas_color panel);
/* A block's icon in the middle of the rectangle: ICON_SIZE wide, or as much as fits. */
void hotbar_draw_icon(const pen *draw, const icon_source *icons, karst_block block,
                      canvas_rect rect);
