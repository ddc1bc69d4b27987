/* The table of named bytes. */
#include "base/memory.h"
#include "store/parts.h"

#include <stdio.h>
#include <string.h>

/* Each record's name and bytes are one allocation, which starts at the bytes. */
typedef LIST(store_record) record_list;

/* Returns what the record adds to the tally. */
static uint64_t spell_key(char key[KEY_LIMIT], int number, const char *name) {
    (void)snprintf(key, KEY_LIMIT, "records/%d/%s", number, name);
    return row_checksum(key, (byte_span){0});
}

uint64_t record_share(int number, const char *name) {
    char key[KEY_LIMIT];
    return spell_key(key, number, name);
}

static bool write_record(const database *db, int number, sqlite3_stmt *removal,
                         sqlite3_stmt *insert, const store_record *record, uint64_t *tally,
                         karst_error *error) {
    if (strlen(record->name) > RECORD_NAME_LIMIT || record->size > VALUE_LIMIT)
        return karst_fail(error, KARST_ERROR_INVALID,
                          "a record may have a name of %d bytes and hold %d; \"%.40s\" is larger",
                          RECORD_NAME_LIMIT, VALUE_LIMIT, record->name);
    char key[KEY_LIMIT];
    uint64_t share = spell_key(key, number, record->name);
    sqlite3_bind_text(removal, 2, record->name, -1, SQLITE_STATIC);
    if (!database_change(db, removal, error))
        return false;
    if (sqlite3_changes(db->connection) > 0)
        *tally ^= share;
    if (record->size == 0)
        return true;
    *tally ^= share;
    sqlite3_bind_text(insert, 2, record->name, -1, SQLITE_STATIC);
    row_bind(insert, key, (byte_span){record->bytes, record->size});
    return database_change(db, insert, error);
}

bool records_write(const database *db, int number, const store_batch *batch, uint64_t *tally,
                   karst_error *error) {
    sqlite3_stmt *removal = database_prepare_in(
        db, number, "DELETE FROM records WHERE dimension = ? AND name = ?", error);
    sqlite3_stmt *insert =
        removal ? database_prepare_in(db, number, "INSERT INTO records VALUES(?, ?, ?, ?)", error)
                : NULL;
    bool written = insert != NULL;
    for (size_t i = 0; written && i < batch->record_count; i++)
        written = write_record(db, number, removal, insert, &batch->records[i], tally, error);
    sqlite3_finalize(removal);
    sqlite3_finalize(insert);
    return written;
}

static bool keep_copy(const karst_allocator *heap, record_list *found, const char *name,
                      byte_span value) {
    size_t name_size = strlen(name) + 1;
    char *copy = LIST_RESERVE(heap, *found, 1) ? heap_allocate(heap, value.size + name_size) : NULL;
    if (!copy)
        return false;
    memcpy(copy, value.bytes, value.size);
    memcpy(copy + value.size, name, name_size);
    found->items[found->count++] = (store_record){copy + value.size, copy, value.size};
    return true;
}

static bool collect_row(store *file, sqlite3_stmt *row, const char *prefix, record_list *found,
                        uint64_t *tally, karst_error *error) {
    const char *name = (const char *)sqlite3_column_text(row, 0);
    if (!name || strlen(name) > RECORD_NAME_LIMIT)
        return true;
    char key[KEY_LIMIT];
    uint64_t share = spell_key(key, file->here->number, name);
    byte_span value;
    bool wanted = strncmp(name, prefix, strlen(prefix)) == 0;
    if (wanted && (!row_read(row, key, &value) || value.size == 0))
        return true;
    *tally ^= share;
    return !wanted || keep_copy(file->reader.heap, found, name, value) || fail_memory(error);
}

/* Goes through every name, since only the whole tally can show that none is missing. */
static bool collect(store *file, const char *prefix, record_list *found, karst_error *error) {
    const database *db = &file->reader;
    int number = file->here->number;
    sqlite3_stmt *query = database_prepare_in(
        db, number, "SELECT name, bytes, checksum FROM records WHERE dimension = ? ORDER BY name",
        error);
    tallies sums = {0};
    bool sound = query && tallies_read(db, number, &sums, error);
    for (int status; sound && (status = sqlite3_step(query)) != SQLITE_DONE;)
        sound = status == SQLITE_ROW ? collect_row(file, query, prefix, found, &sums.records, error)
                                     : database_fail(db, error);
    sqlite3_finalize(query);
    if (sound && sums.records != 0)
        database_damaged(db, LOST_RECORD, &file->warning);
    return sound;
}

/* The reader gets copies with no lock held, so it may use the store itself. */
bool store_read_records(store *file, const char *prefix, store_record_reader *reader, void *context,
                        karst_error *error) {
    record_list found = {0};
    mutex_lock(&file->reader_lock);
    bool sound =
        database_begin_reading(&file->reader, error) && collect(file, prefix, &found, error);
    database_end_reading(&file->reader);
    mutex_unlock(&file->reader_lock);
    for (size_t i = 0; i < found.count; i++) {
        sound = sound && reader(context, &found.items[i], error);
        karst_free((void *)found.items[i].bytes);
    }
    karst_free(found.items);
    return sound;
}
