#include "platform/folders.h"

#include "common/failure.h"

#include <SDL.h>
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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

bool path_of_user(const char *name, file_path *path, karst_error *error) {
    file_path folder;
    return folder_of_user(&folder, error) && path_format(path, error, "%s/%s", folder.text, name);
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

bool folder_list(const char *folder, folder_reader *visit, void *context, karst_error *error) {
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0)
        return errno == ENOENT || fail_system("list", folder, error);
    bool ok = true;
    for (int i = 0; i < count; i++) {
        ok = ok &&
             (entries[i]->d_name[0] == '.' || visit(context, folder, entries[i]->d_name, error));
        free(entries[i]);
    }
    free((void *)entries);
    return ok;
}
