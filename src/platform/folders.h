/* Where the program and its user keep their files. */
#pragma once

#include "platform/paths.h"

/* Takes a leading ~ for the home folder, as a shell does. */
bool path_expand(const char *typed, file_path *path, karst_error *error);

/* The folder with the game's packs and icon: the program's own, or the one installed with it. */
bool folder_of_game(file_path *folder, karst_error *error);
/* $XDG_DATA_HOME/karst, which need not exist yet. */
bool folder_of_user(file_path *folder, karst_error *error);
/* A file or a folder in that. */
bool path_of_user(const char *name, file_path *path, karst_error *error);
/* $XDG_CONFIG_HOME/karst, likewise. */
bool folder_of_config(file_path *folder, karst_error *error);
/* $XDG_CACHE_HOME/karst, likewise. */
bool folder_of_cache(file_path *folder, karst_error *error);

/* Makes a new, empty folder in $TMPDIR. */
bool folder_make_temporary(file_path *folder, karst_error *error);
/* Deletes it, with the files in it. */
void folder_remove_temporary(const file_path *folder);

/* Returning false ends the visit, which then fails. */
typedef bool folder_reader(void *context, const char *folder, const char *name, karst_error *error);

/* Visits, in order of name, all that does not begin with a dot. A missing folder is empty. */
bool folder_list(const char *folder, folder_reader *visit, void *context, karst_error *error);
