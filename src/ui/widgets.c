#include "ui/widgets.h"

#include "common/numbers.h"

enum { PADDING = 12, COLUMN_GAP = 16, NOTICE_LINES = 8 };
enum { NOTICE_WIDTH = 620, CELL_WIDTH = 270, CELL_TEXT_SIZE = TEXT_SIZE - 1 };

static const canvas_color SHADOW = {0, 0, 0, 170};

void widget_label(const pen *draw, text line, int x, int y, double opacity) {
    int offset = pen_pixels(draw, 1);
    font_draw(draw->letters, line, x + offset, y + offset, canvas_fade(SHADOW, opacity));
    font_draw(draw->letters, line, x, y, canvas_fade(INK, opacity));
}

/* Draws a panel around the place of some text. */
static void draw_panel(const pen *draw, canvas_rect place, canvas_color color) {
    int across = pen_pixels(draw, PADDING), down = pen_pixels(draw, PADDING / 2.0);
    canvas_rect panel = {place.x - across, place.y - down, place.width + 2 * across,
                         place.height + 2 * down};
    canvas_box(draw->flat, panel, pen_pixels(draw, RADIUS), 0, color);
}

int widget_notice(const pen *draw, const char *message, int bottom, canvas_color panel,
                  double opacity) {
    pen_style style = {.color = canvas_fade(INK, opacity)};
    int room = min_i32(draw->width - 2 * pen_pixels(draw, MARGIN + PADDING),
                       pen_pixels(draw, NOTICE_WIDTH));
    canvas_rect place = pen_measure(draw, room, message, style);
    place.height = min_i32(place.height, NOTICE_LINES * pen_pixels(draw, LINE_HEIGHT));
    place.x = (draw->width - place.width) / 2;
    place.y = bottom - place.height - pen_pixels(draw, PADDING / 2.0);
    draw_panel(draw, place, canvas_fade(panel, opacity));
    pen_paragraph(draw, (canvas_rect){place.x, place.y, room, place.height}, message, style);
    return place.y - pen_pixels(draw, PADDING);
}

static canvas_rect measure_cell(const pen *draw, const char *string) {
    return pen_measure(draw, pen_pixels(draw, CELL_WIDTH), string,
                       (pen_style){.size = CELL_TEXT_SIZE});
}

/* From its top left corner. Returns the y below it. */
static int draw_cell(const pen *draw, const char *string, int x, int y, canvas_color color) {
    canvas_rect cell = {x, y, pen_pixels(draw, CELL_WIDTH), measure_cell(draw, string).height};
    pen_paragraph(draw, cell, string, (pen_style){CELL_TEXT_SIZE, .color = color});
    return y + cell.height;
}

void widget_table(const pen *draw, const hud_row *rows, size_t count, double opacity) {
    int label_width = 0, value_width = 0, height = 0;
    for (const hud_row *row = rows; row < rows + count; row++) {
        canvas_rect value = measure_cell(draw, row->value);
        label_width = max_i32(label_width, measure_cell(draw, row->label).width);
        value_width = max_i32(value_width, value.width);
        height += value.height;
    }
    label_width += pen_pixels(draw, COLUMN_GAP);
    canvas_rect place = {pen_pixels(draw, MARGIN + PADDING),
                         pen_pixels(draw, MARGIN + PADDING / 2.0), label_width + value_width,
                         height};
    draw_panel(draw, place, canvas_fade(PANEL, opacity));
    int y = place.y;
    for (const hud_row *row = rows; row < rows + count; row++) {
        draw_cell(draw, row->label, place.x, y, canvas_fade(FAINT_INK, opacity));
        y = draw_cell(draw, row->value, place.x + label_width, y, canvas_fade(INK, opacity));
    }
}
