/* The world's shaders and their variants, each compiled when first used, for a quick start. */
#pragma once

#include "render/batches.h"

/* After one for each batch_kind. */
enum {
    SHADER_CASTER = BATCH_COUNT,
    SHADER_GROUND_CASTER,
    SHADER_BRUSH,
    SHADER_DOME,
    SHADER_LIGHTS,
    SHADER_LINES,
    SHADER_LINES_THROUGH, /* whatever is in front of them */
    SHADER_GHOST,
    SHADER_PROPS,
    SHADER_IMMERSION,
    SHADER_COUNT
};

/* Bits: what a variant does besides. Each is a #define of the same name. */
enum {
    VARIANT_DISSOLVING = 1,
    VARIANT_SHADED = 2,   /* by mountains */
    VARIANT_SHADOWED = 4, /* by blocks */
    VARIANT_WIREFRAME = 8,
    VARIANT_PAIRED = 16, /* see layers.h */
    VARIANT_SHARED = 32, /* draws with gpu_draw_shared_quads() */
    VARIANT_COUNT = 64
};

typedef struct shader_form {
    int shader;
    unsigned variant;
} shader_form;

/* Starts from all zero. */
typedef struct shaders {
    gpu_pipeline *compiled[SHADER_COUNT][VARIANT_COUNT];
    unsigned common; /* added to every variant */
} shaders;

void shaders_free(shaders *all);
bool shaders_have(const shaders *all, shader_form form);
const gpu_pipeline *shaders_get(shaders *all, gpu *device, int shader, unsigned variant,
                                karst_error *error);
