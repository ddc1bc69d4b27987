/* Composes each sound afresh from strands, so that no two are the same. */
#pragma once

#include "pack/sounds.h"
#include "sound/voice.h"

typedef enum cue_kind {
    CUE_STEP,
    CUE_DIG,
    CUE_PLACE,
    CUE_OPEN,
    CUE_SHUT,
    /* These take water or lava. */
    CUE_SPLASH,
    CUE_STROKE, /* of a swimmer */
    CUE_DRIP,
    CUE_KIND_COUNT
} cue_kind;

typedef struct cue {
    cue_kind kind;
    pack_sound material;
    float gain; /* 1 is usual, from close by */
    float pan;  /* -1 at the left and 1 at the right */
} cue;

enum { SCORE_STRAND_LIMIT = 32 };

typedef struct score {
    strand strands[SCORE_STRAND_LIMIT];
    int count;
} score;

score score_compose(cue asked, dice *luck);
