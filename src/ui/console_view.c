#include "ui/console_view.h"

#include <string.h>

#include "common/numbers.h"

enum {
    WIDTH = 780,
    TALLEST = 480,
    OPTION_ROWS = 8,
    OPTION_HEIGHT = 24,
    OPTION_WIDTH = 130,
    HINT_HEIGHT = 18,
    LINES_A_NOTCH = 3,
};

static const canvas_color RAISED_PANEL = {38, 47, 58, 255};

canvas_rect console_room(const pen *draw, int bottom) {
    int margin = pen_pixels(draw, MARGIN);
    int height = min_i32(pen_pixels(draw, TALLEST), bottom - margin);
    int width = min_i32(pen_pixels(draw, WIDTH), draw->width - 2 * margin);
    return (canvas_rect){(draw->width - width) / 2, bottom - height, width, height};
}

/* ---- Scrollback ---- */

/* It stops once the oldest line shows. */
static void scroll(console_view *view, canvas_rect room, int lines) {
    for (; lines < 0 && view->scrolled > 0; lines++)
        view->scrolled--;
    for (; lines > 0; lines--) {
        size_t shown =
            console_log_fit(&view->log, view->page.draw, room, view->scrolled, SIZE_MAX).count;
        view->scrolled += view->scrolled + shown < console_log_count(&view->log);
    }
}

static void take_scrolling(console_view *view, canvas_rect room) {
    ui *page = &view->page;
    const input_event *wheel = ui_peek(page, INPUT_WHEEL);
    int most_of_a_page = max_i32(1, room.height / pen_pixels(page->draw, LINE_HEIGHT) * 2 / 3);
    if (wheel) {
        scroll(view, room, wheel->y * LINES_A_NOTCH);
        ui_take(page);
    } else if (ui_take_nav(page, INPUT_NAV_PREVIOUS)) {
        scroll(view, room, most_of_a_page);
    } else if (ui_take_nav(page, INPUT_NAV_NEXT)) {
        scroll(view, room, -most_of_a_page);
    }
}

/* Just right of `rect`, for a list of which `shown` items follow the `hidden` first ones. */
static void draw_bar(const pen *draw, canvas_rect rect, size_t hidden, size_t shown, size_t count) {
    if (shown >= count)
        return;
    int width = pen_pixels(draw, 3);
    int height = max_i32(pen_pixels(draw, MARGIN), (int)((size_t)rect.height * shown / count));
    int top = rect.y + (int)((size_t)max_i32(0, rect.height - height) * hidden / (count - shown));
    canvas_box(draw->flat, (canvas_rect){rect.x + rect.width + width / 2, top, width, height},
               width / 2, 0, canvas_fade(INK, 0.35));
}

/* ---- Hints ---- */

/* Writes at the left of the row, and cuts that much off it. */
static void write_piece(const pen *draw, canvas_rect *row, const char *words, size_t length,
                        canvas_color color) {
    text piece = {words, length, pen_pixels(draw, TEXT_SIZE - 1), false};
    font_draw(draw->letters, piece, row->x, row->y + row->height / 2, color);
    row->x += font_width(draw->letters, piece);
}

static void draw_usages(const pen *draw, canvas_rect row, const karst_advice *advice) {
    static const char BETWEEN[] = "   or   ";
    canvas_rect outer = canvas_narrow_clip(draw->flat, row);
    for (size_t i = 0; i < advice->form_count; i++) {
        const char *usage = advice->forms[i].usage;
        karst_span now = advice->forms[i].argument;
        if (i > 0)
            write_piece(draw, &row, BETWEEN, strlen(BETWEEN), canvas_fade(FAINT_INK, 0.6));
        write_piece(draw, &row, usage, now.start, INK);
        write_piece(draw, &row, usage + now.start, now.end - now.start, ACCENT);
        write_piece(draw, &row, usage + now.end, strlen(usage + now.end), INK);
    }
    canvas_clip(draw->flat, outer);
}

static void draw_hints(const pen *draw, canvas_rect rect, const karst_advice *advice) {
    pen_style small = {.size = SMALL_TEXT_SIZE, .color = FAINT_INK};
    if (advice->mistake) {
        pen_paragraph(draw, rect, advice->mistake,
                      (pen_style){.size = SMALL_TEXT_SIZE, .color = WARNING_INK});
    } else if (advice->form_count) {
        draw_usages(draw, pen_cut_top(draw, &rect, HINT_HEIGHT), advice);
        pen_write(draw, rect, advice->forms[0].help, small);
    } else {
        pen_paragraph(draw, rect,
                      "Tab completes  ·  Up and Down recall  ·  Page Up scrolls\n"
                      "Enter runs  ·  Shift+Enter runs and stays  ·  Escape closes",
                      small);
    }
}

/* ---- Completions ---- */

static void draw_option(const console_view *view, canvas_rect row, const karst_completion *option,
                        bool chosen) {
    const pen *draw = view->page.draw;
    if (chosen || ui_points_at(&view->page, row))
        canvas_box(draw->flat, row, pen_pixels(draw, RADIUS - 3), 0,
                   chosen ? ACCENT : canvas_fade(INK, 0.12));
    row = pen_inset(draw, row, GAP - 2, 0);
    if (option->block != KARST_AIR)
        icon_draw(draw->flat, &view->icons, option->block,
                  pen_inset(draw, pen_cut_right(draw, &row, OPTION_HEIGHT), 2, 2));
    pen_write(draw, row, option->label, (pen_style){.color = chosen ? INK_ON_ACCENT : INK});
}

