/* Goes through INI text a line at a time, so that a caller can name or keep each one. */
#pragma once

#include "karst/base.h"

enum { INI_WORD_LIMIT = 200 };

typedef struct ini_line {
    int number;       /* from 1 */
    const char *text; /* within the whole */
    int length;       /* less its line break */
    const char *next;
    bool malformed;
    bool heads_section;
    char section[INI_WORD_LIMIT];
    /* The name is empty if the line sets nothing. The value has lost any comment after it. */
    char name[INI_WORD_LIMIT], value[INI_WORD_LIMIT];
} ini_line;

/* The place before the first line. `next` is past any byte-order mark. */
ini_line ini_start(const char *text);
/* False after the last line. */
bool ini_next(ini_line *line);
