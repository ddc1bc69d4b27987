/* Compiles with glslang, and keeps the result on disk. Drivers keep their own part of the work. */
#include <stdlib.h>

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>

#include "gpu/spirv.h"
#include "platform/cache.h"

/* The shader's own main() is wrapped in one that takes z from OpenGL's range to Vulkan's. */
static const gpu_dialect DIALECT = {
    "#version 310 es\n",
    "#define QUAD_INDEX (uint(gl_InstanceIndex) + (uint(gl_VertexIndex) >> 2))\n"
    "#define QUAD_CORNER (uint(gl_VertexIndex) & 3u)\n"
    "#define gl_VertexID gl_VertexIndex\n"
    "#define main own_main\n",
    "\n#undef main\n"
    "void main() {\n"
    "    own_main();\n"
    "#ifdef VERTEX\n"
    "    gl_Position.z = (gl_Position.z + gl_Position.w) * 0.5;\n"
    "#endif\n"
    "}\n",
};

static bool generate(const gpu_pipeline_def *def, glslang_shader_t *shader,
                     const glslang_input_t *input, spirv *code, karst_error *error) {
    glslang_program_t *program = glslang_program_create();
    glslang_program_add_shader(program, shader);
    if (glslang_program_link(program, (int)input->messages) && glslang_program_map_io(program)) {
        glslang_program_SPIRV_generate(program, input->stage);
        code->count = glslang_program_SPIRV_get_size(program);
        code->words = gpu_allocate(code->count * sizeof *code->words, error);
        if (code->words)
            glslang_program_SPIRV_get(program, code->words);
    } else {
        gpu_fail_for_shader(def, glslang_program_get_info_log(program), error);
    }
    glslang_program_delete(program);
    return code->words != NULL;
}

static bool compile(const gpu_pipeline_def *def, gpu_stage stage, const char *text, spirv *code,
                    karst_error *error) {
    static bool started; /* its tables are slow to make, so they last as long as the process */
    if (!started)
        started = glslang_initialize_process();
    const glslang_input_t input = {
        .language = GLSLANG_SOURCE_GLSL,
        .stage = stage == GPU_STAGE_VERTEX ? GLSLANG_STAGE_VERTEX : GLSLANG_STAGE_FRAGMENT,
        .client = GLSLANG_CLIENT_VULKAN,
        .client_version = GLSLANG_TARGET_VULKAN_1_0,
        .target_language = GLSLANG_TARGET_SPV,
        .target_language_version = GLSLANG_TARGET_SPV_1_0,
        .code = text,
        .default_version = 310,
        .default_profile = GLSLANG_ES_PROFILE,
        .messages = GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT,
        .resource = glslang_default_resource(),
    };
    glslang_shader_t *shader = glslang_shader_create(&input);
    glslang_shader_set_options(shader, GLSLANG_SHADER_AUTO_MAP_BINDINGS |
                                           GLSLANG_SHADER_AUTO_MAP_LOCATIONS);
    bool ok = glslang_shader_preprocess(shader, &input) && glslang_shader_parse(shader, &input)
                  ? generate(def, shader, &input, code, error)
                  : gpu_fail_for_shader(def, glslang_shader_get_info_log(shader), error);
    glslang_shader_delete(shader);
    return ok;
}

static bool build_stage(const gpu_pipeline_def *def, gpu_stage stage, spirv *code,
                        karst_error *error) {
    char *text = gpu_shader_text(def, stage, DIALECT, error);
    if (!text)
        return false;
    size_t size = 0;
    code->words = cache_load(text, &size);
    code->count = size / sizeof *code->words;
    if (!code->words && compile(def, stage, text, code, error))
        cache_store(text, code->words, code->count * sizeof *code->words);
    free(text);
    return code->words != NULL;
}

bool spirv_build(const gpu_pipeline_def *def, spirv stages[GPU_STAGE_COUNT], karst_error *error) {
    stages[GPU_STAGE_VERTEX] = stages[GPU_STAGE_FRAGMENT] = (spirv){0};
    return build_stage(def, GPU_STAGE_VERTEX, &stages[GPU_STAGE_VERTEX], error) &&
           build_stage(def, GPU_STAGE_FRAGMENT, &stages[GPU_STAGE_FRAGMENT], error) &&
           spirv_link(def, stages, error);
}
