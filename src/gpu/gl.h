/* What the files of the OpenGL back end share. */
#pragma once

#include <epoxy/gl.h>

#include "gpu/backend.h"

#define GL_ADVICE                                                                                  \
    "update the graphics driver, or install libegl1, libgl1, libgles2 and libgl1-mesa-dri"

typedef struct gl_headless {
    void *display, *context; /* NULL for a window's context */
} gl_headless;

typedef struct gl_device {
    gpu base;
    gl_headless headless;
    bool es;
    GLuint vertex_array, uniform_buffer, quad_indices, list_indices;
    const void *piece_offsets[GPU_PIECE_LIMIT]; /* all NULL */
    uint32_t listed[GPU_LIST_LIMIT * GPU_QUAD_INDICES];
} gl_device;

typedef struct gl_buffer {
    gpu_buffer base;
    GLuint id;
} gl_buffer;

typedef struct gl_texture {
    gpu_texture base;
    GLuint id;
    GLenum kind;
} gl_texture;

typedef struct gl_target {
    gpu_target base;
    GLuint framebuffer, color, depth; /* renderbuffers, for what is not in the texture */
} gl_target;

typedef struct gl_pipeline {
    gpu_pipeline base;
    GLuint program;
} gl_pipeline;

static inline bool gl_is_es(const gpu *device) {
    return ((const gl_device *)device)->es;
}

/* Makes a context with no display current. */
bool gl_headless_open(gl_headless *headless, gpu_api api, karst_error *error);
void gl_headless_close(gl_headless *headless);

/* Prepares gl_draw_quads(). */
bool gl_quads_prepare(gl_device *device, karst_error *error);
/* The GLSL that defines QUAD_INDEX and QUAD_CORNER. */
const char *gl_quads_preamble(const gpu *device);

/* The members of gl_backend. */
void gl_buffer_close(gpu_buffer *buffer);
void gl_buffer_write(gpu_buffer *buffer, const void *bytes, size_t size);
bool gl_texture_open(gpu_texture *base, karst_error *error);
void gl_texture_close(gpu_texture *texture);
void gl_texture_write(gpu_texture *base, gpu_region region, const void *texels);
void gl_texture_copy(gpu_texture *to, const gpu_texture *from);
bool gl_target_open(gpu_target *base, karst_error *error);
void gl_target_close(gpu_target *base);
bool gl_pipeline_open(gpu_pipeline *base, karst_error *error);
void gl_pipeline_close(gpu_pipeline *pipeline);
void gl_read_pixels(gpu *device, gpu_surface surface, uint8_t *rgba);
void gl_copy_picture(gpu *device, gpu_surface to, gpu_surface from);
void gl_pass_begin(gpu *device, const gpu_pass *pass);
void gl_pass_end(gpu *device);
void gl_set_depth_range(gpu *device, float near, float far);
void gl_bind(gpu *device, const gpu_pipeline *pipeline, const gpu_bindings *bindings);
void gl_draw(gpu *device, uint32_t first_vertex, uint32_t vertex_count);
void gl_draw_quads(gpu *device, const gpu_range *pieces, uint32_t count);
void gl_draw_listed_quads(gpu *base, const gpu_quad *quads, uint32_t count);
