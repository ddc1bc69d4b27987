/* What the files of the Vulkan back end share.
 *
 * It needs Vulkan 1.1 and no optional feature. Images lie as OpenGL's do, bottom row first, so that
 * shaders see no difference; the window's picture is turned over as it is presented. */
#pragma once

#include <volk.h>

#include "gpu/backend.h"

#define VK_ADVICE "use --gpu auto, or install libvulkan1 and mesa-vulkan-drivers"

enum {
    /* A frame in a window is two batches, so two frames are in flight. */
    VK_BATCH_COUNT = 4,
    VK_DISCARD_LIMIT = 32,
    VK_POOL_LIMIT = 16,
    VK_KICK_LIMIT = 256,
    VK_WRITE_LIMIT = 128,
    VK_SWAP_IMAGE_LIMIT = 16,
};

/* Memory that the CPU writes and the GPU reads. Blocks are kept, and used again. */
typedef struct vk_block {
    struct vk_block *next;
    VkBuffer buffer;
    VkDeviceMemory memory;
    uint8_t *bytes;
    size_t size;
    uint64_t last_batch; /* that may use it; UINT64_MAX while it is held */
} vk_block;

typedef struct vk_span {
    VkBuffer buffer;
    uint32_t offset;
    uint8_t *bytes; /* NULL after a failure */
} vk_span;

typedef enum vk_use {
    VK_USE_NONE,
    VK_USE_ACQUIRED,
    VK_USE_SAMPLED,
    VK_USE_COLOR,
    VK_USE_DEPTH,
    VK_USE_SOURCE,
    VK_USE_DESTINATION,
    VK_USE_PRESENTED,
} vk_use;

typedef struct vk_image {
    VkImage handle;
    VkDeviceMemory memory;
    VkImageView view;
    VkImageAspectFlags aspect;
    int width, height;
    vk_use use; /* the last that was recorded */
} vk_image;

/* What is destroyed once the GPU has done with it. Any may be null. */
typedef struct vk_discarded {
    vk_image image;
    VkSampler sampler;
    VkFramebuffer framebuffer;
    VkPipeline pipeline;
} vk_discarded;

/* The commands of one submission, and what must last until they have run. */
typedef struct vk_batch {
    VkCommandPool command_pool;
    VkCommandBuffer commands;
    VkFence done;
    VkSemaphore acquired;
    VkQueryPool kicks;
    uint32_t kick_count;
    VkDescriptorPool pools[VK_POOL_LIMIT]; /* each twice the size of the last */
    uint32_t pool, sets_in_pool;
    vk_discarded discarded[VK_DISCARD_LIMIT];
    uint32_t discarded_count;
} vk_batch;

typedef struct vk_buffer {
    gpu_buffer base;
    vk_block *block;
} vk_buffer;

typedef struct vk_texture {
    gpu_texture base;
    struct vk_texture *next;
    vk_image image;
    VkSampler sampler;
    /* Writes wait here, to be copied in one command. None overlaps another. */
    VkBuffer staged;
    VkBufferImageCopy writes[VK_WRITE_LIMIT];
    uint32_t write_count;
} vk_texture;

typedef struct vk_target {
    gpu_target base;
    vk_image *color, *depth; /* its texture's or its own; a depth target has no colour */
    vk_image own_color, own_depth;
    VkFramebuffer framebuffer;
} vk_target;

typedef struct vk_pipeline {
    gpu_pipeline base;
    VkShaderModule stages[GPU_STAGE_COUNT];
    VkPipeline for_kind[GPU_TARGET_KIND_COUNT]; /* each made when first bound */
} vk_pipeline;

typedef struct vk_window {
    VkSurfaceKHR surface;
    VkSwapchainKHR swapchain;
    VkExtent2D extent;
    VkImage images[VK_SWAP_IMAGE_LIMIT];
    VkSemaphore filled[VK_SWAP_IMAGE_LIMIT];
    bool vsync, stale;
    gpu_target *picture; /* what is drawn to in the window's place */
} vk_window;

/* A descriptor set, and what it was written from. */
typedef struct vk_bound {
    VkDescriptorSet set;
    VkBuffer uniforms;
    size_t uniforms_size;
    const gpu_texture *textures[GPU_SAMPLER_LIMIT];
} vk_bound;

typedef struct vk_device {
    gpu base;
    VkInstance instance;
    VkPhysicalDevice physical;
    VkDevice handle;
    VkQueue queue;
    uint32_t queue_family;
    VkFormat depth_format;
    bool multi_draw;
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout pipeline_layout;
    VkRenderPass passes[GPU_TARGET_KIND_COUNT][2]; /* keeping, and clearing */
    vk_window window;

    vk_batch batches[VK_BATCH_COUNT];
    uint64_t batch_number; /* of the one being recorded; they count from 1 */
    uint64_t last_done;
    vk_block *blocks, *quad_indices, *stream;
    size_t stream_used, bytes_staged;
    vk_texture *textures;
    gpu_texture *blank; /* for unused samplers: lavapipe reads even those */

    VkCommandBuffer commands; /* the batch's */
    vk_target *drawing;       /* whose render pass is open */
    vk_bound bound;
} vk_device;

