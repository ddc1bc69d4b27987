/* One strand of a sound: a ringing tone or a band of noise, which swells and dies away. */
#pragma once

#include <stdbool.h>

#include "sound/dsp.h"

typedef enum strand_kind {
    STRAND_TONE,
    STRAND_NOISE,
    STRAND_GRAINS, /* noise in tiny bursts, at random */
    STRAND_CREAK,  /* the same at a nearly even pace, as a hinge sticks and slips */
} strand_kind;

/* Times are in seconds. */
typedef struct strand {
    strand_kind kind;
    float gain, hertz;
    float attack, decay; /* time constants */
    float q;             /* the sharpness of a band */
    float rate;          /* bursts a second */
    float glide;         /* octaves that the pitch and the rate rise in one `decay` */
    float delay;
} strand;

typedef struct voice {
    strand shape;
    float sides[SOUND_CHANNELS];
    float unrisen, left; /* the envelope is (1 - unrisen) * left */
    float phase[2];      /* a tone's cosine and sine */
    float burst, until_burst;
    band filter;
    dice luck;
} voice;

/* `pan` is -1 at the left and 1 at the right. */
voice voice_start(strand shape, float pan, dice *luck);
/* Adds its next block. False once it has died away. */
bool voice_sing(voice *singer, sound_block *mix);
