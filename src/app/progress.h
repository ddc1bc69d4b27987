/* A bar on standard error, which appears only once the work has proved slow. */
#pragma once

#include "karst/base.h"

typedef struct progress {
    const char *label;
    double start;
    int percent; /* as last shown, or -1 */
    bool on_terminal;
} progress;

progress progress_begin(const char *label);
/* `done` runs from 0 to 1. */
void progress_show(progress *bar, double done);
void progress_end(const progress *bar);
