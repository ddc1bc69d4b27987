/* Sky light and coloured lamp light. */
#ifndef KARST_LIGHT_H
#define KARST_LIGHT_H

#include "karst/blocks.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Each channel is 0 to 15. */
typedef struct karst_light {
    uint8_t levels[KARST_CHANNEL_COUNT];
} karst_light;

enum { KARST_LIGHT_SPAN = KARST_CHUNK_SIZE + 2, KARST_LIGHT_BITS = 4 };

/* One channel in a chunk and the layer of cells around it. What it says of opaque cubes has no
 * meaning: they hold their own glow and nothing else. */
typedef struct karst_light_channel {
    bool even; /* all cells have `level`, and `planes` is not filled in */
    uint8_t level;
    /* Bit x + 1 of planes[b][y + 1][z + 1] is bit b of a cell's level, for x, y and z from -1
     * to 32. Higher bits have no meaning. */
    uint64_t planes[KARST_LIGHT_BITS][KARST_LIGHT_SPAN][KARST_LIGHT_SPAN];
} karst_light_channel;

typedef struct karst_light_field {
    karst_light_channel channels[KARST_CHANNEL_COUNT];
} karst_light_field;

/* x, y and z count from the chunk's lowest cell, and are clamped to -1 and 32. Any thread may call
 * this. */
karst_light karst_light_field_at(const karst_light_field *field, int x, int y, int z);

#ifdef __cplusplus
}
#endif
#endif
