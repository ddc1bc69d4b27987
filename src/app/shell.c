/* The lives of the window and of the world in it. */
#include "app/shell.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "app/menus.h"
#include "app/output.h"
#include "app/session.h"
#include "app/shell_settings.h"
#include "app/world_names.h"

static void show_title(shell *app) {
    file_path title = {"Karst"};
    if (app->session)
        path_format(&title, NULL, "%s - Karst", world_name_of(&app->session->game.path).text);
    window_set_title(app->window, title.text);
}

static void drop_pen(shell *app) {
    font_destroy(app->pen.letters);
    canvas_destroy(app->pen.flat);
    app->pen = (pen){0};
}

bool shell_begin_frame(shell *app, karst_error *error) {
    pen *draw = &app->pen;
    if (!draw->flat && (draw->flat = canvas_create(app->device, error)))
        draw->letters = font_create(draw->flat, error);
    window_size size = window_measure(app->window);
    app->surface = (gpu_surface){.width = size.width, .height = size.height};
    app->density = size.density;
    draw->width = size.width;
    draw->height = size.height;
    draw->scale = pen_choose_scale(app->surface, size.scale,
                                   app->chosen.value[SETTING_INTERFACE_SCALE] / 100.0);
    return draw->letters != NULL;
}

static bool open_window(shell *app, gpu_api api, karst_error *error) {
    app->window = window_open(&(window_def){.width = app->given->width,
                                            .height = app->given->height,
                                            .try_gl = api != GPU_API_GLES,
                                            .try_gles = api != GPU_API_GL,
                                            .vulkan = api == GPU_API_VULKAN},
                              error);
    if (app->window && (app->device = gpu_create(app->window, error)))
        return true;
    window_close(app->window);
    app->window = NULL;
    return false;
}

/* A saved choice that does not work must not lock the player out of the menu that undoes it. */
static bool open_any_window(shell *app, karst_error *error) {
    gpu_api api = (gpu_api)app->chosen.value[SETTING_GPU];
    if (api == GPU_API_ANY || app->given->overrides.has_setting[SETTING_GPU])
        return open_window(app, api, error);
    karst_error failure;
    if (open_window(app, api, &failure))
        return true;
    if (!open_window(app, GPU_API_ANY, error))
        return false;
    karst_fail(&failure, failure.code, "The gpu setting was passed over: %s", failure.message);
    shell_warn(app, &failure);
    return true;
}

bool shell_open(shell *app, const options *given, shell_use use, karst_error *error) {
    *app = (shell){.given = given, .use = use};
    shell_load_settings(app);
    if (!open_any_window(app, error))
        return false;
    show_title(app);
    shell_start_settings(app);
    return shell_begin_frame(app, error);
}

static void pop_all(shell *app) {
    while (shell_top(app))
        shell_pop(app);
}

static void free_popped(shell *app) {
    for (int i = 0; i < app->popped_count; i++)
        if (app->popped[i].def->close)
            app->popped[i].def->close(app->popped[i].self);
    app->popped_count = 0;
}

void shell_sweep(shell *app) {
    karst_error failure;
    free_popped(app);
    if (app->closing && !session_close(app->closing, true, &failure))
        shell_warn(app, &failure);
    app->closing = NULL;
}

bool shell_close(shell *app, bool ok, karst_error *error) {
    pop_all(app);
    shell_sweep(app);
    if (app->session)
        ok = session_close(app->session, ok, error);
    shell_save_settings(app);
    drop_pen(app);
    gpu_destroy(app->device);
    window_close(app->window);
    return ok;
}

bool shell_open_world(shell *app, const char *name, const options *given, karst_error *error) {
    app->session = session_open(app, name, given, error);
    if (!app->session)
        return false;
    pop_all(app);
    show_title(app);
    return true;
}

/* If saving fails, the world stays open, so that the player can make room on the disk. */
static bool may_leave_world(shell *app) {
    if (app->lent) {
        shell_notify(app, "Wait until the copy is saved");
        return false;
    }
    if (!app->session || app->session->game.given_up ||
        karst_sim_save(app->session->game.sim, NULL))
        return true;
    menu_rescue_open(app);
    return false;
}

bool shell_close_world(shell *app) {
    if (!may_leave_world(app))
        return false;
    pop_all(app);
    if (app->session)
        app->closing = app->session;
    app->session = NULL;
    canvas_forget_sprites(app->pen.flat); /* the next world may have other icons */
    show_title(app);
    return true;
}

void shell_quit(shell *app) {
    app->quitting = may_leave_world(app);
}

bool shell_pressed(const shell *app, action act, const input_event *event) {
    return event->type != INPUT_REPEAT && bindings_match(&app->chosen.keys, act, event);
}

binding_text shell_key_name(const shell *app, action act) {
    return binding_name(&app->chosen.keys.of[act], app->pad_in_use, 1);
}

void shell_notify(shell *app, const char *format, ...) {
    char message[NOTICE_LIMIT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    notices_tell(&app->notices, app->now, message);
    shell_redraw_in(app, 0);
}

void shell_warn(shell *app, const karst_error *failure) {
    notices_warn(&app->notices, app->now, failure->message);
    if (strcmp(failure->message, app->last_failure.message) != 0)
        output_message("%s", failure->message);
    app->last_failure = *failure;
    shell_redraw_in(app, 0);
}
