/* Small signs made of strokes, so that they do not depend on the font. */
#pragma once

#include "ui/pen.h"

typedef enum symbol {
    SYMBOL_LEFT,
    SYMBOL_RIGHT,
    SYMBOL_CROSS,
    SYMBOL_PLUS,
    SYMBOL_PLAY,
    SYMBOL_PENCIL,
    SYMBOL_COPY,
    SYMBOL_BIN,
    SYMBOL_WARNING,
    SYMBOL_COUNT
} symbol;

/* In the middle of the rectangle. */
void symbol_draw(const pen *draw, symbol sign, canvas_rect rect, canvas_color color);
