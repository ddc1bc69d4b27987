/* Care for what people type. */
#pragma once

#include "karst/base.h"

enum { LONGEST_COMPARED = 64 };

/* Finds the candidate that a mistyped word most likely meant. All zero is a fresh search. */
typedef struct suggestion {
    char best[LONGEST_COMPARED + 1]; /* empty while none is near */
    size_t distance;
    bool exact; /* the word is one of the candidates */
} suggestion;

void suggestion_weigh(suggestion *search, const char *typed, const char *candidate, size_t length);
/* Puts the suggestion after the error's message, if there is one. */
bool suggestion_add(const suggestion *search, karst_error *error);
