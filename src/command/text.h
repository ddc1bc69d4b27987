/* Care for what people type. */
#pragma once

#include "karst/base.h"

/* Turns bytes that are not UTF-8, and control characters other than newline, into '?'. */
char *text_mend(char *text);

/* Finds the candidate that a mistyped word most likely meant. Start with only the word set. */
typedef struct suggestion {
    const char *typed;
    size_t typed_length;
    const char *best; /* NULL while none is near */
    size_t best_length, distance;
} suggestion;

void suggestion_weigh(suggestion *search, const char *candidate, size_t length);
/* Fails with the error's message and the suggestion after it, or else `advice` if that is given. */
bool suggestion_fail(const suggestion *search, const char *advice, karst_error *error);
