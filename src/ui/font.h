/* Lines of UTF-8 text, in any script that the system has a font for. */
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
    bool bold;
} text;

text text_of(const char *string, int size);
int font_width(font *letters, text line);
/* The longest start of the text that fits. It is never empty unless the text is. */
text font_cut(font *letters, text whole, int width);
/* The same, but broken after a space or a slash where it has one. */
text font_fit(font *letters, text whole, int width);
/* Draws from `x` rightwards, with the middle of its capitals at `y`. */
void font_draw(font *letters, text line, int x, int y, canvas_color color);

/* Where a cursor stands before the byte at `offset`, in pixels from the line's left. */
int font_cursor_x(font *letters, text line, size_t offset);
/* The offset whose cursor is nearest to `x`. */
size_t font_cursor_at(font *letters, text line, int x);
/* Fills `band` behind the bytes from `first` up to `end`, for a line that starts at its left. Text
 * that runs both ways may be marked in several pieces. */
void font_mark(font *letters, text line, size_t first, size_t end, canvas_rect band,
               canvas_color color);
