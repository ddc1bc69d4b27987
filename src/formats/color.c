#include "formats/color.h"

#include "voxel/blocks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static float linear(uint32_t code) {
    float value = (float)(code & 255) / 255;
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

color color_of_rgb(uint32_t rgb) {
    float r = linear(rgb >> 16), g = linear(rgb >> 8), b = linear(rgb);
    float l = cbrtf(0.41222147F * r + 0.53633254F * g + 0.05144599F * b);
    float m = cbrtf(0.21190350F * r + 0.68069955F * g + 0.10739696F * b);
    float s = cbrtf(0.08830246F * r + 0.28171884F * g + 0.62997870F * b);
    return (color){0.21045426F * l + 0.79361779F * m - 0.00407205F * s,
                   1.97799850F * l - 2.42859221F * m + 0.45059371F * s,
                   0.02590404F * l + 0.78277177F * m - 0.80867577F * s};
}

float color_difference(color a, color b) {
    float lightness = a.lightness - b.lightness, red_green = a.red_green - b.red_green;
    float yellow_blue = a.yellow_blue - b.yellow_blue;
    /* Shading hides a change of lightness, but a brown that turns olive stands out. */
    return lightness * lightness + 4 * (red_green * red_green + yellow_blue * yellow_blue);
}

bool color_of_block(const karst_blocks *blocks, karst_block block, uint32_t *rgb) {
    static const char START[] = "color[rgb=";
    const char *name = block_info_of(blocks, block)->def.name;
    if (strncmp(name, START, strlen(START)) != 0)
        return false;
    *rgb = (uint32_t)strtoul(name + strlen(START), NULL, 16);
    return true;
}

bool color_nearest_blocks(const karst_blocks *blocks, const uint32_t rgbs[256],
                          karst_block nearest[256], karst_error *error) {
    const block_info *first = blocks_find(blocks, "color");
    uint32_t rgb = 0;
    if (!first || !color_of_block(blocks, first->kind, &rgb))
        return karst_fail(error, KARST_ERROR_NOT_FOUND, "no pack defines the block color[rgb=...]");
    color wanted[256];
    float least[256];
    for (int i = 0; i < 256; i++) {
        wanted[i] = color_of_rgb(rgbs[i]);
        least[i] = INFINITY;
    }
    for (karst_block block = first->kind; color_of_block(blocks, block, &rgb);
         block = block_info_of(blocks, block)->next_state) {
        color offered = color_of_rgb(rgb);
        for (int i = 0; i < 256; i++) {
            float difference = color_difference(wanted[i], offered);
            if (difference < least[i]) {
                least[i] = difference;
                nearest[i] = block;
            }
        }
    }
    return true;
}
