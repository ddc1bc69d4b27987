/* Passes, draws and reading the result. */
#include <stdlib.h>

#include "gpu/gl.h"

enum { QUAD_VERTICES = 6, INDEXED_QUADS = 65536 / 4, QUADS_PER_FLUSH = 6000 };

static void bind_surface(gpu_surface surface) {
    glBindFramebuffer(GL_FRAMEBUFFER, surface.target ? surface.target->framebuffer : 0);
}

void gpu_set_depth_range(gpu *device, float near, float far) {
    if (device->es)
        glDepthRangef(near, far);
    else
        glDepthRange(near, far);
}

void gpu_pass_begin(gpu *device, const gpu_pass *pass) {
    gpu_set_depth_range(device, 0, 1);
    bind_surface(pass->surface);
    glViewport(0, 0, pass->surface.width, pass->surface.height);
    if (pass->clear) {
        glDepthMask(GL_TRUE);
        glClearColor(pass->color[0], pass->color[1], pass->color[2], 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    }
}

void gpu_pass_end(gpu *device) {
    (void)device;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void gpu_draw(gpu *device, uint32_t first_vertex, uint32_t vertex_count) {
    (void)device;
    glDrawArrays(GL_TRIANGLES, (GLint)first_vertex, (GLsizei)vertex_count);
}

/* Desktop GL shares a quad's corners, through one small index buffer and a base vertex. ES 3.0 has
 * no base vertex, so there a quad is six vertices; nor do the Pi 4's 24-bit indices then matter. */
const char *gl_quads_preamble(const gpu *device) {
    return device->es ? "#define QUAD_INDEX (uint(gl_VertexID) / 6u)\n"
                        "#define QUAD_CORNER (0x320210u >> uint(gl_VertexID) % 6u * 4u & 3u)\n"
                      : "#define QUAD_INDEX (uint(gl_VertexID) >> 2)\n"
                        "#define QUAD_CORNER (uint(gl_VertexID) & 3u)\n";
}

bool gl_quads_prepare(gpu *device, karst_error *error) {
    static const int corners[QUAD_VERTICES] = {0, 1, 2, 0, 2, 3};
    if (device->es)
        return true;
    size_t size = sizeof(uint16_t) * INDEXED_QUADS * QUAD_VERTICES;
    uint16_t *indices = gl_allocate(size, error);
    if (!indices)
        return false;
    for (int i = 0; i < INDEXED_QUADS * QUAD_VERTICES; i++)
        indices[i] = (uint16_t)(i / QUAD_VERTICES * 4 + corners[i % QUAD_VERTICES]);
    glGenBuffers(1, &device->quad_indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, device->quad_indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)size, indices, GL_STATIC_DRAW);
    free(indices);
    return true;
}

typedef struct batch {
    GLsizei count;
    GLsizei index_counts[GL_BATCH_LIMIT];
    GLint base_vertices[GL_BATCH_LIMIT];
} batch;

static void flush_batch(const gpu *device, batch *draws) {
    glMultiDrawElementsBaseVertex(GL_TRIANGLES, draws->index_counts, GL_UNSIGNED_SHORT,
                                  device->batch_offsets, draws->count, draws->base_vertices);
    draws->count = 0;
}

static void draw_indexed_quads(const gpu *device, const gpu_range *ranges, size_t count) {
    batch draws;
    draws.count = 0;
    for (size_t i = 0; i < count; i++)
        for (uint32_t done = 0; done < ranges[i].count; done += INDEXED_QUADS) {
            uint32_t left = ranges[i].count - done;
            uint32_t quads = left < INDEXED_QUADS ? left : INDEXED_QUADS;
            draws.index_counts[draws.count] = (GLsizei)(quads * QUAD_VERTICES);
            draws.base_vertices[draws.count] = (GLint)((ranges[i].first + done) * 4);
            if (++draws.count == GL_BATCH_LIMIT)
                flush_batch(device, &draws);
        }
    if (draws.count)
        flush_batch(device, &draws);
}

static void draw_quads(gpu *device, const gpu_range *ranges, size_t count) {
    if (!device->es) {
        draw_indexed_quads(device, ranges, count);
        return;
    }
    for (size_t i = 0; i < count; i++)
        gpu_draw(device, ranges[i].first * QUAD_VERTICES, ranges[i].count * QUAD_VERTICES);
}

/* llvmpipe shades vertices on this thread, and its other threads fill no pixel until a flush.
 * Flushing as we go keeps both busy; on a tiling GPU it would store and load the whole picture each
 * time. */
void gpu_draw_quads(gpu *device, const gpu_range *ranges, size_t count) {
    size_t first = 0;
    uint32_t quads = 0;
    for (size_t i = 0; device->llvmpipe && i < count; i++) {
        quads += ranges[i].count;
        if (quads < QUADS_PER_FLUSH)
            continue;
        draw_quads(device, ranges + first, i + 1 - first);
        glFlush();
        first = i + 1;
        quads = 0;
    }
    draw_quads(device, ranges + first, count - first);
}

void gpu_copy_picture(gpu *device, gpu_surface to, gpu_surface from) {
    (void)device;
    bind_surface(to);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from.target ? from.target->framebuffer : 0);
    glBlitFramebuffer(0, 0, from.width, from.height, 0, 0, to.width, to.height, GL_COLOR_BUFFER_BIT,
                      to.width == from.width ? GL_NEAREST : GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void gpu_read_pixels(gpu *device, gpu_surface surface, uint8_t *rgba) {
    (void)device;
    size_t stride = (size_t)surface.width * 4;
    size_t height = (size_t)surface.height;
    bind_surface(surface);
    glReadPixels(0, 0, surface.width, surface.height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    for (size_t y = 0; y < height / 2; y++) {
        uint8_t *upper = rgba + y * stride;
        uint8_t *lower = rgba + (height - 1 - y) * stride;
        for (size_t i = 0; i < stride; i++) {
            uint8_t kept = upper[i];
            upper[i] = lower[i];
            lower[i] = kept;
        }
    }
    for (size_t i = 3; i < stride * height; i += 4)
        rgba[i] = UINT8_MAX;
}
