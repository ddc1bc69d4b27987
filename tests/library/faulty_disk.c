#include "library/faulty_disk.h"

#include "library/store_fixture.h"

#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PATH_SIZE = 512, IMAGE_LIMIT = 1 << 22 };

static const char *const SUFFIXES[] = {"", "-wal", "-journal"};

typedef struct image {
    uint8_t bytes[IMAGE_LIMIT];
    size_t size;
} image;

typedef struct change {
    size_t offset, size;
    void *bytes; /* NULL cuts the file at the offset */
} change;

typedef struct platter {
    char path[PATH_SIZE];
    image synced;
    LIST(change) unsynced;
} platter;

/* Follows the real VFS's part of an open file. */
typedef struct trailer {
    platter *own;
    const sqlite3_io_methods *real;
    sqlite3_io_methods faulty;
} trailer;

static struct {
    sqlite3_vfs *real, faulty;
    platter platters[LENGTH(SUFFIXES)];
    disk_faults faults;
} disk;

static trailer *trailer_of(sqlite3_file *file) {
    return (trailer *)(void *)((char *)file + disk.real->szOsFile);
}

static platter *find_platter(const char *path) {
    for (size_t i = 0; path && i < LENGTH(SUFFIXES); i++)
        if (strcmp(disk.platters[i].path, path) == 0)
            return &disk.platters[i];
    return NULL;
}

static void apply(image *file, const change *made) {
    size_t end = made->offset + made->size;
    assert_true(end <= IMAGE_LIMIT);
    if (end > file->size)
        memset(file->bytes + file->size, 0, end - file->size);
    if (made->bytes)
        memcpy(file->bytes + made->offset, made->bytes, made->size);
    file->size = made->bytes && file->size > end ? file->size : end;
}

static void settle(platter *file) {
    for (size_t i = 0; i < file->unsynced.count; i++) {
        apply(&file->synced, &file->unsynced.items[i]);
        free(file->unsynced.items[i].bytes);
    }
    file->unsynced.count = 0;
}

static void tell(void) {
    if (disk.faults.after_change)
        disk.faults.after_change(disk.faults.context);
}

static void note(platter *file, sqlite3_int64 offset, const void *bytes, int size) {
    assert_ok(LIST_RESERVE(NULL, file->unsynced, 1));
    change *made = &file->unsynced.items[file->unsynced.count++];
    *made = (change){(size_t)offset, (size_t)size, NULL};
    if (bytes) {
        assert_ok(made->bytes = malloc(made->size));
        memcpy(made->bytes, bytes, made->size);
    }
    tell();
}

static int write_file(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset) {
    platter *own = trailer_of(file)->own;
    if (own && ++disk.faults.writes >= disk.faults.room && disk.faults.room > 0)
        return SQLITE_FULL;
    if (own)
        note(own, offset, bytes, size);
    return trailer_of(file)->real->xWrite(file, bytes, size, offset);
}

static int truncate_file(sqlite3_file *file, sqlite3_int64 size) {
    if (trailer_of(file)->own)
        note(trailer_of(file)->own, size, NULL, 0);
    return trailer_of(file)->real->xTruncate(file, size);
}

static int sync_file(sqlite3_file *file, int flags) {
    (void)flags;
    if (trailer_of(file)->own) {
        settle(trailer_of(file)->own);
        tell();
    }
    return SQLITE_OK;
}

static int open_file(sqlite3_vfs *vfs, const char *path, sqlite3_file *file, int flags, int *got) {
    (void)vfs;
    int status = disk.real->xOpen(disk.real, path, file, flags, got);
    if (status != SQLITE_OK)
        return status;
    trailer *added = trailer_of(file);
    *added = (trailer){find_platter(path), file->pMethods, *file->pMethods};
    added->faulty.xWrite = write_file;
    added->faulty.xTruncate = truncate_file;
    added->faulty.xSync = sync_file;
    file->pMethods = &added->faulty;
    return SQLITE_OK;
}

static int delete_file(sqlite3_vfs *vfs, const char *path, int sync) {
    (void)vfs, (void)sync;
    platter *gone = find_platter(path);
    if (gone) {
        settle(gone);
        gone->synced.size = 0;
        tell();
    }
    return disk.real->xDelete(disk.real, path, false);
}

disk_faults *faulty_disk_insert(const char *path) {
    char *whole = realpath(path, NULL);
    for (size_t i = 0; i < LENGTH(SUFFIXES); i++) {
        (void)snprintf(disk.platters[i].path, PATH_SIZE, "%s%s", whole, SUFFIXES[i]);
        disk.platters[i].synced.size = 0;
    }
    free(whole);
    disk.platters->synced.size = read_bytes(path, disk.platters->synced.bytes, IMAGE_LIMIT);
    disk.faults = (disk_faults){0};
    disk.real = sqlite3_vfs_find(NULL);
    disk.faulty = *disk.real;
    disk.faulty.zName = "faulty";
    disk.faulty.szOsFile += (int)sizeof(trailer);
    disk.faulty.xOpen = open_file;
    disk.faulty.xDelete = delete_file;
    assert_int_equal(sqlite3_vfs_register(&disk.faulty, true), SQLITE_OK);
    return &disk.faults;
}

void faulty_disk_remove(void) {
    sqlite3_vfs_unregister(&disk.faulty);
    sqlite3_vfs_register(disk.real, true);
    for (platter *file = disk.platters; file < disk.platters + LENGTH(SUFFIXES); file++) {
        settle(file);
        karst_free(file->unsynced.items);
        memset(&file->unsynced, 0, sizeof file->unsynced);
    }
}

void faulty_disk_cut_power(const char *copy, uint64_t *seed) {
    static image left;
    for (size_t i = 0; i < LENGTH(SUFFIXES); i++) {
        const platter *file = &disk.platters[i];
        memcpy(left.bytes, file->synced.bytes, left.size = file->synced.size);
        for (size_t each = 0; seed && each < file->unsynced.count; each++)
            if (random_next(seed) & 1)
                apply(&left, &file->unsynced.items[each]);
        char path[PATH_SIZE];
        (void)snprintf(path, sizeof path, "%s%s", copy, SUFFIXES[i]);
        (void)remove(path);
        if (left.size > 0)
            write_bytes(path, left.bytes, left.size);
    }
}
