/* An OpenGL context that needs no display, through EGL. */
#include <epoxy/egl.h>

#include "gpu/gl.h"
#include "platform/process.h"

enum { DEVICE_LIMIT = 16 };

/* libepoxy aborts when it cannot load the library that holds a function. */
static bool has_functions(gpu_api api) {
    if (api == GPU_API_GLES)
        return process_can_load("libGLESv2.so.2");
    return process_can_load("libOpenGL.so.0") || process_can_load("libGL.so.1");
}

static bool open_context(gl_headless *headless, EGLDisplay display, gpu_api api) {
    /* clang-format off */
    static const EGLint desktop[] = {
        EGL_CONTEXT_MAJOR_VERSION, 3,
        EGL_CONTEXT_MINOR_VERSION, 3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_NONE};
    /* clang-format on */
    static const EGLint embedded[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    bool es = api == GPU_API_GLES;
    if (!has_functions(api) || !eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API))
        return false;
    EGLContext context =
        eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, es ? embedded : desktop);
    if (context == EGL_NO_CONTEXT)
        return false;
    if (!eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        eglDestroyContext(display, context);
        return false;
    }
    *headless = (gl_headless){display, context};
    return true;
}

/* A display is never terminated: EGL shares it with the rest of the process. */
static bool open_display(gl_headless *headless, EGLenum platform, void *native, gpu_api api) {
    EGLDisplay display = eglGetPlatformDisplayEXT(platform, native, NULL);
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL))
        return false;
    return (api != GPU_API_GLES && open_context(headless, display, GPU_API_GL)) ||
           (api != GPU_API_GL && open_context(headless, display, GPU_API_GLES));
}

/* Devices come first, since they list hardware before software. */
static bool open_any_display(gl_headless *headless, gpu_api api) {
    EGLDeviceEXT devices[DEVICE_LIMIT];
    EGLint count = 0;
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device") &&
        eglQueryDevicesEXT(DEVICE_LIMIT, devices, &count))
        for (EGLint i = 0; i < count; i++)
            if (open_display(headless, EGL_PLATFORM_DEVICE_EXT, devices[i], api))
                return true;
    return epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless") &&
           open_display(headless, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, api);
}

bool gl_headless_open(gl_headless *headless, gpu_api api, karst_error *error) {
    static const char *const wanted[] = {
        [GPU_API_ANY] = "OpenGL 3.3 or OpenGL ES 3.0",
        [GPU_API_GL] = "OpenGL 3.3",
        [GPU_API_GLES] = "OpenGL ES 3.0",
    };
    if (epoxy_has_egl() && open_any_display(headless, api))
        return true;
    return karst_fail(error, KARST_ERROR_NOT_FOUND, "no EGL driver offers %s: " GL_ADVICE,
                      wanted[api]);
}

void gl_headless_close(gl_headless *headless) {
    if (!headless->context)
        return;
    eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(headless->display, headless->context);
}
