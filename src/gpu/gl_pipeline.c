/* Compiling shaders, and binding them with their state. */
#include <stdlib.h>
#include <string.h>

#include "gpu/gl.h"

enum { PREAMBLE_COUNT = 3, LOG_SIZE = 400 };

static const char desktop_version[] = "#version 330 core\n";
static const char es_version[] = "#version 300 es\n"
                                 "precision highp float;\n"
                                 "precision highp int;\n"
                                 "precision highp usampler2D;\n"
                                 "precision mediump sampler2D;\n"
                                 "precision mediump sampler2DArray;\n";

static bool fail_with_log(const gpu_pipeline_def *def, char *log, karst_error *error) {
    log[strcspn(log, "\n")] = '\0';
    return karst_fail(error, KARST_ERROR_INVALID,
                      "the graphics driver refused the %s shader (%s): try updating the driver",
                      def->name, log);
}

static bool attach_stage(const gpu *device, const gpu_pipeline *pipeline, GLenum stage,
                         karst_error *error) {
    const char *sources[PREAMBLE_COUNT + GPU_SOURCE_LIMIT] = {
        device->es ? es_version : desktop_version,
        stage == GL_VERTEX_SHADER ? "#define VERTEX\n" : "#define FRAGMENT\n",
        gl_quads_preamble(device),
    };
    GLsizei count = PREAMBLE_COUNT;
    for (int i = 0; i < GPU_SOURCE_LIMIT && pipeline->def.sources[i]; i++)
        sources[count++] = pipeline->def.sources[i];

    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, count, sources, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    char log[LOG_SIZE] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(pipeline->program, shader);
    glDeleteShader(shader);
    return compiled || fail_with_log(&pipeline->def, log, error);
}

static bool link_program(const gpu_pipeline *pipeline, karst_error *error) {
    GLuint program = pipeline->program;
    GLint linked = 0;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[LOG_SIZE] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        return fail_with_log(&pipeline->def, log, error);
    }
    /* Uniform blocks start out bound to point 0, where the gpu keeps its buffer. */
    glUseProgram(program);
    for (GLint i = 0; i < GPU_SAMPLER_LIMIT && pipeline->def.samplers[i]; i++)
        glUniform1i(glGetUniformLocation(program, pipeline->def.samplers[i]), i);
    return true;
}

gpu_pipeline *gpu_pipeline_create(gpu *device, const gpu_pipeline_def *def, karst_error *error) {
    gpu_pipeline *pipeline = gl_allocate(sizeof *pipeline, error);
    if (!pipeline)
        return NULL;
    *pipeline = (gpu_pipeline){.program = glCreateProgram(), .def = *def};
    if (attach_stage(device, pipeline, GL_VERTEX_SHADER, error) &&
        attach_stage(device, pipeline, GL_FRAGMENT_SHADER, error) && link_program(pipeline, error))
        return pipeline;
    gpu_pipeline_destroy(pipeline);
    return NULL;
}

void gpu_pipeline_destroy(gpu_pipeline *pipeline) {
    if (pipeline)
        glDeleteProgram(pipeline->program);
    free(pipeline);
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
    glBindBuffer(GL_ARRAY_BUFFER, vertices ? vertices->id : 0);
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

void gpu_bind(gpu *device, const gpu_pipeline *pipeline, const gpu_bindings *bindings) {
    glUseProgram(pipeline->program);
    bind_state(&pipeline->def);
    bind_vertices(&pipeline->def, bindings->vertices);
    for (GLenum i = 0; i < GPU_SAMPLER_LIMIT; i++) {
        if (!bindings->textures[i])
            continue;
        glActiveTexture(GL_TEXTURE0 + i);
        glBindTexture(bindings->textures[i]->kind, bindings->textures[i]->id);
    }
    /* Textures are written through a unit that no shader reads. */
    glActiveTexture(GL_TEXTURE0 + GPU_SAMPLER_LIMIT);
    if (bindings->uniforms) {
        glBindBuffer(GL_UNIFORM_BUFFER, device->uniform_buffer);
        glBufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)bindings->uniforms_size, bindings->uniforms,
                     GL_STREAM_DRAW);
    }
}
