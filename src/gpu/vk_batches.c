/* A ring of batches: one is recorded while the GPU runs the others. */
#include "gpu/vk.h"

enum { FIRST_POOL_SETS = 64, BATCHES_TO_KEEP_BLOCKS = 64 };

static void destroy(vk_device *device, const vk_discarded *objects) {
    vkDestroyPipeline(device->handle, objects->pipeline, NULL);
    vkDestroyFramebuffer(device->handle, objects->framebuffer, NULL);
    vkDestroySampler(device->handle, objects->sampler, NULL);
    vk_image_destroy(device, &objects->image);
}

static void destroy_discarded(vk_device *device, vk_batch *batch) {
    for (uint32_t i = 0; i < batch->discarded_count; i++)
        destroy(device, &batch->discarded[i]);
    batch->discarded_count = 0;
}

/* Takes note of the batches that are done, and waits for those up to `needed`. */
static void collect(vk_device *device, uint64_t needed) {
    while (device->last_done + 1 < device->batch_number) {
        uint64_t number = device->last_done + 1;
        vk_batch *batch = &device->batches[number % VK_BATCH_COUNT];
        VkResult result = vkWaitForFences(device->handle, 1, &batch->done, VK_TRUE,
                                          number <= needed ? UINT64_MAX : 0);
        if (!vk_keep(device, result) || result == VK_TIMEOUT)
            return;
        destroy_discarded(device, batch);
        device->last_done = number;
    }
}

static bool begin_batch(vk_device *device) {
    device->batch_number++;
    collect(device,
            device->batch_number > VK_BATCH_COUNT ? device->batch_number - VK_BATCH_COUNT : 0);
    if (!gpu_works(&device->base))
        return false;
    if (device->last_done > BATCHES_TO_KEEP_BLOCKS)
        vk_blocks_trim(device, device->last_done - BATCHES_TO_KEEP_BLOCKS);
    vk_batch *batch = vk_batch_now(device);
    for (int i = 0; i < VK_POOL_LIMIT && batch->pools[i]; i++)
        vkResetDescriptorPool(device->handle, batch->pools[i], 0);
    batch->pool = batch->sets_in_pool = 0;
    device->commands = batch->commands;
    device->bound = (vk_bound){0};
    device->bytes_staged = 0;
    VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    if (!vk_keep(device, vkResetFences(device->handle, 1, &batch->done)) ||
        !vk_keep(device, vkResetCommandPool(device->handle, batch->command_pool, 0)) ||
        !vk_keep(device, vkBeginCommandBuffer(batch->commands, &info)))
        return false;
    if (batch->kick_count)
        vkCmdResetQueryPool(batch->commands, batch->kicks, 0, batch->kick_count);
    batch->kick_count = 0;
    return true;
}

void vk_submit(vk_device *device, VkSemaphore signal) {
    if (!gpu_works(&device->base))
        return;
    vk_batch *batch = vk_batch_now(device);
    vk_leave_pass(device);
    vk_flush_writes(device);
    VkSubmitInfo info = {
        VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .waitSemaphoreCount = signal ? 1 : 0,
        .pWaitSemaphores = &batch->acquired,
        .pWaitDstStageMask = &(VkPipelineStageFlags){VK_PIPELINE_STAGE_TRANSFER_BIT},
        .commandBufferCount = 1,
        .pCommandBuffers = &batch->commands,
        .signalSemaphoreCount = signal ? 1 : 0,
        .pSignalSemaphores = &signal,
    };
    if (vk_keep(device, vkEndCommandBuffer(batch->commands)) &&
        vk_keep(device, vkQueueSubmit(device->queue, 1, &info, batch->done)))
        begin_batch(device);
}

void vk_finish(gpu *base) {
    vk_device *device = (vk_device *)base;
    vk_submit(device, VK_NULL_HANDLE);
    if (gpu_works(base))
        collect(device, UINT64_MAX);
}

void vk_discard(vk_device *device, vk_discarded objects) {
    if (vk_batch_now(device)->discarded_count == VK_DISCARD_LIMIT)
        vk_submit(device, VK_NULL_HANDLE);
    if (!gpu_works(&device->base)) {
        vkDeviceWaitIdle(device->handle);
        destroy(device, &objects);
        return;
    }
    vk_batch *batch = vk_batch_now(device);
    batch->discarded[batch->discarded_count++] = objects;
}

static VkResult create_pool(vk_device *device, uint32_t sets, VkDescriptorPool *pool) {
    const VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, sets},
        {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, sets * GPU_SAMPLER_LIMIT}};
    VkDescriptorPoolCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = sets, .poolSizeCount = 2, .pPoolSizes = sizes};
    return vkCreateDescriptorPool(device->handle, &info, NULL, pool);
}

VkDescriptorSet vk_take_set(vk_device *device) {
    vk_batch *batch = vk_batch_now(device);
    if (batch->sets_in_pool == (uint32_t)FIRST_POOL_SETS << batch->pool &&
        batch->pool + 1 < VK_POOL_LIMIT) {
        batch->pool++;
        batch->sets_in_pool = 0;
    }
    VkDescriptorPool *pool = &batch->pools[batch->pool];
    if (!*pool &&
        !vk_keep(device, create_pool(device, (uint32_t)FIRST_POOL_SETS << batch->pool, pool)))
        return VK_NULL_HANDLE;
    batch->sets_in_pool++;
    VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorPool = *pool, .descriptorSetCount = 1,
                                        .pSetLayouts = &device->set_layout};
    VkDescriptorSet set = VK_NULL_HANDLE;
    vk_keep(device, vkAllocateDescriptorSets(device->handle, &info, &set));
    return set;
}

static bool open_batch(vk_device *device, vk_batch *batch, karst_error *error) {
    VkDevice handle = device->handle;
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                    .queueFamilyIndex = device->queue_family};
    if (!vk_ok(vkCreateCommandPool(handle, &pool, NULL, &batch->command_pool), error))
        return false;
    VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandPool = batch->command_pool,
                                            .commandBufferCount = 1};
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkSemaphoreCreateInfo semaphore = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    VkQueryPoolCreateInfo kicks = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                   .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                   .queryCount = VK_KICK_LIMIT};
    batch->kick_count = VK_KICK_LIMIT; /* they all need resetting */
    return vk_ok(vkAllocateCommandBuffers(handle, &commands, &batch->commands), error) &&
           vk_ok(vkCreateFence(handle, &fence, NULL, &batch->done), error) &&
           vk_ok(vkCreateSemaphore(handle, &semaphore, NULL, &batch->acquired), error) &&
           vk_ok(vkCreateQueryPool(handle, &kicks, NULL, &batch->kicks), error);
}

bool vk_batches_open(vk_device *device, karst_error *error) {
    for (int i = 0; i < VK_BATCH_COUNT; i++)
        if (!open_batch(device, &device->batches[i], error))
            return false;
    return begin_batch(device) || gpu_check(&device->base, error);
}

void vk_batches_close(vk_device *device) {
    for (vk_batch *batch = device->batches; batch < device->batches + VK_BATCH_COUNT; batch++) {
        vkDestroyCommandPool(device->handle, batch->command_pool, NULL);
        destroy_discarded(device, batch);
        for (int i = 0; i < VK_POOL_LIMIT; i++)
            vkDestroyDescriptorPool(device->handle, batch->pools[i], NULL);
        vkDestroyQueryPool(device->handle, batch->kicks, NULL);
        vkDestroySemaphore(device->handle, batch->acquired, NULL);
        vkDestroyFence(device->handle, batch->done, NULL);
    }
}
