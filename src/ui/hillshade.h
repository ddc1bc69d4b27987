/* How the lie of the land lights a map. */
#pragma once

#include <math.h>

#include "karst/chart.h"

enum { MAP_TILE = KARST_CHUNK_SIZE };

/* A tile amid its neighbours, whose hills shade it. */
typedef struct map_patch {
    int level;
    const karst_chart_tile *tiles[3][3]; /* [dz + 1][dx + 1] */
} map_patch;

/* For each cell of the middle tile. Both are 1 on open, level ground. */
typedef struct hillshade {
    float sun[MAP_TILE][MAP_TILE]; /* from the north-west, as on every map; below 0 in deep shade */
    float sky[MAP_TILE][MAP_TILE]; /* less in hollows, and more on ridges */
} hillshade;

void hillshade_find(const map_patch *patch, hillshade *light);

/* Unlike fmaxf(), it is one instruction. */
static inline float larger(float a, float b) {
    return a > b ? a : b;
}

/* About the same near 0, and never past 1 either way. */
static inline float soften(float value) {
    return value / (1 + fabsf(value));
}
