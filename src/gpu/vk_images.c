/* Textures and targets, and the barriers between their uses. */
#include "gpu/vk.h"

static const struct {
    VkImageLayout layout;
    VkPipelineStageFlags stages;
    VkAccessFlags reads, writes;
} uses[] = {
    [VK_USE_NONE] = {VK_IMAGE_LAYOUT_UNDEFINED, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, 0, 0},
    /* The stage is the one at which the batch waits for it. */
    [VK_USE_ACQUIRED] = {VK_IMAGE_LAYOUT_UNDEFINED, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0},
    [VK_USE_SAMPLED] = {VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                        VK_PIPELINE_STAGE_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                        VK_ACCESS_SHADER_READ_BIT, 0},
    [VK_USE_COLOR] = {VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                      VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                      VK_ACCESS_COLOR_ATTACHMENT_READ_BIT, VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT},
    [VK_USE_DEPTH] = {VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
                      VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT |
                          VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT,
                      VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT,
                      VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT},
    [VK_USE_SOURCE] = {VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT,
                       VK_ACCESS_TRANSFER_READ_BIT, 0},
    [VK_USE_DESTINATION] = {VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT, 0,
                            VK_ACCESS_TRANSFER_WRITE_BIT},
    [VK_USE_PRESENTED] = {VK_IMAGE_LAYOUT_PRESENT_SRC_KHR, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, 0,
                          0},
};

static VkImageSubresourceRange all_of(const vk_image *image) {
    return (VkImageSubresourceRange){image->aspect, 0, VK_REMAINING_MIP_LEVELS, 0,
                                     VK_REMAINING_ARRAY_LAYERS};
}

void vk_image_use(vk_device *device, vk_image *image, vk_use use) {
    if (image->use == use && !uses[use].writes)
        return;
    vk_leave_pass(device);
    VkImageMemoryBarrier barrier = {
        VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = uses[image->use].writes,
        .dstAccessMask = uses[use].reads | uses[use].writes,
        .oldLayout = uses[image->use].layout,
        .newLayout = uses[use].layout,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image->handle,
        .subresourceRange = all_of(image),
    };
    vkCmdPipelineBarrier(device->commands, uses[image->use].stages, uses[use].stages, 0, 0, NULL, 0,
                         NULL, 1, &barrier);
    image->use = use;
}

void vk_image_blit(vk_device *device, vk_image *to, vk_image *from, bool turn_over) {
    const VkImageSubresourceLayers color = {VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1};
    VkImageBlit blit = {
        color,
        {{0, 0, 0}, {from->width, from->height, 1}},
        color,
        {{0, turn_over ? to->height : 0, 0}, {to->width, turn_over ? 0 : to->height, 1}},
    };
    vk_image_use(device, from, VK_USE_SOURCE);
    vk_image_use(device, to, VK_USE_DESTINATION);
    vkCmdBlitImage(device->commands, from->handle, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, to->handle,
                   VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &blit,
                   to->width == from->width ? VK_FILTER_NEAREST : VK_FILTER_LINEAR);
}

/* Vulkan requires all that is asked of these. */
VkFormat vk_format(const vk_device *device, gpu_format format) {
    static const VkFormat formats[] = {
        [GPU_FORMAT_RGBA8] = VK_FORMAT_R8G8B8A8_UNORM,
        [GPU_FORMAT_R8] = VK_FORMAT_R8_UNORM,
        [GPU_FORMAT_R16F] = VK_FORMAT_R16_SFLOAT,
        [GPU_FORMAT_RG32UI] = VK_FORMAT_R32G32_UINT,
        [GPU_FORMAT_RGBA32UI] = VK_FORMAT_R32G32B32A32_UINT,
    };
    return format == GPU_FORMAT_DEPTH ? device->depth_format : formats[format];
}

static bool open_view(vk_device *device, vk_image *image, const gpu_texture_def *def,
                      karst_error *error) {
    VkImageViewCreateInfo info = {
        VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image->handle,
        .viewType = def->layers ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
        .format = vk_format(device, def->format),
        .subresourceRange = all_of(image),
    };
    return vk_ok(vkCreateImageView(device->handle, &info, NULL, &image->view), error);
}

static VkImageUsageFlags usage_of(gpu_format format, bool sampled) {
    VkImageUsageFlags usage = sampled ? VK_IMAGE_USAGE_SAMPLED_BIT : 0;
    if (format == GPU_FORMAT_DEPTH)
        return usage | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    return usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
           (format == GPU_FORMAT_RGBA8 ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT : 0);
}

