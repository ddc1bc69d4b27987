#include "render/shaders.h"

#include <stdio.h>

#include "karst/glsl.h"
#include "render/ghost.h"
#include "render/lines.h"
#include "render/props.h"

extern const char glsl_scene[], glsl_relay[], glsl_quads[], glsl_blocks[], glsl_far[],
    glsl_far_quads[], glsl_far_land[], glsl_sky[], glsl_lines[], glsl_ghost[], glsl_immersion[],
    glsl_ground[], glsl_brush[], glsl_props[];

/* Stands for karst_glsl(). */
static const char DECODERS[] = "";

#define QUAD_SHADER(defines, ...)                                                                  \
    .name = "block",                                                                               \
    .sources = {defines, DECODERS, glsl_scene, glsl_relay, glsl_quads, __VA_ARGS__},               \
    .samplers = {"quads",  "owners",    "materials",  "models",                                    \
                 "layers", "shade_map", "shadow_map", "tints"}
#define GROUND_SHADER(defines) QUAD_SHADER(("#define SMALL_QUADS\n" defines), glsl_ground)
#define LINE_SHADER                                                                                \
    .name = "line", .sources = {"", glsl_scene, glsl_lines},                                       \
    .attributes = {{GPU_ATTRIBUTE_VEC3, offsetof(line_vertex, position)},                          \
                   {GPU_ATTRIBUTE_COLOR, offsetof(line_vertex, color)}},                           \
    .vertex_size = sizeof(line_vertex), .blend = GPU_BLEND_ALPHA
#define SOLID .depth = GPU_DEPTH_TEST_AND_WRITE, .cull_back = true

/* The first source of each is its own #defines. */
static const gpu_pipeline_def defs[SHADER_COUNT] = {
    [BATCH_OPAQUE] = {QUAD_SHADER("", glsl_blocks), SOLID},
    [BATCH_CUTOUT] = {QUAD_SHADER("#define CUTOUT\n", glsl_blocks), SOLID},
    [BATCH_PLAIN] = {QUAD_SHADER("#define PLAIN\n", glsl_blocks), SOLID},
    [BATCH_EVEN_GROUND] = {GROUND_SHADER("#define EVEN\n"), SOLID},
    [BATCH_GROUND] = {GROUND_SHADER(""), SOLID},
    [BATCH_PLAIN_GROUND] = {GROUND_SHADER("#define PLAIN\n"), SOLID},
    [BATCH_FAR] = {QUAD_SHADER("#define PLAIN\n", glsl_far, glsl_far_quads), SOLID},
    [BATCH_FAR_LAND] = {QUAD_SHADER("#define PLAIN\n", glsl_far, glsl_far_land), SOLID},
    [BATCH_BLENDED] = {QUAD_SHADER("#define BLENDED\n", glsl_blocks), .depth = GPU_DEPTH_TEST,
                       .blend = GPU_BLEND_PREMULTIPLIED},
    [SHADER_CASTER] = {QUAD_SHADER("#define CUTOUT\n#define CASTER\n", glsl_blocks),
                       .depth = GPU_DEPTH_TEST_AND_WRITE},
    [SHADER_GROUND_CASTER] = {GROUND_SHADER("#define CASTER\n"), .depth = GPU_DEPTH_TEST_AND_WRITE},
    [SHADER_BRUSH] = {.name = "brush",
                      .sources = {"", glsl_scene, glsl_brush},
                      .depth = GPU_DEPTH_TEST,
                      .blend = GPU_BLEND_ALPHA},
    [SHADER_DOME] = {.name = "sky",
                     .sources = {"", glsl_scene, glsl_sky},
                     .samplers = {"clouds"},
                     .depth = GPU_DEPTH_TEST},
    [SHADER_LIGHTS] = {.name = "sun",
                       .sources = {"#define LIGHTS\n", glsl_scene, glsl_sky},
                       .samplers = {"clouds"},
                       .depth = GPU_DEPTH_TEST,
                       .blend = GPU_BLEND_PREMULTIPLIED},
    [SHADER_LINES] = {LINE_SHADER, .depth = GPU_DEPTH_TEST},
    [SHADER_LINES_THROUGH] = {LINE_SHADER},
    [SHADER_GHOST] = {.name = "ghost",
                      .sources = {"", glsl_scene, glsl_ghost},
                      .samplers = {"layers"},
                      .attributes = {{GPU_ATTRIBUTE_VEC3, offsetof(ghost_vertex, position)},
                                     {GPU_ATTRIBUTE_VEC3, offsetof(ghost_vertex, texel)},
                                     {GPU_ATTRIBUTE_COLOR, offsetof(ghost_vertex, color)}},
                      .vertex_size = sizeof(ghost_vertex),
                      SOLID},
    [SHADER_PROPS] = {QUAD_SHADER("", glsl_props),
                      .attributes = {{GPU_ATTRIBUTE_VEC4, offsetof(prop_vertex, position)},
                                     {GPU_ATTRIBUTE_VEC4, offsetof(prop_vertex, uv)},
                                     {GPU_ATTRIBUTE_VEC4, offsetof(prop_vertex, normal)},
                                     {GPU_ATTRIBUTE_COLOR, offsetof(prop_vertex, light)}},
                      .vertex_size = sizeof(prop_vertex), SOLID, .blend = GPU_BLEND_ALPHA},
    [SHADER_IMMERSION] = {.name = "fluid",
                          .sources = {"", glsl_scene, glsl_immersion},
                          .samplers = {"picture"}},
};

void shaders_free(shaders *all) {
    for (int shader = 0; shader < SHADER_COUNT; shader++)
        for (int variant = 0; variant < VARIANT_COUNT; variant++)
            gpu_pipeline_destroy(all->compiled[shader][variant]);
}

bool shaders_have(const shaders *all, shader_form form) {
    return all->compiled[form.shader][form.variant | all->common] != NULL;
}

const gpu_pipeline *shaders_get(shaders *all, gpu *device, int shader, unsigned variant,
                                karst_error *error) {
    variant |= all->common;
    gpu_pipeline **compiled = &all->compiled[shader][variant];
    if (*compiled)
        return *compiled;
    gpu_pipeline_def def = defs[shader];
    char defines[256];
    snprintf(defines, sizeof defines, "%s%s%s%s%s%s%s%s", def.sources[0],
             gpu_is_software(device) ? "#define SOFTWARE\n" : "",
             variant & VARIANT_DISSOLVING ? "#define DISSOLVING\n" : "",
             variant & VARIANT_SHADED ? "#define SHADED\n" : "",
             variant & VARIANT_SHADOWED ? "#define SHADOWED\n" : "",
             variant & VARIANT_WIREFRAME ? "#define WIREFRAME\n" : "",
             variant & VARIANT_PAIRED ? "#define PAIRED\n" : "",
             variant & VARIANT_SHARED ? "#define SHARED\n" : "");
    def.sources[0] = defines;
    if (def.sources[1] == DECODERS)
        def.sources[1] = karst_glsl();
    return *compiled = gpu_pipeline_create(device, &def, error);
}
