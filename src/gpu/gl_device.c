/* The context, and the state that lasts as long as it does. */
#include <stdio.h>

#include "gpu/gl.h"

static bool open_device(gpu *base, gpu_api api, karst_error *error) {
    gl_device *device = (gl_device *)base;
    if (!base->shown && !gl_headless_open(&device->headless, api, error))
        return false;
    device->es = !epoxy_is_desktop_gl();
    if (epoxy_gl_version() < (device->es ? 30 : 33))
        return karst_fail(
            error, KARST_ERROR_NOT_FOUND,
            "OpenGL 3.3 or OpenGL ES 3.0 is needed, but the driver offers %s: " GL_ADVICE,
            (const char *)glGetString(GL_VERSION));
    snprintf(base->name, sizeof base->name, "%s%s on %s", device->es ? "" : "OpenGL ",
             (const char *)glGetString(GL_VERSION), (const char *)glGetString(GL_RENDERER));
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &base->texture_size_limit);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glDisable(GL_DITHER);
    glDepthFunc(GL_LEQUAL);
    glGenVertexArrays(1, &device->vertex_array);
    glBindVertexArray(device->vertex_array);
    glGenBuffers(1, &device->uniform_buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, device->uniform_buffer);
    return gl_quads_prepare(device, error);
}

static void close_device(gpu *base) {
    gl_device *device = (gl_device *)base;
    if (device->vertex_array) {
        glUseProgram(0);
        glDeleteBuffers(1, &device->quad_indices);
        glDeleteBuffers(1, &device->list_indices);
        glDeleteBuffers(1, &device->uniform_buffer);
        glDeleteVertexArrays(1, &device->vertex_array);
    }
    gl_headless_close(&device->headless);
}

static void finish(gpu *device) {
    (void)device;
    glFinish();
}

static void kick(gpu *device) {
    (void)device;
    glFlush();
}

static void set_vsync(gpu *device, bool vsync) {
    window_gl_set_vsync(device->shown, vsync);
}

static void present(gpu *device) {
    window_gl_swap(device->shown);
}

const gpu_backend gl_backend = {
    .device_size = sizeof(gl_device),
    .buffer_size = sizeof(gl_buffer),
    .texture_size = sizeof(gl_texture),
    .target_size = sizeof(gl_target),
    .pipeline_size = sizeof(gl_pipeline),
    .open = open_device,
    .close = close_device,
    .finish = finish,
    .set_vsync = set_vsync,
    .present = present,
    .buffer_close = gl_buffer_close,
    .buffer_write = gl_buffer_write,
    .texture_open = gl_texture_open,
    .texture_close = gl_texture_close,
    .texture_write = gl_texture_write,
    .texture_copy = gl_texture_copy,
    .target_open = gl_target_open,
    .target_close = gl_target_close,
    .pipeline_open = gl_pipeline_open,
    .pipeline_close = gl_pipeline_close,
    .read_pixels = gl_read_pixels,
    .copy_picture = gl_copy_picture,
    .pass_begin = gl_pass_begin,
    .pass_end = gl_pass_end,
    .set_depth_range = gl_set_depth_range,
    .bind = gl_bind,
    .draw = gl_draw,
    .draw_quads = gl_draw_quads,
    .draw_listed_quads = gl_draw_listed_quads,
    .kick = kick,
};
