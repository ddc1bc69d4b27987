/* Finding the loader, a driver and a device that will do. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define VOLK_IMPLEMENTATION
#include "gpu/vk.h"

enum { LIST_LIMIT = 16 };

static bool create_instance(vk_device *device, karst_error *error) {
    if (volkInitialize() != VK_SUCCESS)
        return karst_fail(error, KARST_ERROR_NOT_FOUND, "Vulkan is not installed: " VK_ADVICE);
    const char *extensions[LIST_LIMIT];
    unsigned count = device->base.shown ? LIST_LIMIT : 0;
    if (count && !window_vulkan_extensions(device->base.shown, extensions, &count, error))
        return false;
    VkInstanceCreateInfo info = {
        VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo =
            &(VkApplicationInfo){VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "Karst",
                                 .apiVersion = VK_API_VERSION_1_1},
        .enabledExtensionCount = count,
        .ppEnabledExtensionNames = extensions,
    };
    VkInstance instance;
    if (vkCreateInstance(&info, NULL, &instance) != VK_SUCCESS)
        return karst_fail(error, KARST_ERROR_NOT_FOUND, "no driver offers Vulkan 1.1: " VK_ADVICE);
    device->instance = instance;
    volkLoadInstance(instance);
    return true;
}

static bool has_extension(VkPhysicalDevice physical, const char *name) {
    uint32_t count = 0;
    vkEnumerateDeviceExtensionProperties(physical, NULL, &count, NULL);
    VkExtensionProperties *all = calloc(count + 1, sizeof *all);
    bool found = false;
    if (all && vkEnumerateDeviceExtensionProperties(physical, NULL, &count, all) >= VK_SUCCESS)
        for (uint32_t i = 0; i < count; i++)
            found |= strcmp(all[i].extensionName, name) == 0;
    free(all);
    return found;
}

static bool find_queue(VkPhysicalDevice physical, VkSurfaceKHR surface, uint32_t *family) {
    VkQueueFamilyProperties families[LIST_LIMIT];
    uint32_t count = LIST_LIMIT;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    for (*family = 0; *family < count; ++*family) {
        VkBool32 presents = !surface;
        if (surface)
            vkGetPhysicalDeviceSurfaceSupportKHR(physical, *family, surface, &presents);
        if (presents && families[*family].queueFlags & VK_QUEUE_GRAPHICS_BIT)
            return true;
    }
    return false;
}

/* The system lists the card that the user prefers first. Software is the last resort. */
static bool choose_device(vk_device *device, karst_error *error) {
    VkPhysicalDevice all[LIST_LIMIT];
    uint32_t count = LIST_LIMIT;
    if (vkEnumeratePhysicalDevices(device->instance, &count, all) < VK_SUCCESS)
        count = 0;
    for (int software = 0; software < 2; software++)
        for (uint32_t i = 0; i < count; i++) {
            VkPhysicalDeviceProperties facts;
            vkGetPhysicalDeviceProperties(all[i], &facts);
            device->physical = all[i];
            if ((facts.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) == software &&
                facts.apiVersion >= VK_API_VERSION_1_1 &&
                find_queue(all[i], device->window.surface, &device->queue_family))
                return true;
        }
    return karst_fail(error, KARST_ERROR_NOT_FOUND, "no driver offers Vulkan 1.1%s: " VK_ADVICE,
                      device->base.shown ? " on this display" : "");
}

/* Every driver has one of the two. */
static VkFormat choose_depth_format(VkPhysicalDevice physical) {
    const VkFormatFeatureFlags needs =
        VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT;
    VkFormatProperties offers;
    vkGetPhysicalDeviceFormatProperties(physical, VK_FORMAT_X8_D24_UNORM_PACK32, &offers);
    return (offers.optimalTilingFeatures & needs) == needs ? VK_FORMAT_X8_D24_UNORM_PACK32
                                                           : VK_FORMAT_D32_SFLOAT;
}

static void describe(vk_device *device) {
    VkPhysicalDeviceProperties facts;
    vkGetPhysicalDeviceProperties(device->physical, &facts);
    snprintf(device->base.name, sizeof device->base.name, "Vulkan %u.%u on %s",
             VK_API_VERSION_MAJOR(facts.apiVersion), VK_API_VERSION_MINOR(facts.apiVersion),
             facts.deviceName);
    device->base.texture_size_limit = (int)facts.limits.maxImageDimension2D;
    device->depth_format = choose_depth_format(device->physical);
    device->multi_draw = facts.limits.maxDrawIndexedIndexValue >= INT32_MAX &&
                         has_extension(device->physical, VK_EXT_MULTI_DRAW_EXTENSION_NAME);
}

static bool create_device(vk_device *device, karst_error *error) {
    VkPhysicalDeviceMultiDrawFeaturesEXT multi_draw = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTI_DRAW_FEATURES_EXT, .multiDraw = VK_TRUE};
    const char *extensions[2];
    VkDeviceCreateInfo info = {
        VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = device->multi_draw ? &multi_draw : NULL,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos =
            &(VkDeviceQueueCreateInfo){VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                       .queueFamilyIndex = device->queue_family, .queueCount = 1,
                                       .pQueuePriorities = &(float){1}},
        .ppEnabledExtensionNames = extensions,
    };
    if (device->base.shown)
        extensions[info.enabledExtensionCount++] = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    if (device->multi_draw)
        extensions[info.enabledExtensionCount++] = VK_EXT_MULTI_DRAW_EXTENSION_NAME;
    VkDevice handle;
    if (!vk_ok(vkCreateDevice(device->physical, &info, NULL, &handle), error))
        return false;
    device->handle = handle;
    vkGetDeviceQueue(handle, device->queue_family, 0, &device->queue);
    return true;
}

bool vk_driver_open(vk_device *device, karst_error *error) {
    window *shown = device->base.shown;
    if (!create_instance(device, error) ||
        (shown &&
         !window_vulkan_surface(shown, device->instance, &device->window.surface, error)) ||
        !choose_device(device, error))
        return false;
    describe(device);
    return create_device(device, error);
}

void vk_driver_close(vk_device *device) {
    if (device->handle)
        vkDestroyDevice(device->handle, NULL);
    if (device->window.surface)
        vkDestroySurfaceKHR(device->instance, device->window.surface, NULL);
    if (device->instance)
        vkDestroyInstance(device->instance, NULL);
}
