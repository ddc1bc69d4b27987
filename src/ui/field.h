/* A box to type a line of text in. */
#pragma once

#include "ui/editor.h"
#include "ui/ui.h"

/* All zero is empty. */
typedef struct ui_field {
    editor line;
    int scrolled; /* pixels that are hidden on the left */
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
