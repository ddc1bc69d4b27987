/* What every shader of the world is told about the frame. */
#pragma once

#include "render/lens.h"

/* The colours of one time of day. Alpha is unused unless it is described. */
typedef struct daylight {
    vec4 zenith, horizon;
    vec4 glow;    /* low in the sky on the sun's side; alpha is how strong it is */
    vec4 sun;     /* its disc and halo; alpha is how much the stars show */
    vec4 ambient; /* what open sky gives every face */
    vec4 direct;  /* what the sun or the moon adds to those that face it */
    vec4 cloud_edge, cloud_core;
} daylight;

/* Laid out as the Uniforms of scene.glsl. */
typedef struct scene {
    mat4 to_clip;
    daylight colors;
    vec3 to_sun;
    float seconds; /* wrapped where every animation repeats */
    vec3 to_light; /* the sun by day and the moon by night */
    float pixel_size;
    vec3 eye_in_chunk;
    float fade_rate; /* a millisecond */
    int32_t eye_chunk[3];
    uint32_t clock; /* milliseconds */
    vec3 held_light;
    float held_falloff; /* a block */
    vec3 least_light;
    float haze; /* a block */
    vec3 fluid_tint;
    float cloud_height; /* above the eye, in widths of the cloud texture */
    float cloud_offset[2];
    float fog_scale, fog_bias; /* fog is distance * scale + bias, eased between 0 and 1 */
    float buried;              /* 1 deep in a cave, where faces with no sky light fade to black */
} scene;

/* Blocks from the eye to where fog hides everything; infinite if it never does. */
float scene_distance(const render_frame *frame);
void scene_init(scene *shared, const render_frame *frame, const lens *view, uint32_t clock,
                float buried);