/* There are few images, so each has an allocation of its own. */
static bool open_image(vk_device *device, vk_image *image, const gpu_texture_def *def,
                       VkSampleCountFlagBits samples, bool sampled, karst_error *error) {
    *image = (vk_image){.aspect = def->format == GPU_FORMAT_DEPTH ? VK_IMAGE_ASPECT_DEPTH_BIT
                                                                  : VK_IMAGE_ASPECT_COLOR_BIT,
                        .width = def->width,
                        .height = def->height};
    VkImageCreateInfo info = {
        VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = vk_format(device, def->format),
        .extent = {(uint32_t)def->width, (uint32_t)def->height, 1},
        .mipLevels = (uint32_t)def->mipmaps + 1,
        .arrayLayers = def->layers ? (uint32_t)def->layers : 1,
        .samples = samples,
        .usage = usage_of(def->format, sampled),
    };
    if (!vk_ok(vkCreateImage(device->handle, &info, NULL, &image->handle), error))
        return false;
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device->handle, image->handle, &needs);
    return (vk_allocate(device, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, &image->memory, NULL) ||
            vk_allocate(device, needs, 0, &image->memory, error)) &&
           vk_ok(vkBindImageMemory(device->handle, image->handle, image->memory, 0), error) &&
           open_view(device, image, def, error);
}

void vk_image_destroy(vk_device *device, const vk_image *image) {
    vkDestroyImageView(device->handle, image->view, NULL);
    vkDestroyImage(device->handle, image->handle, NULL);
    vkFreeMemory(device->handle, image->memory, NULL);
}

static bool open_sampler(vk_device *device, vk_texture *texture, karst_error *error) {
    const gpu_texture_def *def = &texture->base.def;
    VkFilter filter = def->smooth ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
    VkSamplerAddressMode wrap =
        def->repeat ? VK_SAMPLER_ADDRESS_MODE_REPEAT : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    VkSamplerCreateInfo info = {
        VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = filter,
        .minFilter = filter,
        .mipmapMode = gpu_blends_levels(&texture->base) ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                        : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = wrap,
        .addressModeV = wrap,
        .compareEnable = def->format == GPU_FORMAT_DEPTH,
        .compareOp = VK_COMPARE_OP_LESS_OR_EQUAL,
        .maxLod = def->mipmaps ? VK_LOD_CLAMP_NONE : 0,
    };
    return vk_ok(vkCreateSampler(device->handle, &info, NULL, &texture->sampler), error);
}

bool vk_texture_open(gpu_texture *base, karst_error *error) {
    vk_device *device = (vk_device *)base->device;
    vk_texture *texture = (vk_texture *)base;
    texture->next = device->textures;
    device->textures = texture;
    return open_image(device, &texture->image, &base->def, VK_SAMPLE_COUNT_1_BIT, true, error) &&
           open_sampler(device, texture, error);
}

void vk_texture_close(gpu_texture *base) {
    vk_device *device = (vk_device *)base->device;
    vk_texture *texture = (vk_texture *)base, **link = &device->textures;
    while (*link != texture)
        link = &(*link)->next;
    *link = texture->next;
    device->bound = (vk_bound){0}; /* the next texture may have the same address */
    vk_discard(device, (vk_discarded){texture->image, .sampler = texture->sampler});
}

static vk_image *open_attachment(vk_target *target, gpu_format format, vk_image *own,
                                 karst_error *error) {
    const gpu_target *base = &target->base;
    if (base->texture && base->texture->def.format == format)
        return &((vk_texture *)base->texture)->image;
    gpu_texture_def def = {format, .width = base->width, .height = base->height};
    return open_image((vk_device *)base->device, own, &def, vk_samples(base->kind), false, error)
               ? own
               : NULL;
}

bool vk_target_open(gpu_target *base, karst_error *error) {
    vk_device *device = (vk_device *)base->device;
    vk_target *target = (vk_target *)base;
    if (!(target->depth = open_attachment(target, GPU_FORMAT_DEPTH, &target->own_depth, error)) ||
        (base->kind != GPU_TARGET_DEPTH &&
         !(target->color = open_attachment(target, GPU_FORMAT_RGBA8, &target->own_color, error))))
        return false;
    const VkImageView views[] = {target->depth->view,
                                 target->color ? target->color->view : VK_NULL_HANDLE};
    VkFramebufferCreateInfo info = {
        VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .renderPass = device->passes[base->kind][false],
        .attachmentCount = target->color ? 2 : 1,
        .pAttachments = views,
        .width = (uint32_t)base->width,
        .height = (uint32_t)base->height,
        .layers = 1,
    };
    return vk_ok(vkCreateFramebuffer(device->handle, &info, NULL, &target->framebuffer), error);
}

void vk_target_close(gpu_target *base) {
    vk_device *device = (vk_device *)base->device;
    vk_target *target = (vk_target *)base;
    if (device->drawing == target)
        vk_leave_pass(device);
    vk_discard(device, (vk_discarded){target->own_depth, .framebuffer = target->framebuffer});
    vk_discard(device, (vk_discarded){.image = target->own_color});
}
