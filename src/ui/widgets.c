#include "ui/widgets.h"

#include <math.h>

enum { PADDING = 12, LINE_HEIGHT = 20, COLUMN_GAP = 16, NOTICE_WIDTH = 620 };

static const canvas_color SHADOW = {0, 0, 0, 170};

static int larger(int a, int b) {
    return a > b ? a : b;
}

static int smaller(int a, int b) {
    return a < b ? a : b;
}

int pen_pixels(const pen *draw, double points) {
    return larger(1, (int)lround(points * draw->scale));
}

void widget_label(const pen *draw, text line, int x, int y, double opacity) {
    int offset = pen_pixels(draw, 1);
    font_draw(draw->letters, line, x + offset, y + offset, canvas_fade(SHADOW, opacity));
    font_draw(draw->letters, line, x, y, canvas_fade(INK, opacity));
}

/* Draws a panel around lines of text, from the top left of the first. */
static canvas_rect draw_panel(const pen *draw, canvas_rect lines, canvas_color color) {
    int across = pen_pixels(draw, PADDING), down = pen_pixels(draw, PADDING / 2.0);
    canvas_rect panel = {lines.x - across, lines.y - down, lines.width + 2 * across,
                         lines.height + 2 * down};
    canvas_box(draw->flat, panel, pen_pixels(draw, RADIUS), 0, color);
    return panel;
}

int widget_notice(const pen *draw, const char *message, int top, canvas_color panel,
                  double opacity) {
    enum { LINE_LIMIT = 8 };
    int room = smaller(pen_pixels(draw, NOTICE_WIDTH),
                       draw->width - 2 * pen_pixels(draw, MARGIN + PADDING));
    text lines[LINE_LIMIT], rest = text_of(message, pen_pixels(draw, TEXT_SIZE));
    int count = 0, width = 0, step = pen_pixels(draw, LINE_HEIGHT);
    for (; rest.length && count < LINE_LIMIT; count++) {
        lines[count] = font_fit(draw->letters, rest, room);
        width = larger(width, font_width(draw->letters, lines[count]));
        rest.bytes += lines[count].length;
        rest.length -= lines[count].length;
    }
    canvas_rect box = {(draw->width - width) / 2, top + pen_pixels(draw, PADDING / 2.0), width,
                       count * step};
    canvas_rect drawn = draw_panel(draw, box, canvas_fade(panel, opacity));
    for (int i = 0; i < count; i++)
        font_draw(draw->letters, lines[i], box.x, box.y + i * step + step / 2,
                  canvas_fade(INK, opacity));
    return drawn.y + drawn.height + pen_pixels(draw, MARGIN / 2.0);
}

void widget_table(const pen *draw, const hud_row *rows, size_t count, double opacity) {
    int size = pen_pixels(draw, TEXT_SIZE - 1), step = pen_pixels(draw, LINE_HEIGHT);
    int label_width = 0, value_width = 0;
    for (const hud_row *row = rows; row < rows + count; row++) {
        label_width = larger(label_width, font_width(draw->letters, text_of(row->label, size)));
        value_width = larger(value_width, font_width(draw->letters, text_of(row->value, size)));
    }
    label_width += pen_pixels(draw, COLUMN_GAP);
    canvas_rect box = {pen_pixels(draw, MARGIN + PADDING), pen_pixels(draw, MARGIN + PADDING / 2.0),
                       label_width + value_width, (int)count * step};
    draw_panel(draw, box, canvas_fade(PANEL, opacity));
    int y = box.y + step / 2;
    for (const hud_row *row = rows; row < rows + count; row++, y += step) {
        font_draw(draw->letters, text_of(row->label, size), box.x, y,
                  canvas_fade(FAINT_INK, opacity));
        font_draw(draw->letters, text_of(row->value, size), box.x + label_width, y,
                  canvas_fade(INK, opacity));
    }
}
