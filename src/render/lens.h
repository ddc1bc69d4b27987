/* A camera, worked out for one picture. Positions are relative to the eye. */
#pragma once

#include <cglm/types.h>

#include "render/render.h"

typedef struct lens {
    karst_vec3 eye;
    karst_pos cell;
    karst_chunk_pos chunk;
    vec3 in_chunk; /* the eye, from its chunk's lowest corner */
    vec3 right, up, forward;
    float spread[2];  /* half the picture's width and height, one block ahead */
    float pixel_size; /* one block ahead */
    mat4 to_clip;
} lens;

void lens_init(lens *view, const render_camera *camera, gpu_surface surface);
void lens_locate(const lens *view, karst_vec3 point, vec3 relative);
/* The lowest corner of a chunk near the eye. */
void lens_locate_chunk(const lens *view, karst_chunk_pos pos, vec3 relative);
