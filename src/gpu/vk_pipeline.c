/* Pipelines, and the layouts and render passes that they are made for. */
#include <stdlib.h>

#include "gpu/spirv.h"
#include "gpu/vk.h"

/* Depth comes first, since every target has it. Barriers outside the pass see to the layouts. */
static bool open_pass(vk_device *device, gpu_target_kind kind, bool clear, karst_error *error) {
    VkAttachmentReference places[] = {{0, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL},
                                      {1, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL}};
    VkAttachmentDescription attachments[2];
    for (int i = 0; i < 2; i++)
        attachments[i] = (VkAttachmentDescription){
            .format = vk_format(device, i ? GPU_FORMAT_RGBA8 : GPU_FORMAT_DEPTH),
            .samples = vk_samples(kind),
            .loadOp = clear ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
            .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
            .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
            .initialLayout = places[i].layout,
            .finalLayout = places[i].layout,
        };
    if (kind == GPU_TARGET_DEPTH) /* its shaders still have a colour to give */
        places[1].attachment = VK_ATTACHMENT_UNUSED;
    VkRenderPassCreateInfo info = {
        VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
        .attachmentCount = kind == GPU_TARGET_DEPTH ? 1 : 2,
        .pAttachments = attachments,
        .subpassCount = 1,
        .pSubpasses = &(VkSubpassDescription){.colorAttachmentCount = 1,
                                              .pColorAttachments = &places[1],
                                              .pDepthStencilAttachment = &places[0]},
    };
    return vk_ok(vkCreateRenderPass(device->handle, &info, NULL, &device->passes[kind][clear]),
                 error);
}

bool vk_layouts_open(vk_device *device, karst_error *error) {
    VkDescriptorSetLayoutBinding bindings[SPIRV_BINDING_COUNT];
    for (uint32_t i = 0; i < SPIRV_BINDING_COUNT; i++)
        bindings[i] = (VkDescriptorSetLayoutBinding){
            i,
            i == SPIRV_UNIFORMS_BINDING ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC
                                        : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
            1, VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT, NULL};
    VkDescriptorSetLayoutCreateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                           .bindingCount = SPIRV_BINDING_COUNT,
                                           .pBindings = bindings};
    VkPipelineLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                         .setLayoutCount = 1, .pSetLayouts = &device->set_layout};
    VkDevice handle = device->handle;
    bool ok = vk_ok(vkCreateDescriptorSetLayout(handle, &set, NULL, &device->set_layout), error) &&
              vk_ok(vkCreatePipelineLayout(handle, &layout, NULL, &device->pipeline_layout), error);
    for (gpu_target_kind kind = 0; ok && kind < GPU_TARGET_KIND_COUNT; kind++)
        ok = open_pass(device, kind, false, error) && open_pass(device, kind, true, error);
    return ok;
}

void vk_layouts_close(vk_device *device) {
    for (int kind = 0; kind < GPU_TARGET_KIND_COUNT; kind++)
        for (int clear = 0; clear < 2; clear++)
            vkDestroyRenderPass(device->handle, device->passes[kind][clear], NULL);
    vkDestroyPipelineLayout(device->handle, device->pipeline_layout, NULL);
    vkDestroyDescriptorSetLayout(device->handle, device->set_layout, NULL);
}

bool vk_pipeline_open(gpu_pipeline *base, karst_error *error) {
    VkDevice handle = ((vk_device *)base->device)->handle;
    VkShaderModule *stages = ((vk_pipeline *)base)->stages;
    spirv codes[GPU_STAGE_COUNT];
    bool ok = spirv_build(&base->def, codes, error);
    for (int i = 0; i < GPU_STAGE_COUNT; i++) {
        VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                         .codeSize = codes[i].count * sizeof(uint32_t),
                                         .pCode = codes[i].words};
        ok = ok && vk_ok(vkCreateShaderModule(handle, &info, NULL, &stages[i]), error);
        free(codes[i].words);
    }
    return ok;
}

void vk_pipeline_close(gpu_pipeline *base) {
    vk_device *device = (vk_device *)base->device;
    vk_pipeline *pipeline = (vk_pipeline *)base;
    for (int i = 0; i < GPU_STAGE_COUNT; i++)
        vkDestroyShaderModule(device->handle, pipeline->stages[i], NULL);
    for (int kind = 0; kind < GPU_TARGET_KIND_COUNT; kind++)
        if (pipeline->for_kind[kind])
            vk_discard(device, (vk_discarded){.pipeline = pipeline->for_kind[kind]});
}

typedef struct vertex_input {
    VkPipelineVertexInputStateCreateInfo info; /* it points at the rest */
    VkVertexInputBindingDescription binding;
    VkVertexInputAttributeDescription attributes[GPU_ATTRIBUTE_LIMIT];
} vertex_input;

