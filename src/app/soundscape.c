#include "app/soundscape.h"

#include "common/geometry.h"
#include "common/numbers.h"
#include "karst/sim.h"
#include "platform/process.h"

static void render(void *desk, float *samples, size_t count) {
    mixer_render(desk, samples, count);
}

/* Returns whether any sound is still to come. */
static bool turn_to(soundscape *heard, double volume) {
    speaker_lock(heard->out);
    heard->desk.volume = speaker_is_live(heard->out) ? (float)volume : 0;
    bool sounding = !mixer_is_silent(&heard->desk);
    speaker_unlock(heard->out);
    return sounding;
}

bool soundscape_set_volume(soundscape *heard, double volume, karst_error *error) {
    if (!heard->out && volume > 0)
        heard->out = speaker_open(SOUND_RATE, render, &heard->desk, error);
    if (heard->out)
        turn_to(heard, volume);
    return heard->out || volume <= 0;
}

void soundscape_close(soundscape *heard) {
    const double nap = 0.01, give_up_at = process_clock() + 0.2;
    while (heard->out && turn_to(heard, 0) && process_clock() < give_up_at)
        process_sleep(nap);
    speaker_close(heard->out);
}

void soundscape_surround(soundscape *heard, surroundings place) {
    if (!heard->out)
        return;
    speaker_lock(heard->out);
    heard->desk.place = place;
    speaker_unlock(heard->out);
}

void soundscape_play(soundscape *heard, cue asked) {
    if (!heard->out)
        return;
    speaker_lock(heard->out);
    mixer_play(&heard->desk, asked);
    speaker_unlock(heard->out);
}

cue cue_from(cue asked, karst_vec3 source, render_camera listener) {
    const double close_by = 3;
    karst_vec3 right = karst_look_direction(listener.yaw + 90, 0);
    karst_vec3 way = vec_less(source, listener.eye);
    double distance = hypot(hypot(way.x, way.z), way.y);
    asked.pan = (float)((way.x * right.x + way.z * right.z) / fmax(distance, 1));
    asked.gain *= (float)pow(close_by / fmax(distance, close_by), 0.6);
    return asked;
}

static double share_of(double value, double low, double high) {
    return clamp_f64((value - low) / (high - low), 0, 1);
}

surroundings surroundings_of(whereabouts at) {
    double open = at.roofed ? 0 : at.sky * at.sky * at.sky;
    double weather = open * (0.07 + 0.53 * pow(share_of(at.height, 140, 1200), 0.7));
    double rush = 0.9 * sqrt(share_of(at.speed, 8, 90));
    double cave = at.roofed ? 1 : share_of(at.sky, 0.6, 0.1) * share_of(at.depth, 3, 10);
    return (surroundings){at.submerged ? 0 : (float)fmin(hypot(weather, rush), 1),
                          at.submerged ? 0 : (float)cave, at.submerged};
}
