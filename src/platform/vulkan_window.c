#include "platform/vulkan_window.h"

#include <SDL_vulkan.h>

static bool fail(karst_error *error) {
    return karst_fail(error, KARST_ERROR_IO,
                      "the display does not offer Vulkan (%s); try --gpu auto", SDL_GetError());
}

SDL_Window *vulkan_window_open(const window_def *def, Uint32 flags, karst_error *error) {
    SDL_Window *handle = SDL_CreateWindow("", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          def->width, def->height, SDL_WINDOW_VULKAN | flags);
    if (!handle)
        fail(error);
    return handle;
}

bool window_is_for_vulkan(const window *shown) {
    return SDL_GetWindowFlags(window_handle(shown)) & SDL_WINDOW_VULKAN;
}

bool window_vulkan_extensions(window *shown, const char **names, unsigned *count,
                              karst_error *error) {
    return SDL_Vulkan_GetInstanceExtensions(window_handle(shown), count, names) || fail(error);
}

bool window_vulkan_surface(window *shown, void *instance, void *surface, karst_error *error) {
    return SDL_Vulkan_CreateSurface(window_handle(shown), instance, surface) || fail(error);
}
