#include "platform/folders.h"

#include "common/failure.h"

#include <SDL.h>
#include <dirent.h>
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
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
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

bool folder_of_game(file_path *folder, karst_error *error) {
    char *base = SDL_GetBasePath();
    if (!base)
        return karst_fail(error, KARST_ERROR_IO, "cannot find the program's own folder: %s",
                          SDL_GetError());
    bool ok = path_format(folder, error, "%spacks/base", base) &&
              (path_is_folder(folder->text)
                   ? path_format(folder, error, "%.*s", (int)strlen(base) - 1, base)
                   : path_format(folder, error, "%s%s", base, KARST_INSTALLED_DATA));
    SDL_free(base);
    return ok;
}

/* An empty variable counts as one that is not set. */
static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

bool path_expand(const char *typed, file_path *path, karst_error *error) {
    const char *home = variable("HOME");
    bool at_home = home && typed[0] == '~' && (typed[1] == '/' || typed[1] == '\0');
    return path_format(path, error, "%s%s", at_home ? home : "", typed + at_home);
}

/* SDL_GetPrefPath() would make the folder, even for a command that only reads. */
static bool find_folder(file_path *folder, const char *name, const char *in_home,
                        karst_error *error) {
    const char *chosen = variable(name), *home = variable("HOME");
    if (chosen)
        return path_format(folder, error, "%s/karst", chosen);
    if (home)
        return path_format(folder, error, "%s/%s/karst", home, in_home);
    return karst_fail(error, KARST_ERROR_NOT_FOUND, "there is no home folder; set HOME or %s",
                      name);
}

bool folder_of_user(file_path *folder, karst_error *error) {
    return find_folder(folder, "XDG_DATA_HOME", ".local/share", error);
}

bool folder_of_cache(file_path *folder, karst_error *error) {
    return find_folder(folder, "XDG_CACHE_HOME", ".cache", error);
}

bool folder_of_config(file_path *folder, karst_error *error) {
    return find_folder(folder, "XDG_CONFIG_HOME", ".config", error);
}

bool folder_make_temporary(file_path *folder, karst_error *error) {
    const char *chosen = variable("TMPDIR"), *parent = chosen ? chosen : "/tmp";
    if (!path_format(folder, error, "%s/karst-XXXXXX", parent))
        return false;
    if (!mkdtemp(folder->text))
        return karst_fail(error, KARST_ERROR_IO, "cannot make a folder in %s (%s); set TMPDIR",
                          parent, strerror(errno));
    return true;
}

void folder_remove_temporary(const file_path *folder) {
    DIR *files = opendir(folder->text);
    if (!files)
        return;
    for (const struct dirent *file; (file = readdir(files));)
        unlinkat(dirfd(files), file->d_name, 0);
    closedir(files);
    rmdir(folder->text);
}
