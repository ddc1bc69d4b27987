/* Buffers, textures, pipelines and passes: all that the game asks of a graphics driver.
 *
 * Call these from the thread that made the gpu. Every destroy function takes NULL too, and
 * belongs outside a pass. */
#pragma once

#include "karst/base.h"

struct window;

typedef struct gpu gpu;
typedef struct gpu_buffer gpu_buffer;
typedef struct gpu_texture gpu_texture;
typedef struct gpu_target gpu_target;
typedef struct gpu_pipeline gpu_pipeline;

typedef enum gpu_api {
    GPU_API_ANY,    /* the first of the next two that the driver offers */
    GPU_API_GL,     /* OpenGL 3.3 core */
    GPU_API_GLES,   /* OpenGL ES 3.0 */
    GPU_API_VULKAN, /* Vulkan 1.1 */
} gpu_api;

enum {
    /* What every driver allows. */
    GPU_TEXTURE_SIZE_LIMIT = 4096,
    /* For one pipeline. */
    GPU_ATTRIBUTE_LIMIT = 4,
    GPU_SAMPLER_LIMIT = 8,
    GPU_SOURCE_LIMIT = 7,
};

/* Draws with whatever the window was opened for. The window must outlive it. */
gpu *gpu_create(struct window *shown, karst_error *error);
/* Needs no display, and can only draw to targets. */
gpu *gpu_create_headless(gpu_api api, karst_error *error);
void gpu_destroy(gpu *device);
/* The driver's version and name; borrowed for the life of the gpu. */
const char *gpu_name(const gpu *device);
/* It is llvmpipe, which draws with the CPU. */
bool gpu_is_software(const gpu *device);
/* The most texels along a side: at least GPU_TEXTURE_SIZE_LIMIT. */
int gpu_texture_size_limit(const gpu *device);
/* Waits until everything asked for has been drawn. */
void gpu_finish(gpu *device);
/* False once the driver has failed in a call that returns nothing. No more is drawn after that. */
bool gpu_check(const gpu *device, karst_error *error);

/* Both need a window. */
void gpu_set_vsync(gpu *device, bool vsync);
/* Shows what has been drawn, and then is gpu_check(). */
bool gpu_present(gpu *device, karst_error *error);

/* Vertices. A write replaces them all, and draws made before it keep the old ones. */
gpu_buffer *gpu_buffer_create(gpu *device, karst_error *error);
void gpu_buffer_destroy(gpu_buffer *buffer);
void gpu_buffer_write(gpu_buffer *buffer, const void *bytes, size_t size);

typedef enum gpu_format {
    GPU_FORMAT_RGBA8,
    GPU_FORMAT_R8,    /* a shader reads it as .r */
    GPU_FORMAT_R16F,  /* likewise; it is written from floats */
    GPU_FORMAT_DEPTH, /* for a sampler2DShadow */
    /* For texelFetch() from a usampler2D. */
    GPU_FORMAT_RG32UI,
    GPU_FORMAT_RGBA32UI,
} gpu_format;

typedef struct gpu_texture_def {
    gpu_format format;
    int width, height;
    int layers;  /* 0 makes a sampler2D, and more a sampler2DArray */
    int mipmaps; /* levels after the first; the caller writes each */
    bool smooth; /* blend between texels */
    bool repeat;
} gpu_texture_def;

typedef struct gpu_region {
    int x, y, width, height;
    int layer, level;
} gpu_region;

/* Its texels have no value until they are written. */
gpu_texture *gpu_texture_create(gpu *device, const gpu_texture_def *def, karst_error *error);
void gpu_texture_destroy(gpu_texture *texture);
/* Rows are packed, and the first is at texture coordinate 0. Not within a pass. */
void gpu_texture_write(gpu_texture *texture, gpu_region region, const void *texels);
/* Copies the rows that two integer textures of one width both have. Not within a pass. */
void gpu_texture_copy(gpu_texture *to, const gpu_texture *from);

/* A picture with depth, to draw to. Wherever a target is asked for, NULL is the window. */
gpu_target *gpu_target_create(gpu *device, int width, int height, karst_error *error);

typedef enum gpu_target_kind {
    GPU_TARGET_PICTURE,
    GPU_TARGET_MULTISAMPLED, /* it has no texture, and can only be copied to a picture */
    GPU_TARGET_DEPTH,        /* it has no colour: its texture is its depth */
    GPU_TARGET_KIND_COUNT
} gpu_target_kind;

gpu_target *gpu_target_create_as(gpu *device, gpu_target_kind kind, int width, int height,
                                 karst_error *error);
void gpu_target_destroy(gpu_target *target);
/* Borrowed for the life of the target. */
gpu_texture *gpu_target_texture(gpu_target *target);

