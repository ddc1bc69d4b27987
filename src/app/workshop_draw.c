/* How the wand, the selection and the preview of a paste are shown. */
#include "app/workshop.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "app/hints.h"
#include "app/session.h"
#include "karst/build.h"

static void mark(render_frame *frame, karst_box box, canvas_color color) {
    frame->marks[frame->mark_count++] = (render_mark){box, {color.r, color.g, color.b}};
}

static void mark_preview(shell *app, render_frame *frame) {
    session *playing = app->session;
    const karst_kit *kit = workshop_kit(app);
    karst_error failure;
    if (playing->workshop.ghost_serial != kit->clipboard_serial &&
        !renderer_set_ghost(playing->scene.renderer, playing->game.packs, kit->clipboard, &failure))
        shell_warn(app, &failure);
    playing->workshop.ghost_serial = kit->clipboard_serial;
    karst_box box = workshop_preview_box(app);
    frame->ghost_shown = true;
    frame->ghost_corner = box.min;
    mark(frame, box, (canvas_color){150, 215, 255, 255});
}

void workshop_mark(shell *app, render_frame *frame) {
    static const canvas_color CORNER_COLORS[] = {{255, 110, 90, 255}, {90, 160, 255, 255}};
    const karst_kit *kit = workshop_kit(app);
    karst_box box;
    karst_target target;
    if (kit->previewing || kit->wand) {
        frame->outlined = NULL;
        frame->brush.radius = 0;
    }
    if (kit->previewing)
        mark_preview(app, frame);
    else if (kit->wand && workshop_aim(app, &target))
        mark(frame, (karst_box){target.cell, target.cell}, INK);
    bool outlined = kit->wand || !app->chosen.value[SETTING_HIDE_HUD];
    if (outlined && karst_kit_selection(kit, &box, NULL))
        mark(frame, box, (canvas_color){255, 214, 74, 255});
    for (int i = 0; i < 2 && kit->wand && !kit->previewing; i++)
        if (kit->marked[i])
            mark(frame, (karst_box){kit->corners[i], kit->corners[i]}, CORNER_COLORS[i]);
}

enum { KEYS_SIZE = 256 };

typedef struct caption {
    char title[96], keys[2][KEYS_SIZE];
} caption;

static void describe_box(caption *words, const char *name, karst_box box) {
    long long x = 1LL + box.max.x - box.min.x, y = 1LL + box.max.y - box.min.y;
    long long z = 1LL + box.max.z - box.min.z;
    double cells = (double)x * (double)y * (double)z;
    snprintf(words->title, sizeof words->title, "%s %lld × %lld × %lld  ·  %.0f block%s", name, x,
             y, z, cells, cells == 1 ? "" : "s");
}

static void add_keys(const shell *app, char line[KEYS_SIZE], action first, action last,
                     const char *meaning) {
    hud_row hint = hint_for(&app->chosen.keys, app->pad_in_use, first, last, meaning);
    size_t used = strlen(line);
    if (hint.label[0])
        snprintf(line + used, KEYS_SIZE - used, "%s%s: %s", used ? "  ·  " : "", hint.label,
                 meaning);
}

static void add_key(const shell *app, char line[KEYS_SIZE], action act, const char *meaning) {
    add_keys(app, line, act, act, meaning);
}

static caption caption_of(const shell *app) {
    const karst_kit *kit = workshop_kit(app);
    caption words = {0};
    karst_box box;
    if (kit->previewing) {
        describe_box(&words, "Paste", workshop_preview_box(app));
        add_key(app, words.keys[0], ACTION_PLACE, "paste");
        add_key(app, words.keys[0], ACTION_BREAK, "cancel");
        add_key(app, words.keys[0], ACTION_PICK, "mirror");
        add_keys(app, words.keys[1], ACTION_PREVIOUS_SLOT, ACTION_NEXT_SLOT, "turn");
        add_keys(app, words.keys[1], ACTION_BRUSH_SMALLER, ACTION_BRUSH_LARGER, "lower, raise");
        return words;
    }
    if (karst_kit_selection(kit, &box, NULL))
        describe_box(&words, "Selection", box);
    else if (kit->wand)
        strcpy(words.title, "Selection wand");
    if (kit->wand) {
        add_key(app, words.keys[0], ACTION_BREAK, "first corner");
        add_key(app, words.keys[0], ACTION_PLACE, "second corner");
        add_key(app, words.keys[1], ACTION_PICK, "clear");
        add_key(app, words.keys[1], ACTION_WAND, "put away");
    }
    return words;
}

void workshop_draw_hud(const shell *app) {
    const pen *draw = &app->pen;
    const pen_style strong = {.align = PEN_CENTRE, .bold = true};
    const pen_style faint = {SMALL_TEXT_SIZE, FAINT_INK, PEN_CENTRE, false};
    caption words = caption_of(app);
    if (!words.title[0])
        return;
    int key_lines = (words.keys[0][0] != '\0') + (words.keys[1][0] != '\0');
    int width = pen_width(draw, words.title, strong);
    for (int i = 0; i < 2; i++)
        width = (int)fmax(width, pen_width(draw, words.keys[i], faint));
    width += 2 * pen_pixels(draw, MARGIN);
    canvas_rect panel = {draw->width - width - pen_pixels(draw, MARGIN), pen_pixels(draw, MARGIN),
                         width, pen_pixels(draw, (1 + key_lines) * LINE_HEIGHT + MARGIN)};
    canvas_box(draw->flat, panel, pen_pixels(draw, RADIUS), 0, PANEL);
    canvas_rect rest = pen_inset(draw, panel, 0, MARGIN / 2.0);
    pen_write(draw, pen_cut_top(draw, &rest, LINE_HEIGHT), words.title, strong);
    for (int i = 0; i < 2; i++)
        if (words.keys[i][0])
            pen_write(draw, pen_cut_top(draw, &rest, LINE_HEIGHT), words.keys[i], faint);
}
