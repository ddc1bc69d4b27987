/* Makes the game's sound, as it is needed. It is for one thread at a time. */
#pragma once

#include "sound/ambience.h"
#include "sound/score.h"

enum { MIXER_VOICE_LIMIT = 160 };

/* Starts from all zero, which is silent. */
typedef struct mixer {
    /* Set these freely: changes fade in. At a volume of 0, sounds end and mixing costs nothing. */
    float volume; /* from 0 to 1 */
    surroundings place;

    dice luck;
    voice voices[MIXER_VOICE_LIMIT];
    int voice_count;
    ambience air;
    fader loudness;
    float peak, until_drip;
    sound_block ready;
    size_t ready_count; /* of the frames at its end */
} mixer;

/* A sound that there are too few voices for is left out, since cutting another short would click.
 */
void mixer_play(mixer *desk, cue asked);
/* The next `count` frames, left and right in turn, at SOUND_RATE and within -1 and 1. */
void mixer_render(mixer *desk, float *samples, size_t count);
bool mixer_is_silent(const mixer *desk);
