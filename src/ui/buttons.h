/* The controls that need no typing. Those that hold a value return whether it changed. */
#pragma once

#include "ui/symbols.h"
#include "ui/ui.h"

static const canvas_color BUTTON_FACE = {245, 243, 236, 20};

typedef enum ui_tone { UI_PLAIN, UI_PRIMARY, UI_DANGEROUS } ui_tone;

bool ui_button(ui *page, canvas_rect rect, const char *label, ui_tone tone);
/* A button with a sign on it, and a tooltip to name it. */
bool ui_symbol_button(ui *page, canvas_rect rect, symbol sign, const char *tip);
/* One of a set, of which one is `chosen`. Returns whether it was activated. */
bool ui_tab(ui *page, canvas_rect rect, const char *label, bool chosen);

/* The rest are rows: a label on the left, and the control on the right. */
typedef struct ui_row {
    canvas_rect rect;
    const char *label;
    const char *hint; /* becomes the page's while the row is lit; may be NULL */
} ui_row;

bool ui_toggle(ui *page, ui_row row, bool *on);
/* `*step` runs from 0 to `last`, and `shown` is what it stands for. */
bool ui_slider(ui *page, ui_row row, int *step, int last, const char *shown);
/* `*index` wraps round within `count`, and `shown` is what it stands for. */
bool ui_choice(ui *page, ui_row row, int *index, int count, const char *shown);
/* Draws only a row's label, and returns the place of its control. */
canvas_rect ui_label(const ui *page, ui_row row);
