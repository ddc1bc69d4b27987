#include "store/files.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* SQLite takes 512 bytes, with "-journal" on the end. */
enum { PATH_LIMIT = 500 };

static bool fail_system(const char *action, const char *name, karst_error *error) {
    return karst_fail(error, errno == ENOENT ? KARST_ERROR_NOT_FOUND : KARST_ERROR_IO,
                      "cannot %s %s: %s", action, name, strerror(errno));
}

/* Release it with sqlite3_free. */
static char *path_beside(const char *path, const char *suffix) {
    return sqlite3_mprintf("%s-%s", path, suffix);
}

char *world_file_find(const char *name, karst_error *error) {
    char *path = realpath(name, NULL);
    struct stat status;
    if (!path || stat(path, &status) != 0)
        fail_system("open", name, error);
    else if (!S_ISREG(status.st_mode))
        karst_fail(error, KARST_ERROR_INVALID, "%s is not a file; name a .karst file", name);
    else if (strlen(path) > PATH_LIMIT)
        karst_fail(error, KARST_ERROR_INVALID,
                   "a world's full path may be at most %d bytes; shorten %s", PATH_LIMIT, name);
    else
        return path;
    free(path);
    return NULL;
}

static bool is_still_at(int descriptor, const char *path) {
    struct stat held, named;
    return fstat(descriptor, &held) == 0 && stat(path, &named) == 0 &&
           held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

/* flock, unlike fcntl, also keeps out a second writer in the same process. */
static int open_locked(const char *path) {
    /* A writer that has just been killed keeps its lock while the system tears it down. */
    const struct timespec pause = {.tv_nsec = 10000000};
    for (int patience = 30;;) {
        int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
        if (descriptor < 0)
            return -1;
        int cause = flock(descriptor, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
        /* The last holder may have removed the file since it was opened here. */
        if (cause == 0 && is_still_at(descriptor, path))
            return descriptor;
        close(descriptor);
        errno = cause;
        if (cause == EWOULDBLOCK && patience-- > 0)
            nanosleep(&pause, NULL);
        else if (cause != 0)
            return -1;
    }
}

bool writer_lock_take(writer_lock *lock, const char *path, const char *name, karst_error *error) {
    char *lock_path = path_beside(path, "lock");
    if (!lock_path)
        return fail_memory(error);
    int descriptor = open_locked(lock_path);
    if (descriptor >= 0) {
        *lock = (writer_lock){lock_path, descriptor};
        return true;
    }
    if (errno == EWOULDBLOCK)
        karst_fail(error, KARST_ERROR_BUSY,
                   "%s is already open in another game or program; close that one first", name);
    else
        fail_system("write to the folder of", name, error);
    sqlite3_free(lock_path);
    return false;
}

void writer_lock_release(writer_lock *lock) {
    if (!lock->path)
        return;
    if (is_still_at(lock->descriptor, lock->path))
        unlink(lock->path);
    close(lock->descriptor);
    sqlite3_free(lock->path);
    lock->path = NULL;
}

bool writer_lock_exists(const char *path) {
    char *lock_path = path_beside(path, "lock");
    bool exists = !lock_path || access(lock_path, F_OK) == 0;
    sqlite3_free(lock_path);
    return exists;
}

static bool check_absent(const char *path, karst_error *error) {
    struct stat status;
    if (lstat(path, &status) == 0)
        return karst_fail(error, KARST_ERROR_EXISTS, "%s already exists; choose another name",
                          path);
    return (errno == ENOENT && *path) || fail_system("create", path, error);
}

static bool write_durably(int descriptor, byte_span contents) {
    for (size_t done = 0; done < contents.size;) {
        ssize_t written = write(descriptor, contents.bytes + done, contents.size - done);
        if (written < 0)
            return false;
        done += (size_t)written;
    }
    return ftruncate(descriptor, (off_t)contents.size) == 0 && fsync(descriptor) == 0;
}

/* SQLite would replay into the new world what a deleted one of the same name left behind. */
static bool remove_stale(const char *path, const char *suffix) {
    char *stale = path_beside(path, suffix);
    bool gone = stale && (unlink(stale) == 0 || errno == ENOENT);
    sqlite3_free(stale);
    return gone;
}

/* Some file systems cannot do this, and the world is whole either way. */
static void sync_folder(const char *path) {
    char *copy = strdup(path);
    int folder = copy ? open(dirname(copy), O_RDONLY | O_CLOEXEC) : -1;
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    free(copy);
}

/* The lock file itself is filled and renamed, so a kill leaves nothing else behind. The lock makes
 * the rename safe; link(), which never overwrites, is missing on memory cards. */
bool world_file_create(const char *path, byte_span contents, karst_error *error) {
    writer_lock lock = {0};
    if (!check_absent(path, error) || !writer_lock_take(&lock, path, path, error))
        return false;
    bool created =
        (write_durably(lock.descriptor, contents) || fail_system("create", path, error)) &&
        check_absent(path, error) &&
        ((remove_stale(path, "wal") && remove_stale(path, "shm") && remove_stale(path, "journal") &&
          rename(lock.path, path) == 0) ||
         fail_system("create", path, error));
    writer_lock_release(&lock);
    if (created)
        sync_folder(path);
    return created;
}
