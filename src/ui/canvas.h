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

enum { SPRITE_SIZE_LIMIT = 512 };

typedef enum sprite_kind {
    SPRITE_CORNERS = 1,
    SPRITE_GLYPH,
    SPRITE_ICON,
    SPRITE_ARROW,
    SPRITE_SYMBOL,
    SPRITE_PICTURE
} sprite_kind;

typedef struct sprite_key {
    sprite_kind kind;
    uint32_t id;
    int size;
} sprite_key;

typedef struct sprite {
    canvas_rect box; /* from the point that it is drawn at */
    int atlas_x, atlas_y;
} sprite;

/* Sets the sprite's box, and fills its rows with premultiplied colours. It must fit
 * within SPRITE_SIZE_LIMIT both ways. */
typedef void sprite_painter(const void *context, sprite_key key, sprite *made,
                            canvas_color *pixels);

canvas *canvas_create(gpu *device, karst_error *error);
/* Takes NULL too. */
void canvas_destroy(canvas *flat);

/* Drawing goes between these two, over what the surface has. Not within a pass of the gpu. */
void canvas_begin(canvas *flat, gpu_surface surface);
void canvas_end(canvas *flat);
/* Nothing is drawn outside this. It is the whole surface at the beginning, and empty at the end. */
void canvas_clip(canvas *flat, canvas_rect rect);
/* Cuts the clip down to its part within `rect`, and returns what it was. */
canvas_rect canvas_narrow_clip(canvas *flat, canvas_rect rect);
/* Whether any of it lies within the clip. */
bool canvas_shows(const canvas *flat, canvas_rect rect);
/* Empties the atlas, for when keys have come to mean other pictures. */
void canvas_forget_sprites(canvas *flat);

/* Paints the sprite only if the atlas does not have it. Draw it before finding another. */
sprite canvas_find_sprite(canvas *flat, sprite_key key, sprite_painter *paint, const void *context);
void canvas_sprite(canvas *flat, sprite drawn, int x, int y, canvas_color tint);
/* A rectangle with round corners: filled if `line` is 0, or else an outline that thick. */
void canvas_box(canvas *flat, canvas_rect rect, int radius, int line, canvas_color color);
void canvas_gradient(canvas *flat, canvas_rect rect, canvas_color top, canvas_color bottom);

/* The same colour with that share of its alpha. */
canvas_color canvas_fade(canvas_color color, double opacity);
canvas_color canvas_mix(canvas_color from, canvas_color to, double part);
/* Larger by that much on every side. */
canvas_rect canvas_grow(canvas_rect rect, int by);
/* What the two share, which may be empty. */
canvas_rect canvas_overlap(canvas_rect a, canvas_rect b);
bool canvas_holds(canvas_rect rect, int x, int y);
