/* Saving a batch, whole or not at all. */
#include "store/parts.h"

bool tallies_read(const database *db, tallies *sums, karst_error *error) {
    sqlite3_stmt *query =
        database_prepare(db, "SELECT regions, records FROM tallies WHERE dimension = 0", error);
    bool found = query && database_find(db, query, "its tallies are missing", error);
    if (found)
        *sums = (tallies){(uint64_t)sqlite3_column_int64(query, 0),
                          (uint64_t)sqlite3_column_int64(query, 1)};
    sqlite3_finalize(query);
    return found;
}

static bool tallies_write(const database *db, tallies sums, karst_error *error) {
    sqlite3_stmt *update = database_prepare(
        db, "UPDATE tallies SET regions = ?, records = ? WHERE dimension = 0", error);
    if (!update)
        return false;
    sqlite3_bind_int64(update, 1, (int64_t)sums.regions);
    sqlite3_bind_int64(update, 2, (int64_t)sums.records);
    bool written = database_change(db, update, error);
    sqlite3_finalize(update);
    return written;
}

static bool transact(store *file, const karst_blocks *blocks, const store_batch *batch,
                     karst_error *error) {
    const database *db = &file->writer;
    tallies sums = file->saved;
    bool committed = database_run(db, "BEGIN IMMEDIATE", error) &&
                     chunks_write(file, blocks, batch, &sums.regions, error) &&
                     marks_write(db, batch, error) &&
                     records_write(db, batch, &sums.records, error) &&
                     tallies_write(db, sums, error) && database_run(db, "COMMIT", error);
    if (committed)
        file->saved = sums;
    else
        database_run(db, "ROLLBACK", NULL);
    regions_settle(&file->regions, committed);
    return committed;
}

bool store_write(store *file, const karst_blocks *blocks, const store_batch *batch,
                 karst_error *error) {
    if (!file->writer.connection)
        return karst_fail(error, KARST_ERROR_INVALID, "%s is open only for reading", file->name);
    bool shared = file->writer.connection == file->reader.connection;
    if (shared)
        pthread_mutex_lock(&file->reader_lock);
    bool committed = transact(file, blocks, batch, error);
    if (shared)
        pthread_mutex_unlock(&file->reader_lock);
    return committed;
}
