/* Turns a line of any script into glyphs: joined, kerned and in the order that they are seen. */
#pragma once

#include "ui/font.h"
#include "ui/typefaces.h"

enum { SUBPIXELS = 64 }; /* the unit of all places here */

typedef struct shaped_glyph {
    FT_Face face;
    uint32_t index;
    int x, rise;
} shaped_glyph;

typedef struct shaped_character {
    size_t offset; /* of its first byte */
    int left, width;
    bool leftward;
} shaped_character;

typedef struct shaped_line {
    text source; /* a copy */
    int width;
    size_t glyph_count, character_count;
    shaped_glyph *glyphs;
    shaped_character *characters; /* in the order of the text */
} shaped_line;

/* Replaces what the line had. Without memory, it is left empty. */
void shaped_line_set(shaped_line *line, typefaces *family, text source);
void shaped_line_clear(shaped_line *line);
