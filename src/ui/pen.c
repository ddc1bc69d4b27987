#include "ui/pen.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/numbers.h"

double pen_choose_scale(gpu_surface surface, double density, double zoom) {
    const double greatest = 4, least = 0.25; /* the largest sprite is 128 points wide */
    double width = surface.width, height = surface.height;
    double room = fmin(fmin(width / LEAST_WIDTH, height / LEAST_HEIGHT), greatest);
    return fmax(fmin(fmin(fmax(density, height / 720), room) * zoom, room), least);
}

int pen_pixels(const pen *draw, double points) {
    return max_i32(1, (int)lround(points * draw->scale));
}

static text styled(const pen *draw, const char *string, pen_style style) {
    return (text){string, strlen(string), pen_pixels(draw, style.size ? style.size : TEXT_SIZE),
                  style.bold};
}

static void write_line(const pen *draw, canvas_rect rect, text line, pen_style style) {
    if (!canvas_shows(draw->flat, rect))
        return;
    /* Ink that has faded away still has its colour. */
    canvas_color color =
        style.color.r | style.color.g | style.color.b | style.color.a ? style.color : INK;
    int spare = rect.width - font_width(draw->letters, line), y = rect.y + rect.height / 2;
    if (spare >= 0) {
        font_draw(draw->letters, line, rect.x + spare * (int)style.align / 2, y, color);
        return;
    }
    /* The ellipsis is shaped with the rest, which puts it on the left of right-to-left text. */
    static const char ELLIPSIS[] = "…";
    char cut[1024];
    line = font_cut(draw->letters, line, rect.width - pen_width(draw, ELLIPSIS, style));
    snprintf(cut, sizeof cut, "%.*s%s", (int)line.length, line.bytes, ELLIPSIS);
    font_draw(draw->letters, styled(draw, cut, style), rect.x, y, color);
}

void pen_write(const pen *draw, canvas_rect rect, const char *string, pen_style style) {
    write_line(draw, rect, styled(draw, string, style), style);
}

int pen_width(const pen *draw, const char *string, pen_style style) {
    return font_width(draw->letters, styled(draw, string, style));
}

static int line_height(const pen *draw, pen_style style) {
    return pen_pixels(draw, (style.size ? style.size : TEXT_SIZE) + LINE_HEIGHT - TEXT_SIZE);
}

static text take_line(const pen *draw, text *rest, int room) {
    text line = *rest;
    line.length = strcspn(line.bytes, "\n");
    line = font_fit(draw->letters, line, room);
    size_t taken = line.length + (line.bytes[line.length] == '\n');
    rest->bytes += taken;
    rest->length -= taken;
    return line;
}

void pen_paragraph(const pen *draw, canvas_rect rect, const char *string, pen_style style) {
    canvas_rect row = {rect.x, rect.y, rect.width, line_height(draw, style)};
    for (text rest = styled(draw, string, style); rest.length; row.y += row.height) {
        bool last = row.y + 2 * row.height > rect.y + rect.height;
        write_line(draw, row, take_line(draw, &rest, last ? INT_MAX : rect.width), style);
        if (last)
            return;
    }
}

canvas_rect pen_measure(const pen *draw, int room, const char *string, pen_style style) {
    canvas_rect taken = {0};
    for (text rest = styled(draw, string, style); rest.length;) {
        taken.width = max_i32(taken.width, font_width(draw->letters, take_line(draw, &rest, room)));
        taken.height += line_height(draw, style);
    }
    return taken;
}

void pen_panel(const pen *draw, canvas_rect rect) {
    enum { SHADOW_RINGS = 4 };
    int radius = pen_pixels(draw, RADIUS + 4), ring = pen_pixels(draw, 2);
    for (int i = 1; i <= SHADOW_RINGS; i++)
        canvas_box(draw->flat, canvas_grow(rect, i * ring), radius + i * ring, ring,
                   (canvas_color){0, 0, 0, (uint8_t)(36 / i - 4)});
    canvas_box(draw->flat, rect, radius, 0, MENU_PANEL);
    canvas_box(draw->flat, rect, radius, pen_pixels(draw, 1), canvas_fade(INK, 0.1));
}

void pen_veil(const pen *draw) {
    canvas_box(draw->flat, (canvas_rect){0, 0, draw->width, draw->height}, 0, 0, VEIL);
}

canvas_rect pen_cut_top(const pen *draw, canvas_rect *from, double points) {
    canvas_rect strip = {from->x, from->y, from->width, pen_pixels(draw, points)};
    from->y += strip.height;
    from->height -= strip.height;
    return strip;
}

canvas_rect pen_cut_bottom(const pen *draw, canvas_rect *from, double points) {
    from->height -= pen_pixels(draw, points);
    return (canvas_rect){from->x, from->y + from->height, from->width, pen_pixels(draw, points)};
}

canvas_rect pen_cut_left(const pen *draw, canvas_rect *from, double points) {
    canvas_rect strip = {from->x, from->y, pen_pixels(draw, points), from->height};
    from->x += strip.width;
    from->width -= strip.width;
    return strip;
}

canvas_rect pen_cut_right(const pen *draw, canvas_rect *from, double points) {
    from->width -= pen_pixels(draw, points);
    return (canvas_rect){from->x + from->width, from->y, pen_pixels(draw, points), from->height};
}

canvas_rect pen_inset(const pen *draw, canvas_rect rect, double across, double down) {
    int x = (int)lround(across * draw->scale), y = (int)lround(down * draw->scale);
    return (canvas_rect){rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y};
}

canvas_rect pen_column(const pen *draw, canvas_rect row, int column, int count) {
    int gap = pen_pixels(draw, GAP), span = row.width + gap;
    int left = span * column / count, right = span * (column + 1) / count - gap;
    return (canvas_rect){row.x + left, row.y, right - left, row.height};
}

canvas_rect pen_centre(const pen *draw, double width, double height) {
    int margins = 2 * pen_pixels(draw, MARGIN);
    int wide = min_i32(pen_pixels(draw, width), draw->width - margins);
    int high = min_i32(pen_pixels(draw, height), draw->height - margins);
    return (canvas_rect){(draw->width - wide) / 2, (draw->height - high) / 2, wide, high};
}
