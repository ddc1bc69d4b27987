/* Templates from afar: each where it stands while it is large enough, and then woods as a canopy.
 */
#pragma once

#include "terrain/stages.h"

/* Whether a scatter's sites are sought one by one at a level. A structure of a quarter of a cell
 * is about a pixel. The spacing keeps the sites of a tile few. */
static inline bool scatter_stands_out(const scatter *given, int32_t level) {
    int32_t cell = 1 << level;
    return level > 0 && given->size * (given->place == PLACE_NONE ? 1 : 4) >= cell &&
           given->spacing >= cell;
}

/* Adds a canopy to a pillar whose top is dry ground. */
void skyline_add_canopy(pillar *cell, int32_t level, peak canopy);
/* Adds those that stand out, to the relief of the tile that the sampler is at. Each pillar gains
 * at most one slab. */
void skyline_add_templates(generator *work, relief *shape);
