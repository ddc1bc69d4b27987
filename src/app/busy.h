/* Keeps the window alive while the world is at long work: it draws frames with a progress bar, and
 * lets the player cancel. */
#pragma once

#include "app/shell.h"

typedef struct busy {
    shell *app;
    double start, next_frame; /* on the process's clock */
    double seconds;           /* of play, at the start */
    bool shown, cancelled;
} busy;

/* Put one call to the library between these two. */
void busy_begin(busy *work, shell *app);
void busy_end(busy *work);
