/* Pictures in memory: sRGB with straight alpha, top row first. */
#pragma once

#include "karst/base.h"

typedef struct bitmap {
    int width, height;
    uint8_t *texels;
} bitmap;

/* In texels, which need not be whole. */
typedef struct bitmap_area {
    float x, y, width, height;
} bitmap_area;

static inline size_t bitmap_bytes(bitmap image) {
    return (size_t)image.width * (size_t)image.height * 4;
}

/* Stretches an area over all of `to`. What lies outside `from` is clear. */
void bitmap_stretch(bitmap to, bitmap from, bitmap_area area);
/* Gives clear texels the mean colour of the rest, so that mipmaps show no fringe. */
void bitmap_fill_clear(bitmap image);
/* Multiplies it by 0xRRGGBB, unless it has a colour of its own. */
void bitmap_tint_if_grey(bitmap image, uint32_t rgb);
/* Both are of one size. */
void bitmap_overlay(bitmap under, bitmap over);
/* Around the texels that are not clear; it has no size if there are none. */
bitmap_area bitmap_bounds(bitmap image);
