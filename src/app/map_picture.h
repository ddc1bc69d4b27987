/* Paints a whole map in memory, from the north down. */
#pragma once

#include "app/game.h"
#include "ui/shading.h"

typedef struct map_picture {
    int width, height;
    double west, north; /* the edges, in blocks */
    double scale;       /* blocks to a pixel */
    map_color *pixels;
} map_picture;

/* Fills the pixels, and shows its progress if that is slow. */
bool map_picture_paint(const map_picture *picture, const game *played, karst_error *error);
