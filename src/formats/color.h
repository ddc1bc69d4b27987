/* Colours as the eye compares them, and the `color` blocks that stand for them. */
#pragma once

#include "karst/blocks.h"

/* In Ottosson's Oklab, where distance is how different two colours look. */
typedef struct color {
    float lightness, red_green, yellow_blue;
} color;

/* Takes 0xRRGGBB in sRGB. */
color color_of_rgb(uint32_t rgb);
float color_difference(color a, color b);

/* False unless the block is a state of `color`. */
bool color_of_block(const karst_blocks *blocks, karst_block block, uint32_t *rgb);
/* Fails if there are no `color` blocks. */
bool color_nearest_blocks(const karst_blocks *blocks, const uint32_t rgbs[256],
                          karst_block nearest[256], karst_error *error);
