/* UTF-8 text in the system's sans-serif font. */
#pragma once

#include "ui/canvas.h"

typedef struct font font;

/* Borrows the canvas that it draws on. */
font *font_create(canvas *flat, karst_error *error);
/* Takes NULL too. */
void font_destroy(font *letters);

typedef struct text {
    const char *bytes;
    size_t length;
    int size; /* pixels to the em */
} text;

text text_of(const char *string, int size);
int font_width(font *letters, text line);
/* The longest start of the text that fits, broken after a space or a slash where it has one. It is
 * never empty unless the text is. */
text font_fit(font *letters, text whole, int width);
/* Draws from `x` rightwards, with the middle of its capitals at `y`. */
void font_draw(font *letters, text line, int x, int y, canvas_color color);
