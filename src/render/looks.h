/* How blocks look, as textures for blocks.glsl. */
#pragma once

#include "render/layers.h"

typedef struct looks {
    layers pictures;
    gpu_texture *materials; /* layer and flags; two mean colours; tint and turns */
    gpu_texture *models;    /* four corners a quad */
    /* A cut-out material has no holes where a block is under this many pixels wide. */
    float solid_pixels[KARST_MATERIAL_LIMIT];
} looks;

/* Starts from all zero, and is to be freed even if it fails. */
bool looks_init(looks *tables, gpu *device, const pack_set *packs, const karst_blocks *blocks,
                karst_error *error);
void looks_free(looks *tables);
