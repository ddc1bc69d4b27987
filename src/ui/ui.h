/* An immediate-mode toolkit. A screen has one function that lays out its controls, and runs it
 * between ui_begin() and ui_end(): once for each event, and once with no event to draw.
 *
 * Controls are known by the order of their calls, and the first has the focus at the start. */
#pragma once

#include "platform/input.h"
#include "ui/pen.h"

/* All zero is the top. */
typedef struct ui_scroll {
    int offset, hidden; /* pixels of the content: above the view, and outside it in all */
    canvas_rect view;
    int grip; /* where the bar's thumb was taken */
} ui_scroll;

typedef struct ui_target {
    int id;
    canvas_rect rect;
    ui_scroll *scroll; /* that it is in, or NULL */
} ui_target;

/* What a screen keeps between passes. All zero is a good start. */
typedef struct ui {
    ui_target focus;
    int held; /* one more than the control that the mouse's button went down on */
    input_point pointer;
    bool pointing; /* the mouse was used last, and not keys or a gamepad */

    /* For one pass. */
    const pen *draw;
    const input_event *event; /* NULL while drawing, and once it has been taken */
    bool drawing, taken;
    int count;
    ui_scroll *scroll;
    canvas_rect outer_clip;
    ui_target nearest; /* in the direction that the event points */
    int64_t nearest_cost;
    const char *hint; /* about the row that is lit, for the screen to show where it likes */
    char tip[320];
    canvas_rect tip_owner;
} ui;

/* `event` is NULL to draw. */
void ui_begin(ui *page, const pen *draw, const input_event *event);
/* Moves the focus if no control took the event, and draws the tooltip. Returns whether the event
 * was taken. */
bool ui_end(ui *page);

/* The event if it is of that type and not yet taken, or else NULL. A repeat counts as a press. */
const input_event *ui_peek(const ui *page, input_type type);
void ui_take(ui *page);
/* Takes the event if it means that. Accepting and going back do not repeat. */
bool ui_take_nav(ui *page, input_nav nav);
/* Takes the event if it is a fresh press of that key. */
bool ui_take_key(ui *page, input_key key);
/* The same for any of the keys that empty a control. */
bool ui_take_clearing(ui *page);

typedef struct ui_state {
    bool focused;
    bool lit;       /* under the pointer, or focused while the mouse is not in use */
    bool grabbed;   /* the mouse's button has just gone down on it */
    bool held;      /* and is not up yet, or is just going up */
    bool activated; /* clicked, or accepted */
} ui_state;

/* Behaves as a control and draws nothing: what every kind of control is made of. */
ui_state ui_control(ui *page, canvas_rect rect);
/* Gives the focus to the control that comes next. */
void ui_focus_next(ui *page);
/* Whether the pointer is in use and on a part of the rectangle that shows. */
bool ui_points_at(const ui *page, canvas_rect rect);
/* Draws the usual face of a control, with a ring if keys have brought the focus to it. */
void ui_face(const ui *page, canvas_rect rect, ui_state state, canvas_color color);
/* Shows words beside the rectangle, over everything. Lines after the first are fainter. */
void ui_tooltip(ui *page, canvas_rect owner, const char *words);

/* Controls between these two are seen through `view`, which the wheel, the bar and the focus
 * scroll. Returns the place of the content, which is `height` pixels high. The bar lies just right
 * of the view. They do not nest. */
canvas_rect ui_scroll_begin(ui *page, ui_scroll *scroll, canvas_rect view, int height);
void ui_scroll_end(ui *page);
