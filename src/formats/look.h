/* The colours and pictures that the host's looks give. */
#pragma once

#include "base/file.h"
#include "karst/formats.h"

/* Multiplies red, green and blue, over KARST_TINT_ONE. */
typedef struct biome_tint {
    uint8_t channels[3];
} biome_tint;

/* How much of a picture takes the biome's tint. */
typedef enum greenery { GREEN_NOWHERE, GREEN_IN_PART, GREEN_ALL_OVER } greenery;

bool check_appearance(karst_appearance appearance, karst_error *error);
/* With its defaults filled in: it always has texels and a tint. */
karst_look look_of_material(karst_appearance appearance, uint16_t material);

/* These take such a look. The mean is 0xRRGGBB. */
uint32_t look_mean_color(const karst_look *look);
greenery look_greenery(const karst_look *look);
/* A PNG with both tints painted in. Free the list either way. */
bool look_paint(const karst_allocator *heap, const karst_look *look, biome_tint biome,
                byte_list *png, karst_error *error);
