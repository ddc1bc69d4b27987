#include "ui/widgets.h"

#include "common/numbers.h"

enum { PADDING = 12, COLUMN_GAP = 16, LINE_LIMIT = 8 };
enum { NOTICE_WIDTH = 620, CELL_WIDTH = 270 };

static const canvas_color SHADOW = {0, 0, 0, 170};

void widget_label(const pen *draw, text line, int x, int y, double opacity) {
    int offset = pen_pixels(draw, 1);
    font_draw(draw->letters, line, x + offset, y + offset, canvas_fade(SHADOW, opacity));
    font_draw(draw->letters, line, x, y, canvas_fade(INK, opacity));
}

typedef struct paragraph {
    text lines[LINE_LIMIT];
    int count, width;
} paragraph;

static paragraph wrap(const pen *draw, text rest, int room) {
    paragraph wrapped = {0};
    while (rest.length && wrapped.count < LINE_LIMIT) {
        text line = wrapped.lines[wrapped.count++] = font_fit(draw->letters, rest, room);
        wrapped.width = max_i32(wrapped.width, font_width(draw->letters, line));
        rest.bytes += line.length;
        rest.length -= line.length;
    }
    return wrapped;
}

/* From its top left corner. Returns the y below it. */
static int draw_paragraph(const pen *draw, paragraph wrapped, int x, int y, canvas_color color) {
    int step = pen_pixels(draw, LINE_HEIGHT);
    for (int i = 0; i < wrapped.count; i++, y += step)
        font_draw(draw->letters, wrapped.lines[i], x, y + step / 2, color);
    return y;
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
    int room = draw->width - 2 * pen_pixels(draw, MARGIN + PADDING);
    paragraph wrapped = wrap(draw, text_of(message, pen_pixels(draw, TEXT_SIZE)),
                             min_i32(room, pen_pixels(draw, NOTICE_WIDTH)));
    int height = wrapped.count * pen_pixels(draw, LINE_HEIGHT);
    canvas_rect place = {(draw->width - wrapped.width) / 2,
                         bottom - height - pen_pixels(draw, PADDING / 2.0), wrapped.width, height};
    draw_panel(draw, place, canvas_fade(panel, opacity));
    draw_paragraph(draw, wrapped, place.x, place.y, canvas_fade(INK, opacity));
    return place.y - pen_pixels(draw, PADDING);
}

static paragraph wrap_cell(const pen *draw, const char *string) {
    return wrap(draw, text_of(string, pen_pixels(draw, TEXT_SIZE - 1)),
                pen_pixels(draw, CELL_WIDTH));
}

void widget_table(const pen *draw, const hud_row *rows, size_t count, double opacity) {
    int label_width = 0, value_width = 0, lines = 0;
    for (const hud_row *row = rows; row < rows + count; row++) {
        paragraph value = wrap_cell(draw, row->value);
        label_width = max_i32(label_width, wrap_cell(draw, row->label).width);
        value_width = max_i32(value_width, value.width);
        lines += value.count;
    }
    label_width += pen_pixels(draw, COLUMN_GAP);
    canvas_rect place = {pen_pixels(draw, MARGIN + PADDING),
                         pen_pixels(draw, MARGIN + PADDING / 2.0), label_width + value_width,
                         lines * pen_pixels(draw, LINE_HEIGHT)};
    draw_panel(draw, place, canvas_fade(PANEL, opacity));
    int y = place.y;
    for (const hud_row *row = rows; row < rows + count; row++) {
        draw_paragraph(draw, wrap_cell(draw, row->label), place.x, y,
                       canvas_fade(FAINT_INK, opacity));
        y = draw_paragraph(draw, wrap_cell(draw, row->value), place.x + label_width, y,
                           canvas_fade(INK, opacity));
    }
}
