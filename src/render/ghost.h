/* A clip, drawn where it would be pasted. It is unlit, and its vertices hold all that they need. */
#pragma once

#include <cglm/types.h>

#include "gpu/gpu.h"
#include "karst/clip.h"
#include "pack/pack.h"

typedef struct ghost_vertex {
    vec3 position; /* from the clip's low corner */
    vec3 texel;    /* u, v and the layer */
    uint8_t color[4];
} ghost_vertex;

/* Starts from all zero. */
typedef struct ghost {
    gpu_buffer *vertices;
    uint32_t vertex_count;
} ghost;

/* Of a clip with very many faces, only the highest are kept. */
bool ghost_build(ghost *shown, gpu *device, const pack_set *packs, const karst_clip *clip,
                 karst_error *error);
void ghost_free(ghost *shown);
