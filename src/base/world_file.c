#include "base/world_file.h"

#include "base/error.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* SQLite takes 512 bytes, with "-journal" on the end. */
enum { PATH_LIMIT = 500 };

/* One that is too long is empty, and so names no file. */
static side_path path_beside(const char *path, const char *suffix) {
    side_path beside;
    if (snprintf(beside.text, sizeof beside.text, "%s-%s", path, suffix) >= SIDE_PATH_LIMIT)
        beside.text[0] = '\0';
    return beside;
}

char *world_file_find(const karst_allocator *heap, const char *name, karst_error *error) {
    char path[PATH_MAX], *found = NULL;
    struct stat status;
    if (!realpath(name, path) || stat(path, &status) != 0)
        fail_system("open", name, error);
    else if (!S_ISREG(status.st_mode))
        karst_fail(error, KARST_ERROR_INVALID, "%s is not a file; name a .karst file", name);
    else if (strlen(path) > PATH_LIMIT)
        karst_fail(error, KARST_ERROR_INVALID,
                   "a world's full path may be at most %d bytes; shorten %s", PATH_LIMIT, name);
    else if (!(found = heap_copy_text(heap, path)))
        fail_memory(error);
    return found;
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

static bool fail_busy(const char *name, karst_error *error) {
    return karst_fail(error, KARST_ERROR_BUSY,
                      "%s is already open in another game or program; close that one first", name);
}

bool writer_lock_take(writer_lock *lock, const char *path, const char *name, karst_error *error) {
    side_path lock_path = path_beside(path, "lock");
    int descriptor = open_locked(lock_path.text);
    if (descriptor >= 0) {
        *lock = (writer_lock){lock_path, descriptor};
        return true;
    }
    if (errno == EWOULDBLOCK)
        fail_busy(name, error);
    else
        fail_system("write to the folder of", name, error);
    return false;
}

void writer_lock_release(writer_lock *lock) {
    if (!lock->path.text[0])
        return;
    if (is_still_at(lock->descriptor, lock->path.text))
        unlink(lock->path.text);
    close(lock->descriptor);
    lock->path.text[0] = '\0';
}

bool writer_lock_exists(const char *path) {
    side_path lock_path = path_beside(path, "lock");
    return access(lock_path.text, F_OK) == 0;
}

bool writer_lock_check_free(const char *path, const char *name, karst_error *error) {
    side_path lock_path = path_beside(path, "lock");
    int descriptor = open(lock_path.text, O_RDONLY | O_CLOEXEC | O_NOFOLLOW);
    if (descriptor < 0)
        return true;
    bool held = flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(descriptor);
    return !held || fail_busy(name, error);
}

static bool check_absent(const char *path, karst_error *error) {
    struct stat status;
    if (lstat(path, &status) == 0)
        return karst_fail(error, KARST_ERROR_EXISTS, "%s already exists; choose another name",
                          path);
    return (errno == ENOENT && *path) || fail_system("create", path, error);
}

static bool write_all(int descriptor, byte_span contents) {
    for (size_t done = 0; done < contents.size;) {
        ssize_t written = write(descriptor, contents.bytes + done, contents.size - done);
        if (written < 0)
            return false;
        done += (size_t)written;
    }
    return true;
}

/* These leave the cause of a failure in errno. */
typedef bool file_filler(int descriptor, const void *source);

static bool fill_from_memory(int descriptor, const void *contents) {
    return write_all(descriptor, *(const byte_span *)contents);
}

static bool fill_from_file(int descriptor, const void *path) {
    uint8_t buffer[1 << 16];
    int source = open(path, O_RDONLY | O_CLOEXEC);
    if (source < 0)
        return false;
    ssize_t size;
    do
        size = read(source, buffer, sizeof buffer);
    while (size > 0 && write_all(descriptor, (byte_span){buffer, (size_t)size}));
    close(source);
    return size == 0;
}

/* SQLite would replay into the new world what a deleted one of the same name left behind. */
static bool remove_stale(const char *path, const char *suffix) {
    side_path stale = path_beside(path, suffix);
    return unlink(stale.text) == 0 || errno == ENOENT;
}

static bool remove_logs(const char *path) {
    return remove_stale(path, "wal") && remove_stale(path, "shm") && remove_stale(path, "journal");
}

/* Some file systems cannot do this, and the world is whole either way. */
static void sync_folder(const char *path) {
    char copy[PATH_MAX];
    (void)snprintf(copy, sizeof copy, "%s", path);
    int folder = open(dirname(copy), O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

/* Hold the lock of `path`, which makes this safe; link(), which never overwrites, is missing on
 * memory cards. */
static bool move_into_place(const char *from, const char *path, karst_error *error) {
    if (!check_absent(path, error))
        return false;
    if (!remove_logs(path) || rename(from, path) != 0)
        return fail_system("create", path, error);
    sync_folder(path);
    return true;
}

/* The lock file itself is filled and renamed, so a kill leaves nothing else behind. Release the
 * lock even if this fails. */
static bool begin_draft(writer_lock *lock, const char *path, karst_error *error) {
    return check_absent(path, error) && writer_lock_take(lock, path, path, error) &&
           (ftruncate(lock->descriptor, 0) == 0 || fail_system("create", path, error));
}

static bool finish_draft(const writer_lock *lock, const char *path, karst_error *error) {
    return (fsync(lock->descriptor) == 0 || fail_system("create", path, error)) &&
           move_into_place(lock->path.text, path, error);
}

static bool create_from(const char *path, file_filler *fill, const void *source,
                        karst_error *error) {
    writer_lock lock = {0};
    bool created = begin_draft(&lock, path, error) &&
                   (fill(lock.descriptor, source) || fail_system("create", path, error)) &&
                   finish_draft(&lock, path, error);
    writer_lock_release(&lock);
    return created;
}

bool world_file_draft(const karst_allocator *heap, const char *path, world_drafter *write_draft,
                      void *context, karst_error *error) {
    writer_lock lock = {0};
    char *draft =
        begin_draft(&lock, path, error) ? world_file_find(heap, lock.path.text, error) : NULL;
    bool created = draft && write_draft(draft, context, error) && finish_draft(&lock, path, error);
    karst_free(draft);
    writer_lock_release(&lock);
    return created;
}

bool world_file_create(const char *path, byte_span contents, karst_error *error) {
    return create_from(path, fill_from_memory, &contents, error);
}

bool world_file_copy(const char *from, const char *to, karst_error *error) {
    return create_from(to, fill_from_file, from, error);
}

bool world_file_rename(const char *from, const char *to, karst_error *error) {
    writer_lock lock = {0};
    bool renamed = check_absent(to, error) && writer_lock_take(&lock, to, to, error) &&
                   move_into_place(from, to, error);
    writer_lock_release(&lock);
    return renamed;
}

/* The logs go last, so that a failure leaves a world with all its edits. */
bool world_file_delete(const char *path, karst_error *error) {
    return (unlink(path) == 0 && remove_logs(path)) || fail_system("delete", path, error);
}

static struct stat status_of_log(const char *path) {
    struct stat status;
    side_path log = path_beside(path, "wal");
    return stat(log.text, &status) == 0 ? status : (struct stat){0};
}

bool world_file_has_log(const char *path) {
    return status_of_log(path).st_size > 0;
}

FILE *world_file_open_log(const char *path) {
    side_path name = path_beside(path, "wal");
    return fopen(name.text, "rbe");
}

void world_file_measure(const char *path, uint64_t *size, int64_t *changed) {
    struct stat file = {0}, log = status_of_log(path);
    (void)stat(path, &file);
    *size = (uint64_t)(file.st_size + log.st_size);
    *changed = log.st_mtime > file.st_mtime ? log.st_mtime : file.st_mtime;
}
