/* Matching a line to the forms of a command. These run in the "C" locale. */
#pragma once

#include "command/arguments.h"

enum { USAGE_SIZE = 256 };

/* As "fill [BOX] BLOCK". `spans`, which may be NULL, gets where each argument's name is. */
const char *form_usage(const karst_command *form, char usage[USAGE_SIZE], karst_span *spans);
bool form_has_region(const karst_command *form);

/* A line as one form reads it. */
typedef struct reading {
    const karst_command *form;
    bool with_region; /* or else its region is taken to be left out */
    karst_call call;
    /* Where reading stopped: the argument, or NULL past the last, and its first word. */
    const karst_argument *argument;
    size_t first_word, blamed_word;
    char spare[2 * KARST_LINE_LIMIT];
} reading;

/* Reads every argument that ends before the word `stop`; SIZE_MAX reads and checks the whole line.
 * The form, `with_region` and the call's sim, player and commands must be set. */
bool form_read(reading *read, const words *split, size_t stop, karst_error *error);

typedef struct mistake {
    karst_error error;
    karst_span span;
    size_t word; /* past the last, if some are missing */
} mistake;

/* Finds the first form that a line fits, or else the mistake in the one that it came nearest to. */
bool forms_match(reading *read, const words *split, mistake *found);
