/* What moves freely, and so is made afresh for each frame: particles and the block in the hand. */
#pragma once

#include "render/lens.h"
#include "render/memory.h"

typedef struct prop_vertex {
    vec3 position; /* from the eye */
    float material;
    vec2 uv, biome; /* the second is in the texture of tints */
    vec3 normal;
    float paleness;
    uint8_t light[KARST_CHANNEL_COUNT];
} prop_vertex;

/* Starts from all zero. The particles' triangles come first, and then the hand's. */
typedef struct props {
    scratch vertices;
    uint32_t particle_count, count;
} props;

bool props_build(props *built, const render_frame *frame, const lens *view, karst_error *error);
void props_free(props *built);
