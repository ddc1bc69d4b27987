/* Moves the detail to hold the frame rate.
 *
 * A display that paces the frames hides how much time is to spare, so more detail can only be
 * tried. Each time that it proves too much, the wait before trying it again grows. */
#pragma once

#include "app/quality.h"

typedef struct governor {
    const quality *preset;
    int detail;
    int too_much;    /* the least detail that has been too slow */
    double patience; /* seconds of smooth frames before that is tried again */
    double smooth;   /* seconds of them since the last change */
    bool was_slow;   /* in the last spell, at this detail */
    struct {
        double seconds;
        int frames, late, slow;
        bool settled, crowded;
    } spell; /* the frames since the last judgement */
} governor;

typedef struct governor_frame {
    double seconds;         /* since the last one */
    double refresh_seconds; /* of the display, or 0 if that is not known */
    size_t quads;
    bool settled; /* the view has all that its detail asks for */
} governor_frame;

governor governor_start(const quality *preset);
/* Returns the detail to use from now on. */
int governor_step(governor *self, governor_frame frame);
