/* Creating, opening and closing a world. */
#include "store/parts.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void spell_key(char key[KEY_LIMIT], uint64_t seed) {
    (void)snprintf(key, KEY_LIMIT, "dimensions/0/%" PRId64, (int64_t)seed);
}

static bool write_origin(const database *db, const store_origin *origin, karst_error *error) {
    if (origin->recipe_size > VALUE_LIMIT)
        return karst_fail(error, KARST_ERROR_INVALID, "a recipe may be at most %d bytes",
                          VALUE_LIMIT);
    sqlite3_stmt *insert = database_prepare(db, "INSERT INTO dimensions VALUES(0, ?, ?, ?)", error);
    if (!insert)
        return false;
    char key[KEY_LIMIT];
    spell_key(key, origin->seed);
    sqlite3_bind_int64(insert, 1, (int64_t)origin->seed);
    row_bind(insert, key, (byte_span){origin->recipe, origin->recipe_size});
    bool written = database_change(db, insert, error);
    sqlite3_finalize(insert);
    return written;
}

static bool keep_origin(store *file, sqlite3_stmt *row, karst_error *error) {
    uint64_t seed = (uint64_t)sqlite3_column_int64(row, 0);
    char key[KEY_LIMIT];
    spell_key(key, seed);
    byte_span recipe;
    if (!row_read(row, key, &recipe))
        return database_damaged(&file->reader, "its recipe", error);
    uint8_t *copy = malloc(recipe.size + 1);
    if (!copy)
        return fail_memory(error);
    if (recipe.size > 0)
        memcpy(copy, recipe.bytes, recipe.size);
    file->origin = (store_origin){seed, copy, recipe.size};
    return true;
}

static bool read_origin(store *file, karst_error *error) {
    sqlite3_stmt *query = database_prepare(
        &file->reader, "SELECT seed, recipe, checksum FROM dimensions WHERE dimension = 0", error);
    bool sound = query && database_find(&file->reader, query, "its recipe is missing", error) &&
                 keep_origin(file, query, error);
    sqlite3_finalize(query);
    return sound;
}

static bool load(store *file, karst_error *error) {
    const database *db = &file->reader;
    uint64_t regions = 0;
    return database_run(db, "BEGIN", error) && read_origin(file, error) &&
           tallies_read(db, &file->saved, error) &&
           regions_load(&file->regions, db, &regions, error) &&
           (regions == file->saved.regions ||
            database_damaged(db, "a list of edited chunks is missing", error)) &&
           database_run(db, "COMMIT", error);
}

static store *store_begin(const char *name, karst_error *error) {
    store *file = malloc(sizeof *file);
    char *copy = strdup(name);
    if (!file || !copy) {
        free(file);
        free(copy);
        fail_memory(error);
        return NULL;
    }
    *file = (store){.name = copy, .reader.name = copy, .writer.name = copy};
    pthread_mutex_init(&file->reader_lock, NULL);
    pthread_mutex_init(&file->regions.lock, NULL);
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
    frame_coder_clear(&file->packing);
    regions_clear(&file->regions);
    pthread_mutex_destroy(&file->regions.lock);
    pthread_mutex_destroy(&file->reader_lock);
    free((void *)file->origin.recipe);
    free(file->path);
    free(file->name);
    free(file);
}

static store *create_in_memory(const char *name, const store_origin *origin, karst_error *error) {
    store *file = store_begin(name, error);
    if (!file)
        return NULL;
    if (database_connect(&file->reader, ":memory:", error) &&
        database_format(&file->reader, error) && write_origin(&file->reader, origin, error) &&
        load(file, error)) {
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

store *store_create(const char *path, const store_origin *origin, karst_error *error) {
    store *draft = create_in_memory(path ? path : "the world", origin, error);
    if (!draft || !path)
        return draft;
    bool created = copy_to_disk(draft, path, error);
    store_free(draft);
    if (!created)
        return NULL;
    karst_error cause = {0};
    store *file = store_open(path, false, &cause);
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

store *store_open(const char *path, bool read_only, karst_error *error) {
    store *file = store_begin(path, error);
    if (!file)
        return NULL;
    file->path = world_file_find(path, error);
    if (file->path && connect_checked(file, &file->reader, error) &&
        (read_only || writer_lock_take(&file->lock, file->path, path, error)) &&
        load(file, error) && (read_only || start_writing(file, error)))
        return file;
    store_free(file);
    return NULL;
}

/* SQLite refuses while anyone else has the world open, and the last of them then does it. After a
 * crash the lock file is still there, and readers leave the log to the next writer. */
static void fold_log_into_file(store *file) {
    if (file->writer.connection) {
        sqlite3_close(file->writer.connection);
        file->writer.connection = NULL;
        writer_lock_release(&file->lock);
    }
    if (writer_lock_exists(file->path))
        return;
    sqlite3_busy_timeout(file->reader.connection, 0);
    database_run(&file->reader,
                 "PRAGMA user_version; PRAGMA wal_checkpoint; PRAGMA journal_mode = DELETE", NULL);
}

void store_close(store *file) {
    if (!file)
        return;
    if (file->path)
        fold_log_into_file(file);
    store_free(file);
}

const store_origin *store_get_origin(const store *file) {
    return &file->origin;
}
