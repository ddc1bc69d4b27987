/* Small pictures, shown at any size with round corners. */
#pragma once

#include "ui/pen.h"

enum { PHOTO_WIDTH = 384, PHOTO_HEIGHT = 216 };

typedef struct photo {
    canvas_color pixels[PHOTO_HEIGHT][PHOTO_WIDTH];
} photo;

/* False leaves the picture out. */
typedef bool photo_loader(const void *source, photo *loaded);

/* It is loaded only if the atlas has nothing by that `id`, which must differ between pictures.
 * The rectangle is at most SPRITE_SIZE_LIMIT wide, and has the shape of a photo. */
void photo_draw(const pen *draw, canvas_rect rect, uint32_t id, photo_loader *load,
                const void *source);
