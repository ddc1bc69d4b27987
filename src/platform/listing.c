#include "platform/listing.h"

#include "common/failure.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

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

bool path_is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}
