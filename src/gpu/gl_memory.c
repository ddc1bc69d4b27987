/* Buffers, textures and targets. */
#include <stdlib.h>

#include "gpu/gl.h"

/* The most that OpenGL ES 3.0 guarantees. */
enum { SAMPLES = 4 };

static const struct {
    GLint internal;
    GLenum channels, type;
} formats[] = {
    [GPU_FORMAT_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [GPU_FORMAT_R8] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
    [GPU_FORMAT_R16F] = {GL_R16F, GL_RED, GL_FLOAT},
    [GPU_FORMAT_DEPTH] = {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT},
    [GPU_FORMAT_RG32UI] = {GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT},
    [GPU_FORMAT_RGBA32UI] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
};

gpu_buffer *gpu_buffer_create(gpu *device, karst_error *error) {
    (void)device;
    gpu_buffer *buffer = gl_allocate(sizeof *buffer, error);
    if (buffer)
        glGenBuffers(1, &buffer->id);
    return buffer;
}

void gpu_buffer_destroy(gpu_buffer *buffer) {
    if (buffer)
        glDeleteBuffers(1, &buffer->id);
    free(buffer);
}

void gpu_buffer_write(gpu_buffer *buffer, const void *bytes, size_t size) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer->id);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, bytes, GL_STREAM_DRAW);
}

static GLsizei size_at_level(int size, int level) {
    return size >> level ? size >> level : 1;
}

static void allocate_level(const gpu_texture *texture, int level) {
    const gpu_texture_def *def = &texture->def;
    GLsizei width = size_at_level(def->width, level);
    GLsizei height = size_at_level(def->height, level);
    GLint internal = formats[def->format].internal;
    GLenum channels = formats[def->format].channels;
    GLenum type = formats[def->format].type;
    if (def->layers)
        glTexImage3D(texture->kind, level, internal, width, height, def->layers, 0, channels, type,
                     NULL);
    else
        glTexImage2D(texture->kind, level, internal, width, height, 0, channels, type, NULL);
}

