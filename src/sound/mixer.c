#include "sound/mixer.h"

#include <string.h>

static const float BOOST = 2.2F, FADE_SECONDS = 0.012F, CEILING = 0.9F, RELEASE_SECONDS = 0.25F;

void mixer_play(mixer *desk, cue asked) {
    score parts = score_compose(asked, &desk->luck);
    if (desk->volume == 0 || desk->voice_count + parts.count > MIXER_VOICE_LIMIT)
        return;
    for (int i = 0; i < parts.count; i++) {
        float pan = asked.pan * 0.8F + dice_between(&desk->luck, -0.12F, 0.12F);
        desk->voices[desk->voice_count++] = voice_start(parts.strands[i], pan, &desk->luck);
    }
}

bool mixer_is_silent(const mixer *desk) {
    return desk->volume == 0 && desk->loudness.level == 0;
}

/* In a cave these are drops, and under water bubbles. */
static void drip(mixer *desk) {
    float wetness = fmaxf(desk->place.cave, 2 * desk->place.submerged);
    desk->until_drip -= SOUND_BLOCK_SECONDS * wetness;
    if (desk->until_drip >= 0)
        return;
    desk->until_drip = dice_between(&desk->luck, 0.4F, 7);
    float gain = dice_between(&desk->luck, 0.15F, 0.6F), pan = dice_between(&desk->luck, -1, 1);
    mixer_play(desk, (cue){CUE_DRIP, PACK_SOUND_WATER, gain, pan});
}

/* Whatever would clip turns everything down for a moment. */
static void limit(mixer *desk, sound_block *mix) {
    fader_aim(&desk->loudness, desk->volume * desk->volume, FADE_SECONDS);
    for (int i = 0; i < SOUND_BLOCK; i++) {
        float *frame = mix->frames[i], gain = BOOST * fader_next(&desk->loudness);
        float released = fmaxf(CEILING, desk->peak * (1 - 1 / (RELEASE_SECONDS * SOUND_RATE)));
        desk->peak = fmaxf(released, fmaxf(fabsf(frame[0]), fabsf(frame[1])) * gain);
        for (int side = 0; side < SOUND_CHANNELS; side++)
            frame[side] *= gain * CEILING / desk->peak;
    }
}

static void mix_block(mixer *desk, sound_block *mix) {
    *mix = (sound_block){0};
    if (mixer_is_silent(desk)) {
        desk->voice_count = 0;
        return;
    }
    drip(desk);
    for (int i = desk->voice_count; i-- > 0;)
        if (!voice_sing(&desk->voices[i], mix))
            desk->voices[i] = desk->voices[--desk->voice_count];
    ambience_surround(&desk->air, desk->place, mix, &desk->luck);
    limit(desk, mix);
}

void mixer_render(mixer *desk, float *samples, size_t count) {
    while (count > 0) {
        if (desk->ready_count == 0) {
            mix_block(desk, &desk->ready);
            desk->ready_count = SOUND_BLOCK;
        }
        size_t taken = count < desk->ready_count ? count : desk->ready_count;
        memcpy(samples, desk->ready.frames + (SOUND_BLOCK - desk->ready_count),
               taken * sizeof *desk->ready.frames);
        desk->ready_count -= taken;
        samples += taken * SOUND_CHANNELS;
        count -= taken;
    }
}
