#include "platform/window.h"

#include <SDL.h>
#include <stdlib.h>
#include <string.h>

#include "common/failure.h"
#include "platform/gl_window.h"
#include "platform/vulkan_window.h"
#include "platform/window_icon.h"
#include "platform/xlib.h"

struct window {
    SDL_Window *handle;
    gl_window gl;
    double desktop_scale; /* beyond what the density shows */
};

enum { USUAL_WIDTH = 1280, USUAL_HEIGHT = 720, LEAST_WIDTH = 320, LEAST_HEIGHT = 180 };

/* With no display, SDL settles for a driver that shows nothing. */
static bool video_is_visible(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0;
}

static bool start_video(karst_error *error) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
#ifdef __linux__
    /* Merely trying Wayland without this variable prints an error. */
    if (!getenv("XDG_RUNTIME_DIR") && !getenv("WAYLAND_DISPLAY"))
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11,kmsdrm");
#endif
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || !video_is_visible())
        return karst_fail(error, KARST_ERROR_IO,
                          "there is no display to play on; start from a desktop or set DISPLAY "
                          "(`karst shot` and `karst run` need none)");
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); /* play goes on without */
    SDL_StopTextInput();                        /* or an input method would swallow the keys */
    return true;
}

/* Two thirds of a large display, and never more than a small one has room for. */
static SDL_Point suitable_size(void) {
    SDL_Rect room;
    if (SDL_GetDisplayUsableBounds(0, &room) != 0)
        return (SDL_Point){USUAL_WIDTH, USUAL_HEIGHT};
    int height = SDL_max(USUAL_HEIGHT, room.h * 2 / 3);
    return (SDL_Point){SDL_min(height * USUAL_WIDTH / USUAL_HEIGHT, room.w),
                       SDL_min(height, room.h)};
}

static bool create(window *shown, window_def def, karst_error *error) {
    if (!def.width) {
        SDL_Point size = suitable_size();
        def.width = size.x;
        def.height = size.y;
    }
    const Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN;
    if (def.vulkan)
        shown->handle = vulkan_window_open(&def, flags, error);
    else if (gl_window_open(&shown->gl, &def, flags, error))
        shown->handle = shown->gl.handle;
    return shown->handle != NULL;
}

window *window_open(const window_def *def, karst_error *error) {
    window *shown = calloc(1, sizeof *shown);
    if (!shown) {
        fail_memory(error);
        return NULL;
    }
    if (!start_video(error) || !create(shown, *def, error)) {
        window_close(shown);
        return NULL;
    }
    shown->desktop_scale =
        strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0 ? xlib_desktop_scale() : 1;
    window_icon_set(shown->handle);
    SDL_SetWindowMinimumSize(shown->handle, LEAST_WIDTH, LEAST_HEIGHT);
    return shown;
}

void window_close(window *shown) {
    if (!shown)
        return;
    gl_window_close(&shown->gl);
    SDL_Quit(); /* which destroys a Vulkan window too */
    free(shown);
}

SDL_Window *window_handle(const window *shown) {
    return shown->handle;
}

void window_show(window *shown) {
    SDL_ShowWindow(shown->handle);
}

void window_set_title(window *shown, const char *title) {
    SDL_SetWindowTitle(shown->handle, title);
}

void window_set_fullscreen(window *shown, bool fullscreen) {
    SDL_SetWindowFullscreen(shown->handle, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void window_gl_set_vsync(window *shown, bool vsync) {
    SDL_GL_MakeCurrent(shown->handle, shown->gl.context);
    SDL_GL_SetSwapInterval(vsync);
}

window_size window_measure(const window *shown) {
    window_size size;
    int units;
    SDL_GetWindowSizeInPixels(shown->handle, &size.width, &size.height);
    SDL_GetWindowSize(shown->handle, &units, NULL);
    size.density = (double)size.width / SDL_max(units, 1);
    size.scale = size.density * shown->desktop_scale;
    return size;
}

double window_refresh_seconds(const window *shown) {
    SDL_DisplayMode mode;
    bool known = SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(shown->handle), &mode) == 0;
    return known && mode.refresh_rate > 0 ? 1.0 / mode.refresh_rate : 0;
}

bool window_minimised(const window *shown) {
    return SDL_GetWindowFlags(shown->handle) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN);
}

void window_centre_pointer(window *shown) {
    int width, height;
    SDL_GetWindowSize(shown->handle, &width, &height);
    SDL_WarpMouseInWindow(shown->handle, width / 2, height / 2);
}

void window_gl_swap(window *shown) {
    SDL_GL_SwapWindow(shown->handle);
}
