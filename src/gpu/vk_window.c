/* The swapchain. A frame is drawn to a picture of its own and then copied, so drawing never waits
 * for the display, and a window that is resized or hidden meanwhile costs at most that copy. */
#include "common/numbers.h"
#include "gpu/vk.h"

enum { FORMAT_LIMIT = 128, MODE_LIMIT = 16 };

/* A hidden window may never free an image, and the game must still answer. In nanoseconds. */
static const uint64_t ACQUIRE_PATIENCE = 250000000;

vk_target *vk_target_of(vk_device *device, gpu_surface surface) {
    gpu_target **picture = &device->window.picture;
    if (surface.target)
        return (vk_target *)surface.target;
    if (!*picture || (*picture)->width != surface.width || (*picture)->height != surface.height) {
        gpu_target_destroy(*picture);
        *picture =
            gpu_target_create(&device->base, surface.width, surface.height, &device->base.failure);
        device->window.stale = true;
    }
    return gpu_works(&device->base) ? (vk_target *)*picture : NULL;
}

void vk_set_vsync(gpu *device, bool vsync) {
    vk_window *shown = &((vk_device *)device)->window;
    shown->vsync = vsync;
    shown->stale = true;
}

/* The shaders write sRGB codes themselves, so the format must not encode them again. */
static bool choose_format(vk_device *device, VkFormat *format) {
    static const VkFormat wanted[] = {VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R8G8B8A8_UNORM,
                                      VK_FORMAT_A2R10G10B10_UNORM_PACK32,
                                      VK_FORMAT_A2B10G10R10_UNORM_PACK32};
    VkSurfaceFormatKHR offers[FORMAT_LIMIT];
    uint32_t count = FORMAT_LIMIT;
    if (!vk_keep(device, vkGetPhysicalDeviceSurfaceFormatsKHR(
                             device->physical, device->window.surface, &count, offers)))
        return false;
    for (size_t w = 0; w < LENGTH(wanted); w++)
        for (uint32_t i = 0; i < count; i++)
            if (offers[i].format == wanted[w] &&
                offers[i].colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) {
                *format = wanted[w];
                return true;
            }
    return vk_keep(device, VK_ERROR_FORMAT_NOT_SUPPORTED);
}

static VkPresentModeKHR choose_mode(const vk_device *device) {
    VkPresentModeKHR offers[MODE_LIMIT], best = VK_PRESENT_MODE_FIFO_KHR;
    uint32_t count = MODE_LIMIT;
    if (device->window.vsync ||
        vkGetPhysicalDeviceSurfacePresentModesKHR(device->physical, device->window.surface, &count,
                                                  offers) < VK_SUCCESS)
        return best;
    for (uint32_t i = 0; i < count && best != VK_PRESENT_MODE_IMMEDIATE_KHR; i++)
        if (offers[i] == VK_PRESENT_MODE_IMMEDIATE_KHR || offers[i] == VK_PRESENT_MODE_MAILBOX_KHR)
            best = offers[i];
    return best;
}

void vk_swapchain_close(vk_device *device) {
    vk_window *shown = &device->window;
    if (shown->swapchain) /* first, since its last presents may still wait for the semaphores */
        vkDestroySwapchainKHR(device->handle, shown->swapchain, NULL);
    shown->swapchain = VK_NULL_HANDLE;
    for (int i = 0; i < VK_SWAP_IMAGE_LIMIT; i++) {
        vkDestroySemaphore(device->handle, shown->filled[i], NULL);
        shown->filled[i] = VK_NULL_HANDLE;
    }
}

static bool list_images(vk_device *device) {
    vk_window *shown = &device->window;
    uint32_t count = VK_SWAP_IMAGE_LIMIT;
    VkResult result =
        vkGetSwapchainImagesKHR(device->handle, shown->swapchain, &count, shown->images);
    bool ok = vk_keep(device, result == VK_INCOMPLETE ? VK_ERROR_TOO_MANY_OBJECTS : result);
    VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    for (uint32_t i = 0; ok && i < count; i++)
        ok = vk_keep(device, vkCreateSemaphore(device->handle, &info, NULL, &shown->filled[i]));
    return ok;
}

/* False too while the window has no size. */
static bool renew_swapchain(vk_device *device) {
    vk_window *shown = &device->window;
    VkSurfaceCapabilitiesKHR offers;
    VkFormat format = VK_FORMAT_UNDEFINED;
    if (!vk_keep(device, vkDeviceWaitIdle(device->handle)) || !choose_format(device, &format) ||
        !vk_keep(device, vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device->physical, shown->surface,
                                                                   &offers)))
        return false;
    shown->extent = offers.currentExtent;
    if (shown->extent.width == UINT32_MAX) /* Wayland leaves it to us */
        shown->extent =
            (VkExtent2D){(uint32_t)shown->picture->width, (uint32_t)shown->picture->height};
    if (!shown->extent.width || !shown->extent.height)
        return false;
    VkCompositeAlphaFlagsKHR alphas = offers.supportedCompositeAlpha;
    VkSwapchainCreateInfoKHR info = {
        VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = shown->surface,
        .minImageCount = offers.minImageCount,
        .imageFormat = format,
        .imageExtent = shown->extent,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = offers.currentTransform,
        .compositeAlpha = alphas & -alphas, /* opaque is the lowest bit */
        .presentMode = choose_mode(device),
        .clipped = VK_TRUE,
        .oldSwapchain = shown->swapchain,
    };
    VkSwapchainKHR made;
    VkResult result = vkCreateSwapchainKHR(device->handle, &info, NULL, &made);
    vk_swapchain_close(device);
    if (result == VK_ERROR_OUT_OF_DATE_KHR || !vk_keep(device, result))
        return false;
    shown->swapchain = made;
    shown->stale = false;
    return list_images(device);
}

/* Whether there is an image to go on with. */
static bool note_result(vk_device *device, VkResult result) {
    if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR)
        device->window.stale = true;
    else
        vk_keep(device, result);
    return result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR;
}

/* Returns false if it is worth trying again with a new swapchain. */
static bool show_picture(vk_device *device) {
    vk_window *shown = &device->window;
    uint32_t index = 0;
    if (!gpu_works(&device->base) || (shown->stale && !renew_swapchain(device)))
        return true;
    if (!note_result(device,
                     vkAcquireNextImageKHR(device->handle, shown->swapchain, ACQUIRE_PATIENCE,
                                           vk_batch_now(device)->acquired, VK_NULL_HANDLE, &index)))
        return !shown->stale;
    vk_image image = {shown->images[index], .aspect = VK_IMAGE_ASPECT_COLOR_BIT,
                      .width = (int)shown->extent.width, .height = (int)shown->extent.height,
                      .use = VK_USE_ACQUIRED};
    vk_image_blit(device, &image, ((vk_target *)shown->picture)->color, true);
    vk_image_use(device, &image, VK_USE_PRESENTED);
    vk_submit(device, shown->filled[index]);
    VkPresentInfoKHR info = {VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,       .waitSemaphoreCount = 1,
                             .pWaitSemaphores = &shown->filled[index], .swapchainCount = 1,
                             .pSwapchains = &shown->swapchain,         .pImageIndices = &index};
    return !gpu_works(&device->base) ||
           note_result(device, vkQueuePresentKHR(device->queue, &info));
}

/* A paused game draws no second frame, so one that meets a resize is shown again. */
void vk_present(gpu *base) {
    vk_device *device = (vk_device *)base;
    vk_submit(device, VK_NULL_HANDLE);
    if (device->window.picture && !show_picture(device))
        show_picture(device);
}
