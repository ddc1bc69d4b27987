/* A script's answers. Each is printed at once, unless the disk is behind: an edit that has been
 * answered must not be lost. Then they are held until their edits are saved, and the script goes
 * on. */
#pragma once

#include "app/lines.h"
#include "karst/world.h"

#include <stdio.h>

typedef struct answer_batch {
    FILE *stream; /* writes to the text; NULL while the batch is empty */
    char *text;
    size_t size;
    uint64_t last_edit; /* as karst_backlog counts */
    double since;
} answer_batch;

/* Start it with the first two members. One batch waits for its edits while the other fills. */
typedef struct answers {
    karst_world *world;
    lines *source;
    answer_batch batches[2];
    int filling;
} answers;

/* `line` may be NULL. Answers are held only while more lines are ready, and not for long. */
bool answers_add(answers *queue, const char *line, karst_error *error);
/* Waits for the disk if that is needed, and prints those that are held. */
bool answers_release(answers *queue, karst_error *error);
