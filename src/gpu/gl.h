/* What the files of the OpenGL back end share. */
#pragma once

#include <epoxy/gl.h>

#include "gpu/gpu.h"

#define GL_ADVICE                                                                                  \
    "update the graphics driver, or install libegl1, libgl1, libgles2 and libgl1-mesa-dri"

enum { GL_BATCH_LIMIT = 1024 };

typedef struct gl_headless {
    void *display, *context; /* NULL for a window's context */
} gl_headless;

struct gpu {
    gl_headless headless;
    bool es;
    bool llvmpipe;
    char name[256];
    int texture_size_limit;
    GLuint vertex_array, uniform_buffer, quad_indices;
    const void *batch_offsets[GL_BATCH_LIMIT]; /* all NULL */
};

struct gpu_buffer {
    GLuint id;
};

struct gpu_texture {
    GLuint id;
    GLenum kind;
    gpu_texture_def def;
};

struct gpu_target {
    GLuint framebuffer, color, depth; /* renderbuffers, for what is not in the texture */
    gpu_texture *texture;
};

struct gpu_pipeline {
    GLuint program;
    gpu_pipeline_def def; /* its strings are not kept alive */
};

/* Makes a context with no display current. */
bool gl_headless_open(gl_headless *headless, gpu_api api, karst_error *error);
void gl_headless_close(gl_headless *headless);

/* Prepares gpu_draw_quads(). */
bool gl_quads_prepare(gpu *device, karst_error *error);
/* The GLSL that defines QUAD_INDEX and QUAD_CORNER. */
const char *gl_quads_preamble(const gpu *device);

/* Zeroed. */
void *gl_allocate(size_t size, karst_error *error);
