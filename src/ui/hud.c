#include "ui/hud.h"

#include <math.h>

#include "ui/notices.h"
#include "ui/widgets.h"

enum { SLOT_SIZE = 50, SLOT_GAP = 4, ICON_SIZE = 36, TITLE_SIZE = 16 };
enum { TITLE_SECONDS = 3 };

double hud_scale(gpu_surface surface, double display_scale, double chosen_scale) {
    double width = surface.width, height = surface.height;
    double room = fmin(fmin(width / 560, height / 400), (double)SPRITE_SIZE_LIMIT / SLOT_SIZE);
    return fmin(fmin(fmax(display_scale, height / 720), room) * chosen_scale, room);
}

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

static void draw_slot(const hud *overlay, const pen *draw, const karst_player_state *player,
                      int slot, canvas_rect square) {
    bool selected = slot == player->slot;
    int radius = pen_pixels(draw, RADIUS - 2);
    canvas_box(draw->flat, square, radius, 0, canvas_fade(INK, selected ? 0.26 : 0.08));
    if (selected)
        canvas_box(draw->flat, square, radius, pen_pixels(draw, 2), INK);
    icon_draw(draw->flat, &overlay->icons, player->hotbar[slot],
              canvas_grow(square, -pen_pixels(draw, (SLOT_SIZE - ICON_SIZE) / 2.0)));
    char digit = (char)('1' + slot);
    widget_label(draw, (text){&digit, 1, pen_pixels(draw, 10)}, square.x + pen_pixels(draw, 4),
                 square.y + pen_pixels(draw, 9), selected ? 1 : 0.6);
}

/* Returns the y of its top. */
static int draw_hotbar(const hud *overlay, const pen *draw, const karst_player_state *player) {
    int side = pen_pixels(draw, SLOT_SIZE), gap = pen_pixels(draw, SLOT_GAP);
    int width = KARST_HOTBAR_SIZE * (side + gap) - gap;
    canvas_rect slots = {(draw->width - width) / 2,
                         draw->height - pen_pixels(draw, MARGIN) - gap - side, width, side};
    canvas_box(draw->flat, canvas_grow(slots, gap), pen_pixels(draw, RADIUS + 2), 0, PANEL);
    for (int slot = 0; slot < KARST_HOTBAR_SIZE; slot++)
        draw_slot(overlay, draw, player, slot,
                  (canvas_rect){slots.x + slot * (side + gap), slots.y, side, side});
    return slots.y - gap;
}

static void draw_title(hud *overlay, const pen *draw, const hud_frame *frame, int bottom) {
    karst_block held = frame->player->hotbar[frame->player->slot];
    if (held != overlay->titled)
        overlay->title_until = frame->now + TITLE_SECONDS;
    overlay->titled = held;
    if (held == KARST_AIR)
        return;
    const char *title = pack_block_title(overlay->icons.packs, held);
    text line = text_of(title ? title : karst_blocks_def(overlay->icons.blocks, held)->name,
                        pen_pixels(draw, TITLE_SIZE));
    widget_label(draw, line, (draw->width - font_width(draw->letters, line)) / 2,
                 bottom - pen_pixels(draw, TITLE_SIZE),
                 opacity_until(overlay->title_until, frame->now));
}

void hud_draw(hud *overlay, const pen *draw, const hud_frame *frame) {
    draw_title(overlay, draw, frame, draw_hotbar(overlay, draw, frame->player));
    if (frame->crosshair)
        draw_crosshair(draw);
    if (frame->row_count)
        widget_table(draw, frame->rows, frame->row_count, frame->row_opacity);
}

int hud_top(const pen *draw) {
    return draw->height - pen_pixels(draw, MARGIN + 2 * SLOT_GAP + SLOT_SIZE + 2 * TITLE_SIZE);
}
