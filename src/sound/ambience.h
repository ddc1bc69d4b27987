/* The sounds that go on and on, and what a place does to all sounds. */
#pragma once

#include "sound/dsp.h"

/* Each is from 0 to 1. */
typedef struct surroundings {
    float wind;
    float cave; /* it rumbles, drips and echoes */
    float submerged;
} surroundings;

enum { ECHO_LINES = 8, ECHO_FRAME_LIMIT = 8192 };

/* Starts from all zero. */
typedef struct ambience {
    fader wind, cave, submerged;
    fader gusts[SOUND_CHANNELS];
    float gust_goal, until_gust;
    band rush[SOUND_CHANNELS], whistle[SOUND_CHANNELS], rumble[SOUND_CHANNELS];
    float muffled[SOUND_CHANNELS][2];
    uint32_t frame;
    float dulled[ECHO_LINES], echoes[ECHO_LINES][ECHO_FRAME_LIMIT];
} ambience;

/* Puts a block of sound in its place. Changes of place fade in. */
void ambience_surround(ambience *air, surroundings place, sound_block *mix, dice *luck);
