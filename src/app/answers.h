/* A script's answers. Each is printed at once, unless the disk is behind: an edit that has been
 * answered must not be lost. Then they are held, so that one save serves many lines. */
#pragma once

#include "karst/world.h"

#include <stdio.h>

/* Start it with the first two members. */
typedef struct answers {
    karst_world *world;
    FILE *script;
    FILE *held; /* writes to the text; NULL while none are held */
    char *text;
    size_t size;
    double held_since;
} answers;

/* `line` may be NULL. Answers are held only while more lines are ready, and not for long. */
bool answers_add(answers *queue, const char *line, karst_error *error);
/* Waits for the disk if that is needed, and prints those that are held. */
bool answers_release(answers *queue, karst_error *error);
