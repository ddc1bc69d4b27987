/* Moving texels into textures, between them, and back out. */
#include <string.h>

#include "gpu/vk.h"

/* A batch is sent off once it has staged this much, so that a great upload needs little memory. */
enum { STAGING_LIMIT = 2 << 20, TEXEL_ALIGNMENT = 16 };

static const VkImageSubresourceLayers FIRST_LAYER = {VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1};

static void flush(vk_device *device, vk_texture *texture) {
    if (!texture->write_count)
        return;
    vk_image_use(device, &texture->image, VK_USE_DESTINATION);
    vkCmdCopyBufferToImage(device->commands, texture->staged, texture->image.handle,
                           VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, texture->write_count,
                           texture->writes);
    texture->write_count = 0;
}

void vk_flush_writes(vk_device *device) {
    for (vk_texture *texture = device->textures; texture; texture = texture->next)
        flush(device, texture);
}

static bool overlap(const VkBufferImageCopy *write, gpu_region region) {
    VkOffset3D at = write->imageOffset;
    return at.y < region.y + region.height && region.y < at.y + (int)write->imageExtent.height &&
           at.x < region.x + region.width && region.x < at.x + (int)write->imageExtent.width &&
           (int)write->imageSubresource.baseArrayLayer == region.layer &&
           (int)write->imageSubresource.mipLevel == region.level;
}

static bool can_join(const vk_texture *texture, gpu_region region, VkBuffer staged) {
    for (uint32_t i = 0; i < texture->write_count; i++)
        if (overlap(&texture->writes[i], region))
            return false;
    return texture->staged == staged && texture->write_count < VK_WRITE_LIMIT;
}

/* To the nearest. What is too small for a normal half becomes 0, and what is too large the most. */
static void write_halves(uint16_t *restrict halves, const float *restrict floats, size_t count) {
    enum { DROPPED_BITS = 13, REBIAS = (127 - 15) << 10, LEAST = 0x400, MOST = 0x7bff };
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &floats[i], sizeof bits);
        int32_t size =
            (int32_t)(((bits & INT32_MAX) + (1 << (DROPPED_BITS - 1))) >> DROPPED_BITS) - REBIAS;
        size = size < LEAST ? 0 : size > MOST ? MOST : size;
        halves[i] = (uint16_t)((bits >> 16 & 0x8000) | (uint32_t)size);
    }
}

void vk_texture_write(gpu_texture *base, gpu_region region, const void *texels) {
    static const size_t texel_sizes[] = {[GPU_FORMAT_RGBA8] = 4,
                                         [GPU_FORMAT_R8] = 1,
                                         [GPU_FORMAT_R16F] = 2,
                                         [GPU_FORMAT_RG32UI] = 8,
                                         [GPU_FORMAT_RGBA32UI] = 16};
    vk_device *device = (vk_device *)base->device;
    vk_texture *texture = (vk_texture *)base;
    size_t count = (size_t)region.width * (size_t)region.height;
    size_t size = count * texel_sizes[base->def.format];
    vk_span room = vk_stream(device, size, TEXEL_ALIGNMENT);
    if (!room.bytes)
        return;
    if (base->def.format == GPU_FORMAT_R16F)
        write_halves((uint16_t *)room.bytes, texels, count);
    else
        memcpy(room.bytes, texels, size);
    if (!can_join(texture, region, room.buffer))
        flush(device, texture);
    texture->staged = room.buffer;
    texture->writes[texture->write_count++] = (VkBufferImageCopy){
        .bufferOffset = room.offset,
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, (uint32_t)region.level,
                             (uint32_t)region.layer, 1},
        .imageOffset = {region.x, region.y, 0},
        .imageExtent = {(uint32_t)region.width, (uint32_t)region.height, 1},
    };
    device->bytes_staged += size;
    if (device->bytes_staged > STAGING_LIMIT)
        vk_submit(device, VK_NULL_HANDLE);
}

static VkExtent3D extent_of(const vk_image *image) {
    return (VkExtent3D){(uint32_t)image->width, (uint32_t)image->height, 1};
}

void vk_texture_copy(gpu_texture *to, const gpu_texture *from) {
    vk_device *device = (vk_device *)to->device;
    vk_image *source = &((vk_texture *)from)->image, *destination = &((vk_texture *)to)->image;
    const vk_image *shorter = source->height < destination->height ? source : destination;
    vk_flush_writes(device);
    vk_image_use(device, source, VK_USE_SOURCE);
    vk_image_use(device, destination, VK_USE_DESTINATION);
    vkCmdCopyImage(device->commands, source->handle, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                   destination->handle, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1,
                   &(VkImageCopy){.srcSubresource = FIRST_LAYER,
                                  .dstSubresource = FIRST_LAYER,
                                  .extent = extent_of(shorter)});
}

static void resolve(vk_device *device, vk_image *to, vk_image *from) {
    vk_image_use(device, from, VK_USE_SOURCE);
    vk_image_use(device, to, VK_USE_DESTINATION);
    vkCmdResolveImage(device->commands, from->handle, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                      to->handle, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1,
                      &(VkImageResolve){.srcSubresource = FIRST_LAYER,
                                        .dstSubresource = FIRST_LAYER,
                                        .extent = extent_of(from)});
}

void vk_copy_picture(gpu *base, gpu_surface to, gpu_surface from) {
    vk_device *device = (vk_device *)base;
    vk_target *source = vk_target_of(device, from), *destination = vk_target_of(device, to);
    if (!source || !destination)
        return;
    if (source->base.kind == GPU_TARGET_MULTISAMPLED)
        resolve(device, destination->color, source->color);
    else
        vk_image_blit(device, destination->color, source->color, false);
}

void vk_read_pixels(gpu *base, gpu_surface surface, uint8_t *rgba) {
    vk_device *device = (vk_device *)base;
    size_t size = (size_t)surface.width * (size_t)surface.height * 4;
    vk_target *target = vk_target_of(device, surface);
    vk_block *block = target ? vk_block_take(device, size) : NULL;
    if (!block)
        return;
    VkBufferImageCopy copy = {
        .imageSubresource = FIRST_LAYER,
        .imageExtent = {(uint32_t)surface.width, (uint32_t)surface.height, 1}};
    VkMemoryBarrier to_host = {VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    vk_leave_pass(device);
    vk_image_use(device, target->color, VK_USE_SOURCE);
    vkCmdCopyImageToBuffer(device->commands, target->color->handle,
                           VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, block->buffer, 1, &copy);
    vkCmdPipelineBarrier(device->commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                         VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0, NULL, 0, NULL);
    vk_finish(base);
    memcpy(rgba, block->bytes, size);
    vk_block_give(device, block);
}
