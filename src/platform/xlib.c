#include "platform/xlib.h"

#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>

/* Good for as long as SDL keeps the library. */
static void *find(const char *name) {
    void *xlib = dlopen("libX11.so.6", RTLD_LAZY | RTLD_NOLOAD);
    if (!xlib)
        return NULL;
    void *function = dlsym(xlib, name);
    dlclose(xlib);
    return function;
}

int xlib_ignore_error(void *display, void *event) {
    (void)display;
    (void)event;
    return 0;
}

xlib_handler *xlib_set_handler(xlib_handler *handler) {
    xlib_handler *(*set)(xlib_handler *);
    *(void **)&set = find("XSetErrorHandler");
    return set ? set(handler) : NULL;
}

/* SDL_GetDisplayDPI() gives the monitor's own dots to the inch, and not what the user chose. */
double xlib_desktop_scale(void) {
    enum { USUAL_DPI = 96 };
    void *(*open_display)(const char *);
    char *(*get_default)(void *, const char *, const char *);
    int (*close_display)(void *);
    *(void **)&open_display = find("XOpenDisplay");
    *(void **)&get_default = find("XGetDefault");
    *(void **)&close_display = find("XCloseDisplay");
    void *display = open_display ? open_display(NULL) : NULL;
    if (!display)
        return 1;
    const char *dpi = get_default(display, "Xft", "dpi");
    double scale = dpi ? fmax(1, strtod(dpi, NULL) / USUAL_DPI) : 1;
    close_display(display);
    return scale;
}
