#include "ui/ui.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/numbers.h"

enum { TIP_WIDTH = 300, TIP_PADDING = 8, NOTCH = 56, BAR_WIDTH = 4 };

const input_event *ui_peek(const ui *page, input_type type) {
    const input_event *event = page->event;
    return event && (event->type == type || (type == INPUT_PRESS && event->type == INPUT_REPEAT))
               ? event
               : NULL;
}

void ui_take(ui *page) {
    page->event = NULL;
    page->taken = true;
}

static bool take_if(ui *page, bool wanted) {
    if (wanted)
        ui_take(page);
    return wanted;
}

bool ui_take_nav(ui *page, input_nav nav) {
    const input_event *press = ui_peek(page, INPUT_PRESS);
    bool repeats = nav != INPUT_NAV_ACCEPT && nav != INPUT_NAV_BACK;
    return take_if(page, press && press->nav == nav && (repeats || press->type == INPUT_PRESS));
}

bool ui_take_key(ui *page, input_key key) {
    return take_if(page,
                   page->event && page->event->type == INPUT_PRESS && page->event->key == key);
}

bool ui_take_clearing(ui *page) {
    return ui_take_key(page, INPUT_BUTTON_RIGHT) || ui_take_key(page, INPUT_KEY_DELETE) ||
           ui_take_key(page, INPUT_PAD_X);
}

static void follow_devices(ui *page, const input_event *event) {
    bool pressed = event->type == INPUT_PRESS;
    if (event->type == INPUT_MOTION || event->type == INPUT_WHEEL ||
        ((pressed || event->type == INPUT_RELEASE) && input_key_on_mouse(event->key))) {
        page->pointer = event->pointer;
        page->pointing = true;
    } else if (pressed && (event->nav || event->key == INPUT_KEY_TAB)) {
        page->pointing = false;
    }
    if (event->type == INPUT_FOCUS_LOST || (pressed && event->key == INPUT_BUTTON_LEFT))
        page->held = 0;
}

void ui_begin(ui *page, const pen *draw, const input_event *event) {
    *page = (ui){page->focus,  page->held,     page->pointer,     page->pointing,
                 .draw = draw, .event = event, .drawing = !event, .nearest_cost = INT64_MAX};
    if (event)
        follow_devices(page, event);
}

bool ui_points_at(const ui *page, canvas_rect rect) {
    return page->pointing &&
           canvas_holds(page->scroll ? canvas_overlap(rect, page->scroll->view) : rect,
                        page->pointer.x, page->pointer.y);
}

/* INT64_MAX for what lies behind. Left and right keep to their row if they can, and of equals the
 * one that is best lined up wins. */
static int64_t cost_of_move(canvas_rect from, canvas_rect to, input_nav way) {
    bool sideways = way == INPUT_NAV_LEFT || way == INPUT_NAV_RIGHT;
    if (sideways) {
        from = (canvas_rect){from.y, from.x, from.height, from.width};
        to = (canvas_rect){to.y, to.x, to.height, to.width};
    }
    bool onward = way == INPUT_NAV_DOWN || way == INPUT_NAV_RIGHT;
    int64_t ahead = onward ? to.y - (from.y + from.height) : from.y - (to.y + to.height);
    int64_t aside =
        max_i32(0, max_i32(to.x - (from.x + from.width), from.x - (to.x + to.width)) + 1);
    int64_t skew = abs(to.x - from.x);
    return ahead < 0 ? INT64_MAX : (ahead * 4 + aside * (sideways ? 64 : 1)) * 4096 + skew;
}

