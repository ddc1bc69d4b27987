/* What the player hears: the mixer, playing through the speaker. */
#pragma once

#include "platform/speaker.h"
#include "render/render.h"
#include "sound/mixer.h"

/* Starts from all zero, and must not move. */
typedef struct soundscape {
    speaker *out; /* NULL until there is something to hear */
    mixer desk;
} soundscape;

/* From 0 to 1. */
bool soundscape_set_volume(soundscape *heard, double volume, karst_error *error);
/* Lets the sound fade first, which takes a moment if there is any. */
void soundscape_close(soundscape *heard);
void soundscape_surround(soundscape *heard, surroundings place);
void soundscape_play(soundscape *heard, cue asked);

/* The same sound as it comes from a point. */
cue cue_from(cue asked, karst_vec3 source, render_camera listener);

/* Where the listener is, and how it moves. */
typedef struct whereabouts {
    double height;
    double depth; /* blocks below the highest one overhead */
    double speed; /* blocks a second */
    double sky;   /* light, from 0 to 1 */
    bool roofed, submerged;
} whereabouts;

surroundings surroundings_of(whereabouts at);