/* Over the field, with its words in line with the one that they would replace. */
static canvas_rect place_options(const console_view *view, canvas_rect field, size_t first,
                                 int rows) {
    const pen *draw = view->page.draw;
    const console_prompt *prompt = &view->prompt;
    int width = pen_pixels(draw, OPTION_WIDTH), height = rows * pen_pixels(draw, OPTION_HEIGHT);
    for (size_t i = first; i < first + (size_t)rows; i++)
        width =
            max_i32(width, pen_width(draw, prompt->advice.completions[i].label, (pen_style){0}) +
                               pen_pixels(draw, OPTION_HEIGHT + 2 * GAP));
    width = min_i32(width, field.width);
    int x = ui_field_x(draw, field, &prompt->field, prompt->advice.word.start) -
            pen_pixels(draw, GAP - 2);
    return (canvas_rect){clamp_i32(x, field.x, field.x + field.width - width),
                         field.y - pen_pixels(draw, GAP + 2) - height, width, height};
}

static void lay_out_options(console_view *view, canvas_rect field) {
    const pen *draw = view->page.draw;
    console_prompt *prompt = &view->prompt;
    size_t count = prompt->advice.completion_count;
    int rows = count < OPTION_ROWS ? (int)count : OPTION_ROWS;
    int chosen = prompt->choosing ? (int)prompt->choice : -1;
    size_t first = (size_t)clamp_i32(chosen - rows / 2, 0, (int)count - rows);
    canvas_rect list = place_options(view, field, first, rows);
    canvas_rect panel = canvas_grow(list, pen_pixels(draw, 6));
    pen_panel(draw, panel);
    canvas_box(draw->flat, panel, pen_pixels(draw, RADIUS + 4), 0, RAISED_PANEL);
    draw_bar(draw, list, first, (size_t)rows, count);
    for (size_t i = first; i < first + (size_t)rows; i++) {
        canvas_rect row = pen_cut_top(draw, &list, OPTION_HEIGHT);
        if (ui_points_at(&view->page, row) && ui_take_key(&view->page, INPUT_BUTTON_LEFT)) {
            prompt_accept(prompt, i);
            return;
        }
        if (view->page.drawing)
            draw_option(view, row, &prompt->advice.completions[i], (int)i == chosen);
    }
}

static void take_completing(console_view *view) {
    const input_event *press = ui_peek(&view->page, INPUT_PRESS);
    if (!press)
        return;
    bool arrow = press->nav == INPUT_NAV_UP || press->nav == INPUT_NAV_DOWN;
    if (press->key == INPUT_KEY_TAB)
        prompt_step(&view->prompt, !(press->modifiers & INPUT_SHIFT));
    else if (arrow && view->prompt.choosing)
        prompt_step(&view->prompt, press->nav == INPUT_NAV_DOWN);
    else
        return;
    ui_take(&view->page);
}

/* With nothing selected, Ctrl+C takes the last answer, such as a seed. */
static void take_copying(console_view *view) {
    const input_event *press = ui_peek(&view->page, INPUT_PRESS);
    const editor *line = &view->prompt.field.line;
    if (press && press->modifiers == INPUT_CTRL && press->letter == 'c' &&
        line->cursor == line->anchor && console_log_count(&view->log)) {
        input_copy(console_log_last(&view->log));
        ui_take(&view->page);
    }
}

/* The panel is as tall as its lines need, so that a short history hides little of the world. */
static void draw_panel(console_view *view, canvas_rect room, canvas_rect lines) {
    const pen *draw = view->page.draw;
    size_t count = console_log_count(&view->log);
    console_page page = console_log_fit(&view->log, draw, lines, view->scrolled, SIZE_MAX);
    int spare = page.count < count ? 0 : lines.height - page.height;
    spare += count ? 0 : pen_pixels(draw, GAP);
    view->height = room.height - spare;
    pen_panel(draw, (canvas_rect){room.x, room.y + spare, room.width, view->height});
    console_log_draw(&view->log, draw, lines, view->scrolled, page.count, 1);
    draw_bar(draw, lines, count - view->scrolled - page.count, page.count, count);
}

ui_field_news console_view_lay_out(console_view *view, canvas_rect room) {
    ui *page = &view->page;
    const pen *draw = page->draw;
    console_prompt *prompt = &view->prompt;
    canvas_rect lines = pen_inset(draw, room, GAP + 2, GAP + 2);
    canvas_rect hints = pen_cut_bottom(draw, &lines, 2 * HINT_HEIGHT + 1);
    pen_cut_bottom(draw, &lines, GAP - 2);
    canvas_rect field = pen_cut_bottom(draw, &lines, ROW_HEIGHT);
    pen_cut_bottom(draw, &lines, GAP);
    take_scrolling(view, lines);
    take_completing(view);
    take_copying(view);
    if (page->drawing) {
        draw_panel(view, room, lines);
        draw_hints(draw, pen_inset(draw, hints, MARGIN - 2, 0), &prompt->advice);
    }
    ui_field_news news = ui_text_field(page, field, &prompt->field, "Type a command, or help");
    prompt_follow_field(prompt);
    if (prompt->listing && prompt->advice.completion_count)
        lay_out_options(view, field);
    return news;
}
