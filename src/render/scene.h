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
    mat4 to_clip, to_shadow;
    daylight colors;
    vec4 brush, brush_color; /* its centre and its radius */
    vec4 ghost_corner;
    vec3 to_sun;
    float seconds; /* wrapped where every animation repeats */
    vec3 to_light; /* the sun by day and the moon by night */
    float pixel_size;
    vec3 eye_in_chunk;
    float eye_height;
    int32_t eye_chunk[3];
    float eye_air; /* its density */
    vec3 held_light;
    float held_falloff; /* a block */
    vec3 least_light;
    float haze; /* a block, for each sixth of the air at y = 0 */
    vec3 fluid_tint;
    float cloud_height; /* above the eye, in widths of the cloud texture */
    float cloud_offset[2];
    float fog_scale, fog_bias; /* fog is distance * scale + bias, eased between 0 and 1 */
    float fog_upward;          /* 1 if height counts toward that distance, or 0 */
    float buried;              /* 1 deep in a cave, where faces with no sky light fade to black */
    float depth_scale, depth_bias; /* clip z from clip w, in the range being drawn */
    float shade_origin[2];         /* the eye's x and z, wrapped as the coarsest map of shade is */
    float shade_last_layer, shade_strength;
    float dissolve_from, dissolve_to; /* those of the tile being drawn */
    float sunward_sky; /* the part of the ambient light that comes from near the sun */
    float horizon_dip; /* how far the sky's colours reach below the level, seen from on high */
    float cloudiness;  /* 0 far above the clouds */
    float meeting_depth, range_side; /* the second is -1 in the near range, and 1 in the far */
} scene;

/* Blocks from the eye, on the level, to where fog hides everything; infinite if it never does. */
float scene_distance(const render_frame *frame);
void scene_init(scene *shared, const render_frame *frame, const lens *view, float buried);
