/* The lines that the player has run, kept in a file between runs of the game. */
#pragma once

#include "karst/base.h"

enum { HISTORY_LIMIT = 500 };

/* All zero is empty. */
typedef struct console_history {
    char *lines[HISTORY_LIMIT]; /* oldest first, and none twice */
    size_t count;
} console_history;

/* A file that cannot be read gives no lines. */
void console_history_load(console_history *past);
/* Makes it the newest, and writes the file. */
bool console_history_add(console_history *past, const char *line, karst_error *error);
void console_history_clear(console_history *past);
