/* What has been typed and answered, and how it is drawn. */
#pragma once

#include "ui/editor.h"
#include "ui/pen.h"

enum { CONSOLE_LOG_LIMIT = 5000, CONSOLE_LINGERING_LIMIT = 6 /* lines */ };

typedef enum console_voice { CONSOLE_TYPED, CONSOLE_ANSWER, CONSOLE_ERROR } console_voice;

typedef struct console_line {
    char *words;
    console_voice voice;
    editor_range flaw;
    double time;
} console_line;

/* All zero is empty. The oldest lines make way. */
typedef struct console_log {
    console_line lines[CONSOLE_LOG_LIMIT];
    size_t added;
} console_log;

/* Copies each line of the words, as far as memory lasts, and returns how many there were. */
size_t console_log_add(console_log *log, const char *words, console_voice voice, editor_range flaw,
                       double time);
void console_log_clear(console_log *log);
size_t console_log_count(const console_log *log);
/* There must be one. */
const char *console_log_last(const console_log *log);

typedef struct console_page {
    size_t count; /* of lines */
    int width, height;
} console_page;

/* The lines that fit the room, going back from the newest after `skipped`, and at most `most`. */
console_page console_log_fit(const console_log *log, const pen *draw, canvas_rect room,
                             size_t skipped, size_t most);
/* Those lines, from the bottom of the room upwards. */
void console_log_draw(const console_log *log, const pen *draw, canvas_rect room, size_t skipped,
                      size_t count, double opacity);
/* The last few seconds' lines, on a panel at the bottom of the room. Returns its height. */
int console_log_draw_lingering(const console_log *log, const pen *draw, canvas_rect room,
                               double now);
