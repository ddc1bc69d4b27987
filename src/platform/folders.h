/* Where the program and its user keep their files. */
#pragma once

#include "karst/base.h"

enum { PATH_LIMIT = 4096 };

typedef struct file_path {
    char text[PATH_LIMIT];
} file_path;

/* Fails if the path would be too long. */
bool path_format(file_path *path, karst_error *error, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Takes a leading ~ for the home folder, as a shell does. */
bool path_expand(const char *typed, file_path *path, karst_error *error);
bool path_exists(const char *path);
bool path_is_folder(const char *path);
/* The name of the file or folder itself, also for a path that ends in a slash or in dots. */
bool path_last_name(const char *path, file_path *name, karst_error *error);
/* In any letter case. */
bool path_has_suffix(const char *path, const char *suffix);
/* Makes the folders that lead to a file. */
bool path_make_folders(const file_path *path, karst_error *error);

/* The folder that holds the program's own file. */
bool folder_of_program(file_path *folder, karst_error *error);
/* $XDG_DATA_HOME/karst, which need not exist yet. */
bool folder_of_user(file_path *folder, karst_error *error);
/* $XDG_CONFIG_HOME/karst, likewise. */
bool folder_of_config(file_path *folder, karst_error *error);

/* Makes a new, empty folder in $TMPDIR. */
bool folder_make_temporary(file_path *folder, karst_error *error);
/* Deletes it, with the files in it. */
void folder_remove_temporary(const file_path *folder);
