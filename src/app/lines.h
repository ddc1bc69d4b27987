/* The lines of a script, from a file or a pipe. One endless line needs no more memory. */
#pragma once

#include "karst/command.h"

#include <stdio.h>

typedef struct lines {
    FILE *file;
    const char *name;
    const char *line; /* the last that was taken; borrowed until the next call */
    size_t length, line_number;
    bool ended, skipping; /* the rest of a line that was cut short */
    int failure;          /* an errno, or 0 */
    size_t start, end;    /* of the bytes that are not yet taken */
    /* With room to spare, so that a line cut short here is still refused as too long. */
    char bytes[4 * KARST_LINE_LIMIT];
} lines;

/* No path, or "-", is standard input. */
bool lines_open(lines *from, const char *path, karst_error *error);
void lines_close(lines *from);
/* Waits for it. False at the end, after a failure, and when the process is asked to stop. */
bool lines_take(lines *from);
/* Whether that would not wait. Half of a line is not enough. */
bool lines_is_ready(lines *from);
/* False if reading has failed. */
bool lines_check(const lines *from, karst_error *error);
