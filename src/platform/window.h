/* The game's window. There is one at a time. */
#pragma once

#include "karst/base.h"

typedef struct window window;

typedef struct window_def {
    int width, height; /* 0 suits the display */
    bool try_gl;       /* OpenGL 3.3 core */
    bool try_gles;     /* failing that, OpenGL ES 3.0 */
    bool vulkan;       /* in place of both */
} window_def;

typedef struct window_size {
    int width, height; /* in pixels */
    double density;    /* pixels to one of the desktop's units */
    double scale;      /* how much larger than usual the desktop shows things, in pixels */
} window_size;

/* The window starts hidden, with any OpenGL context current. */
window *window_open(const window_def *def, karst_error *error);
/* Takes NULL too. */
void window_close(window *shown);
void window_show(window *shown);
void window_set_title(window *shown, const char *title);
void window_set_fullscreen(window *shown, bool fullscreen);

window_size window_measure(const window *shown);
/* How long its display shows each picture, or 0 if that is not known. */
double window_refresh_seconds(const window *shown);
bool window_minimised(const window *shown);
void window_centre_pointer(window *shown);

/* The rest are for the gpu. */
bool window_is_for_vulkan(const window *shown);
void window_gl_set_vsync(window *shown, bool vsync);
void window_gl_swap(window *shown);
/* Those that the instance needs. `count` comes in as the room for names. */
bool window_vulkan_extensions(window *shown, const char **names, unsigned *count,
                              karst_error *error);
/* Takes a VkInstance, and fills a VkSurfaceKHR for the caller to destroy. */
bool window_vulkan_surface(window *shown, void *instance, void *surface, karst_error *error);
