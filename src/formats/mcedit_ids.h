/* The blocks of Minecraft 1.12, by their numeric ids. */
#pragma once

/* Those that need more than their own data value. */
enum {
    ID_GRASS = 2,
    ID_BED = 26,
    ID_SNOW_LAYER = 78,
    ID_SNOW = 80,
    ID_SKULL = 144,
    ID_TALL_PLANT = 175,
    ID_BANNER = 176,
    ID_WALL_BANNER = 177,
    ID_COUNT = 256,
};

enum { DATA_UPPER_HALF = 8, BITS_EXTRA_SHIFT = 4, BITS_UPPER_HALF = 256 };

/* Patterns for spell(), or NULL. The lowest four bits are the data value. For a door or a tall
 * plant they are the lower half's, and the next four the upper half's. Otherwise the next four are
 * the colour of a bed or a banner, the type of a skull, or 1 for grass under snow. */
extern const char *const MCEDIT_BLOCKS[ID_COUNT];
