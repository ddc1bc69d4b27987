/* What the land hides: for each bearing from the eye, one interval of slopes.
 *
 * Columns of land are taken near to far. Each is tested, and then added. */
#pragma once

#include <stdbool.h>

#include "render/extent.h"

enum { SKYLINE_BEARINGS = 1024 };

typedef struct skyline {
    float low[SKYLINE_BEARINGS], high[SKYLINE_BEARINGS];
} skyline;

void skyline_clear(skyline *hidden);
/* Nothing can be seen through this box. Its bottom may be at minus infinity. */
void skyline_add(skyline *hidden, const extent *solid);
bool skyline_hides(const skyline *hidden, const extent *box);
