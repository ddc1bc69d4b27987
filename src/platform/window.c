#include "platform/window.h"

#include <SDL.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

struct window {
    SDL_Window *handle;
    SDL_GLContext context;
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
    SDL_StopTextInput(); /* or an input method would swallow the keys */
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

/* The kind of context decides the window's pixel format, so each try needs a new window. */
static bool try_context(window *shown, const window_def *def, SDL_GLprofile profile, int minor) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, (int)profile);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, minor);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_Point size = def->width ? (SDL_Point){def->width, def->height} : suitable_size();
    shown->handle = SDL_CreateWindow(
        def->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
        SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN);
    if (!shown->handle)
        return false;
    shown->context = SDL_GL_CreateContext(shown->handle);
    if (!shown->context) {
        SDL_DestroyWindow(shown->handle);
        shown->handle = NULL;
    }
    return shown->context != NULL;
}

typedef int x_handler(void *display, void *event);

static int ignore_x_error(void *display, void *event) {
    (void)display;
    (void)event;
    return 0;
}

/* Returns the old one. SDL loads Xlib only where it needs it. */
static x_handler *set_x_handler(x_handler *handler) {
    void *xlib = dlopen("libX11.so.6", RTLD_LAZY | RTLD_NOLOAD);
    if (!xlib)
        return NULL;
    x_handler *(*set)(x_handler *);
    *(void **)&set = dlsym(xlib, "XSetErrorHandler");
    x_handler *old = set(handler);
    dlclose(xlib);
    return old;
}

static bool make_context(window *shown, const window_def *def, karst_error *error) {
    /* With no driver, SDL's first look at GLX is an X error, for which Xlib ends the process. */
    x_handler *usual = set_x_handler(ignore_x_error);
    bool made = (def->try_gl && try_context(shown, def, SDL_GL_CONTEXT_PROFILE_CORE, 3)) ||
                (def->try_gles && try_context(shown, def, SDL_GL_CONTEXT_PROFILE_ES, 0));
    set_x_handler(usual);
    if (made)
        return true;
    if (def->try_gl && def->try_gles)
        return karst_fail(error, KARST_ERROR_IO,
                          "the display offers neither OpenGL 3.3 nor OpenGL ES 3.0 (%s); install "
                          "Mesa or your graphics card's driver",
                          SDL_GetError());
    return karst_fail(error, KARST_ERROR_IO,
                      "the display does not offer %s (%s); try without --gpu",
                      def->try_gl ? "OpenGL 3.3" : "OpenGL ES 3.0", SDL_GetError());
}

window *window_open(const window_def *def, karst_error *error) {
    window *shown = calloc(1, sizeof *shown);
    if (!shown) {
        karst_fail(error, KARST_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    if (!start_video(error) || !make_context(shown, def, error)) {
        window_close(shown);
        return NULL;
    }
    SDL_SetWindowMinimumSize(shown->handle, LEAST_WIDTH, LEAST_HEIGHT);
    SDL_GL_SetSwapInterval(1);
    return shown;
}

void window_close(window *shown) {
    if (!shown)
        return;
    if (shown->context) {
        SDL_GL_DeleteContext(shown->context);
        SDL_DestroyWindow(shown->handle);
    }
    SDL_Quit();
    free(shown);
}

void window_show(window *shown) {
    SDL_ShowWindow(shown->handle);
}

window_size window_measure(const window *shown) {
    window_size size;
    int units;
    SDL_GL_GetDrawableSize(shown->handle, &size.width, &size.height);
    SDL_GetWindowSize(shown->handle, &units, NULL);
    size.density = (double)size.width / SDL_max(units, 1);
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

void window_present(window *shown) {
    SDL_GL_SwapWindow(shown->handle);
}