static inline vk_batch *vk_batch_now(vk_device *device) {
    return &device->batches[device->batch_number % VK_BATCH_COUNT];
}

static inline VkSampleCountFlagBits vk_samples(gpu_target_kind kind) {
    return (VkSampleCountFlagBits)(kind == GPU_TARGET_MULTISAMPLED ? GPU_SAMPLES : 1);
}

/* ---- vk_device.c ---- */

/* Turns a failure into an error. */
bool vk_ok(VkResult result, karst_error *error);
/* The same, for where no error can be returned: the device keeps it. False after any failure. */
bool vk_keep(vk_device *device, VkResult result);

/* ---- vk_driver.c ---- */

/* Makes the instance, the window's surface and the device. */
bool vk_driver_open(vk_device *device, karst_error *error);
void vk_driver_close(vk_device *device);

/* ---- vk_batches.c ---- */

bool vk_batches_open(vk_device *device, karst_error *error);
void vk_batches_close(vk_device *device);
/* Sends the batch off and begins the next. Given a semaphore to signal, it waits for `acquired`. */
void vk_submit(vk_device *device, VkSemaphore signal);
void vk_finish(gpu *base);
void vk_discard(vk_device *device, vk_discarded objects);
/* Lasts as long as the batch. Null after a failure. */
VkDescriptorSet vk_take_set(vk_device *device);

/* ---- vk_memory.c ---- */

bool vk_allocate(vk_device *device, VkMemoryRequirements needs, VkMemoryPropertyFlags properties,
                 VkDeviceMemory *memory, karst_error *error);
/* NULL after a failure. */
vk_block *vk_block_take(vk_device *device, size_t size);
/* The batch may still use it. Takes NULL too. */
void vk_block_give(vk_device *device, vk_block *block);
/* Frees those that no batch from this one on has used. */
void vk_blocks_trim(vk_device *device, uint64_t batch_number);
/* Room for the batch to read from. */
vk_span vk_stream(vk_device *device, size_t size, size_t alignment);
void vk_buffer_close(gpu_buffer *buffer);
void vk_buffer_write(gpu_buffer *base, const void *bytes, size_t size);

/* ---- vk_images.c ---- */

VkFormat vk_format(const vk_device *device, gpu_format format);
/* Orders the next use after the last, outside any render pass. */
void vk_image_use(vk_device *device, vk_image *image, vk_use use);
void vk_image_destroy(vk_device *device, const vk_image *image);
/* All of one image over all of another. */
void vk_image_blit(vk_device *device, vk_image *to, vk_image *from, bool turn_over);
bool vk_texture_open(gpu_texture *base, karst_error *error);
void vk_texture_close(gpu_texture *base);
bool vk_target_open(gpu_target *base, karst_error *error);
void vk_target_close(gpu_target *base);

/* ---- vk_copies.c ---- */

/* Records the writes that are waiting. */
void vk_flush_writes(vk_device *device);
void vk_texture_write(gpu_texture *base, gpu_region region, const void *texels);
void vk_texture_copy(gpu_texture *to, const gpu_texture *from);
void vk_copy_picture(gpu *base, gpu_surface to, gpu_surface from);
void vk_read_pixels(gpu *base, gpu_surface surface, uint8_t *rgba);

/* ---- vk_pipeline.c ---- */

/* The layouts and render passes that all pipelines share. */
bool vk_layouts_open(vk_device *device, karst_error *error);
void vk_layouts_close(vk_device *device);
bool vk_pipeline_open(gpu_pipeline *base, karst_error *error);
void vk_pipeline_close(gpu_pipeline *base);
/* Null after a failure. */
VkPipeline vk_pipeline_for(vk_pipeline *pipeline, gpu_target_kind kind);

/* ---- vk_draw.c ---- */

bool vk_quads_prepare(vk_device *device);
void vk_leave_pass(vk_device *device);
void vk_pass_begin(gpu *base, const gpu_pass *pass);
void vk_pass_end(gpu *device);
void vk_set_depth_range(gpu *base, float near, float far);
void vk_bind(gpu *base, const gpu_pipeline *pipeline, const gpu_bindings *bindings);
void vk_draw(gpu *device, uint32_t first_vertex, uint32_t vertex_count);
void vk_draw_quads(gpu *base, const gpu_range *pieces, uint32_t count);
void vk_draw_listed_quads(gpu *base, const gpu_quad *quads, uint32_t count);
void vk_kick(gpu *base);

/* ---- vk_window.c ---- */

/* The surface's target, or the window's picture at its size. NULL after a failure. */
vk_target *vk_target_of(vk_device *device, gpu_surface surface);
/* With the device idle. */
void vk_swapchain_close(vk_device *device);
void vk_set_vsync(gpu *device, bool vsync);
void vk_present(gpu *base);
