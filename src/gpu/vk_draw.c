/* Passes, bindings and draws. */
#include <string.h>

#include "gpu/spirv.h"
#include "gpu/vk.h"

/* The most that a driver may ask for. */
enum { UNIFORM_ALIGNMENT = 256 };

/* A flat varying comes from a triangle's first corner, and in OpenGL from its last. */
static const int CORNERS[GPU_QUAD_INDICES] = {2, 0, 1, 3, 0, 2};

bool vk_quads_prepare(vk_device *device) {
    device->quad_indices = vk_block_take(device, GPU_QUAD_INDEX_BYTES);
    if (device->quad_indices)
        gpu_index_quads((uint16_t *)device->quad_indices->bytes, CORNERS);
    return device->quad_indices != NULL;
}

static void bind_quad_indices(const vk_device *device) {
    vkCmdBindIndexBuffer(device->commands, device->quad_indices->buffer, 0, VK_INDEX_TYPE_UINT16);
}

void vk_leave_pass(vk_device *device) {
    if (device->drawing && gpu_works(&device->base))
        vkCmdEndRenderPass(device->commands);
    device->drawing = NULL;
}

/* No barrier can come within a pass, so every texture that it might read is made ready first. */
static void ready_textures(vk_device *device, const vk_target *target) {
    vk_flush_writes(device);
    for (vk_texture *texture = device->textures; texture; texture = texture->next)
        if (&texture->base != target->base.texture)
            vk_image_use(device, &texture->image, VK_USE_SAMPLED);
}

