/* Checking all that a world file holds. */
#include "store/ledger.h"

static bool enter_row(void *book, const loose_row *row, karst_error *error) {
    return ledger_enter(book, row, &(row_table){0}, error);
}

static bool check_rows(ledger *book, const database *db, karst_error *error) {
    return rows_query(db, enter_row, book, error) && ledger_balance(book, error) &&
           (book->unsound_rows == 0 || book->damage.count > 0 ||
            ledger_note(book, "the picture, or a row that nothing needs", error));
}

/* SQLite stops at the first fault, and the pages tell what is really gone. */
static bool check_pages(ledger *book, const database *db, const char *path,
                        const karst_error *fault, karst_error *error) {
    return rows_salvage(db, path, enter_row, book, error) &&
           (book->sound_rows > 0 || fail_with(error, fault)) &&
           ledger_note(book, "the structure of the file", error) && ledger_balance(book, error);
}

static bool check_file(ledger *book, const database *db, const char *path, karst_error *error) {
    karst_error fault = {0};
    if (database_check_format(db, &fault) && database_run(db, "BEGIN", &fault) &&
        database_check_structure(db, &fault))
        return check_rows(book, db, error);
    int status = sqlite3_errcode(db->connection);
    bool is_barred =
        fault.code == KARST_ERROR_IO && (status == SQLITE_CANTOPEN || status == SQLITE_READONLY);
    if (is_barred || fault.code == KARST_ERROR_MEMORY || fault.code == KARST_ERROR_BUSY)
        return fail_with(error, &fault);
    return database_check_not_newer(db, error) && check_pages(book, db, path, &fault, error);
}

bool karst_save_verify(const karst_allocator *allocator, const char *path, karst_audit *audit,
                       karst_error *error) {
    database db = {.name = path, .heap = allocator};
    char *found = world_file_find(allocator, path, error);
    ledger *book = found ? ledger_create(allocator, error) : NULL;
    reader_lock presence = found ? reader_lock_take(found) : (reader_lock){0};
    bool checked =
        book && database_connect(&db, found, error) && check_file(book, &db, found, error);
    if (checked && book->damage.count == 0 && database_run(&db, "ROLLBACK", NULL))
        database_fold_log(&db, found);
    sqlite3_close(db.connection);
    reader_lock_release(&presence);
    ledger_close(book, audit);
    karst_free(found);
    return checked;
}
