/* What is drawn over the map: the player, the scale, the keys and the place under the pointer. */
#pragma once

#include "karst/sim.h"
#include "ui/icon.h"
#include "ui/map_layer.h"
#include "ui/widgets.h"

enum { LEGEND_HINT_LIMIT = 4 };

typedef struct legend {
    const karst_player_state *player;
    map_camera camera;
    karst_pos pointed;
    const karst_chart_cell *cell; /* there, or NULL */
    hud_row hints[LEGEND_HINT_LIMIT];
    size_t hint_count;
} legend;

void legend_draw(const pen *draw, const icon_source *names, const legend *map);
