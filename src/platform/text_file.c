#include "platform/text_file.h"

#include "common/failure.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_into(char *text, const char *path, karst_error *error) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return errno == ENOENT || fail_system("read", path, error);
    size_t length = fread(text, 1, TEXT_FILE_LIMIT, file);
    bool ok = !ferror(file) || fail_system("read", path, error);
    fclose(file);
    if (ok && (length == TEXT_FILE_LIMIT || memchr(text, '\0', length)))
        return karst_fail(error, KARST_ERROR_INVALID, "%s is not UTF-8 text of under 1 MB", path);
    return ok;
}

char *text_file_read(const char *path, karst_error *error) {
    char *text = calloc(TEXT_FILE_LIMIT, 1);
    if (text ? read_into(text, path, error) : fail_memory(error))
        return text;
    free(text);
    return NULL;
}

/* Closes the descriptor. */
static bool write_like(int descriptor, const char *text, const char *model) {
    struct stat status;
    bool ok = (stat(model, &status) != 0 || fchmod(descriptor, status.st_mode & 0777) == 0) &&
              dprintf(descriptor, "%s", text) >= 0 && fsync(descriptor) == 0;
    return close(descriptor) == 0 && ok;
}

bool text_file_replace(const file_path *path, const char *text, karst_error *error) {
    file_path target, draft;
    if (!realpath(path->text, target.text))
        target = *path;
    if (!path_make_folders(&target, error) || !path_format(&draft, error, "%s.XXXXXX", target.text))
        return false;
    bool allowed = access(target.text, W_OK) == 0 || errno == ENOENT;
    int descriptor = allowed ? mkstemp(draft.text) : -1;
    if (descriptor >= 0 && write_like(descriptor, text, target.text) &&
        rename(draft.text, target.text) == 0)
        return true;
    fail_system("write", path->text, error);
    if (descriptor >= 0)
        unlink(draft.text);
    return false;
}
