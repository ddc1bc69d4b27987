/* Choosing a back end, and the life of a gpu. */
#include <stdlib.h>
#include <string.h>

#include "common/failure.h"
#include "gpu/backend.h"

void *gpu_allocate(size_t size, karst_error *error) {
    void *memory = calloc(1, size);
    if (!memory)
        fail_memory(error);
    return memory;
}

bool gpu_fail_for_memory(karst_error *error) {
    return karst_fail(error, KARST_ERROR_MEMORY,
                      "out of graphics memory: try a shorter distance or a smaller picture");
}

static gpu *create(gpu_api api, window *shown, karst_error *error) {
    const gpu_backend *backend = api == GPU_API_VULKAN ? &vk_backend : &gl_backend;
    gpu *device = gpu_allocate(backend->device_size, error);
    if (!device)
        return NULL;
    device->backend = backend;
    device->shown = shown;
    if (!backend->open(device, api, error)) {
        gpu_destroy(device);
        return NULL;
    }
    device->llvmpipe = strstr(device->name, "llvmpipe") != NULL;
    return device;
}

gpu *gpu_create(window *shown, karst_error *error) {
    return create(window_is_for_vulkan(shown) ? GPU_API_VULKAN : GPU_API_ANY, shown, error);
}

gpu *gpu_create_headless(gpu_api api, karst_error *error) {
    return create(api, NULL, error);
}

void gpu_destroy(gpu *device) {
    if (device)
        device->backend->close(device);
    free(device);
}

const char *gpu_name(const gpu *device) {
    return device->name;
}

bool gpu_is_software(const gpu *device) {
    return device->llvmpipe;
}

int gpu_texture_size_limit(const gpu *device) {
    return device->texture_size_limit;
}

void gpu_finish(gpu *device) {
    device->backend->finish(device);
}

bool gpu_check(const gpu *device, karst_error *error) {
    return gpu_works(device) ||
           karst_fail(error, device->failure.code, "%s", device->failure.message);
}

void gpu_set_vsync(gpu *device, bool vsync) {
    device->backend->set_vsync(device, vsync);
}

bool gpu_present(gpu *device, karst_error *error) {
    if (gpu_works(device))
        device->backend->present(device);
    return gpu_check(device, error);
}
