/* Paths, and what they lead to. */
#pragma once

#include "karst/base.h"

enum { PATH_LIMIT = 4096 };

typedef struct file_path {
    char text[PATH_LIMIT];
} file_path;

/* Fails if the path would be too long. */
bool path_format(file_path *path, karst_error *error, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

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
/* Whether both exist and lead to one file. */
bool path_is_same_file(const char *a, const char *b);
/* The name of the file or folder itself, also for a path that ends in a slash or in dots. */
bool path_last_name(const char *path, file_path *name, karst_error *error);
/* In any letter case. */
bool path_has_suffix(const char *path, const char *suffix);
/* Makes the folders that lead to a file. */
bool path_make_folders(const file_path *path, karst_error *error);
