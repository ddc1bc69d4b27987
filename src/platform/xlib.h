/* What SDL leaves to Xlib. These do nothing where SDL has not loaded it. */
#pragma once

typedef int xlib_handler(void *display, void *event);

/* Takes an X error and carries on, where Xlib's own handler ends the process. */
int xlib_ignore_error(void *display, void *event);
/* Returns the old one. */
xlib_handler *xlib_set_handler(xlib_handler *handler);
/* X11 has no units but pixels, so a desktop there tells its scale to programs. At least 1. */
double xlib_desktop_scale(void);
