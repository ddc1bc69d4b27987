/* How the lie of the land lights a map. */
#pragma once

#include <math.h>

#include "common/numbers.h"
#include "ui/shading.h"

/* For each cell of the middle tile. Both are 1 on open, level ground. */
typedef struct hillshade {
    float sun[MAP_TILE][MAP_TILE]; /* from the north-west, as on every map; below 0 in deep shade */
    float sky[MAP_TILE][MAP_TILE]; /* less in hollows, and more on ridges */
} hillshade;

void hillshade_find(const map_patch *patch, hillshade *light);

/* About the same near 0, and never past 1 either way. */
static inline float soften(float value) {
    return value / (1 + fabsf(value));
}
