#include "platform/paths.h"

#include "common/failure.h"

#include <errno.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

bool path_format(file_path *path, karst_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(path->text, sizeof path->text, format, arguments);
    va_end(arguments);
    if (length < 0 || length >= PATH_LIMIT)
        return karst_fail(error, KARST_ERROR_INVALID, "a path is longer than %d bytes: %.60s...",
                          PATH_LIMIT - 1, path->text);
    return true;
}

bool path_examine(const char *path, path_facts *facts) {
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    *facts =
        (path_facts){S_ISDIR(status.st_mode), S_ISREG(status.st_mode), (uint64_t)status.st_size};
    return true;
}

bool path_exists(const char *path) {
    struct stat status;
    /* A file that cannot be looked at counts, so that opening it reports why. */
    return stat(path, &status) == 0 || errno != ENOENT;
}

bool path_is_readable(const char *path) {
    return access(path, R_OK) == 0;
}

bool path_resolve(const char *path, file_path *whole) {
    char *resolved = realpath(path, NULL);
    bool ok = resolved && path_format(whole, NULL, "%s", resolved);
    free(resolved);
    return ok;
}

bool path_is_folder(const char *path) {
    path_facts facts;
    return path_examine(path, &facts) && facts.is_folder;
}

bool path_is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool path_last_name(const char *path, file_path *name, karst_error *error) {
    file_path copy;
    if (!path_format(&copy, error, "%s", path))
        return false;
    const char *last = basename(copy.text);
    char *whole = last[strspn(last, ".")] ? NULL : realpath(path, NULL);
    bool ok = path_format(name, error, "%s", whole ? basename(whole) : last);
    free(whole);
    return ok;
}

bool path_has_suffix(const char *path, const char *suffix) {
    size_t length = strlen(path), suffix_length = strlen(suffix);
    return length >= suffix_length && strcasecmp(path + length - suffix_length, suffix) == 0;
}

bool path_make_folders(const file_path *path, karst_error *error) {
    file_path folder = *path;
    for (char *slash = strchr(folder.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(folder.text, S_IRWXU) != 0 && errno != EEXIST)
            return fail_system("make the folder", folder.text, error);
        *slash = '/';
    }
    return true;
}
