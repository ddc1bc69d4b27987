/* Keeps the window, the world and the settings file in step with shell.chosen. */
#pragma once

#include "app/shell.h"

/* From the file, and over that from the command line. It needs no window. */
void shell_load_settings(shell *app);
/* Call once the window is open. */
void shell_start_settings(shell *app);
/* Call once a frame. A change is saved once it has stood for a moment, as a slider makes many. */
void shell_follow_settings(shell *app);
/* Saves any change now. */
void shell_save_settings(shell *app);