/* Where drawing goes. */
typedef struct gpu_surface {
    gpu_target *target;
    int width, height; /* in pixels */
} gpu_surface;

/* Fills width * height * 4 bytes with RGBA, top row first, alpha 255. Not within a pass; read the
 * window before presenting it. */
void gpu_read_pixels(gpu *device, gpu_surface surface, uint8_t *rgba);

/* Stretches it smoothly, except from a multisampled target, which must be the same size. Not within
 * a pass. */
void gpu_copy_picture(gpu *device, gpu_surface to, gpu_surface from);

typedef enum gpu_attribute_type {
    GPU_ATTRIBUTE_NONE,
    GPU_ATTRIBUTE_VEC2,
    GPU_ATTRIBUTE_VEC3,
    GPU_ATTRIBUTE_VEC4,
    GPU_ATTRIBUTE_COLOR, /* four bytes, read as a vec4 from 0 to 1 */
} gpu_attribute_type;

typedef struct gpu_attribute {
    gpu_attribute_type type;
    size_t offset;
} gpu_attribute;

typedef enum gpu_depth { GPU_DEPTH_OFF, GPU_DEPTH_TEST, GPU_DEPTH_TEST_AND_WRITE } gpu_depth;

typedef enum gpu_blend {
    GPU_BLEND_OFF,
    GPU_BLEND_ALPHA,
    GPU_BLEND_PREMULTIPLIED, /* the shader has multiplied its colour by its alpha */
} gpu_blend;

/* The sources are joined and compiled twice, with VERTEX and then FRAGMENT defined. They have no
 * #version or precision lines, and keep to what GLSL 3.30 and GLSL ES 3.00 share. The build turns
 * each NAME.glsl under src into `extern const char glsl_NAME[]`. */
typedef struct gpu_pipeline_def {
    const char *name; /* for errors */
    const char *sources[GPU_SOURCE_LIMIT];
    const char *samplers[GPU_SAMPLER_LIMIT];       /* names, in the order of gpu_bindings */
    gpu_attribute attributes[GPU_ATTRIBUTE_LIMIT]; /* by layout(location = i) */
    size_t vertex_size;
    gpu_depth depth;
    gpu_blend blend;
    bool cull_back; /* the front is anticlockwise */
} gpu_pipeline_def;

gpu_pipeline *gpu_pipeline_create(gpu *device, const gpu_pipeline_def *def, karst_error *error);
void gpu_pipeline_destroy(gpu_pipeline *pipeline);

typedef struct gpu_pass {
    gpu_surface surface;
    bool clear;     /* colour and depth; otherwise drawing goes over what is there */
    float color[3]; /* to clear to */
} gpu_pass;

typedef struct gpu_bindings {
    const gpu_buffer *vertices; /* may be NULL if the pipeline has no attributes */
    const gpu_texture *textures[GPU_SAMPLER_LIMIT];
    /* Copied into the shader's one block, `layout(std140) uniform Uniforms`. May be NULL. */
    const void *uniforms;
    size_t uniforms_size;
} gpu_bindings;

typedef struct gpu_range {
    uint32_t first, count;
} gpu_range;

/* The rest go between these two. Clip space is OpenGL's: y is up, and z runs from -1 to 1. */
void gpu_pass_begin(gpu *device, const gpu_pass *pass);
void gpu_pass_end(gpu *device);

/* The part of the depth buffer's 0 to 1 that clip space maps to. A pass begins with it all. */
void gpu_set_depth_range(gpu *device, float near, float far);
void gpu_bind(gpu *device, const gpu_pipeline *pipeline, const gpu_bindings *bindings);
/* Triangles. A flat varying must be the same at all three corners. */
void gpu_draw(gpu *device, uint32_t first_vertex, uint32_t vertex_count);
/* Draws ranges of quads, in order, that have no vertices. The vertex shader builds corner
 * QUAD_CORNER (0 to 3, anticlockwise) of quad QUAD_INDEX; the split runs from corner 0 to 2. */
void gpu_draw_quads(gpu *device, const gpu_range *ranges, size_t count);
/* Likewise, for quads that are scattered. Only for a software renderer: a Raspberry Pi's indices
 * are too short. */
void gpu_draw_listed_quads(gpu *device, const uint32_t *quads, size_t count);

/* The vertex shader gets these numbers as gl_VertexID. */
typedef struct gpu_quad {
    uint32_t corners[4];
} gpu_quad;

/* Likewise, for quads that share their vertices, which are then mostly shaded once. */
void gpu_draw_shared_quads(gpu *device, const gpu_quad *quads, size_t count);
