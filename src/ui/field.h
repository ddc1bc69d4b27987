/* A box to type a line of text in. */
#pragma once

#include "ui/editor.h"
#include "ui/ui.h"

/* All zero is empty. */
typedef struct ui_field {
    editor line;
    editor_range flaw; /* is marked as wrong */
    int scrolled;      /* pixels that are hidden on the left */
} ui_field;

typedef enum ui_field_news {
    UI_FIELD_QUIET,
    UI_FIELD_CHANGED,
    UI_FIELD_ENTERED,
    UI_FIELD_WANTS_KEYS, /* a gamepad has accepted it */
} ui_field_news;

/* While focused it takes text, and the keys that edit, select, copy and paste. It leaves Up, Down
 * and Tab. `prompt` shows while it is empty. */
ui_field_news ui_text_field(ui *page, canvas_rect rect, ui_field *field, const char *prompt);
/* Where the byte at `offset` is drawn, by a field in that rectangle. */
int ui_field_x(const pen *draw, canvas_rect rect, const ui_field *field, size_t offset);
/* Marks part of a line that is about to be drawn in `row`. */
void ui_mark_flaw(const pen *draw, text line, editor_range flaw, canvas_rect row, double opacity);
