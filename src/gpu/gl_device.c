/* The context, and the state that lasts as long as it does. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gpu/gl.h"

void *gl_allocate(size_t size, karst_error *error) {
    void *memory = calloc(1, size);
    if (!memory)
        karst_fail(error, KARST_ERROR_MEMORY, "out of memory");
    return memory;
}

gpu *gpu_create(karst_error *error) {
    bool es = !epoxy_is_desktop_gl();
    if (epoxy_gl_version() < (es ? 30 : 33)) {
        karst_fail(error, KARST_ERROR_NOT_FOUND,
                   "OpenGL 3.3 or OpenGL ES 3.0 is needed, but the driver offers %s: " GL_ADVICE,
                   (const char *)glGetString(GL_VERSION));
        return NULL;
    }
    gpu *device = gl_allocate(sizeof *device, error);
    if (!device)
        return NULL;
    device->es = es;
    device->llvmpipe = strstr((const char *)glGetString(GL_RENDERER), "llvmpipe") != NULL;
    snprintf(device->name, sizeof device->name, "%s%s on %s", es ? "" : "OpenGL ",
             (const char *)glGetString(GL_VERSION), (const char *)glGetString(GL_RENDERER));
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &device->texture_size_limit);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glDisable(GL_DITHER);
    glDepthFunc(GL_LEQUAL);
    glGenVertexArrays(1, &device->vertex_array);
    glBindVertexArray(device->vertex_array);
    glGenBuffers(1, &device->uniform_buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, device->uniform_buffer);
    if (!gl_quads_prepare(device, error)) {
        gpu_destroy(device);
        return NULL;
    }
    return device;
}

gpu *gpu_create_headless(gpu_api api, karst_error *error) {
    gl_headless headless;
    if (!gl_headless_open(&headless, api, error))
        return NULL;
    gpu *device = gpu_create(error);
    if (device)
        device->headless = headless;
    else
        gl_headless_close(&headless);
    return device;
}

void gpu_destroy(gpu *device) {
    if (!device)
        return;
    glUseProgram(0);
    glDeleteBuffers(1, &device->quad_indices);
    glDeleteBuffers(1, &device->uniform_buffer);
    glDeleteVertexArrays(1, &device->vertex_array);
    gl_headless_close(&device->headless);
    free(device);
}

const char *gpu_name(const gpu *device) {
    return device->name;
}

int gpu_texture_size_limit(const gpu *device) {
    return device->texture_size_limit;
}

void gpu_finish(gpu *device) {
    (void)device;
    glFinish();
}
