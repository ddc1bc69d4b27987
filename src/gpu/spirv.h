/* From the GLSL that OpenGL takes to the SPIR-V that Vulkan does. */
#pragma once

#include "gpu/backend.h"

/* All are in set 0. A sampler's binding is its place in the def. */
enum { SPIRV_UNIFORMS_BINDING = GPU_SAMPLER_LIMIT, SPIRV_BINDING_COUNT };

typedef struct spirv {
    uint32_t *words;
    size_t count;
} spirv;

/* Free each stage's words, even if this fails. */
bool spirv_build(const gpu_pipeline_def *def, spirv stages[GPU_STAGE_COUNT], karst_error *error);
/* Does by name what OpenGL's linker would: samplers get their bindings, and the fragment stage's
 * inputs the locations of the vertex stage's outputs. */
bool spirv_link(const gpu_pipeline_def *def, spirv stages[GPU_STAGE_COUNT], karst_error *error);
