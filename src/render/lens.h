/* A camera, worked out for one picture. Positions are relative to the eye. */
#pragma once

#include <cglm/types.h>

#include "render/extent.h"
#include "render/render.h"

/* 24 bits of depth cannot tell blocks apart all the way from the nose to the horizon, so the view
 * is drawn in two ranges. Each has its own projection, and its own share of the depth buffer. */
enum { LENS_NEAR, LENS_FAR, LENS_RANGE_COUNT };

/* The depth buffer up to here is kept for the held block, so that no wall cuts it. */
#define LENS_HAND_DEPTH 0.0078125F

typedef struct lens_range {
    interval depths; /* in blocks; the two overlap a little, so that no crack opens between them */
    interval stored;
} lens_range;

extern const lens_range lens_ranges[LENS_RANGE_COUNT];
/* Within their overlap. What is blended changes range exactly here, or it would show twice. */
#define LENS_MEETING_DEPTH 642.0F

typedef struct lens {
    karst_vec3 eye;
    karst_pos cell;
    karst_chunk_pos chunk;
    vec3 in_chunk; /* the eye, from its chunk's lowest corner */
    vec3 right, up, forward;
    int width, height; /* in pixels */
    float spread[2];   /* half the picture's width and height, one block ahead */
    float pixel_size;  /* one block ahead */
    /* But for z, which depends on the range. A mat4 would be aligned otherwise in AVX kernels. */
    vec4 to_clip[4];
} lens;

void lens_init(lens *view, const render_camera *camera, gpu_surface surface);
void lens_locate(const lens *view, karst_vec3 point, vec3 relative);
/* The lowest corner of a chunk near the eye. */
void lens_locate_chunk(const lens *view, karst_chunk_pos pos, vec3 relative);
