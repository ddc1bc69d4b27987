/* glslang numbers the bindings and locations of each stage as it meets them. This renumbers them.
 */
#include <string.h>

#include "gpu/spirv.h"

/* From the SPIR-V specification. An instruction's first word has its length and its operation. */
enum { HEADER_WORDS = 5, LENGTH_SHIFT = 16, OPERATION_MASK = 0xffff };
enum { OP_NAME = 5, OP_VARIABLE = 59, OP_DECORATE = 71 };
enum { STORAGE_SAMPLER = 0, STORAGE_INPUT = 1, STORAGE_UNIFORM = 2, STORAGE_OUTPUT = 3 };
enum { DECORATION_LOCATION = 30, DECORATION_BINDING = 33 };

typedef struct variable {
    uint32_t storage;
    const char *name;
    uint32_t *number; /* its binding or its location; built-in variables have neither */
} variable;

/* The next such instruction after `at`, which may be NULL to find the first. */
static uint32_t *next(const spirv *code, uint32_t *at, uint32_t operation) {
    at = at ? at + (*at >> LENGTH_SHIFT) : code->words + HEADER_WORDS;
    for (; at < code->words + code->count; at += *at >> LENGTH_SHIFT)
        if ((*at & OPERATION_MASK) == operation)
            return at;
    return NULL;
}

/* Steps to the next variable that has a number. */
static uint32_t *next_variable(const spirv *code, uint32_t *at, variable *found) {
    do
        at = next(code, at, OP_DECORATE);
    while (at && at[2] != DECORATION_LOCATION && at[2] != DECORATION_BINDING);
    if (!at)
        return NULL;
    const uint32_t id = at[1];
    uint32_t *named = NULL, *declared = NULL;
    while ((named = next(code, named, OP_NAME)) && named[1] != id)
        continue;
    while ((declared = next(code, declared, OP_VARIABLE)) && declared[2] != id)
        continue;
    *found = (variable){declared ? declared[3] : UINT32_MAX, named ? (const char *)&named[2] : "",
                        &at[3]};
    return at;
}

static bool bind_sampler(const gpu_pipeline_def *def, const variable *sampler) {
    for (uint32_t i = 0; i < GPU_SAMPLER_LIMIT && def->samplers[i]; i++)
        if (strcmp(def->samplers[i], sampler->name) == 0) {
            *sampler->number = i;
            return true;
        }
    return false;
}

static bool locate_input(const spirv *vertex_stage, const variable *input) {
    variable output;
    for (uint32_t *at = NULL; (at = next_variable(vertex_stage, at, &output));)
        if (output.storage == STORAGE_OUTPUT && strcmp(output.name, input->name) == 0) {
            *input->number = *output.number;
            return true;
        }
    return false;
}

bool spirv_link(const gpu_pipeline_def *def, spirv stages[GPU_STAGE_COUNT], karst_error *error) {
    variable each;
    for (int stage = 0; stage < GPU_STAGE_COUNT; stage++)
        for (uint32_t *at = NULL; (at = next_variable(&stages[stage], at, &each));) {
            if (each.storage == STORAGE_UNIFORM)
                *each.number = SPIRV_UNIFORMS_BINDING;
            else if ((each.storage == STORAGE_SAMPLER && !bind_sampler(def, &each)) ||
                     (each.storage == STORAGE_INPUT && stage == GPU_STAGE_FRAGMENT &&
                      !locate_input(&stages[GPU_STAGE_VERTEX], &each)))
                return karst_fail(error, KARST_ERROR_INVALID, "nothing gives the %s shader its %s",
                                  def->name, each.name);
        }
    return true;
}
