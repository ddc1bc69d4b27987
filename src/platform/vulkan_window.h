/* A window for Vulkan to draw to, for window.c. */
#pragma once

#include <SDL.h>

#include "platform/window.h"

/* `def` has a size, and `flags` are SDL's. */
SDL_Window *vulkan_window_open(const window_def *def, Uint32 flags, karst_error *error);
SDL_Window *window_handle(const window *shown);
