#include "base/file.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DRAFT_ATTEMPTS = 100 };

static bool fail_kind(const char *path, karst_error *error) {
    return karst_fail(error, KARST_ERROR_INVALID, "%.300s is not a file", path);
}

/* Opening a pipe would otherwise wait for a writer. */
static int open_to_read(const char *path) {
    return open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
}

static bool read_whole(const karst_allocator *heap, int descriptor, const char *path, size_t limit,
                       byte_list *contents, karst_error *error) {
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return fail_system("read", path, error);
    if (!S_ISREG(status.st_mode))
        return fail_kind(path, error);
    if ((uint64_t)status.st_size > limit)
        return karst_fail(error, KARST_ERROR_INVALID, "%.300s is too large: the limit is %zu MB",
                          path, limit >> 20);
    size_t size = (size_t)status.st_size;
    if (!LIST_RESERVE(heap, *contents, size + 1))
        return fail_memory(error);
    for (ssize_t got = 1; got > 0 && contents->count < size; contents->count += (size_t)got)
        if ((got = read(descriptor, contents->items + contents->count, size - contents->count)) < 0)
            return fail_system("read", path, error);
    return true;
}

bool file_read(const karst_allocator *heap, const char *path, size_t limit, byte_list *contents,
               karst_error *error) {
    *contents = (byte_list){0};
    int descriptor = open_to_read(path);
    if (descriptor < 0)
        return fail_system("open", path, error);
    bool done = read_whole(heap, descriptor, path, limit, contents, error);
    close(descriptor);
    return done;
}

bool file_starts_with(const char *path, const char *text) {
    char start[64];
    int descriptor = open_to_read(path);
    if (descriptor < 0)
        return false;
    ssize_t got = pread(descriptor, start, sizeof start, 0);
    close(descriptor);
    return got >= (ssize_t)strlen(text) && memcmp(start, text, strlen(text)) == 0;
}

/* In the same folder, since a rename cannot cross file systems. mkstemp() would make it private. */
static int open_draft(const char *path, char draft[PATH_MAX]) {
    const char *slash = strrchr(path, '/');
    int folder_length = slash ? (int)(slash - path + 1) : 0;
    for (int attempt = 0; attempt < DRAFT_ATTEMPTS; attempt++) {
        errno = ENAMETOOLONG;
        if (snprintf(draft, PATH_MAX, "%.*s.karst-%ld-%d", folder_length, path, (long)getpid(),
                     attempt) >= PATH_MAX)
            break;
        int descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
    return -1;
}

static bool write_whole(int descriptor, const byte_list *contents) {
    for (size_t done = 0; done < contents->count;) {
        ssize_t written = write(descriptor, contents->items + done, contents->count - done);
        if (written < 0)
            return false;
        done += (size_t)written;
    }
    return fsync(descriptor) == 0;
}

bool file_replace(const char *path, const byte_list *contents, karst_error *error) {
    char resolved[PATH_MAX], draft[PATH_MAX];
    const char *target = realpath(path, resolved) ? resolved : path;
    struct stat old;
    bool replaces = stat(target, &old) == 0;
    if (replaces && !S_ISREG(old.st_mode))
        return fail_kind(path, error);
    int descriptor = !replaces || access(target, W_OK) == 0 ? open_draft(target, draft) : -1;
    if (descriptor < 0)
        return fail_system("write", path, error);
    if (replaces) /* some file systems keep no permissions */
        fchmod(descriptor, old.st_mode & ACCESSPERMS);
    bool done = (write_whole(descriptor, contents) && rename(draft, target) == 0) ||
                fail_system("write", path, error);
    close(descriptor);
    if (!done)
        unlink(draft);
    return done;
}
