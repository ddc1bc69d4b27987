/* The lock is on the world's folder, at the byte that its inode number picks. Closing a descriptor
 * of the world itself would drop SQLite's locks, and the folder may be write-protected. */
#define _GNU_SOURCE /* NOLINT: for locks that belong to a descriptor, and not to the process */
#include "base/reader_lock.h"

#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* Returns the folder's descriptor, or -1. */
static int control(const char *path, int command, struct flock *range) {
    char copy[PATH_MAX];
    struct stat status;
    (void)snprintf(copy, sizeof copy, "%s", path);
    int folder = stat(path, &status) == 0 ? open(dirname(copy), O_RDONLY | O_CLOEXEC) : -1;
    if (folder < 0)
        return -1;
    range->l_start = (off_t)(status.st_ino % INT32_MAX);
    range->l_len = 1;
    if (fcntl(folder, command, range) == 0)
        return folder;
    close(folder);
    return -1;
}

reader_lock reader_lock_take(const char *path) {
    int folder = control(path, F_OFD_SETLK, &(struct flock){.l_type = F_RDLCK});
    return (reader_lock){folder >= 0, folder};
}

void reader_lock_release(reader_lock *lock) {
    if (lock->held)
        close(lock->descriptor);
    lock->held = false;
}

bool reader_lock_check_free(const char *path, const char *name, karst_error *error) {
    struct flock holder = {.l_type = F_WRLCK};
    int folder = control(path, F_OFD_GETLK, &holder);
    if (folder < 0)
        return true;
    close(folder);
    return holder.l_type == F_UNLCK ||
           karst_fail(error, KARST_ERROR_BUSY,
                      "another program is reading %s; try again when it has ended", name);
}
