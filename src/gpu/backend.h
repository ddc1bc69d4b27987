/* What a back end does for gpu.h, and what the two back ends share. */
#pragma once

#include "gpu/gpu.h"
#include "platform/window.h"

enum {
    GPU_SAMPLES = 4, /* the most that OpenGL ES 3.0 guarantees, and all that a Raspberry Pi has */
    GPU_QUAD_INDICES = 6,
    GPU_PIECE_QUADS = 65536 / 4, /* what 16-bit indices reach */
    GPU_PIECE_LIMIT = 1024,      /* in one call to the driver */
    GPU_LIST_LIMIT = 2048,       /* likewise, for listed quads */
    GPU_QUAD_INDEX_BYTES = sizeof(uint16_t) * GPU_PIECE_QUADS * GPU_QUAD_INDICES,
};

/* A back end's own structs begin with these five. */
struct gpu {
    const struct gpu_backend *backend;
    window *shown; /* NULL if headless */
    char name[320];
    int texture_size_limit;
    bool llvmpipe;
    bool six_to_a_quad;  /* vertices, in place of four */
    karst_error failure; /* the first */
};

struct gpu_buffer {
    gpu *device;
};

struct gpu_texture {
    gpu *device;
    gpu_texture_def def;
};

struct gpu_target {
    gpu *device;
    gpu_target_kind kind;
    int width, height;
    gpu_texture *texture; /* NULL if multisampled */
};

struct gpu_pipeline {
    gpu *device;
    gpu_pipeline_def def; /* its strings last only while it is being opened */
};

/* Each `open` is given zeroes beyond the shared part, and its `close` is called even if it fails.
 * After a failure of the device, nothing is called that writes, copies or draws. */
typedef struct gpu_backend {
    size_t device_size, buffer_size, texture_size, target_size, pipeline_size;
    /* The api matters only if there is no window. */
    bool (*open)(gpu *device, gpu_api api, karst_error *error);
    void (*close)(gpu *device);
    void (*finish)(gpu *device);
    void (*set_vsync)(gpu *device, bool vsync);
    void (*present)(gpu *device);

    void (*buffer_close)(gpu_buffer *buffer);
    void (*buffer_write)(gpu_buffer *buffer, const void *bytes, size_t size);
    bool (*texture_open)(gpu_texture *texture, karst_error *error);
    void (*texture_close)(gpu_texture *texture);
    void (*texture_write)(gpu_texture *texture, gpu_region region, const void *texels);
    void (*texture_copy)(gpu_texture *to, const gpu_texture *from);
    bool (*target_open)(gpu_target *target, karst_error *error);
    void (*target_close)(gpu_target *target);
    bool (*pipeline_open)(gpu_pipeline *pipeline, karst_error *error);
    void (*pipeline_close)(gpu_pipeline *pipeline);

    /* Bottom row first. */
    void (*read_pixels)(gpu *device, gpu_surface surface, uint8_t *rgba);
    void (*copy_picture)(gpu *device, gpu_surface to, gpu_surface from);
    void (*pass_begin)(gpu *device, const gpu_pass *pass);
    void (*pass_end)(gpu *device);
    void (*set_depth_range)(gpu *device, float near, float far);
    void (*bind)(gpu *device, const gpu_pipeline *pipeline, const gpu_bindings *bindings);
    void (*draw)(gpu *device, uint32_t first_vertex, uint32_t vertex_count);
    /* From 1 to GPU_PIECE_LIMIT pieces, each of 1 to GPU_PIECE_QUADS quads. */
    void (*draw_quads)(gpu *device, const gpu_range *pieces, uint32_t count);
    /* From 1 to GPU_LIST_LIMIT quads. */
    void (*draw_listed_quads)(gpu *device, const gpu_quad *quads, uint32_t count);
    /* Has llvmpipe start on the pixels of what was drawn so far. */
    void (*kick)(gpu *device);
} gpu_backend;

extern const gpu_backend gl_backend, vk_backend;

static inline bool gpu_works(const gpu *device) {
    return device->failure.code == KARST_OK;
}

/* Zeroed. */
void *gpu_allocate(size_t size, karst_error *error);
/* Returns false. */
bool gpu_fail_for_memory(karst_error *error);
/* Whether a texture's sampler blends between two levels. */
bool gpu_blends_levels(const gpu_texture *texture);
/* Fills GPU_QUAD_INDEX_BYTES, given the corners of a quad's two triangles. */
void gpu_index_quads(uint16_t *indices, const int corners[GPU_QUAD_INDICES]);
/* The same for listed quads. */
void gpu_index_list(uint32_t *indices, const gpu_quad *quads, uint32_t count,
                    const int corners[GPU_QUAD_INDICES]);

typedef enum gpu_stage { GPU_STAGE_VERTEX, GPU_STAGE_FRAGMENT, GPU_STAGE_COUNT } gpu_stage;

/* What a back end puts around a pipeline's sources. */
typedef struct gpu_dialect {
    const char *version, *before, *after;
} gpu_dialect;

/* The caller frees it. */
char *gpu_shader_text(const gpu_pipeline_def *def, gpu_stage stage, gpu_dialect dialect,
                      karst_error *error);
/* Quotes the first line of the compiler's log, and returns false. */
bool gpu_fail_for_shader(const gpu_pipeline_def *def, const char *log, karst_error *error);
