/* What the steps of lighting share. They are all compiled once for each instruction set. */
#pragma once

#include "base/simd.h"
#include "light/cube.h"
#include "light/light.h"

/* How the blocks pass one channel's light, in the layers that have been asked for. */
typedef struct medium {
    cube clear; /* cells that lose 1 */
    /* Cells by their block's `dims`. Only sky light tells 1 from 0, so those are in `clear` too. */
    sparse_cube dimming[KARST_LIGHT_MAX + 1];
    uint64_t layers;
    karst_channel channel;
    /* Bit b of unlike[a]: a cell in those layers passes channels a and b differently. */
    uint8_t unlike[KARST_CHANNEL_COUNT];
} medium;

/* A channel that a flood fills in, this much dimmer than the flood itself. */
typedef struct canvas {
    karst_light_channel *channel;
    int dimmer;
} canvas;

typedef void light_step(lighter *work, const neighbourhood *around, karst_light_field *field);

struct lighter {
    medium through;
    /* The cells that have at least the flood's present level, and room for the next level's. */
    cube lit[2];
    /* By level: cells that are given it by a lamp, or by light that was held up on entering. */
    sparse_cube arrivals[KARST_LIGHT_MAX + 1];
    /* By level: the rows from which it can still reach a cell that matters. */
    row_set cone[KARST_LIGHT_MAX + 1];
    int16_t tops[CUBE_SIZE][CUBE_SIZE];
    light_reads reads;
    light_step *find_sky, *find_lamps;
};

KERNEL_DECLARE(light_step, light_sky);
KERNEL_DECLARE(light_step, light_lamps);

#ifdef KERNEL_SET
/* Makes the medium good for that channel in those layers, keeping what it can. */
void KERNEL(medium_gather)(medium *through, const neighbourhood *around, karst_channel channel,
                           uint64_t layers);
/* Adds each cell that glows within reach to the arrivals of its level. */
void KERNEL(lamps_gather)(sparse_cube *arrivals, const neighbourhood *around,
                          karst_channel channel);

/* Fills in the cones of higher levels from cone[1]. */
void KERNEL(flood_aim)(lighter *work);
/* Spreads light from `level` down, and uses up the arrivals. Both `lit` cubes must hold the cells
 * that are brighter than that, and `changed` the rows from which they may spread. Adds what it
 * lights to the canvases, which stop being even once they get any. */
void KERNEL(flood_run)(lighter *work, int level, row_set *changed, const canvas *canvases,
                       int canvas_count);
#endif
