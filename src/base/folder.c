#include "base/folder.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool path_from_home(const char *typed, char *path, size_t size, karst_error *error) {
    bool at_home = typed[0] == '~' && (typed[1] == '/' || typed[1] == '\0');
    const char *home = at_home ? getenv("HOME") : "";
    if (at_home && (!home || !*home))
        return karst_fail(error, KARST_ERROR_NOT_FOUND, "~ means nothing while HOME is not set");
    return (size_t)snprintf(path, size, "%s%s", home, typed + at_home) < size ||
           karst_fail(error, KARST_ERROR_INVALID, "the path is too long");
}

static bool leads_to_folder(DIR *folder, const struct dirent *entry) {
    struct stat facts;
    if (entry->d_type != DT_LNK && entry->d_type != DT_UNKNOWN)
        return entry->d_type == DT_DIR;
    return fstatat(dirfd(folder), entry->d_name, &facts, 0) == 0 && S_ISDIR(facts.st_mode);
}

void folder_visit(const char *path, folder_visitor *visit, void *context) {
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            visit(context, entry->d_name, leads_to_folder(folder, entry));
    closedir(folder);
}