static void set_sampling(const gpu *device, const gpu_texture *texture) {
    const gpu_texture_def *def = &texture->def;
    GLint near = def->smooth ? GL_LINEAR : GL_NEAREST;
    /* Blending two levels hides where they meet. A GPU does it for nothing; llvmpipe does not. */
    GLint crisp = device->llvmpipe ? GL_NEAREST_MIPMAP_NEAREST : GL_NEAREST_MIPMAP_LINEAR;
    GLint mipmapped = def->smooth ? GL_LINEAR_MIPMAP_LINEAR : crisp;
    GLint wrap = def->repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE;
    glTexParameteri(texture->kind, GL_TEXTURE_MAG_FILTER, near);
    glTexParameteri(texture->kind, GL_TEXTURE_MIN_FILTER, def->mipmaps ? mipmapped : near);
    glTexParameteri(texture->kind, GL_TEXTURE_MAX_LEVEL, def->mipmaps);
    glTexParameteri(texture->kind, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(texture->kind, GL_TEXTURE_WRAP_T, wrap);
    if (def->format == GPU_FORMAT_DEPTH)
        glTexParameteri(texture->kind, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
}

gpu_texture *gpu_texture_create(gpu *device, const gpu_texture_def *def, karst_error *error) {
    if (def->width < 1 || def->height < 1 || def->width > device->texture_size_limit ||
        def->height > device->texture_size_limit) {
        karst_fail(error, KARST_ERROR_INVALID,
                   "a picture of %dx%d is not possible: this graphics driver allows 1 to %d pixels "
                   "a side",
                   def->width, def->height, device->texture_size_limit);
        return NULL;
    }
    gpu_texture *texture = gl_allocate(sizeof *texture, error);
    if (!texture)
        return NULL;
    texture->def = *def;
    texture->kind = def->layers ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
    glGenTextures(1, &texture->id);
    glBindTexture(texture->kind, texture->id);
    set_sampling(device, texture);
    for (int level = 0; level <= def->mipmaps; level++)
        allocate_level(texture, level);
    if (glGetError() == GL_OUT_OF_MEMORY) {
        karst_fail(error, KARST_ERROR_MEMORY,
                   "out of graphics memory: try a shorter distance or a smaller picture");
        gpu_texture_destroy(texture);
        return NULL;
    }
    return texture;
}

void gpu_texture_destroy(gpu_texture *texture) {
    if (texture)
        glDeleteTextures(1, &texture->id);
    free(texture);
}

void gpu_texture_write(gpu_texture *texture, gpu_region region, const void *texels) {
    GLenum channels = formats[texture->def.format].channels;
    GLenum type = formats[texture->def.format].type;
    glBindTexture(texture->kind, texture->id);
    if (texture->def.layers)
        glTexSubImage3D(texture->kind, region.level, region.x, region.y, region.layer, region.width,
                        region.height, 1, channels, type, texels);
    else
        glTexSubImage2D(texture->kind, region.level, region.x, region.y, region.width,
                        region.height, channels, type, texels);
}

/* Leaves it bound. */
static GLuint create_framebuffer(const gpu_texture *texture) {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    if (!texture)
        return framebuffer;
    bool depth = texture->def.format == GPU_FORMAT_DEPTH;
    glFramebufferTexture2D(GL_FRAMEBUFFER, depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                           GL_TEXTURE_2D, texture->id, 0);
    if (depth) {
        glDrawBuffers(1, &(GLenum){GL_NONE});
        glReadBuffer(GL_NONE);
    }
    return framebuffer;
}

void gpu_texture_copy(gpu_texture *to, const gpu_texture *from) {
    GLuint framebuffer = create_framebuffer(from);
    glBindTexture(GL_TEXTURE_2D, to->id);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, from->def.width, from->def.height);
    glDeleteFramebuffers(1, &framebuffer);
}

static GLuint attach_renderbuffer(GLenum attachment, GLenum format, int samples, int width,
                                  int height) {
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

static bool attach_pictures(gpu *device, gpu_target *target, gpu_target_kind kind, int width,
                            int height, karst_error *error) {
    bool depth_only = kind == GPU_TARGET_DEPTH;
    int samples = kind == GPU_TARGET_MULTISAMPLED ? SAMPLES : 0;
    gpu_texture_def def = {depth_only ? GPU_FORMAT_DEPTH : GPU_FORMAT_RGBA8, width, height,
                           .smooth = depth_only};
    if (!samples && !(target->texture = gpu_texture_create(device, &def, error)))
        return false;
    target->framebuffer = create_framebuffer(target->texture);
    if (samples)
        target->color = attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, samples, width, height);
    if (!depth_only)
        target->depth =
            attach_renderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples, width, height);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
           karst_fail(error, KARST_ERROR_MEMORY,
                      "the graphics driver cannot draw a picture of %dx%d: try a smaller size",
                      width, height);
}

gpu_target *gpu_target_create(gpu *device, int width, int height, karst_error *error) {
    return gpu_target_create_as(device, GPU_TARGET_PICTURE, width, height, error);
}

gpu_target *gpu_target_create_as(gpu *device, gpu_target_kind kind, int width, int height,
                                 karst_error *error) {
    gpu_target *target = gl_allocate(sizeof *target, error);
    if (target && attach_pictures(device, target, kind, width, height, error))
        return target;
    gpu_target_destroy(target);
    return NULL;
}

void gpu_target_destroy(gpu_target *target) {
    if (!target)
        return;
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteRenderbuffers(1, &target->depth);
    glDeleteRenderbuffers(1, &target->color);
    gpu_texture_destroy(target->texture);
    free(target);
}

gpu_texture *gpu_target_texture(gpu_target *target) {
    return target->texture;
}
