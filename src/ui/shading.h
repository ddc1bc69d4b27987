/* Turns a chart's tiles into a shaded map. It needs no gpu. */
#pragma once

#include "karst/chart.h"
#include "pack/pack.h"

enum { MAP_TILE = KARST_CHUNK_SIZE };

typedef struct map_color {
    uint8_t channels[4]; /* red, green, blue, and 255 */
} map_color;

/* How each block looks from above. */
typedef struct map_palette map_palette;

/* Borrows both. */
map_palette *map_palette_create(const pack_set *packs, const karst_blocks *blocks,
                                karst_error *error);
/* Takes NULL too. */
void map_palette_destroy(map_palette *palette);

/* A tile amid its neighbours, whose hills shade it. */
typedef struct map_patch {
    int level;
    const karst_chart_tile *tiles[3][3]; /* [dz + 1][dx + 1] */
} map_patch;

/* Fills a colour for each cell of the middle tile, in rows that are `stride` colours apart. */
void map_shade(const map_palette *palette, const map_patch *patch, map_color *colors,
               size_t stride);

/* A square part of a cell, whose own sides run from 0 to 1. */
typedef struct map_spot {
    double x, z, width;
} map_spot;

/* Gives a cell's shaded colour the pattern that its texture has at that spot. */
map_color map_add_grain(const map_palette *palette, karst_chart_cell cell, map_color shaded,
                        map_spot spot);
