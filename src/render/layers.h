/* The packs' pictures on the GPU, with mipmaps, as one array texture of the largest one's size. */
#pragma once

#include "gpu/gpu.h"
#include "pack/pack.h"

typedef struct texel {
    uint8_t channels[4];
} texel;

typedef struct layers {
    gpu_texture *texture;
    /* There are more pictures than a driver must allow layers, so each has two side by side. */
    bool paired;
    int size;
    const pack_picture *pictures;
    size_t count;
    const uint8_t *shown[PACK_LAYER_LIMIT]; /* each picture's frame */
    texel means[PACK_LAYER_LIMIT];
    /* The size of each one's smallest mipmap that has a hole, where a cut-out is not drawn; or 0.
     */
    int holed_sizes[PACK_LAYER_LIMIT];
    texel *room; /* for one picture at full size */
} layers;

/* Borrows the pictures. Starts from all zero, and is to be freed even if it fails. */
bool layers_init(layers *all, gpu *device, const pack_set *packs, karst_error *error);
void layers_free(layers *all);
/* Rewrites the pictures that have moved on to another frame. Not within a pass. */
void layers_animate(layers *all, double seconds);