static int64_t cost_of_reaching(const ui *page, ui_target to, const input_event *press) {
    const int64_t leaving = (int64_t)1 << 40;
    ui_target from = page->focus;
    if (press->key == INPUT_KEY_TAB) {
        int64_t steps = press->modifiers & INPUT_SHIFT ? from.id - to.id : to.id - from.id;
        return steps > 0 ? steps : steps + leaving;
    }
    if (press->nav < INPUT_NAV_UP || press->nav > INPUT_NAV_RIGHT)
        return INT64_MAX;
    if (to.scroll && to.scroll != from.scroll && !canvas_overlap(to.rect, to.scroll->view).width)
        return INT64_MAX;
    int64_t cost = cost_of_move(from.rect, to.rect, press->nav);
    /* Up and down run through all of a list before they leave it. */
    bool leaves = from.scroll && to.scroll != from.scroll && press->nav <= INPUT_NAV_DOWN;
    return leaves && cost < INT64_MAX ? cost + leaving : cost;
}

/* Follows the mouse's button for one control, or for a scroll bar. */
static ui_state follow_pointer(ui *page, int id, canvas_rect rect) {
    bool under = ui_points_at(page, rect);
    ui_state state = {.grabbed = under && ui_take_key(page, INPUT_BUTTON_LEFT)};
    if (state.grabbed)
        page->held = id + 1;
    state.held = page->held == id + 1;
    state.lit = state.held || (under && !page->held);
    const input_event *release = ui_peek(page, INPUT_RELEASE);
    if (state.held && release && release->key == INPUT_BUTTON_LEFT) {
        ui_take(page);
        page->held = 0;
        state.activated = under;
    }
    return state;
}

ui_state ui_control(ui *page, canvas_rect rect) {
    ui_target target = {page->count++, rect, page->scroll};
    ui_state state = follow_pointer(page, target.id, rect);
    state.focused = state.grabbed || page->focus.id == target.id;
    const input_event *press = ui_peek(page, INPUT_PRESS);
    if (state.focused) {
        page->focus = target;
        state.lit |= !page->pointing;
        state.activated |= ui_take_nav(page, INPUT_NAV_ACCEPT);
    } else if (press) {
        int64_t cost = cost_of_reaching(page, target, press);
        if (cost < page->nearest_cost) {
            page->nearest = target;
            page->nearest_cost = cost;
        }
    }
    return state;
}

void ui_focus_next(ui *page) {
    page->focus.id = page->count;
}

void ui_face(const ui *page, canvas_rect rect, ui_state state, canvas_color color) {
    const pen *draw = page->draw;
    int radius = pen_pixels(draw, RADIUS - 1);
    canvas_box(draw->flat, rect, radius, 0, color);
    if (state.lit)
        canvas_box(draw->flat, rect, radius, 0, canvas_fade(INK, state.held ? 0.05 : 0.11));
    if (state.focused && !page->pointing)
        canvas_box(draw->flat, rect, radius, pen_pixels(draw, 2), INK);
}

void ui_tooltip(ui *page, canvas_rect owner, const char *words) {
    snprintf(page->tip, sizeof page->tip, "%s", words);
    page->tip_owner = owner;
}

static void draw_tooltip(ui *page) {
    const pen *draw = page->draw;
    const pen_style first = {0}, later = {.size = SMALL_TEXT_SIZE, .color = FAINT_INK};
    char *rest = page->tip + strcspn(page->tip, "\n");
    if (*rest)
        *rest++ = '\0';
    int room = pen_pixels(draw, TIP_WIDTH), padding = pen_pixels(draw, TIP_PADDING);
    canvas_rect head = pen_measure(draw, room, page->tip, first);
    canvas_rect body = pen_measure(draw, room, rest, later), owner = page->tip_owner;
    canvas_rect box = {.width = max_i32(head.width, body.width) + 2 * padding,
                       .height = head.height + body.height + padding};
    int gap = padding / 2, below = owner.y + owner.height + gap;
    box.x = max_i32(min_i32(owner.x + (owner.width - box.width) / 2, draw->width - box.width - gap),
                    gap);
    box.y = below + box.height + gap <= draw->height ? below : owner.y - gap - box.height;
    int radius = pen_pixels(draw, RADIUS - 2);
    canvas_box(draw->flat, box, radius, 0, (canvas_color){5, 8, 11, 250});
    canvas_box(draw->flat, box, radius, pen_pixels(draw, 1), canvas_fade(INK, 0.22));
    canvas_rect inside = {box.x + padding, box.y + gap, room, head.height};
    pen_paragraph(draw, inside, page->tip, first);
    pen_paragraph(draw, (canvas_rect){inside.x, inside.y + head.height, room, body.height}, rest,
                  later);
}

