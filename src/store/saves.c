/* What can be done with a world file that is not open. */
#include "karst/saves.h"

#include "store/parts.h"

bool karst_save_describe(const karst_allocator *allocator, const char *path, karst_save_info *info,
                         karst_error *error) {
    *info = (karst_save_info){0};
    world_file_measure(path, &info->size, &info->changed);
    store *file = store_open(allocator, path, true, error);
    if (!file)
        return false;
    info->seed = store_get_origin(file, 0)->seed;
    picture_fact_read(&file->reader, info);
    store_close(file);
    return true;
}

bool karst_save_set_picture(const karst_allocator *allocator, const char *path, const void *picture,
                            size_t size, karst_error *error) {
    if (size == 0 || size > KARST_SAVE_PICTURE_LIMIT)
        return karst_fail(error, KARST_ERROR_INVALID, "a world's picture must be 1 to %d bytes",
                          KARST_SAVE_PICTURE_LIMIT);
    store *file = store_open(allocator, path, false, error);
    bool written =
        file && transaction_begin(file, error) &&
        transaction_end(file, picture_fact_write(&file->writer, (byte_span){picture, size}, error),
                        error);
    store_close(file);
    return written;
}

/* SQLite leaves write-ahead mode only once the whole log is in the file, and refuses as busy while
 * any other connection has the log open. */
static bool fold_log(const char *path, const char *name, karst_error *error) {
    database db = {.name = name};
    bool folded = database_connect(&db, path, error) && database_check_format(&db, error) &&
                  sqlite3_busy_timeout(db.connection, 0) == SQLITE_OK &&
                  database_run(&db, "PRAGMA wal_checkpoint; PRAGMA journal_mode = DELETE", error);
    sqlite3_close(db.connection);
    return folded;
}

typedef enum purpose { TO_COPY, TO_REMOVE } purpose;

/* Takes the writer's lock, and makes the world one file. Release the lock even if this fails. */
static bool hold(const karst_allocator *heap, const char *name, purpose aim, writer_lock *lock,
                 karst_error *error) {
    char *path = world_file_find(heap, name, error);
    bool held = path && writer_lock_take(lock, path, name, error) &&
                (aim == TO_COPY || reader_lock_check_free(path, name, error)) &&
                fold_log(path, name, error) &&
                (!world_file_has_log(path) ||
                 karst_fail(error, KARST_ERROR_IO,
                            "%s has edits in a log beside it; play it once to take them in", name));
    karst_free(path);
    return held;
}

bool karst_save_rename(const karst_allocator *allocator, const char *from, const char *to,
                       karst_error *error) {
    writer_lock lock = {0};
    bool renamed =
        hold(allocator, from, TO_REMOVE, &lock, error) && world_file_rename(from, to, error);
    writer_lock_release(&lock);
    return renamed;
}

bool karst_save_copy(const karst_allocator *allocator, const char *from, const char *to,
                     karst_error *error) {
    writer_lock lock = {0};
    bool copied = hold(allocator, from, TO_COPY, &lock, error) && world_file_copy(from, to, error);
    writer_lock_release(&lock);
    return copied;
}

bool karst_save_delete(const karst_allocator *allocator, const char *path, karst_error *error) {
    writer_lock lock = {0};
    karst_error cause = {0};
    bool busy = !hold(allocator, path, TO_REMOVE, &lock, &cause) && cause.code == KARST_ERROR_BUSY;
    bool deleted = busy ? fail_with(error, &cause) : world_file_delete(path, error);
    writer_lock_release(&lock);
    return deleted;
}
