/* Blocks of memory that both sides see: vertices, uniforms, and texels on their way. */
#include <stdlib.h>
#include <string.h>

#include "gpu/vk.h"

enum { LEAST_BLOCK = 16 << 10, STREAM_BLOCK = 256 << 10 };

/* A type with any other property needs a feature that is not enabled. */
static const VkMemoryPropertyFlags PLAIN_PROPERTIES =
    VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
    VK_MEMORY_PROPERTY_HOST_COHERENT_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;

/* Drivers list the best types first. */
bool vk_allocate(vk_device *device, VkMemoryRequirements needs, VkMemoryPropertyFlags properties,
                 VkDeviceMemory *memory, karst_error *error) {
    VkPhysicalDeviceMemoryProperties offers;
    vkGetPhysicalDeviceMemoryProperties(device->physical, &offers);
    for (uint32_t type = 0; type < offers.memoryTypeCount; type++) {
        VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                     .allocationSize = needs.size, .memoryTypeIndex = type};
        VkMemoryPropertyFlags has = offers.memoryTypes[type].propertyFlags;
        if (needs.memoryTypeBits >> type & 1 && (has & properties) == properties &&
            !(has & ~PLAIN_PROPERTIES) &&
            vkAllocateMemory(device->handle, &info, NULL, memory) == VK_SUCCESS)
            return true;
    }
    *memory = VK_NULL_HANDLE;
    return gpu_fail_for_memory(error);
}

static bool open_block(vk_device *device, vk_block *block, karst_error *error) {
    VkBufferCreateInfo info = {
        VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = block->size,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                 VK_BUFFER_USAGE_VERTEX_BUFFER_BIT};
    if (!vk_ok(vkCreateBuffer(device->handle, &info, NULL, &block->buffer), error))
        return false;
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device->handle, block->buffer, &needs);
    void *bytes = NULL;
    bool ok =
        vk_allocate(device, needs,
                    VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                    &block->memory, error) &&
        vk_ok(vkBindBufferMemory(device->handle, block->buffer, block->memory, 0), error) &&
        vk_ok(vkMapMemory(device->handle, block->memory, 0, VK_WHOLE_SIZE, 0, &bytes), error);
    block->bytes = bytes;
    return ok;
}

static void free_block(vk_device *device, vk_block *block) {
    vkDestroyBuffer(device->handle, block->buffer, NULL);
    vkFreeMemory(device->handle, block->memory, NULL);
    free(block);
}

static vk_block *add_block(vk_device *device, size_t size) {
    vk_block *block = gpu_allocate(sizeof *block, &device->base.failure);
    if (!block)
        return NULL;
    *block = (vk_block){.next = device->blocks, .size = size};
    if (open_block(device, block, &device->base.failure))
        return device->blocks = block;
    free_block(device, block);
    return NULL;
}

vk_block *vk_block_take(vk_device *device, size_t size) {
    size_t rounded = LEAST_BLOCK;
    while (rounded < size)
        rounded *= 2;
    vk_block *block = device->blocks;
    while (block && (block->size != rounded || block->last_batch > device->last_done))
        block = block->next;
    if (block || (block = add_block(device, rounded)))
        block->last_batch = UINT64_MAX;
    return block;
}

void vk_block_give(vk_device *device, vk_block *block) {
    if (block)
        block->last_batch = device->batch_number;
}

void vk_blocks_trim(vk_device *device, uint64_t batch_number) {
    for (vk_block **link = &device->blocks; *link;) {
        vk_block *block = *link;
        if (block->last_batch >= batch_number) {
            link = &block->next;
            continue;
        }
        *link = block->next;
        free_block(device, block);
    }
}

vk_span vk_stream(vk_device *device, size_t size, size_t alignment) {
    size_t offset = (device->stream_used + alignment - 1) / alignment * alignment;
    if (!device->stream || offset + size > device->stream->size) {
        vk_block_give(device, device->stream);
        device->stream = vk_block_take(device, size > STREAM_BLOCK ? size : STREAM_BLOCK);
        offset = 0;
    }
    if (!device->stream)
        return (vk_span){0};
    device->stream_used = offset + size;
    return (vk_span){device->stream->buffer, (uint32_t)offset, device->stream->bytes + offset};
}

void vk_buffer_close(gpu_buffer *buffer) {
    vk_block_give((vk_device *)buffer->device, ((vk_buffer *)buffer)->block);
}

void vk_buffer_write(gpu_buffer *base, const void *bytes, size_t size) {
    vk_buffer *buffer = (vk_buffer *)base;
    vk_buffer_close(base);
    buffer->block = vk_block_take((vk_device *)base->device, size);
    if (buffer->block)
        memcpy(buffer->block->bytes, bytes, size);
}
