/* Flat drawing in whole pixels from the top left, in one draw call.
 *
 * Glyphs, icons and rounded corners are sprites: pictures made at the very size that they are
 * shown, and kept in an atlas. That keeps them crisp at any scale. */
#pragma once

#include "gpu/gpu.h"

typedef struct canvas canvas;

typedef struct canvas_color {
    uint8_t r, g, b, a;
} canvas_color;

typedef struct canvas_rect {
    int x, y, width, height;
} canvas_rect;

enum { SPRITE_SIZE_LIMIT = 256 };

typedef enum sprite_kind {
    SPRITE_CORNERS = 1,
    SPRITE_GLYPH,
    SPRITE_ICON,
    SPRITE_ARROW
} sprite_kind;

typedef struct sprite_key {
    sprite_kind kind;
    uint32_t id;
    int size;
} sprite_key;

typedef struct sprite {
    canvas_rect box; /* from the point that it is drawn at */
    int advance;     /* from a glyph's point to the next one's */
    int atlas_x, atlas_y;
} sprite;

/* Sets the sprite's box and advance, and fills its rows with premultiplied colours. It must fit
 * within SPRITE_SIZE_LIMIT both ways. */
typedef void sprite_painter(const void *context, sprite_key key, sprite *made,
                            canvas_color *pixels);

canvas *canvas_create(gpu *device, karst_error *error);
/* Takes NULL too. */
void canvas_destroy(canvas *flat);

/* Paints the sprite only if the atlas does not have it. It is good until the next canvas_flush().
 */
sprite canvas_find_sprite(canvas *flat, sprite_key key, sprite_painter *paint, const void *context);
void canvas_sprite(canvas *flat, sprite drawn, int x, int y, canvas_color tint);
/* A rectangle with round corners: filled if `line` is 0, or else an outline that thick. */
void canvas_box(canvas *flat, canvas_rect rect, int radius, int line, canvas_color color);
/* Draws all that has been asked for since the last flush, over what the surface has. */
void canvas_flush(canvas *flat, gpu_surface surface);

/* The same colour with that share of its alpha. */
canvas_color canvas_fade(canvas_color color, double opacity);
/* Larger by that much on every side. */
canvas_rect canvas_grow(canvas_rect rect, int by);
