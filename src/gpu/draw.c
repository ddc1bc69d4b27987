/* Passes, draws and reading the result, as far as they are the same in both back ends. */
#include "gpu/backend.h"

/* llvmpipe shades vertices on one thread, and its others fill no pixel until they are told to.
 * Telling them as we go keeps all busy; a tiling GPU would store and load the picture each time. */
enum { QUADS_PER_KICK = 6000 };

void gpu_pass_begin(gpu *device, const gpu_pass *pass) {
    if (gpu_works(device))
        device->backend->pass_begin(device, pass);
    if (gpu_works(device) && device->llvmpipe && pass->clear)
        device->backend->kick(device);
    gpu_set_depth_range(device, 0, 1);
}

void gpu_pass_end(gpu *device) {
    if (gpu_works(device))
        device->backend->pass_end(device);
}

void gpu_set_depth_range(gpu *device, float near, float far) {
    if (gpu_works(device))
        device->backend->set_depth_range(device, near, far);
}

void gpu_bind(gpu *device, const gpu_pipeline *pipeline, const gpu_bindings *bindings) {
    if (gpu_works(device))
        device->backend->bind(device, pipeline, bindings);
}

void gpu_draw(gpu *device, uint32_t first_vertex, uint32_t vertex_count) {
    if (gpu_works(device))
        device->backend->draw(device, first_vertex, vertex_count);
}

void gpu_index_quads(uint16_t *indices, const int corners[GPU_QUAD_INDICES]) {
    for (int i = 0; i < GPU_PIECE_QUADS * GPU_QUAD_INDICES; i++)
        indices[i] = (uint16_t)(i / GPU_QUAD_INDICES * 4 + corners[i % GPU_QUAD_INDICES]);
}

void gpu_draw_quads(gpu *device, const gpu_range *ranges, size_t count) {
    gpu_range pieces[GPU_PIECE_LIMIT];
    uint32_t piece_count = 0, quads = 0;
    for (size_t i = 0; i < count && gpu_works(device); i++)
        for (gpu_range left = ranges[i]; left.count;) {
            uint32_t taken = left.count < GPU_PIECE_QUADS ? left.count : GPU_PIECE_QUADS;
            pieces[piece_count++] = (gpu_range){left.first, taken};
            left = (gpu_range){left.first + taken, left.count - taken};
            quads += taken;
            bool kick = device->llvmpipe && quads >= QUADS_PER_KICK;
            if (!kick && piece_count < GPU_PIECE_LIMIT)
                continue;
            device->backend->draw_quads(device, pieces, piece_count);
            if (kick)
                device->backend->kick(device);
            piece_count = quads = 0;
        }
    if (piece_count && gpu_works(device))
        device->backend->draw_quads(device, pieces, piece_count);
}

void gpu_index_list(uint32_t *indices, const gpu_quad *quads, uint32_t count,
                    const int corners[GPU_QUAD_INDICES]) {
    for (uint32_t i = 0; i < count; i++)
        for (int n = 0; n < GPU_QUAD_INDICES; n++)
            *indices++ = quads[i].corners[corners[n]];
}

void gpu_draw_shared_quads(gpu *device, const gpu_quad *quads, size_t count) {
    for (size_t first = 0; first < count && gpu_works(device); first += GPU_LIST_LIMIT) {
        size_t taken = count - first < GPU_LIST_LIMIT ? count - first : GPU_LIST_LIMIT;
        device->backend->draw_listed_quads(device, quads + first, (uint32_t)taken);
        device->backend->kick(device);
    }
}

void gpu_draw_listed_quads(gpu *device, const uint32_t *quads, size_t count) {
    uint32_t vertices = device->six_to_a_quad ? GPU_QUAD_INDICES : 4;
    gpu_quad apart[GPU_LIST_LIMIT];
    for (size_t done = 0; done < count;) {
        size_t taken = 0;
        while (taken < GPU_LIST_LIMIT && done < count) {
            uint32_t first = quads[done++] * vertices;
            apart[taken++] = (gpu_quad){{first, first + 1, first + 2, first + vertices - 1}};
        }
        gpu_draw_shared_quads(device, apart, taken);
    }
}

void gpu_copy_picture(gpu *device, gpu_surface to, gpu_surface from) {
    if (gpu_works(device))
        device->backend->copy_picture(device, to, from);
}

void gpu_read_pixels(gpu *device, gpu_surface surface, uint8_t *rgba) {
    size_t stride = (size_t)surface.width * 4;
    size_t height = (size_t)surface.height;
    if (gpu_works(device))
        device->backend->read_pixels(device, surface, rgba);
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
