#include "ui/field.h"

#include <stdio.h>
#include <string.h>

#include "common/numbers.h"

static void copy_selection(const editor *line) {
    editor_range selected = editor_selection(line);
    char copy[EDITOR_CAPACITY];
    snprintf(copy, sizeof copy, "%.*s", (int)(selected.end - selected.first),
             line->bytes + selected.first);
    if (*copy)
        input_copy(copy);
}

static bool take_shortcut(editor *line, char letter) {
    if (letter == 'a')
        editor_select_all(line);
    if (letter == 'c' || letter == 'x')
        copy_selection(line);
    if (letter == 'x' || letter == 'v')
        editor_insert(line, letter == 'v' ? input_paste() : "");
    return letter && strchr("acvx", letter);
}

static bool take_press(editor *line, const input_event *press) {
    bool words = press->modifiers & INPUT_CTRL, selecting = press->modifiers & INPUT_SHIFT;
    editor_step back = words ? EDITOR_WORD_BACK : EDITOR_BACK;
    editor_step forward = words ? EDITOR_WORD_FORWARD : EDITOR_FORWARD;
    switch (press->key) {
    case INPUT_KEY_LEFT:
    case INPUT_KEY_RIGHT:
        editor_move(line, press->key == INPUT_KEY_LEFT ? back : forward, selecting);
        return true;
    case INPUT_KEY_HOME:
    case INPUT_KEY_END:
        editor_move(line, press->key == INPUT_KEY_HOME ? EDITOR_START : EDITOR_END, selecting);
        return true;
    case INPUT_KEY_BACKSPACE:
    case INPUT_KEY_DELETE:
        editor_erase(line, press->key == INPUT_KEY_BACKSPACE ? back : forward);
        return true;
    default: /* Ctrl with Alt is how some systems report AltGr */
        return words && !(press->modifiers & INPUT_ALT) && take_shortcut(line, press->letter);
    }
}

static bool take_typing(ui *page, editor *line) {
    const input_event *typed = ui_peek(page, INPUT_TEXT), *press = ui_peek(page, INPUT_PRESS);
    if (!typed && !press)
        return false;
    const editor before = *line;
    if (typed)
        editor_insert(line, typed->text);
    if (typed || take_press(line, press))
        ui_take(page);
    return strcmp(before.bytes, line->bytes) != 0;
}

static canvas_rect inside_of(const pen *draw, canvas_rect rect) {
    return pen_inset(draw, rect, MARGIN - 2, 0);
}

int ui_field_x(const pen *draw, canvas_rect rect, const ui_field *field, size_t offset) {
    text line = text_of(field->line.bytes, pen_pixels(draw, TEXT_SIZE));
    return inside_of(draw, rect).x - field->scrolled + font_cursor_x(draw->letters, line, offset);
}

void ui_mark_flaw(const pen *draw, text line, editor_range flaw, canvas_rect row, double opacity) {
    canvas_rect rule = row;
    rule.height = pen_pixels(draw, 1.5);
    rule.y += row.height - rule.height;
    font_mark(draw->letters, line, flaw.first, flaw.end, row,
              canvas_fade(WARNING_PANEL, 0.6 * opacity));
    font_mark(draw->letters, line, flaw.first, flaw.end, rule, canvas_fade(WARNING_INK, opacity));
}

static void draw_line(const pen *draw, canvas_rect inside, ui_field *field, bool focused) {
    text line = text_of(field->line.bytes, pen_pixels(draw, TEXT_SIZE));
    int thickness = pen_pixels(draw, 1.4), room = inside.width - thickness;
    int cursor = font_cursor_x(draw->letters, line, field->line.cursor);
    field->scrolled =
        max_i32(min_i32(focused ? clamp_i32(field->scrolled, cursor - room, cursor) : 0,
                        font_width(draw->letters, line) - room),
                0);
    int height = pen_pixels(draw, LINE_HEIGHT - 2), middle = inside.y + inside.height / 2;
    canvas_rect band = {inside.x - field->scrolled, middle - height / 2, thickness, height};
    canvas_rect outer = canvas_narrow_clip(draw->flat, inside);
    ui_mark_flaw(draw, line, field->flaw, band, 1);
    editor_range selected = editor_selection(&field->line);
    if (focused)
        font_mark(draw->letters, line, selected.first, selected.end, band,
                  canvas_fade(ACCENT, 0.35));
    font_draw(draw->letters, line, band.x, middle, INK);
    band.x += cursor;
    if (focused)
        canvas_box(draw->flat, band, 0, 0, ACCENT);
    canvas_clip(draw->flat, outer);
}

ui_field_news ui_text_field(ui *page, canvas_rect rect, ui_field *field, const char *prompt) {
    const pen *draw = page->draw;
    const input_event *event = page->event;
    editor *line = &field->line;
    ui_state state = ui_control(page, rect);
    canvas_rect inside = inside_of(draw, rect);
    if (state.held && event && (state.grabbed || event->type == INPUT_MOTION)) {
        line->cursor =
            font_cursor_at(draw->letters, text_of(line->bytes, pen_pixels(draw, TEXT_SIZE)),
                           page->pointer.x - inside.x + field->scrolled);
        if (state.grabbed && !(event->modifiers & INPUT_SHIFT))
            line->anchor = line->cursor;
        if (state.grabbed && event->clicks > 1)
            editor_select_word(line);
    }
    bool changed = state.focused && take_typing(page, line);
    int radius = pen_pixels(draw, RADIUS - 1);
    canvas_box(draw->flat, rect, radius, 0, WELL);
    canvas_box(draw->flat, rect, radius, pen_pixels(draw, 1),
               state.focused ? ACCENT : canvas_fade(INK, state.lit ? 0.3 : 0.14));
    if (!line->bytes[0])
        pen_write(draw, pen_inset(draw, inside, 3, 0), prompt,
                  (pen_style){.color = canvas_fade(FAINT_INK, 0.65)});
    if (page->drawing)
        draw_line(draw, inside, field, state.focused);
    if (event && state.activated && !state.held)
        return input_key_on_pad(event->key) ? UI_FIELD_WANTS_KEYS : UI_FIELD_ENTERED;
    return changed ? UI_FIELD_CHANGED : UI_FIELD_QUIET;
}
