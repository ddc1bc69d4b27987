/* Cutting a line into words. */
#pragma once

#include "karst/command.h"

enum { WORD_LIMIT = 6 * KARST_ARGUMENT_LIMIT + 2 /* a name, all boxes, and one too many */ };

typedef struct token {
    const char *text; /* without its quotes */
    karst_span span;
} token;

/* It points into itself and into the line. */
typedef struct words {
    const char *line;
    token items[WORD_LIMIT];
    size_t count;
    size_t end;    /* of the last word in the line, even if that is past the limit */
    bool unclosed; /* the last word's quote */
    bool comment;  /* follows the words */
    char text[KARST_LINE_LIMIT + WORD_LIMIT + 1];
} words;

/* Leaves out a byte-order mark and the slashes before the first word. Fails on what is not a line
 * of text. */
bool words_split(words *split, const char *line, size_t length, karst_error *error);
bool word_looks_numeric(const char *text);
bool word_needs_quotes(const char *text);
