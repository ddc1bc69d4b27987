#include "platform/gl_window.h"

#include "platform/xlib.h"

/* The kind of context decides the window's pixel format, so each try needs a new window. */
static bool try_context(gl_window *made, const window_def *def, Uint32 flags, SDL_GLprofile profile,
                        int minor) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, (int)profile);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, minor);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    made->handle = SDL_CreateWindow("", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, def->width,
                                    def->height, SDL_WINDOW_OPENGL | flags);
    if (!made->handle)
        return false;
    made->context = SDL_GL_CreateContext(made->handle);
    if (!made->context) {
        SDL_DestroyWindow(made->handle);
        made->handle = NULL;
    }
    return made->context != NULL;
}

bool gl_window_open(gl_window *made, const window_def *def, Uint32 flags, karst_error *error) {
    /* With no driver, SDL's first look at GLX is an X error, for which Xlib ends the process. */
    xlib_handler *usual = xlib_set_handler(xlib_ignore_error);
    bool ok = (def->try_gl && try_context(made, def, flags, SDL_GL_CONTEXT_PROFILE_CORE, 3)) ||
              (def->try_gles && try_context(made, def, flags, SDL_GL_CONTEXT_PROFILE_ES, 0));
    xlib_set_handler(usual);
    if (ok)
        return true;
    if (def->try_gl && def->try_gles)
        return karst_fail(error, KARST_ERROR_IO,
                          "the display offers neither OpenGL 3.3 nor OpenGL ES 3.0 (%s); install "
                          "Mesa or your graphics card's driver",
                          SDL_GetError());
    return karst_fail(error, KARST_ERROR_IO, "the display does not offer %s (%s); try --gpu auto",
                      def->try_gl ? "OpenGL 3.3" : "OpenGL ES 3.0", SDL_GetError());
}

void gl_window_close(gl_window *made) {
    if (!made->context)
        return;
    SDL_GL_DeleteContext(made->context);
    SDL_DestroyWindow(made->handle);
}
