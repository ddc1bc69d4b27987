/* Passes, draws and reading the result. */
#include <stdlib.h>

#include "gpu/gl.h"

static const int CORNERS[GPU_QUAD_INDICES] = {0, 1, 2, 0, 2, 3};

static void bind_surface(GLenum use, gpu_surface surface) {
    glBindFramebuffer(use, surface.target ? ((const gl_target *)surface.target)->framebuffer : 0);
}

void gl_set_depth_range(gpu *device, float near, float far) {
    if (gl_is_es(device))
        glDepthRangef(near, far);
    else
        glDepthRange(near, far);
}

void gl_pass_begin(gpu *device, const gpu_pass *pass) {
    (void)device;
    bind_surface(GL_FRAMEBUFFER, pass->surface);
    glViewport(0, 0, pass->surface.width, pass->surface.height);
    if (pass->clear) {
        glDepthMask(GL_TRUE);
        glClearColor(pass->color[0], pass->color[1], pass->color[2], 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    }
}

void gl_pass_end(gpu *device) {
    (void)device;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void gl_draw(gpu *device, uint32_t first_vertex, uint32_t vertex_count) {
    (void)device;
    glDrawArrays(GL_TRIANGLES, (GLint)first_vertex, (GLsizei)vertex_count);
}

/* Desktop GL shares a quad's corners, through one small index buffer and a base vertex. ES 3.0 has
 * no base vertex, so there a quad is six vertices; nor do the Pi 4's 24-bit indices then matter. */
const char *gl_quads_preamble(const gpu *device) {
    return gl_is_es(device)
               ? "#define QUAD_INDEX (uint(gl_VertexID) / 6u)\n"
                 "#define QUAD_CORNER (0x320210u >> uint(gl_VertexID) % 6u * 4u & 3u)\n"
               : "#define QUAD_INDEX (uint(gl_VertexID) >> 2)\n"
                 "#define QUAD_CORNER (uint(gl_VertexID) & 3u)\n";
}

bool gl_quads_prepare(gl_device *device, karst_error *error) {
    glGenBuffers(1, &device->list_indices);
    device->base.six_to_a_quad = device->es;
    if (device->es)
        return true;
    uint16_t *indices = gpu_allocate(GPU_QUAD_INDEX_BYTES, error);
    if (!indices)
        return false;
    gpu_index_quads(indices, CORNERS);
    glGenBuffers(1, &device->quad_indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, device->quad_indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, GPU_QUAD_INDEX_BYTES, indices, GL_STATIC_DRAW);
    free(indices);
    return true;
}

void gl_draw_quads(gpu *device, const gpu_range *pieces, uint32_t count) {
    if (gl_is_es(device)) {
        for (uint32_t i = 0; i < count; i++)
            gl_draw(device, pieces[i].first * GPU_QUAD_INDICES, pieces[i].count * GPU_QUAD_INDICES);
        return;
    }
    GLsizei index_counts[GPU_PIECE_LIMIT];
    GLint base_vertices[GPU_PIECE_LIMIT];
    for (uint32_t i = 0; i < count; i++) {
        index_counts[i] = (GLsizei)(pieces[i].count * GPU_QUAD_INDICES);
        base_vertices[i] = (GLint)(pieces[i].first * 4);
    }
    glMultiDrawElementsBaseVertex(GL_TRIANGLES, index_counts, GL_UNSIGNED_SHORT,
                                  ((gl_device *)device)->piece_offsets, (GLsizei)count,
                                  base_vertices);
}

void gl_draw_listed_quads(gpu *base, const gpu_quad *quads, uint32_t count) {
    gl_device *device = (gl_device *)base;
    GLsizei index_count = (GLsizei)count * GPU_QUAD_INDICES;
    gpu_index_list(device->listed, quads, count, CORNERS);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, device->list_indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, index_count * (GLsizeiptr)sizeof *device->listed,
                 device->listed, GL_STREAM_DRAW);
    glDrawElements(GL_TRIANGLES, index_count, GL_UNSIGNED_INT, NULL);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, device->quad_indices);
}

void gl_copy_picture(gpu *device, gpu_surface to, gpu_surface from) {
    (void)device;
    bind_surface(GL_DRAW_FRAMEBUFFER, to);
    bind_surface(GL_READ_FRAMEBUFFER, from);
    glBlitFramebuffer(0, 0, from.width, from.height, 0, 0, to.width, to.height, GL_COLOR_BUFFER_BIT,
                      to.width == from.width ? GL_NEAREST : GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void gl_read_pixels(gpu *device, gpu_surface surface, uint8_t *rgba) {
    (void)device;
    bind_surface(GL_FRAMEBUFFER, surface);
    glReadPixels(0, 0, surface.width, surface.height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
}
