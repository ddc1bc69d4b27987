#include "ui/hotbar.h"

#include "common/numbers.h"
#include "ui/widgets.h"

enum { SLOT_SIZE = 50, SLOT_GAP = 4 };

canvas_rect hotbar_place(const pen *draw) {
    int side = pen_pixels(draw, SLOT_SIZE), gap = pen_pixels(draw, SLOT_GAP);
    int width = KARST_HOTBAR_SIZE * (side + gap) + gap, height = side + 2 * gap;
    return (canvas_rect){(draw->width - width) / 2,
                         draw->height - pen_pixels(draw, MARGIN) - height, width, height};
}

canvas_rect hotbar_slot(const pen *draw, int slot) {
    int side = pen_pixels(draw, SLOT_SIZE), gap = pen_pixels(draw, SLOT_GAP);
    canvas_rect bar = hotbar_place(draw);
    return (canvas_rect){bar.x + gap + slot * (side + gap), bar.y + gap, side, side};
}

void hotbar_draw_icon(const pen *draw, const icon_source *icons, karst_block block,
                      canvas_rect rect) {
    int side = min_i32(pen_pixels(draw, ICON_SIZE), rect.width - pen_pixels(draw, SLOT_GAP));
    icon_draw(draw->flat, icons, block,
              (canvas_rect){rect.x + (rect.width - side) / 2, rect.y + (rect.height - side) / 2,
                            side, side});
}

void hotbar_draw(const pen *draw, const icon_source *icons, const karst_player_state *player,
                 canvas_color panel) {
    int radius = pen_pixels(draw, RADIUS - 1);
    canvas_box(draw->flat, hotbar_place(draw), pen_pixels(draw, RADIUS + 2), 0, panel);
    for (int slot = 0; slot < KARST_HOTBAR_SIZE; slot++) {
        canvas_rect square = hotbar_slot(draw, slot);
        bool selected = slot == player->slot;
        canvas_box(draw->flat, square, radius, 0, canvas_fade(INK, selected ? 0.22 : 0.08));
        if (selected)
            canvas_box(draw->flat, square, radius, pen_pixels(draw, 2), ACCENT);
        hotbar_draw_icon(draw, icons, player->hotbar[slot], square);
        widget_label(draw, text_of((char[]){(char)('1' + slot), 0}, pen_pixels(draw, 10)),
                     square.x + pen_pixels(draw, 4), square.y + pen_pixels(draw, 9),
                     selected ? 1 : 0.6);
    }
}
