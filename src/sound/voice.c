#include "sound/voice.h"

static const float INAUDIBLE = 5e-5F, BURST_SECONDS = 0.0012F;
/* A glide slows as the sound dies, and so spans at most twice what the strand says. */
static const float GLIDE_FADE = 0.5F;

voice voice_start(strand shape, float pan, dice *luck) {
    float angle = (pan + 1) * (SOUND_TAU / 8);
    return (voice){shape,           {cosf(angle), sinf(angle)}, .unrisen = 1, .left = 1,
                   .phase = {1, 0}, .luck = {dice_bits(luck)}};
}

static float fall_in_a_frame(float seconds) {
    return expf(-1 / (seconds * SOUND_RATE));
}

static void ring(voice *singer, float samples[SOUND_BLOCK]) {
    float turn = SOUND_TAU * fminf(singer->shape.hertz / SOUND_RATE, 0.45F);
    float across = cosf(turn), up = sinf(turn), *phase = singer->phase;
    for (int i = 0; i < SOUND_BLOCK; i++) {
        samples[i] = phase[1];
        phase[1] = phase[0] * up + samples[i] * across;
        phase[0] = phase[0] * across - samples[i] * up;
    }
}

static void start_burst(voice *singer) {
    float size = dice_between(&singer->luck, 0.3F, 1), gap = dice_between(&singer->luck, 0.01F, 1);
    bool even = singer->shape.kind == STRAND_CREAK;
    singer->burst = even ? 2 + size : fmaxf(singer->burst, 3 * size * size);
    singer->until_burst =
        (even ? 0.93F + 0.14F * gap : -logf(gap)) * SOUND_RATE / singer->shape.rate;
}

static void rustle(voice *singer, float samples[SOUND_BLOCK]) {
    bool steady = singer->shape.kind == STRAND_NOISE;
    float fall = fall_in_a_frame(BURST_SECONDS);
    band_tune(&singer->filter, singer->shape.hertz, singer->shape.q);
    for (int i = 0; i < SOUND_BLOCK; i++) {
        if (!steady && --singer->until_burst <= 0)
            start_burst(singer);
        singer->burst = steady ? 1 : singer->burst * fall + INAUDIBLE;
        samples[i] = band_pass(&singer->filter, dice_noise(&singer->luck) * singer->burst);
    }
}

bool voice_sing(voice *singer, sound_block *mix) {
    strand *shape = &singer->shape;
    if (shape->delay > 0) {
        shape->delay -= SOUND_BLOCK_SECONDS;
        return true;
    }
    float samples[SOUND_BLOCK];
    (shape->kind == STRAND_TONE ? ring : rustle)(singer, samples);
    float rise = fall_in_a_frame(shape->attack), fall = fall_in_a_frame(shape->decay);
    for (int i = 0; i < SOUND_BLOCK; i++) {
        float sample = samples[i] * shape->gain * (1 - singer->unrisen) * singer->left;
        singer->unrisen *= rise;
        singer->left *= fall;
        for (int side = 0; side < SOUND_CHANNELS; side++)
            mix->frames[i][side] += sample * singer->sides[side];
    }
    if (singer->unrisen < INAUDIBLE)
        singer->unrisen = 0; /* or it would become denormal, and slow */
    float share = SOUND_BLOCK_SECONDS / shape->decay * powf(singer->left, GLIDE_FADE);
    float raised = exp2f(shape->glide * share);
    shape->hertz *= raised;
    shape->rate *= raised;
    return shape->gain * singer->left > INAUDIBLE;
}
