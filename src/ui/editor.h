/* One line of UTF-8 being typed, with its cursor and selection. It knows nothing of drawing. */
#pragma once

#include "karst/base.h"

enum { EDITOR_CAPACITY = 4096 };

/* All zero is empty. */
typedef struct editor {
    char bytes[EDITOR_CAPACITY]; /* ends with a zero */
    size_t cursor, anchor;       /* in bytes; what lies between them is selected */
} editor;

typedef enum editor_step {
    EDITOR_BACK,
    EDITOR_FORWARD,
    EDITOR_WORD_BACK,
    EDITOR_WORD_FORWARD,
    EDITOR_START,
    EDITOR_END,
} editor_step;

typedef struct editor_range {
    size_t first, end;
} editor_range;

/* Replaces everything, and leaves the cursor at the end. */
void editor_set(editor *line, const char *string);
/* Replaces the selection with as much as fits. Line breaks and tabs become spaces, except at the
 * ends, and what is not text is left out. */
void editor_insert(editor *line, const char *string);
/* Erases the selection, or with none, from the cursor as far as the step goes. */
void editor_erase(editor *line, editor_step step);
void editor_move(editor *line, editor_step step, bool selecting);
void editor_select_all(editor *line);
void editor_select_word(editor *line);
editor_range editor_selection(const editor *line);