static void describe_vertices(const gpu_pipeline_def *def, vertex_input *input) {
    static const VkFormat formats[] = {
        [GPU_ATTRIBUTE_VEC2] = VK_FORMAT_R32G32_SFLOAT,
        [GPU_ATTRIBUTE_VEC3] = VK_FORMAT_R32G32B32_SFLOAT,
        [GPU_ATTRIBUTE_VEC4] = VK_FORMAT_R32G32B32A32_SFLOAT,
        [GPU_ATTRIBUTE_COLOR] = VK_FORMAT_R8G8B8A8_UNORM,
    };
    uint32_t count = 0;
    for (uint32_t i = 0; i < GPU_ATTRIBUTE_LIMIT; i++)
        if (def->attributes[i].type != GPU_ATTRIBUTE_NONE)
            input->attributes[count++] = (VkVertexInputAttributeDescription){
                i, 0, formats[def->attributes[i].type], (uint32_t)def->attributes[i].offset};
    input->binding = (VkVertexInputBindingDescription){.stride = (uint32_t)def->vertex_size};
    input->info = (VkPipelineVertexInputStateCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = def->vertex_size ? 1 : 0,
        .pVertexBindingDescriptions = &input->binding, .vertexAttributeDescriptionCount = count,
        .pVertexAttributeDescriptions = input->attributes};
}

static VkPipelineColorBlendAttachmentState blending(gpu_blend blend) {
    return (VkPipelineColorBlendAttachmentState){
        .blendEnable = blend != GPU_BLEND_OFF,
        .srcColorBlendFactor =
            blend == GPU_BLEND_ALPHA ? VK_BLEND_FACTOR_SRC_ALPHA : VK_BLEND_FACTOR_ONE,
        .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
        .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                          VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT,
    };
}

static VkPipelineShaderStageCreateInfo stage_of(VkShaderModule module, VkShaderStageFlagBits bit) {
    return (VkPipelineShaderStageCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                             .stage = bit, .module = module, .pName = "main"};
}

/* Vulkan takes the first row for the top, so to it the picture is mirrored. */
static VkPipelineRasterizationStateCreateInfo culling(bool cull_back) {
    return (VkPipelineRasterizationStateCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = cull_back ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE,
        .frontFace = VK_FRONT_FACE_CLOCKWISE, .lineWidth = 1};
}

static VkPipelineDepthStencilStateCreateInfo depth_testing(gpu_depth depth) {
    return (VkPipelineDepthStencilStateCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = depth != GPU_DEPTH_OFF,
        .depthWriteEnable = depth == GPU_DEPTH_TEST_AND_WRITE,
        .depthCompareOp = VK_COMPARE_OP_LESS_OR_EQUAL};
}

/* What all pipelines have in common. */
static const VkPipelineInputAssemblyStateCreateInfo TRIANGLES = {
    VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
    .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
static const VkPipelineViewportStateCreateInfo ONE_VIEWPORT = {
    VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
static const VkPipelineDynamicStateCreateInfo SIZED_BY_PASS = {
    VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, .dynamicStateCount = 2,
    .pDynamicStates =
        (const VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR}};

static VkResult create(vk_device *device, vk_pipeline *pipeline, gpu_target_kind kind) {
    const gpu_pipeline_def *def = &pipeline->base.def;
    const VkPipelineShaderStageCreateInfo stages[] = {
        stage_of(pipeline->stages[GPU_STAGE_VERTEX], VK_SHADER_STAGE_VERTEX_BIT),
        stage_of(pipeline->stages[GPU_STAGE_FRAGMENT], VK_SHADER_STAGE_FRAGMENT_BIT)};
    vertex_input vertices;
    describe_vertices(def, &vertices);
    VkPipelineRasterizationStateCreateInfo raster = culling(def->cull_back);
    VkPipelineDepthStencilStateCreateInfo depth = depth_testing(def->depth);
    VkPipelineColorBlendAttachmentState blend = blending(def->blend);
    VkPipelineColorBlendStateCreateInfo colors = {
        VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = 1,
        .pAttachments = &blend};
    VkPipelineMultisampleStateCreateInfo samples = {
        VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = vk_samples(kind)};
    VkGraphicsPipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .stageCount = GPU_STAGE_COUNT,
        .pStages = stages,
        .pVertexInputState = &vertices.info,
        .pInputAssemblyState = &TRIANGLES,
        .pViewportState = &ONE_VIEWPORT,
        .pRasterizationState = &raster,
        .pMultisampleState = &samples,
        .pDepthStencilState = &depth,
        .pColorBlendState = &colors,
        .pDynamicState = &SIZED_BY_PASS,
        .layout = device->pipeline_layout,
        .renderPass = device->passes[kind][false],
    };
    return vkCreateGraphicsPipelines(device->handle, VK_NULL_HANDLE, 1, &info, NULL,
                                     &pipeline->for_kind[kind]);
}

VkPipeline vk_pipeline_for(vk_pipeline *pipeline, gpu_target_kind kind) {
    vk_device *device = (vk_device *)pipeline->base.device;
    if (!pipeline->for_kind[kind])
        vk_keep(device, create(device, pipeline, kind));
    return pipeline->for_kind[kind];
}
