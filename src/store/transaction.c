/* Saving, whole or not at all. */
#include "store/parts.h"

bool tallies_read(const database *db, int number, tallies *sums, karst_error *error) {
    sqlite3_stmt *query = database_prepare_in(
        db, number, "SELECT regions, records FROM tallies WHERE dimension = ?", error);
    bool found = query && database_find(db, query, "its tallies are missing", error);
    if (found)
        *sums = (tallies){(uint64_t)sqlite3_column_int64(query, 0),
                          (uint64_t)sqlite3_column_int64(query, 1)};
    sqlite3_finalize(query);
    return found;
}

bool tallies_write(const database *db, int number, tallies sums, karst_error *error) {
    sqlite3_stmt *insert =
        database_prepare_in(db, number, "REPLACE INTO tallies VALUES(?, ?, ?)", error);
    if (!insert)
        return false;
    sqlite3_bind_int64(insert, 2, (int64_t)sums.regions);
    sqlite3_bind_int64(insert, 3, (int64_t)sums.records);
    bool written = database_change(db, insert, error);
    sqlite3_finalize(insert);
    return written;
}

static bool shares_connection(const store *file) {
    return file->writer.connection == file->reader.connection;
}

bool transaction_begin(store *file, karst_error *error) {
    if (!file->writer.connection)
        return karst_fail(error, KARST_ERROR_INVALID, "%s is open only for reading", file->name);
    if (shares_connection(file))
        mutex_lock(&file->reader_lock);
    return database_run(&file->writer, "BEGIN IMMEDIATE", error) ||
           transaction_end(file, false, error);
}

bool transaction_end(store *file, bool went_well, karst_error *error) {
    bool committed = went_well && database_run(&file->writer, "COMMIT", error);
    if (!committed)
        database_run(&file->writer, "ROLLBACK", NULL);
    regions_settle(file->reader.heap, &file->here->regions, committed);
    if (shares_connection(file))
        mutex_unlock(&file->reader_lock);
    return committed;
}

bool store_write(store *file, const karst_blocks *blocks, const store_batch *batch,
                 karst_error *error) {
    if (!transaction_begin(file, error))
        return false;
    const database *db = &file->writer;
    int number = file->here->number;
    tallies sums = file->here->saved;
    bool written = chunks_write(file, blocks, batch, &sums.regions, error) &&
                   marks_write(db, number, batch, error) &&
                   records_write(db, number, batch, &sums.records, error) &&
                   tallies_write(db, number, sums, error) &&
                   (file->opening == (size_t)number || opening_write(db, (size_t)number, error));
    if (!transaction_end(file, written, error))
        return false;
    file->here->saved = sums;
    file->opening = (size_t)number;
    return true;
}