void vk_pass_begin(gpu *base, const gpu_pass *pass) {
    vk_device *device = (vk_device *)base;
    vk_target *target = vk_target_of(device, pass->surface);
    if (!target)
        return;
    ready_textures(device, target);
    if (device->drawing == target && !pass->clear)
        return;
    vk_image_use(device, target->depth, VK_USE_DEPTH);
    if (target->color)
        vk_image_use(device, target->color, VK_USE_COLOR);
    const VkClearValue clear[] = {
        {.depthStencil.depth = 1},
        {.color.float32 = {pass->color[0], pass->color[1], pass->color[2], 1}}};
    VkRenderPassBeginInfo info = {
        VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = device->passes[target->base.kind][pass->clear],
        .framebuffer = target->framebuffer,
        .renderArea.extent = {(uint32_t)target->base.width, (uint32_t)target->base.height},
        .clearValueCount = 2,
        .pClearValues = clear,
    };
    vkCmdBeginRenderPass(device->commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdSetScissor(device->commands, 0, 1, &info.renderArea);
    bind_quad_indices(device);
    device->drawing = target;
}

/* The render pass stays open, so that the HUD can join the world's: a tiling GPU would otherwise
 * store and load the whole picture between them. */
void vk_pass_end(gpu *device) {
    (void)device;
}

void vk_set_depth_range(gpu *base, float near, float far) {
    const vk_device *device = (vk_device *)base;
    const gpu_target *target = &device->drawing->base;
    vkCmdSetViewport(device->commands, 0, 1,
                     &(VkViewport){0, 0, (float)target->width, (float)target->height, near, far});
}

static void write_set(vk_device *device) {
    const vk_bound *bound = &device->bound;
    VkDescriptorImageInfo images[GPU_SAMPLER_LIMIT];
    VkWriteDescriptorSet writes[SPIRV_BINDING_COUNT];
    for (uint32_t i = 0; i < SPIRV_BINDING_COUNT; i++)
        writes[i] =
            (VkWriteDescriptorSet){VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstSet = bound->set,
                                   .dstBinding = i, .descriptorCount = 1};
    for (uint32_t i = 0; i < GPU_SAMPLER_LIMIT; i++) {
        const vk_texture *texture =
            (const vk_texture *)(bound->textures[i] ? bound->textures[i] : device->blank);
        images[i] = (VkDescriptorImageInfo){texture->sampler, texture->image.view,
                                            VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
        writes[i].descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
        writes[i].pImageInfo = &images[i];
    }
    const VkDescriptorBufferInfo uniforms = {bound->uniforms, 0, bound->uniforms_size};
    writes[SPIRV_UNIFORMS_BINDING].descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;
    writes[SPIRV_UNIFORMS_BINDING].pBufferInfo = &uniforms;
    vkUpdateDescriptorSets(device->handle, SPIRV_BINDING_COUNT, writes, 0, NULL);
}

/* Most draws differ only in their uniforms, and so share a set. */
static bool choose_set(vk_device *device, const gpu_bindings *bindings, VkBuffer uniforms,
                       size_t size) {
    vk_bound *bound = &device->bound;
    if (bound->uniforms == uniforms && bound->uniforms_size == size &&
        memcmp(bound->textures, bindings->textures, sizeof bound->textures) == 0)
        return true;
    *bound = (vk_bound){vk_take_set(device), .uniforms = uniforms, .uniforms_size = size};
    memcpy(bound->textures, bindings->textures, sizeof bound->textures);
    if (bound->set)
        write_set(device);
    return bound->set != VK_NULL_HANDLE;
}

void vk_bind(gpu *base, const gpu_pipeline *pipeline, const gpu_bindings *bindings) {
    vk_device *device = (vk_device *)base;
    VkPipeline handle = vk_pipeline_for((vk_pipeline *)pipeline, device->drawing->base.kind);
    size_t size = (bindings->uniforms_size / UNIFORM_ALIGNMENT + 1) * UNIFORM_ALIGNMENT;
    vk_span room = vk_stream(device, size, UNIFORM_ALIGNMENT);
    if (!handle || !room.bytes || !choose_set(device, bindings, room.buffer, size))
        return;
    if (bindings->uniforms)
        memcpy(room.bytes, bindings->uniforms, bindings->uniforms_size);
    vkCmdBindPipeline(device->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, handle);
    vkCmdBindDescriptorSets(device->commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                            device->pipeline_layout, 0, 1, &device->bound.set, 1, &room.offset);
    const vk_block *vertices =
        bindings->vertices ? ((const vk_buffer *)bindings->vertices)->block : NULL;
    if (vertices)
        vkCmdBindVertexBuffers(device->commands, 0, 1, &vertices->buffer, &(VkDeviceSize){0});
}

void vk_draw(gpu *device, uint32_t first_vertex, uint32_t vertex_count) {
    if (vertex_count)
        vkCmdDraw(((vk_device *)device)->commands, vertex_count, 1, first_vertex, 0);
}

/* The shader adds the instance to the quad's number. A Raspberry Pi 4 counts vertices in 24 bits,
 * so there the instance carries the piece's start. */
void vk_draw_quads(gpu *base, const gpu_range *pieces, uint32_t count) {
    const vk_device *device = (vk_device *)base;
    if (!device->multi_draw) {
        for (uint32_t i = 0; i < count; i++)
            vkCmdDrawIndexed(device->commands, pieces[i].count * GPU_QUAD_INDICES, 1, 0, 0,
                             pieces[i].first);
        return;
    }
    VkMultiDrawIndexedInfoEXT draws[GPU_PIECE_LIMIT];
    for (uint32_t i = 0; i < count; i++)
        draws[i] = (VkMultiDrawIndexedInfoEXT){0, pieces[i].count * GPU_QUAD_INDICES,
                                               (int32_t)(pieces[i].first * 4)};
    vkCmdDrawMultiIndexedEXT(device->commands, count, draws, 1, 0, sizeof *draws, NULL);
}

void vk_draw_listed_quads(gpu *base, const gpu_quad *quads, uint32_t count) {
    vk_device *device = (vk_device *)base;
    uint32_t index_count = count * GPU_QUAD_INDICES;
    vk_span room = vk_stream(device, index_count * sizeof(uint32_t), sizeof(uint32_t));
    if (!room.bytes)
        return;
    gpu_index_list((uint32_t *)room.bytes, quads, count, CORNERS);
    vkCmdBindIndexBuffer(device->commands, room.buffer, room.offset, VK_INDEX_TYPE_UINT32);
    vkCmdDrawIndexed(device->commands, index_count, 1, 0, 0, 0);
    bind_quad_indices(device);
}

/* Vulkan has no flush, but lavapipe does one for a timestamp. */
void vk_kick(gpu *base) {
    vk_device *device = (vk_device *)base;
    vk_batch *batch = vk_batch_now(device);
    if (batch->kick_count < VK_KICK_LIMIT)
        vkCmdWriteTimestamp(device->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, batch->kicks,
                            batch->kick_count++);
}
