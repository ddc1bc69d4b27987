#include "ui/artwork.h"

#include <math.h>

#include "common/numbers.h"

/* Heights are shares of the surface's, from its top; widths are in blocks. */
typedef struct ridge {
    double foot, rise, block;
    int spacing;
    canvas_color top, mist;
} ridge;

static double scatter(int place, int salt) {
    uint32_t bits = (uint32_t)place * 0x9e3779b1U + (uint32_t)salt * 0x85ebca6bU;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    return (double)((bits ^ bits >> 13) & 0xffff) / 0xffff;
}

/* From 0 to 1: the highest of the steep domes nearby. */
static double land_height(int column, int spacing, int salt) {
    double highest = 0.08 + 0.05 * sin(column * 2.1 / spacing + salt);
    for (int tower = column / spacing - 1; tower <= column / spacing + 1; tower++) {
        double middle = (tower + 0.15 + 0.7 * scatter(tower, salt)) * spacing;
        double away = fabs(column - middle) / (spacing * (0.26 + 0.2 * scatter(tower, salt + 1)));
        double tallness = 0.35 + 0.65 * scatter(tower, salt + 2);
        highest = fmax(highest, tallness * exp(-pow(away, 2.8)));
    }
    return highest;
}

static void draw_ridge(const pen *draw, ridge far, int salt) {
    enum { MIDDLE_COLUMN = 4000 };
    int side = max_i32((int)lround(draw->height * far.block), 1);
    int foot = (int)(draw->height * far.foot), rise = (int)(draw->height * far.rise);
    int column = MIDDLE_COLUMN - draw->width / 2 / side;
    for (int x = 0; x < draw->width; x += side, column++) {
        double height = land_height(column, far.spacing, salt) * rise / side;
        int high = side * (int)(height + 0.7 * scatter(column, salt + 3));
        canvas_gradient(draw->flat, (canvas_rect){x, foot - high, side, high},
                        canvas_mix(far.mist, far.top, clamp_f64((double)high / rise, 0, 1)),
                        far.mist);
    }
    canvas_box(draw->flat, (canvas_rect){0, foot, draw->width, draw->height / 7}, 0, 0, far.mist);
}

static void draw_sky(const pen *draw) {
    static const canvas_color shades[] = {
        {26, 44, 78, 255}, {62, 96, 134, 255}, {168, 158, 160, 255}, {252, 202, 150, 255}};
    enum { BANDS = LENGTH(shades) - 1 };
    int band = draw->height * 7 / 30 + 1;
    for (int i = 0; i < BANDS; i++)
        canvas_gradient(draw->flat, (canvas_rect){0, i * band, draw->width, band}, shades[i],
                        shades[i + 1]);
    int side = max_i32(draw->height / 400, 1);
    for (int star = 0; star < 70; star++) {
        double depth = scatter(star, 1);
        canvas_box(draw->flat,
                   (canvas_rect){(int)(scatter(star, 2) * draw->width), (int)(depth * 1.3 * band),
                                 side, side},
                   0, 0, canvas_fade(INK, (1 - depth) * (0.25 + 0.6 * scatter(star, 3))));
    }
}

void artwork_draw_land(const pen *draw) {
    static const ridge ridges[] = {
        {0.69, 0.22, 0.0045, 26, {150, 146, 166, 255}, {230, 190, 160, 255}},
        {0.78, 0.30, 0.007, 27, {86, 108, 136, 255}, {178, 166, 160, 255}},
        {0.89, 0.36, 0.011, 28, {38, 74, 92, 255}, {104, 128, 134, 255}},
        {1.00, 0.30, 0.017, 30, {14, 42, 48, 255}, {28, 60, 64, 255}},
    };
    draw_sky(draw);
    for (int i = 0; i < (int)LENGTH(ridges); i++)
        draw_ridge(draw, ridges[i], 10 * i + 17);
}

enum { NAME_ROWS = 7, NAME_COLUMNS = 34 };

/* clang-format off */
static const char NAME[NAME_ROWS][NAME_COLUMNS + 1] = {
    "##  ##  ####  #####   ##### ######",
    "## ##  ##  ## ##  ## ##       ##  ",
    "####   ##  ## ##  ## ##       ##  ",
    "###    ###### #####   ####    ##  ",
    "####   ##  ## ## ##      ##   ##  ",
    "## ##  ##  ## ##  ##     ##   ##  ",
    "##  ## ##  ## ##  ## #####    ##  ",
};
/* clang-format on */

/* Pale stone, with grass on the top row. */
static canvas_color name_color(int row, int column) {
    static const canvas_color stone = {196, 196, 190, 255}, grass = {84, 168, 104, 255};
    double grain = scatter(column, row);
    return row ? canvas_mix(INK, stone, 0.08 * row + 0.3 * grain)
               : canvas_mix(ACCENT, grass, grain);
}

void artwork_draw_name(const pen *draw, canvas_rect rect) {
    static const canvas_color depth = {16, 28, 44, 255};
    int side = max_i32(min_i32(rect.width / NAME_COLUMNS, rect.height / NAME_ROWS), 1);
    int left = rect.x + (rect.width - side * NAME_COLUMNS) / 2;
    int top = rect.y + (rect.height - side * NAME_ROWS) / 2;
    for (int row = 0; row < NAME_ROWS; row++)
        for (int column = 0; column < NAME_COLUMNS; column++) {
            canvas_rect block = {left + column * side, top + row * side, side, side};
            if (NAME[row][column] != '#')
                continue;
            canvas_box(draw->flat, (canvas_rect){block.x, block.y + side, side, side / 2}, 0, 0,
                       depth);
            canvas_box(draw->flat, block, 0, 0, name_color(row, column));
        }
}
