/* Buffers, textures, targets and pipelines, as far as they are the same in both back ends. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gpu/backend.h"

gpu_buffer *gpu_buffer_create(gpu *device, karst_error *error) {
    gpu_buffer *buffer = gpu_allocate(device->backend->buffer_size, error);
    if (buffer)
        buffer->device = device;
    return buffer;
}

void gpu_buffer_destroy(gpu_buffer *buffer) {
    if (buffer)
        buffer->device->backend->buffer_close(buffer);
    free(buffer);
}

void gpu_buffer_write(gpu_buffer *buffer, const void *bytes, size_t size) {
    if (gpu_works(buffer->device) && size)
        buffer->device->backend->buffer_write(buffer, bytes, size);
}

static bool check_size(const gpu *device, int width, int height, karst_error *error) {
    int limit = device->texture_size_limit;
    return (width >= 1 && height >= 1 && width <= limit && height <= limit) ||
           karst_fail(error, KARST_ERROR_INVALID,
                      "a picture of %dx%d is not possible: this graphics driver allows 1 to %d "
                      "pixels a side",
                      width, height, limit);
}

gpu_texture *gpu_texture_create(gpu *device, const gpu_texture_def *def, karst_error *error) {
    if (!check_size(device, def->width, def->height, error))
        return NULL;
    gpu_texture *texture = gpu_allocate(device->backend->texture_size, error);
    if (!texture)
        return NULL;
    *texture = (gpu_texture){device, *def};
    if (device->backend->texture_open(texture, error))
        return texture;
    gpu_texture_destroy(texture);
    return NULL;
}

void gpu_texture_destroy(gpu_texture *texture) {
    if (texture)
        texture->device->backend->texture_close(texture);
    free(texture);
}

/* Blending two levels hides where they meet. A GPU does it for nothing; llvmpipe does not. */
bool gpu_blends_levels(const gpu_texture *texture) {
    return texture->def.mipmaps && (texture->def.smooth || !texture->device->llvmpipe);
}

void gpu_texture_write(gpu_texture *texture, gpu_region region, const void *texels) {
    if (gpu_works(texture->device) && region.width && region.height)
        texture->device->backend->texture_write(texture, region, texels);
}

void gpu_texture_copy(gpu_texture *to, const gpu_texture *from) {
    if (gpu_works(to->device))
        to->device->backend->texture_copy(to, from);
}

static bool open_target(gpu_target *target, karst_error *error) {
    bool depth_only = target->kind == GPU_TARGET_DEPTH;
    gpu_texture_def def = {depth_only ? GPU_FORMAT_DEPTH : GPU_FORMAT_RGBA8, target->width,
                           target->height, .smooth = depth_only};
    if (target->kind != GPU_TARGET_MULTISAMPLED &&
        !(target->texture = gpu_texture_create(target->device, &def, error)))
        return false;
    return target->device->backend->target_open(target, error);
}

gpu_target *gpu_target_create(gpu *device, int width, int height, karst_error *error) {
    return gpu_target_create_as(device, GPU_TARGET_PICTURE, width, height, error);
}

gpu_target *gpu_target_create_as(gpu *device, gpu_target_kind kind, int width, int height,
                                 karst_error *error) {
    if (!check_size(device, width, height, error))
        return NULL;
    gpu_target *target = gpu_allocate(device->backend->target_size, error);
    if (!target)
        return NULL;
    *target = (gpu_target){device, kind, width, height, NULL};
    if (open_target(target, error))
        return target;
    gpu_target_destroy(target);
    return NULL;
}

void gpu_target_destroy(gpu_target *target) {
    if (!target)
        return;
    target->device->backend->target_close(target);
    gpu_texture_destroy(target->texture);
    free(target);
}

gpu_texture *gpu_target_texture(gpu_target *target) {
    return target->texture;
}

char *gpu_shader_text(const gpu_pipeline_def *def, gpu_stage stage, gpu_dialect dialect,
                      karst_error *error) {
    enum { BEFORE = 4, PARTS = BEFORE + GPU_SOURCE_LIMIT + 1 };
    const char *parts[PARTS] = {
        dialect.version,
        "#ifdef GL_ES\n"
        "precision highp float;\n"
        "precision highp int;\n"
        "precision highp usampler2D;\n"
        "precision mediump sampler2D;\n"
        "precision mediump sampler2DArray;\n"
        "#endif\n",
        stage == GPU_STAGE_VERTEX ? "#define VERTEX\n" : "#define FRAGMENT\n",
        dialect.before,
        [PARTS - 1] = dialect.after,
    };
    memcpy(parts + BEFORE, def->sources, sizeof def->sources);
    size_t length = 0;
    for (int i = 0; i < PARTS; i++)
        length += parts[i] ? strlen(parts[i]) : 0;
    char *text = gpu_allocate(length + 1, error), *end = text;
    for (int i = 0; text && i < PARTS; i++)
        end += parts[i] ? sprintf(end, "%s", parts[i]) : 0;
    return text;
}

bool gpu_fail_for_shader(const gpu_pipeline_def *def, const char *log, karst_error *error) {
    return karst_fail(error, KARST_ERROR_INVALID,
                      "the %s shader was refused (%.*s): try updating the graphics driver",
                      def->name, (int)strcspn(log, "\n"), log);
}

gpu_pipeline *gpu_pipeline_create(gpu *device, const gpu_pipeline_def *def, karst_error *error) {
    gpu_pipeline *pipeline = gpu_allocate(device->backend->pipeline_size, error);
    if (!pipeline)
        return NULL;
    *pipeline = (gpu_pipeline){device, *def};
    if (device->backend->pipeline_open(pipeline, error))
        return pipeline;
    gpu_pipeline_destroy(pipeline);
    return NULL;
}

void gpu_pipeline_destroy(gpu_pipeline *pipeline) {
    if (pipeline)
        pipeline->device->backend->pipeline_close(pipeline);
    free(pipeline);
}
