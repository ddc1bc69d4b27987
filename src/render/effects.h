/* Mountains' shade and dissolving each need a variant of every shader of quads, and compiling them
 * in one frame can stop play for a second. So they come one at a time, and the effect waits. */
#pragma once

#include "render/shaders.h"

/* Starts from all zero. */
typedef struct effects {
    unsigned in_use; /* of VARIANT_SHADED and VARIANT_DISSOLVING */
    int rest;        /* pictures to go before the next is compiled */
} effects;

typedef struct effects_need {
    const batches *draws;
    const shaders *programs;
    shader_form forms[BATCH_COUNT]; /* without effects */
    unsigned wanted;
    bool still; /* a still picture gets all that it wants */
} effects_need;

/* Once a picture. Returns true if it is time to compile `next`, for later pictures. */
bool effects_choose(effects *self, const effects_need *need, shader_form *next);

/* Without dissolving, a run is drawn whole or not at all. */
bool effects_draw_run(batch_run run, unsigned in_use);
shader_form effects_form(shader_form plain, batch_run run, unsigned in_use);
