/* The world from above, for maps: square tiles at any scale, with edits, made by the workers.
 *
 * Call these from the world's thread. */
#ifndef KARST_CHART_H
#define KARST_CHART_H

#include "karst/far.h"
#include "karst/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct karst_chart karst_chart;

enum { KARST_CHART_TINT_ONE = 128 };

/* Exact at level 0. Above that it is a sample of the land, or the top of what is built there.
 * In a roofed dimension it is the highest floor under the roof, and empty where all is rock. */
typedef struct karst_chart_cell {
    uint16_t height;   /* one more than the y of `block`, or 0 if there is none */
    karst_block block; /* the highest that is neither air nor fluid, or else KARST_AIR */
    uint16_t depth;    /* from the fluid's surface down to `height` */
    karst_block fluid; /* what lies over the block, or KARST_AIR */
    uint8_t
        tint[3]; /* the biome's, for grass and leaves: it multiplies, over KARST_CHART_TINT_ONE */
} karst_chart_cell;

typedef struct karst_chart_tile {
    uint64_t serial; /* higher for each tile that a chart makes, so it tells of a change */
    karst_chart_cell cells[KARST_CHUNK_SIZE][KARST_CHUNK_SIZE]; /* [z][x] */
} karst_chart_tile;

karst_chart *karst_chart_create(karst_world *world, karst_error *error);
/* Before the world closes. Takes NULL too. */
void karst_chart_destroy(karst_chart *chart);

/* Tiles are borrowed until the next karst_chart_trim() or change of dimension, and an edit changes
 * them in place. Those outside the world, or at no level from 0 to KARST_LEVEL_MAX, are empty. */

/* Never waits. If the tile is missing or out of date it is ordered, and comes in a later
 * karst_world_update(), which also reports any failure. Meanwhile this gives the old one, or NULL.
 * Coarse tiles are made first, and otherwise in the order of asking. */
const karst_chart_tile *karst_chart_want(karst_chart *chart, karst_tile_pos pos);
/* Waits, and helps the workers, until the tile has every edit. For many tiles, want some ahead. */
const karst_chart_tile *karst_chart_need(karst_chart *chart, karst_tile_pos pos,
                                         karst_error *error);
/* Frees the tiles, and cancels the orders, that have not been asked for since the last call. */
void karst_chart_trim(karst_chart *chart);

#ifdef __cplusplus
}
#endif
#endif
