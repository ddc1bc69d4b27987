/* What is drawn over the map: the player, the scale, the keys and the place under the pointer. */
#pragma once

#include "ui/icon.h"
#include "ui/widgets.h"

/* Returns the y that is free above it, for notices. */
int legend_draw(const pen *draw, const icon_source *names, const hud_frame *frame);
