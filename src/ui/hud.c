#include "ui/hud.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "ui/icon.h"
#include "ui/legend.h"
#include "ui/widgets.h"

enum { SLOT_SIZE = 50, SLOT_GAP = 4, ICON_SIZE = 36, TITLE_SIZE = 16 };
enum { NOTICE_SECONDS = 3, WARNING_SECONDS = 10, TITLE_SECONDS = 3, CONTROLS_SECONDS = 20 };

typedef struct notice {
    char message[640];
    double until;
} notice;

struct hud {
    canvas *flat;
    font *letters;
    icon_source icons;
    notice news, warning;
    karst_block titled; /* the held block, as last drawn */
    double title_until;
};

hud *hud_create(gpu *device, const pack_set *packs, const karst_blocks *blocks,
                karst_error *error) {
    hud *overlay = calloc(1, sizeof *overlay);
    if (!overlay) {
        karst_fail(error, KARST_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    overlay->icons = (icon_source){packs, blocks};
    overlay->flat = canvas_create(device, error);
    overlay->letters = overlay->flat ? font_create(overlay->flat, error) : NULL;
    if (overlay->letters)
        return overlay;
    hud_destroy(overlay);
    return NULL;
}

void hud_destroy(hud *overlay) {
    font_destroy(overlay->letters);
    canvas_destroy(overlay->flat);
    free(overlay);
}

void hud_notify(hud *overlay, double now, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(overlay->news.message, sizeof overlay->news.message, format, arguments);
    va_end(arguments);
    overlay->news.until = now + NOTICE_SECONDS;
}

void hud_warn(hud *overlay, double now, const char *message) {
    snprintf(overlay->warning.message, sizeof overlay->warning.message, "%s", message);
    overlay->warning.until = now + WARNING_SECONDS;
}

/* Things fade out over their last half second. */
static double opacity_until(double until, double now) {
    return 2 * (until - now);
}

/* It grows with the window, and with the display's density as far as the window has room. */
static double choose_scale(const hud_frame *frame) {
    double width = frame->surface.width, height = frame->surface.height;
    double wanted = fmax(frame->density, height / 720), room = fmin(width / 560, height / 400);
    return fmin(fmin(wanted, room), (double)SPRITE_SIZE_LIMIT / SLOT_SIZE);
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

static void draw_controls(const pen *draw, double opacity) {
    hud_row rows[] = {
        {"", "Walk"},
        {"Space", "Jump or swim; twice to fly"},
        {"Ctrl, Shift", "Sprint, sneak or descend"},
        {"Left click", "Break"},
        {"Right click", "Place"},
        {"Middle click", "Pick"},
        {"1–9, wheel", "Choose a slot"},
        {"", "Change the block in it"},
        {"", "Map"},
        {"F1 F2 F3", "Render mode, screenshot, details"},
        {"Esc", "Free the mouse and show this"},
    };
    widget_name_keys(&rows[0], WALKING_KEYS);
    widget_name_keys(&rows[7], (input_key[]){INPUT_KEY_Q, INPUT_KEY_E, 0});
    widget_name_keys(&rows[8], (input_key[]){INPUT_KEY_M, 0});
    widget_table(draw, rows, sizeof rows / sizeof *rows, opacity);
}

/* They stack upwards from `bottom`, clear of what the player aims at. */
static void draw_notices(const hud *overlay, const pen *draw, const hud_frame *frame, int bottom) {
    if (frame->mouse_free && !frame->map)
        bottom =
            widget_notice(draw, "Click to play, or close the window to quit", bottom, PANEL, 1);
    if (frame->now < overlay->warning.until)
        bottom = widget_notice(draw, overlay->warning.message, bottom, WARNING_PANEL,
                               opacity_until(overlay->warning.until, frame->now));
    if (frame->now < overlay->news.until)
        widget_notice(draw, overlay->news.message, bottom, PANEL,
                      opacity_until(overlay->news.until, frame->now));
}

/* Returns the y that is free above it. */
static int draw_over_world(hud *overlay, const pen *draw, const hud_frame *frame) {
    int hotbar_top = draw_hotbar(overlay, draw, frame->player);
    draw_title(overlay, draw, frame, hotbar_top);
    if (!frame->mouse_free)
        draw_crosshair(draw);
    if (frame->debug_row_count)
        widget_table(draw, frame->debug_rows, frame->debug_row_count, 1);
    else if (!frame->plain && (frame->mouse_free || frame->now < CONTROLS_SECONDS))
        draw_controls(draw, frame->mouse_free ? 1 : opacity_until(CONTROLS_SECONDS, frame->now));
    return hotbar_top - pen_pixels(draw, 2 * TITLE_SIZE);
}

void hud_draw(hud *overlay, const hud_frame *frame) {
    const pen draw = {overlay->flat, overlay->letters, frame->surface.width, frame->surface.height,
                      choose_scale(frame)};
    int bottom = frame->map ? legend_draw(&draw, &overlay->icons, frame)
                            : draw_over_world(overlay, &draw, frame);
    if (!frame->plain)
        draw_notices(overlay, &draw, frame, bottom);
    canvas_flush(overlay->flat, frame->surface);
}
