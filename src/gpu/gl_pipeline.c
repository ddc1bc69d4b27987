/* Compiling shaders, and binding them with their state. */
#include <stdlib.h>

#include "gpu/gl.h"

enum { LOG_SIZE = 400 };

static bool attach_stage(const gl_pipeline *pipeline, gpu_stage stage, karst_error *error) {
    const gpu *device = pipeline->base.device;
    gpu_dialect dialect = {gl_is_es(device) ? "#version 300 es\n" : "#version 330 core\n",
                           .before = gl_quads_preamble(device)};
    char *text = gpu_shader_text(&pipeline->base.def, stage, dialect, error);
    if (!text)
        return false;
    GLuint shader =
        glCreateShader(stage == GPU_STAGE_VERTEX ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
    glShaderSource(shader, 1, &(const char *){text}, NULL);
    free(text);
    glCompileShader(shader);
    GLint compiled = 0;
    char log[LOG_SIZE] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(pipeline->program, shader);
    glDeleteShader(shader);
    return compiled || gpu_fail_for_shader(&pipeline->base.def, log, error);
}

static bool link_program(const gl_pipeline *pipeline, karst_error *error) {
    GLuint program = pipeline->program;
    GLint linked = 0;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[LOG_SIZE] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        return gpu_fail_for_shader(&pipeline->base.def, log, error);
    }
    /* Uniform blocks start out bound to point 0, where the gpu keeps its buffer. */
    glUseProgram(program);
    for (GLint i = 0; i < GPU_SAMPLER_LIMIT && pipeline->base.def.samplers[i]; i++)
        glUniform1i(glGetUniformLocation(program, pipeline->base.def.samplers[i]), i);
    return true;
}

bool gl_pipeline_open(gpu_pipeline *base, karst_error *error) {
    gl_pipeline *pipeline = (gl_pipeline *)base;
    pipeline->program = glCreateProgram();
    return attach_stage(pipeline, GPU_STAGE_VERTEX, error) &&
           attach_stage(pipeline, GPU_STAGE_FRAGMENT, error) && link_program(pipeline, error);
}

void gl_pipeline_close(gpu_pipeline *pipeline) {
    glDeleteProgram(((gl_pipeline *)pipeline)->program);
}

static void enable_if(GLenum feature, bool enabled) {
    if (enabled)
        glEnable(feature);
    else
        glDisable(feature);
}

static void bind_state(const gpu_pipeline_def *def) {
    enable_if(GL_CULL_FACE, def->cull_back);
    enable_if(GL_DEPTH_TEST, def->depth != GPU_DEPTH_OFF);
    glDepthMask(def->depth == GPU_DEPTH_TEST_AND_WRITE);
    enable_if(GL_BLEND, def->blend != GPU_BLEND_OFF);
    /* The picture stays opaque, or a compositor would show the desktop through it. */
    glBlendFuncSeparate(def->blend == GPU_BLEND_ALPHA ? GL_SRC_ALPHA : GL_ONE,
                        GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static void bind_vertices(const gpu_pipeline_def *def, const gpu_buffer *vertices) {
    static const struct {
        GLint size;
        GLenum type;
    } layouts[] = {
        [GPU_ATTRIBUTE_VEC2] = {2, GL_FLOAT},
        [GPU_ATTRIBUTE_VEC3] = {3, GL_FLOAT},
        [GPU_ATTRIBUTE_VEC4] = {4, GL_FLOAT},
        [GPU_ATTRIBUTE_COLOR] = {4, GL_UNSIGNED_BYTE},
    };
    glBindBuffer(GL_ARRAY_BUFFER, vertices ? ((const gl_buffer *)vertices)->id : 0);
    for (GLuint i = 0; i < GPU_ATTRIBUTE_LIMIT; i++) {
        gpu_attribute attribute = def->attributes[i];
        if (attribute.type == GPU_ATTRIBUTE_NONE) {
            glDisableVertexAttribArray(i);
            continue;
        }
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers */
        const void *offset = (const void *)attribute.offset;
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, layouts[attribute.type].size, layouts[attribute.type].type,
                              attribute.type == GPU_ATTRIBUTE_COLOR, (GLsizei)def->vertex_size,
                              offset);
    }
}

void gl_bind(gpu *device, const gpu_pipeline *pipeline, const gpu_bindings *bindings) {
    glUseProgram(((const gl_pipeline *)pipeline)->program);
    bind_state(&pipeline->def);
    bind_vertices(&pipeline->def, bindings->vertices);
    for (GLenum i = 0; i < GPU_SAMPLER_LIMIT; i++) {
        const gl_texture *texture = (const gl_texture *)bindings->textures[i];
        if (!texture)
            continue;
        glActiveTexture(GL_TEXTURE0 + i);
        glBindTexture(texture->kind, texture->id);
    }
    /* Textures are written through a unit that no shader reads. */
    glActiveTexture(GL_TEXTURE0 + GPU_SAMPLER_LIMIT);
    if (bindings->uniforms) {
        glBindBuffer(GL_UNIFORM_BUFFER, ((gl_device *)device)->uniform_buffer);
        glBufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)bindings->uniforms_size, bindings->uniforms,
                     GL_STREAM_DRAW);
    }
}
