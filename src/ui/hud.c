#include "ui/hud.h"

#include "ui/hotbar.h"
#include "ui/notices.h"

enum { TITLE_SIZE = 16, TITLE_SECONDS = 3 };

static void draw_crosshair(const pen *draw) {
    static const canvas_color rim = {0, 0, 0, 90};
    int half = pen_pixels(draw, 1), arm = pen_pixels(draw, 9);
    int x = draw->width / 2, y = draw->height / 2;
    const canvas_rect bars[] = {{x - arm, y - half, 2 * arm, 2 * half},
                                {x - half, y - arm, 2 * half, 2 * arm}};
    for (int i = 0; i < 2; i++)
        canvas_box(draw->flat, canvas_grow(bars[i], half), half, 0, rim);
    for (int i = 0; i < 2; i++)
        canvas_box(draw->flat, bars[i], 0, 0, INK);
}

static void draw_title(hud *overlay, const pen *draw, const hud_frame *frame, int bottom) {
    karst_block held = frame->player->hotbar[frame->player->slot];
    if (held != overlay->titled)
        overlay->title_until = frame->now + TITLE_SECONDS;
    overlay->titled = held;
    if (held == KARST_AIR || !frame->crosshair) /* it would show round the edge of a menu */
        return;
    text line = text_of(icon_title(&overlay->icons, held), pen_pixels(draw, TITLE_SIZE));
    widget_label(draw, line, (draw->width - font_width(draw->letters, line)) / 2,
                 bottom - pen_pixels(draw, TITLE_SIZE),
                 opacity_until(overlay->title_until, frame->now));
}

void hud_draw(hud *overlay, const pen *draw, const hud_frame *frame) {
    hotbar_draw(draw, &overlay->icons, frame->player, PANEL);
    draw_title(overlay, draw, frame, hotbar_place(draw).y);
    if (frame->crosshair)
        draw_crosshair(draw);
    if (frame->row_count)
        widget_table(draw, frame->rows, frame->row_count, frame->row_opacity);
}

int hud_top(const pen *draw) {
    return hotbar_place(draw).y - pen_pixels(draw, 2 * TITLE_SIZE);
}
