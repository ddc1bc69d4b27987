/* Creating, opening and closing a world. */
#include "base/memory.h"
#include "store/parts.h"

#include <stdio.h>

/* Beside a writer, a reader keeps to the save that it loaded, or it would see half of a command.
 * With no log that would shut writers out, so it lets one in and then reads no more. */
static bool load(store *file, bool read_only, karst_error *error) {
    if (!database_begin_reading(&file->reader, error) || !dimensions_load(file, error))
        return false;
    if (read_only && database_has_log(&file->reader))
        return true;
    if (read_only)
        database_keep_to_version(&file->reader);
    database_end_reading(&file->reader);
    return true;
}

static store *store_begin(const karst_allocator *heap, const char *name, karst_error *error) {
    store *file = heap_allocate(heap, sizeof *file);
    char *copy = heap_copy_text(heap, name);
    if (!file || !copy) {
        karst_free(file);
        karst_free(copy);
        fail_memory(error);
        return NULL;
    }
    *file = (store){.name = copy,
                    .reader = {.name = copy, .heap = heap},
                    .writer = {.name = copy, .heap = heap},
                    .packing.heap = heap};
    mutex_init(&file->reader_lock);
    return file;
}

/* Changes nothing in the file. */
static void store_free(store *file) {
    sqlite3_finalize(file->find_chunk);
    sqlite3_finalize(file->find_marks);
    if (file->writer.connection != file->reader.connection)
        sqlite3_close(file->writer.connection);
    sqlite3_close(file->reader.connection);
    writer_lock_release(&file->lock);
    reader_lock_release(&file->presence);
    frame_coder_clear(&file->packing);
    dimensions_clear(file);
    mutex_destroy(&file->reader_lock);
    karst_free(file->path);
    karst_free(file->name);
    karst_free(file);
}

static store *create_in_memory(const karst_allocator *heap, const char *name,
                               const store_origin *origin, const karst_pack_list *packs,
                               karst_error *error) {
    store *file = store_begin(heap, name, error);
    if (!file)
        return NULL;
    database *db = &file->reader;
    if (database_connect(db, ":memory:", error) && database_format(db, error) &&
        dimension_write(db, 0, origin, error) && opening_write(db, 0, error) &&
        packs_write(db, packs, error) && load(file, false, error)) {
        file->writer = file->reader;
        return file;
    }
    store_free(file);
    return NULL;
}

static bool copy_to_disk(const store *draft, const char *path, karst_error *error) {
    sqlite3_int64 size = 0;
    uint8_t *image = sqlite3_serialize(draft->reader.connection, "main", &size, 0);
    bool copied = image ? world_file_create(path, (byte_span){image, (size_t)size}, error)
                        : fail_memory(error);
    sqlite3_free(image);
    return copied;
}

store *store_create(const karst_allocator *heap, const char *path, const store_origin *origin,
                    const karst_pack_list *packs, karst_error *error) {
    store *draft = create_in_memory(heap, path ? path : "the world", origin, packs, error);
    if (!draft || !path)
        return draft;
    bool created = copy_to_disk(draft, path, error);
    store_free(draft);
    if (!created)
        return NULL;
    karst_error cause = {0};
    store *file = store_open(heap, path, false, &cause);
    if (!file) {
        if (cause.code != KARST_ERROR_BUSY) /* in which case it is another writer's by now */
            (void)remove(path);
        fail_with(error, &cause);
    }
    return file;
}

static bool connect_checked(const store *file, database *db, karst_error *error) {
    return database_connect(db, file->path, error) && database_check_format(db, error);
}

static bool start_writing(store *file, karst_error *error) {
    if (!connect_checked(file, &file->writer, error))
        return false;
    if (sqlite3_db_readonly(file->writer.connection, "main"))
        return karst_fail(error, KARST_ERROR_IO,
                          "%s is write-protected; allow writing to it, or open a copy", file->name);
    /* The log shrinks again after a big edit. Reading joins it, so no other user can end it. */
    return database_run(&file->writer,
                        "PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 8388608;"
                        "PRAGMA user_version",
                        error);
}

/* With only its reader, and nothing loaded. */
static store *begin_reading(const karst_allocator *heap, const char *path, karst_error *error) {
    store *file = store_begin(heap, path, error);
    if (!file)
        return NULL;
    file->path = world_file_find(heap, path, error);
    if (file->path && connect_checked(file, &file->reader, error))
        return file;
    store_free(file);
    return NULL;
}

store *store_open(const karst_allocator *heap, const char *path, bool read_only,
                  karst_error *error) {
    store *file = begin_reading(heap, path, error);
    if (!file)
        return NULL;
    if (read_only)
        file->presence = reader_lock_take(file->path);
    if ((read_only || writer_lock_take(&file->lock, file->path, path, error)) &&
        load(file, read_only, error) && (read_only || start_writing(file, error)))
        return file;
    store_free(file);
    return NULL;
}

static void fold_log_into_file(store *file) {
    if (file->writer.connection) {
        sqlite3_close(file->writer.connection);
        file->writer.connection = NULL;
        writer_lock_release(&file->lock);
    }
    database_end_reading(&file->reader);
    database_fold_log(&file->reader, file->path);
}

void store_close(store *file) {
    if (!file)
        return;
    if (file->path)
        fold_log_into_file(file);
    store_free(file);
}

bool store_check_warning(store *file, karst_error *error) {
    bool quiet = file->warning.code == KARST_OK || fail_with(error, &file->warning);
    file->warning.code = KARST_OK;
    return quiet;
}

bool karst_pack_list_read(const karst_allocator *allocator, karst_pack_list *list, const char *path,
                          karst_error *error) {
    store *file = begin_reading(allocator, path, error);
    bool sound = file && packs_read(file, list, error);
    store_close(file);
    return sound;
}
