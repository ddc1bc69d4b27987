/* The life of the Vulkan back end, and its errors. */
#include "gpu/vk.h"

bool vk_ok(VkResult result, karst_error *error) {
    if (result >= VK_SUCCESS)
        return true;
    if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY || result == VK_ERROR_OUT_OF_HOST_MEMORY)
        return gpu_fail_for_memory(error);
    if (result == VK_ERROR_DEVICE_LOST)
        return karst_fail(error, KARST_ERROR_IO, "the graphics card has stopped answering");
    return karst_fail(error, KARST_ERROR_IO,
                      "the Vulkan driver failed with error %d: try --gpu auto", result);
}

bool vk_keep(vk_device *device, VkResult result) {
    return gpu_works(&device->base) && vk_ok(result, &device->base.failure);
}

static bool open_device(gpu *base, gpu_api api, karst_error *error) {
    (void)api;
    vk_device *device = (vk_device *)base;
    if (!vk_driver_open(device, error) || !vk_layouts_open(device, error) ||
        !vk_batches_open(device, error))
        return false;
    device->blank = gpu_texture_create(base, &(gpu_texture_def){.width = 1, .height = 1}, error);
    return device->blank && (vk_quads_prepare(device) || gpu_check(base, error));
}

static void close_device(gpu *base) {
    vk_device *device = (vk_device *)base;
    if (device->handle) {
        gpu_target_destroy(device->window.picture);
        gpu_texture_destroy(device->blank);
        vkDeviceWaitIdle(device->handle);
        vk_swapchain_close(device);
        vk_batches_close(device);
        vk_block_give(device, device->stream);
        vk_block_give(device, device->quad_indices);
        vk_blocks_trim(device, UINT64_MAX);
        vk_layouts_close(device);
    }
    vk_driver_close(device);
}

const gpu_backend vk_backend = {
    .device_size = sizeof(vk_device),
    .buffer_size = sizeof(vk_buffer),
    .texture_size = sizeof(vk_texture),
    .target_size = sizeof(vk_target),
    .pipeline_size = sizeof(vk_pipeline),
    .open = open_device,
    .close = close_device,
    .finish = vk_finish,
    .set_vsync = vk_set_vsync,
    .present = vk_present,
    .buffer_close = vk_buffer_close,
    .buffer_write = vk_buffer_write,
    .texture_open = vk_texture_open,
    .texture_close = vk_texture_close,
    .texture_write = vk_texture_write,
    .texture_copy = vk_texture_copy,
    .target_open = vk_target_open,
    .target_close = vk_target_close,
    .pipeline_open = vk_pipeline_open,
    .pipeline_close = vk_pipeline_close,
    .read_pixels = vk_read_pixels,
    .copy_picture = vk_copy_picture,
    .pass_begin = vk_pass_begin,
    .pass_end = vk_pass_end,
    .set_depth_range = vk_set_depth_range,
    .bind = vk_bind,
    .draw = vk_draw,
    .draw_quads = vk_draw_quads,
    .draw_listed_quads = vk_draw_listed_quads,
    .kick = vk_kick,
};
