#include "sound/ambience.h"

/* Keeps filters that get silence from working on denormal numbers, which is slow. */
static const float HAIR = 1e-15F;

static void gust(ambience *air, dice *luck) {
    air->until_gust -= SOUND_BLOCK_SECONDS;
    if (air->until_gust <= 0) {
        air->until_gust = dice_between(luck, 0.7F, 3.5F);
        air->gust_goal = dice_between(luck, 0, 1);
    }
    /* One ear meets each gust before the other. */
    fader_aim(&air->gusts[0], air->gust_goal, 1);
    fader_aim(&air->gusts[1], air->gust_goal, 1.4F);
}

/* Stronger wind is higher as well as louder, and whistles. */
static void blow(ambience *air, sound_block *mix, dice *luck) {
    gust(air, luck);
    for (int side = 0; side < SOUND_CHANNELS; side++) {
        float force = air->wind.level * (0.5F + 0.5F * air->gusts[side].level);
        band_tune(&air->rush[side], 240 + 560 * force, 0.55F);
        band_tune(&air->whistle[side], (480 + 900 * force) * (1 + 0.13F * (float)side), 9);
        band_tune(&air->rumble[side], 62 + 30 * air->gusts[side].level, 1.1F);
    }
    for (int i = 0; i < SOUND_BLOCK; i++) {
        float wind = fader_next(&air->wind);
        float depth = 0.011F * fader_next(&air->cave) + 0.026F * air->submerged.level;
        for (int side = 0; side < SOUND_CHANNELS; side++) {
            float swell = 0.35F + 0.65F * fader_next(&air->gusts[side]), force = wind * swell;
            float noise = dice_noise(luck);
            mix->frames[i][side] +=
                band_pass(&air->rush[side], noise) * (0.085F * force + 0.1F * depth * swell) +
                band_pass(&air->whistle[side], noise) * 0.03F * force * force +
                band_pass(&air->rumble[side], noise) * (0.04F * force * wind + depth * swell);
        }
    }
}

/* Delay lines whose lengths share no factor, each feeding all the others. */
static void echo(ambience *air, sound_block *mix) {
    static const uint32_t LENGTHS[ECHO_LINES] = {1777, 2311, 2903, 3461, 4127, 4789, 5507, 6299};
    const float kept = 0.76F, brightness = 0.45F, sent = 0.24F * air->cave.level;
    for (int i = 0; i < SOUND_BLOCK; i++, air->frame++) {
        float *frame = mix->frames[i], heard = (frame[0] + frame[1]) * sent + HAIR, sum = 0;
        for (int line = 0; line < ECHO_LINES; line++) {
            float back = air->echoes[line][(air->frame - LENGTHS[line]) % ECHO_FRAME_LIMIT];
            air->dulled[line] += (back - air->dulled[line]) * brightness;
            sum += air->dulled[line];
        }
        for (int line = 0; line < ECHO_LINES; line++) {
            float mixed = air->dulled[(line + 3) % ECHO_LINES] - sum * 2 / ECHO_LINES;
            air->echoes[line][air->frame % ECHO_FRAME_LIMIT] =
                (line & 2 ? heard : -heard) + mixed * kept;
            frame[line % SOUND_CHANNELS] += air->dulled[line] * 0.5F;
        }
    }
}

static void muffle(ambience *air, sound_block *mix) {
    const float openness = SOUND_TAU * 600 / SOUND_RATE;
    for (int i = 0; i < SOUND_BLOCK; i++) {
        float submerged = fader_next(&air->submerged);
        for (int side = 0; side < SOUND_CHANNELS; side++) {
            float *sample = &mix->frames[i][side], *low = air->muffled[side];
            low[0] += (*sample + HAIR - low[0]) * openness;
            low[1] += (low[0] - low[1]) * openness;
            *sample += (low[1] - *sample) * submerged;
        }
    }
}

void ambience_surround(ambience *air, surroundings place, sound_block *mix, dice *luck) {
    fader_aim(&air->wind, place.wind, 0.6F);
    fader_aim(&air->cave, place.cave, 1.2F);
    fader_aim(&air->submerged, place.submerged, 0.06F);
    blow(air, mix, luck);
    echo(air, mix);
    muffle(air, mix);
}