/* With some of its neighbours, which may be headings. */
static void scroll_into_view(const pen *draw, ui_target *target) {
    canvas_rect view = target->scroll->view, rect = target->rect;
    int margin = clamp_i32((view.height - rect.height) / 2, 0, pen_pixels(draw, ROW_HEIGHT));
    int shift = max_i32(min_i32(0, rect.y - margin - view.y),
                        rect.y + rect.height + margin - (view.y + view.height));
    shift =
        clamp_i32(shift, -target->scroll->offset, target->scroll->hidden - target->scroll->offset);
    target->scroll->offset += shift;
    target->rect.y -= shift;
}

bool ui_end(ui *page) {
    if (page->event && page->nearest_cost < INT64_MAX) {
        ui_take(page);
        page->focus = page->nearest;
        if (page->focus.scroll)
            scroll_into_view(page->draw, &page->focus);
    }
    if (page->count > 0) /* the focus waits while a page only shows that it is busy */
        page->focus.id = max_i32(min_i32(page->focus.id, page->count - 1), 0);
    const input_event *release = ui_peek(page, INPUT_RELEASE);
    if (release && release->key == INPUT_BUTTON_LEFT)
        page->held = 0;
    if (page->drawing && page->tip[0])
        draw_tooltip(page);
    return page->taken;
}

static void run_scroll_bar(ui *page, ui_scroll *scroll, int height) {
    const pen *draw = page->draw;
    canvas_rect view = scroll->view;
    int width = pen_pixels(draw, BAR_WIDTH), hidden = scroll->hidden;
    int length = max_i32(view.height * view.height / height, pen_pixels(draw, ROW_HEIGHT));
    int travel = max_i32(view.height - length, 1);
    int top = view.y + (int)((int64_t)scroll->offset * travel / hidden);
    canvas_rect track = {view.x + view.width, view.y, 3 * width, view.height};
    /* A number that no control has, and that another bar on the screen does not have either. */
    ui_state state = follow_pointer(page, -2 - page->count, track);
    if (state.grabbed) {
        int along = page->pointer.y - top;
        scroll->grip = along >= 0 && along < length ? along : length / 2;
    }
    if (state.held)
        scroll->offset = clamp_i32(
            (int)((int64_t)(page->pointer.y - scroll->grip - view.y) * hidden / travel), 0, hidden);
    canvas_box(draw->flat, (canvas_rect){track.x + width, top, width, length}, width / 2, 0,
               canvas_fade(INK, state.lit ? 0.6 : 0.25));
}

canvas_rect ui_scroll_begin(ui *page, ui_scroll *scroll, canvas_rect view, int height) {
    const input_event *wheel = ui_peek(page, INPUT_WHEEL);
    if (wheel && ui_points_at(page, canvas_grow(view, pen_pixels(page->draw, MARGIN)))) {
        scroll->offset -= wheel->y * pen_pixels(page->draw, NOTCH);
        ui_take(page);
    }
    scroll->view = view;
    scroll->hidden = max_i32(height - view.height, 0);
    scroll->offset = clamp_i32(scroll->offset, 0, scroll->hidden);
    if (scroll->hidden && view.height > 0)
        run_scroll_bar(page, scroll, height);
    page->scroll = scroll;
    page->outer_clip = canvas_narrow_clip(page->draw->flat, view);
    return (canvas_rect){view.x, view.y - scroll->offset, view.width, height};
}

void ui_scroll_end(ui *page) {
    canvas_clip(page->draw->flat, page->outer_clip);
    page->scroll = NULL;
}
