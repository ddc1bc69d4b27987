/* Buffers, textures and targets. */
#include "common/numbers.h"
#include "gpu/gl.h"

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

void gl_buffer_close(gpu_buffer *buffer) {
    glDeleteBuffers(1, &((gl_buffer *)buffer)->id);
}

void gl_buffer_write(gpu_buffer *buffer, const void *bytes, size_t size) {
    GLuint *id = &((gl_buffer *)buffer)->id;
    if (!*id)
        glGenBuffers(1, id);
    glBindBuffer(GL_ARRAY_BUFFER, *id);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, bytes, GL_STREAM_DRAW);
}

static GLsizei size_at_level(int size, int level) {
    return size >> level ? size >> level : 1;
}

static void allocate_level(const gl_texture *texture, int level) {
    const gpu_texture_def *def = &texture->base.def;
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

static void set_sampling(const gl_texture *texture) {
    const gpu_texture_def *def = &texture->base.def;
    GLint near = def->smooth ? GL_LINEAR : GL_NEAREST;
    GLint crisp =
        gpu_blends_levels(&texture->base) ? GL_NEAREST_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_NEAREST;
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

bool gl_texture_open(gpu_texture *base, karst_error *error) {
    gl_texture *texture = (gl_texture *)base;
    texture->kind = base->def.layers ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
    glGenTextures(1, &texture->id);
    glBindTexture(texture->kind, texture->id);
    set_sampling(texture);
    for (int level = 0; level <= base->def.mipmaps; level++)
        allocate_level(texture, level);
    return glGetError() != GL_OUT_OF_MEMORY || gpu_fail_for_memory(error);
}

void gl_texture_close(gpu_texture *texture) {
    glDeleteTextures(1, &((gl_texture *)texture)->id);
}

void gl_texture_write(gpu_texture *base, gpu_region region, const void *texels) {
    const gl_texture *texture = (gl_texture *)base;
    GLenum channels = formats[base->def.format].channels;
    GLenum type = formats[base->def.format].type;
    glBindTexture(texture->kind, texture->id);
    if (base->def.layers)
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
                           GL_TEXTURE_2D, ((const gl_texture *)texture)->id, 0);
    if (depth) {
        glDrawBuffers(1, &(GLenum){GL_NONE});
        glReadBuffer(GL_NONE);
    }
    return framebuffer;
}

void gl_texture_copy(gpu_texture *to, const gpu_texture *from) {
    GLuint framebuffer = create_framebuffer(from);
    glBindTexture(GL_TEXTURE_2D, ((gl_texture *)to)->id);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, from->def.width,
                        min_i32(from->def.height, to->def.height));
    glDeleteFramebuffers(1, &framebuffer);
}

static GLuint attach_renderbuffer(const gpu_target *target, GLenum attachment, GLenum format) {
    int samples = target->kind == GPU_TARGET_MULTISAMPLED ? GPU_SAMPLES : 0;
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, target->width,
                                     target->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

bool gl_target_open(gpu_target *base, karst_error *error) {
    gl_target *target = (gl_target *)base;
    target->framebuffer = create_framebuffer(base->texture);
    if (base->kind == GPU_TARGET_MULTISAMPLED)
        target->color = attach_renderbuffer(base, GL_COLOR_ATTACHMENT0, GL_RGBA8);
    if (base->kind != GPU_TARGET_DEPTH)
        target->depth = attach_renderbuffer(base, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
           karst_fail(error, KARST_ERROR_MEMORY,
                      "the graphics driver cannot draw a picture of %dx%d: try a smaller size",
                      base->width, base->height);
}

void gl_target_close(gpu_target *base) {
    gl_target *target = (gl_target *)base;
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteRenderbuffers(1, &target->depth);
    glDeleteRenderbuffers(1, &target->color);
}
