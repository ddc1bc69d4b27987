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

typedef struct path_facts {
    bool is_folder, is_plain_file;
    uint64_t size;
} path_facts;

/* It follows links. If it fails, errno says why. */
bool path_examine(const char *path, path_facts *facts);
bool path_exists(const char *path);
/* If not, errno says why. */
bool path_is_readable(const char *path);
/* From the root, and with no links. If that fails, errno says why. */
bool path_resolve(const char *path, file_path *whole);
bool path_is_folder(const char *path);
/* The name of the file or folder itself, also for a path that ends in a slash or in dots. */
bool path_last_name(const char *path, file_path *name, karst_error *error);
/* In any letter case. */
bool path_has_suffix(const char *path, const char *suffix);
/* Makes the folders that lead to a file. */
bool path_make_folders(const file_path *path, karst_error *error);

/* The folder with the game's packs and icon: the program's own, or the one installed with it. */
bool folder_of_game(file_path *folder, karst_error *error);
/* $XDG_DATA_HOME/karst, which need not exist yet. */
bool folder_of_user(file_path *folder, karst_error *error);
/* $XDG_CONFIG_HOME/karst, likewise. */
bool folder_of_config(file_path *folder, karst_error *error);
/* $XDG_CACHE_HOME/karst, likewise. */
bool folder_of_cache(file_path *folder, karst_error *error);

/* Makes a new, empty folder in $TMPDIR. */
bool folder_make_temporary(file_path *folder, karst_error *error);
/* Deletes it, with the files in it. */
void folder_remove_temporary(const file_path *folder);
