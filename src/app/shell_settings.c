#include "app/shell_settings.h"

#include <string.h>

#include "app/session.h"
#include "app/settings_file.h"

static const double SAVE_DELAY_SECONDS = 0.5;

/* Only one warning shows at a time, so each takes in those before it. */
static void complain(void *context, const karst_error *problem) {
    shell *app = context;
    karst_error all = *problem;
    const char *before = app->notices.warning.message, *line = strstr(problem->message, ", line ");
    if (*before && line)
        karst_fail(&all, all.code, "%s; %s", before, line + strlen(", "));
    shell_warn(app, problem);
    notices_warn(&app->notices, app->now, all.message);
}

static bool any_differ(const settings *a, const settings *b) {
    for (setting_id id = 0; id < SETTING_COUNT; id++)
        if (settings_differ(a, b, id))
            return true;
    return memcmp(&a->keys, &b->keys, sizeof a->keys) != 0;
}

void shell_load_settings(shell *app) {
    file_path path;
    app->chosen = settings_usual();
    if (app->use == SHELL_PLAY && settings_file_find(&path, NULL))
        settings_file_load(&path, &app->chosen, complain, app);
    layer_apply(&app->given->overrides, &app->chosen);
    app->saved = app->applied = app->chosen;
}

/* The first start leaves a file for the player to find. Nothing is lost if it cannot. */
void shell_start_settings(shell *app) {
    file_path path;
    window_set_fullscreen(app->window, app->chosen.value[SETTING_FULLSCREEN]);
    gpu_set_vsync(app->device, app->chosen.value[SETTING_VSYNC]);
    if (app->use == SHELL_PLAY && settings_file_find(&path, NULL) && !path_exists(path.text))
        settings_file_save(&path, &app->saved, &app->saved, NULL);
    binding_text key = shell_key_name(app, ACTION_HIDE_HUD);
    if (app->chosen.value[SETTING_HIDE_HUD] && key.text[0])
        shell_notify(app, "The HUD is hidden; %s shows it", key.text);
}

void shell_save_settings(shell *app) {
    file_path path;
    karst_error failure;
    app->save_at = 0;
    if (app->use != SHELL_PLAY || !any_differ(&app->saved, &app->chosen))
        return;
    if (settings_file_find(&path, &failure) &&
        settings_file_save(&path, &app->saved, &app->chosen, &failure)) {
        app->saved = app->chosen;
        return;
    }
    karst_fail(&failure, failure.code, "The settings were not saved: %s", failure.message);
    shell_warn(app, &failure);
}

void shell_follow_settings(shell *app) {
    const settings *chosen = &app->chosen;
    if (app->save_at > 0 && app->now >= app->save_at)
        shell_save_settings(app);
    if (!any_differ(&app->applied, chosen))
        return;
    if (settings_differ(&app->applied, chosen, SETTING_FULLSCREEN))
        window_set_fullscreen(app->window, chosen->value[SETTING_FULLSCREEN]);
    if (settings_differ(&app->applied, chosen, SETTING_VSYNC))
        gpu_set_vsync(app->device, chosen->value[SETTING_VSYNC]);
    if (app->session)
        session_apply_settings(app, &app->applied);
    app->applied = *chosen;
    app->save_at = app->now + SAVE_DELAY_SECONDS;
    shell_redraw_in(app, 0);
}
