/* The INI file that keeps the settings. It is the user's: saving changes only the lines of what has
 * changed. */
#pragma once

#include "app/settings.h"

typedef void settings_complaint(void *context, const karst_error *problem);

/* $XDG_CONFIG_HOME/karst/settings.ini, which need not exist. */
bool settings_file_find(file_path *path, karst_error *error);
/* Complains of each bad line, and uses the rest. A missing file changes nothing. */
void settings_file_load(const file_path *path, settings *chosen, settings_complaint *complain,
                        void *context);
/* Writes where `after` differs from `before`. A new file lists every setting. */
bool settings_file_save(const file_path *path, const settings *before, const settings *after,
                        karst_error *error);
