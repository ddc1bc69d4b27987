#include "ui/buttons.h"

#include <math.h>

#include "common/numbers.h"

enum { SWITCH_WIDTH = 38, SWITCH_HEIGHT = 20, KNOB_SIZE = 14, VALUE_WIDTH = 104 };

static const canvas_color CLEAR = {0};

bool ui_button(ui *page, canvas_rect rect, const char *label, ui_tone tone) {
    const canvas_color faces[] = {BUTTON_FACE, ACCENT, WARNING_PANEL};
    ui_state state = ui_control(page, rect);
    ui_face(page, rect, state, faces[tone]);
    pen_write(page->draw, pen_inset(page->draw, rect, GAP, 0), label,
              (pen_style){.color = tone == UI_PRIMARY ? INK_ON_ACCENT : INK,
                          .align = PEN_CENTRE,
                          .bold = tone != UI_PLAIN});
    return state.activated;
}

bool ui_symbol_button(ui *page, canvas_rect rect, symbol sign, const char *tip) {
    ui_state state = ui_control(page, rect);
    ui_face(page, rect, state, CLEAR);
    symbol_draw(page->draw, sign, rect, state.lit ? INK : FAINT_INK);
    if (state.lit)
        ui_tooltip(page, rect, tip);
    return state.activated;
}

bool ui_tab(ui *page, canvas_rect rect, const char *label, bool chosen) {
    ui_state state = ui_control(page, rect);
    ui_face(page, rect, state, canvas_fade(ACCENT, chosen ? 0.16 : 0));
    pen_write(page->draw, pen_inset(page->draw, rect, MARGIN, 0), label,
              (pen_style){.color = chosen      ? ACCENT
                                   : state.lit ? INK
                                               : FAINT_INK});
    return state.activated;
}

static canvas_rect control_place(const pen *draw, canvas_rect row) {
    canvas_rect inside = pen_inset(draw, row, MARGIN, 0);
    int label_width = inside.width * 2 / 5;
    return (canvas_rect){inside.x + label_width, row.y, inside.width - label_width, row.height};
}

static void write_label(const pen *draw, ui_row row, canvas_rect control) {
    canvas_rect place = pen_inset(draw, row.rect, MARGIN, 0);
    place.width = control.x - place.x - pen_pixels(draw, GAP);
    pen_write(draw, place, row.label, (pen_style){0});
}

canvas_rect ui_label(const ui *page, ui_row row) {
    canvas_rect control = control_place(page->draw, row.rect);
    write_label(page->draw, row, control);
    return control;
}

/* The whole row is the control. */
static ui_state run_row(ui *page, ui_row row, canvas_rect control) {
    ui_state state = ui_control(page, row.rect);
    ui_face(page, row.rect, (ui_state){.focused = state.focused},
            canvas_fade(INK, state.lit ? 0.06 : 0));
    write_label(page->draw, row, control);
    if (state.lit)
        page->hint = row.hint;
    return state;
}

static canvas_rect band_across(const pen *draw, canvas_rect rect, double points) {
    int height = pen_pixels(draw, points);
    return (canvas_rect){rect.x, rect.y + (rect.height - height) / 2, rect.width, height};
}

static void draw_pill(const pen *draw, canvas_rect rect, canvas_color color) {
    canvas_box(draw->flat, rect, rect.height / 2, 0, color);
}

static int sideways_step(ui *page, ui_state state) {
    return state.focused ? ui_take_nav(page, INPUT_NAV_RIGHT) - ui_take_nav(page, INPUT_NAV_LEFT)
                         : 0;
}

bool ui_toggle(ui *page, ui_row row, bool *on) {
    const pen *draw = page->draw;
    canvas_rect inside = pen_inset(draw, row.rect, MARGIN, 0);
    canvas_rect track =
        band_across(draw, pen_cut_right(draw, &inside, SWITCH_WIDTH), SWITCH_HEIGHT);
    ui_state state = run_row(page, row, track);
    *on ^= state.activated;
    draw_pill(draw, track, *on ? ACCENT : canvas_fade(INK, 0.18));
    canvas_rect knob = {*on ? track.x + track.width - track.height : track.x, track.y, track.height,
                        track.height};
    draw_pill(draw, canvas_grow(knob, -pen_pixels(draw, 3)), *on ? INK_ON_ACCENT : FAINT_INK);
    return state.activated;
}

bool ui_slider(ui *page, ui_row row, int *step, int last, const char *shown) {
    const pen *draw = page->draw;
    canvas_rect place = control_place(draw, row.rect);
    ui_state state = run_row(page, row, place);
    pen_write(draw, pen_cut_right(draw, &place, VALUE_WIDTH), shown,
              (pen_style){.size = TEXT_SIZE - 1, .color = FAINT_INK, .align = PEN_RIGHT});
    if (state.grabbed && !ui_points_at(page, pen_inset(draw, place, -GAP, 0)))
        page->held = state.held = false;
    canvas_rect knob = band_across(draw, place, KNOB_SIZE), track = band_across(draw, place, 4);
    knob.width = knob.height;
    int before = *step, travel = max_i32(place.width - knob.width, 1);
    if (state.held && !page->drawing)
        *step = (int)lround(last * (page->pointer.x - place.x - knob.width / 2.0) / travel);
    *step = clamp_i32(*step + sideways_step(page, state), 0, last);
    knob.x += travel * *step / max_i32(last, 1);
    draw_pill(draw, track, canvas_fade(INK, 0.18));
    track.width = knob.x + knob.width / 2 - track.x;
    draw_pill(draw, track, ACCENT);
    draw_pill(draw, knob, INK);
    return *step != before;
}

bool ui_choice(ui *page, ui_row row, int *index, int count, const char *shown) {
    const pen *draw = page->draw;
    canvas_rect place = pen_inset(draw, control_place(draw, row.rect), 0, 4);
    ui_state state = run_row(page, row, place);
    ui_face(page, place, (ui_state){0}, BUTTON_FACE);
    canvas_rect left = pen_cut_left(draw, &place, ROW_HEIGHT);
    canvas_rect right = pen_cut_right(draw, &place, ROW_HEIGHT);
    bool back = ui_points_at(page, left);
    symbol_draw(draw, SYMBOL_LEFT, left, back ? ACCENT : FAINT_INK);
    symbol_draw(draw, SYMBOL_RIGHT, right, ui_points_at(page, right) ? ACCENT : FAINT_INK);
    pen_write(draw, place, shown, (pen_style){.align = PEN_CENTRE});
    int step = state.activated ? back ? -1 : 1 : sideways_step(page, state);
    *index = (*index + step + count) % count;
    return step != 0;
}
