/* The title screen's pictures, built of blocks that are a whole number of pixels wide. */
#pragma once

#include "ui/pen.h"

/* Towers of limestone in the evening mist. It fills the surface. */
void artwork_draw_land(const pen *draw);
/* The game's name, as large as fits, in the middle of the rectangle. */
void artwork_draw_name(const pen *draw, canvas_rect rect);
