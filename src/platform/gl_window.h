/* A window with an OpenGL context, for window.c. */
#pragma once

#include <SDL.h>

#include "platform/window.h"

typedef struct gl_window {
    SDL_Window *handle;
    SDL_GLContext context;
} gl_window;

/* `def` has a size, and `flags` are SDL's. */
bool gl_window_open(gl_window *made, const window_def *def, Uint32 flags, karst_error *error);
/* Takes one that is all zeroes too. */
void gl_window_close(gl_window *made);
