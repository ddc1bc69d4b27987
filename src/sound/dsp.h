/* What sounds are made with: chance and filters. */
#pragma once

#include <math.h>
#include <stdint.h>

/* Sound is made in blocks of frames, and whatever changes slowly changes between them. */
enum { SOUND_RATE = 48000, SOUND_BLOCK = 64, SOUND_CHANNELS = 2 };

#define SOUND_BLOCK_SECONDS ((float)SOUND_BLOCK / SOUND_RATE)
#define SOUND_TAU 6.2831853F

typedef struct sound_block {
    float frames[SOUND_BLOCK][SOUND_CHANNELS];
} sound_block;

typedef struct dice {
    uint64_t state;
} dice;

static inline uint32_t dice_bits(dice *luck) {
    luck->state = luck->state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(luck->state >> 32);
}

static inline float dice_between(dice *luck, float low, float high) {
    return low + (high - low) * ((float)(dice_bits(luck) >> 8) * 0x1p-24F);
}

/* White, with a power of 1. */
static inline float dice_noise(dice *luck) {
    return dice_between(luck, -1.732F, 1.732F);
}

/* Two state-variable filters in a row, which stay stable while they are tuned. */
typedef struct band {
    float weights[3], gain;
    float memory[2][2];
} band;

/* White noise keeps its power, whatever the pitch and the sharpness `q`. */
static inline void band_tune(band *filter, float hertz, float q) {
    hertz = fminf(hertz, SOUND_RATE * 0.4F);
    float slope = tanf(SOUND_TAU / 2 * hertz / SOUND_RATE);
    filter->weights[0] = 1 / (1 + slope * (slope + 1 / q));
    filter->weights[1] = slope * filter->weights[0];
    filter->weights[2] = slope * filter->weights[1];
    filter->gain = sqrtf(4 * SOUND_RATE * q / (SOUND_TAU * hertz)) / (q * q);
}

static inline float band_pass(band *filter, float sample) {
    for (int stage = 0; stage < 2; stage++) {
        float *memory = filter->memory[stage], rest = sample - memory[1];
        float low = memory[1] + filter->weights[1] * memory[0] + filter->weights[2] * rest;
        sample = filter->weights[0] * memory[0] + filter->weights[1] * rest;
        memory[0] = 2 * sample - memory[0];
        memory[1] = 2 * low - memory[1];
    }
    return sample * filter->gain;
}

/* A level that follows another without a step. */
typedef struct fader {
    float level, step; /* the step is for each frame of this block */
} fader;

/* Once a block. It covers two thirds of the way in `seconds`, and arrives exactly. */
static inline void fader_aim(fader *moved, float wanted, float seconds) {
    if (fabsf(wanted - moved->level) < 1e-4F)
        moved->level = wanted;
    moved->step = (wanted - moved->level) / (seconds * SOUND_RATE);
}

static inline float fader_next(fader *moved) {
    return moved->level += moved->step;
}
