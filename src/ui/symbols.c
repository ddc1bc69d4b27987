#include "ui/symbols.h"

#include <math.h>

#include "common/numbers.h"

enum { SIDE = 18, STROKE_LIMIT = 8 };

typedef struct stroke {
    float x0, y0, x1, y1; /* in points from the top left */
} stroke;

static const stroke STROKES[SYMBOL_COUNT][STROKE_LIMIT] = {
    [SYMBOL_LEFT] = {{11, 4.5F, 6.5F, 9}, {6.5F, 9, 11, 13.5F}},
    [SYMBOL_RIGHT] = {{7, 4.5F, 11.5F, 9}, {11.5F, 9, 7, 13.5F}},
    [SYMBOL_CROSS] = {{5, 5, 13, 13}, {13, 5, 5, 13}},
    [SYMBOL_PLUS] = {{9.5F, 4.5F, 9.5F, 14.5F}, {4.5F, 9.5F, 14.5F, 9.5F}},
    [SYMBOL_PLAY] = {{5.5F, 3.5F, 14.5F, 9}, {14.5F, 9, 5.5F, 14.5F}, {5.5F, 14.5F, 5.5F, 3.5F}},
    [SYMBOL_PENCIL] = {{2.5F, 15.5F, 3.5F, 11.5F},
                       {3.5F, 11.5F, 12.5F, 2.5F},
                       {12.5F, 2.5F, 15.5F, 5.5F},
                       {15.5F, 5.5F, 6.5F, 14.5F},
                       {6.5F, 14.5F, 2.5F, 15.5F}},
    [SYMBOL_COPY] = {{6.5F, 6.5F, 15.5F, 6.5F},
                     {15.5F, 6.5F, 15.5F, 15.5F},
                     {15.5F, 15.5F, 6.5F, 15.5F},
                     {6.5F, 15.5F, 6.5F, 6.5F},
                     {2.5F, 11.5F, 2.5F, 2.5F},
                     {2.5F, 2.5F, 11.5F, 2.5F}},
    [SYMBOL_BIN] = {{2.5F, 4.5F, 15.5F, 4.5F},
                    {4.5F, 4.5F, 5.5F, 15.5F},
                    {5.5F, 15.5F, 12.5F, 15.5F},
                    {12.5F, 15.5F, 13.5F, 4.5F},
                    {7, 2.5F, 11, 2.5F},
                    {9, 8, 9, 12}},
    [SYMBOL_WARNING] = {{9, 1.5F, 16.5F, 15.5F},
                        {16.5F, 15.5F, 1.5F, 15.5F},
                        {1.5F, 15.5F, 9, 1.5F},
                        {9, 7, 9, 10},
                        {9, 12.7F, 9, 12.8F}},
};

static double distance_to(stroke line, double x, double y) {
    double across = line.x1 - line.x0, down = line.y1 - line.y0;
    double along = clamp_f64(
        ((x - line.x0) * across + (y - line.y0) * down) / (across * across + down * down), 0, 1);
    return hypot(x - line.x0 - along * across, y - line.y0 - along * down);
}

static void paint_symbol(const void *context, sprite_key key, sprite *made, canvas_color *pixels) {
    (void)context;
    const double scale = (double)key.size / SIDE, half_width = 0.75;
    made->box = (canvas_rect){0, 0, key.size, key.size};
    for (int y = 0; y < key.size; y++)
        for (int x = 0; x < key.size; x++) {
            double nearest = SIDE;
            for (int i = 0; i < STROKE_LIMIT && STROKES[key.id][i].x0 > 0; i++)
                nearest = fmin(
                    nearest, distance_to(STROKES[key.id][i], (x + 0.5) / scale, (y + 0.5) / scale));
            uint8_t cover = (uint8_t)(255 * clamp_f64((half_width - nearest) * scale + 0.5, 0, 1));
            *pixels++ = (canvas_color){cover, cover, cover, cover};
        }
}

void symbol_draw(const pen *draw, symbol sign, canvas_rect rect, canvas_color color) {
    int side = pen_pixels(draw, SIDE);
    sprite found =
        canvas_find_sprite(draw->flat, (sprite_key){SPRITE_SYMBOL, sign, side}, paint_symbol, NULL);
    canvas_sprite(draw->flat, found, rect.x + (rect.width - side) / 2,
                  rect.y + (rect.height - side) / 2, color);
}
