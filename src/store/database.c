#include "store/database.h"

#include "base/world_file.h"

#include "store/store.h"

#include <stdio.h>
#include <string.h>
#include <xxhash.h>

enum { WRITE_VERSION_OFFSET = 18, VERSION_OFFSET = 60, APPLICATION_OFFSET = 68, HEADER_SIZE = 100 };
enum { LAST_FORMAT = 255, BUSY_WAIT_MS = 5000 };

static const char APPLICATION[4] = {'K', 'r', 's', 't'};

static const char TABLES[] =
    "CREATE TABLE dimensions(dimension INTEGER PRIMARY KEY, name TEXT, seed INTEGER,"
    " recipe BLOB, checksum INTEGER);"
    "CREATE TABLE facts(name TEXT PRIMARY KEY, bytes BLOB, checksum INTEGER);"
    "CREATE TABLE tallies(dimension INTEGER PRIMARY KEY, regions INTEGER, records INTEGER);"
    "CREATE TABLE regions(dimension INTEGER, x INTEGER, z INTEGER, chunks BLOB, checksum INTEGER,"
    " PRIMARY KEY(dimension, x, z));"
    "CREATE TABLE chunks(dimension INTEGER, x INTEGER, z INTEGER, y INTEGER, cells BLOB,"
    " checksum INTEGER, PRIMARY KEY(dimension, x, z, y));"
    "CREATE TABLE marks(dimension INTEGER, level INTEGER, x INTEGER, z INTEGER, cells BLOB,"
    " checksum INTEGER, PRIMARY KEY(dimension, level, x, z));"
    "CREATE TABLE records(dimension INTEGER, name TEXT, bytes BLOB, checksum INTEGER,"
    " PRIMARY KEY(dimension, name));"
    "CREATE TABLE spare_dimensions(dimension INTEGER PRIMARY KEY, name TEXT, seed INTEGER,"
    " recipe BLOB, checksum INTEGER);"
    "CREATE TABLE spare_facts(name TEXT PRIMARY KEY, bytes BLOB, checksum INTEGER)";

bool database_damaged(const database *db, const char *what, karst_error *error) {
    return karst_fail(error, KARST_ERROR_CORRUPT,
                      "%s is damaged (%s); `karst repair` makes a sound copy", db->name, what);
}

bool database_fail(const database *db, karst_error *error) {
    const char *cause = sqlite3_errmsg(db->connection);
    switch (sqlite3_errcode(db->connection)) {
    case SQLITE_NOMEM:
        return fail_memory(error);
    case SQLITE_BUSY:
        return karst_fail(error, KARST_ERROR_BUSY, "another program is holding %s; close it first",
                          db->name);
    case SQLITE_FULL:
        return karst_fail(error, KARST_ERROR_IO,
                          "no space to save %s; free some on its disk, and saving goes on",
                          db->name);
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
    case SQLITE_CONSTRAINT:
    case SQLITE_ERROR: /* our SQL is fixed, so the tables are not ours */
        return database_damaged(db, cause, error);
    default:
        if (sqlite3_system_errno(db->connection) != 0)
            cause = strerror(sqlite3_system_errno(db->connection));
        return karst_fail(error, KARST_ERROR_IO, "cannot use %s: %s", db->name, cause);
    }
}

bool database_connect(database *db, const char *filename, karst_error *error) {
    /* Readers ask to write too: they may have to roll back after a crash, or be the last to close.
     * SQLite settles for reading where the file is protected. */
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_PRIVATECACHE;
    if (sqlite3_open_v2(filename, &db->connection, flags, NULL) != SQLITE_OK)
        return database_fail(db, error);
    sqlite3_busy_timeout(db->connection, BUSY_WAIT_MS);
    sqlite3_db_config(db->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    /* A world is data, so no SQL that it holds may run. */
    sqlite3_db_config(db->connection, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_db_config(db->connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_db_config(db->connection, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    return true;
}

static bool is_newer(int32_t version) {
    return version > STORE_FORMAT && version <= LAST_FORMAT;
}

static bool check_version(const database *db, int32_t version, karst_error *error) {
    if (is_newer(version))
        return karst_fail(error, KARST_ERROR_CORRUPT,
                          "%s is from a newer Karst (format %d; this one reads %d); update Karst",
                          db->name, version, STORE_FORMAT);
    return version == STORE_FORMAT || database_damaged(db, "its format number", error);
}

/* A descriptor of our own would drop this process's SQLite locks when it closed. */
bool database_read_bytes(const database *db, int64_t offset, void *bytes, int size) {
    sqlite3_file *file = NULL;
    sqlite3_file_control(db->connection, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
    int status = file->pMethods->xRead(file, bytes, size, offset);
    return status == SQLITE_OK || status == SQLITE_IOERR_SHORT_READ;
}

static bool is_ours(const uint8_t header[HEADER_SIZE]) {
    return memcmp(header + APPLICATION_OFFSET, APPLICATION, sizeof APPLICATION) == 0;
}

static int32_t version_in(const uint8_t header[HEADER_SIZE]) {
    return (int32_t)big_endian(header + VERSION_OFFSET, 4);
}

/* It makes no query, which could replay a foreign file's journal, or make files beside it. */
static bool check_header(const database *db, karst_error *error) {
    uint8_t header[HEADER_SIZE];
    if (!database_read_bytes(db, 0, header, sizeof header))
        return database_damaged(db, "the disk cannot read its header", error);
    if (!is_ours(header))
        return karst_fail(error, KARST_ERROR_CORRUPT,
                          "%s is not a Karst world; choose another file or name, or try "
                          "`karst repair` if it was one",
                          db->name);
    return check_version(db, version_in(header), error);
}

bool database_check_not_newer(const database *db, karst_error *error) {
    uint8_t header[HEADER_SIZE];
    return !database_read_bytes(db, 0, header, sizeof header) || !is_ours(header) ||
           !is_newer(version_in(header)) || check_version(db, version_in(header), error);
}

bool database_check_format(const database *db, karst_error *error) {
    if (!check_header(db, error))
        return false;
    /* The log may hold a newer header than the file does. */
    sqlite3_stmt *query = database_prepare(db, "PRAGMA user_version", error);
    bool ours = query && database_find(db, query, "its format number", error) &&
                check_version(db, sqlite3_column_int(query, 0), error);
    sqlite3_finalize(query);
    /* Pages that are freed are wiped, or a repair could take their rows for the newest. */
    return ours && database_run(db,
                                "PRAGMA cell_size_check = ON; PRAGMA synchronous = FULL;"
                                "PRAGMA secure_delete = ON",
                                error);
}

static bool check_answer(const database *db, const char *sql, const char *expected,
                         const char *what, karst_error *error) {
    sqlite3_stmt *query = database_prepare(db, sql, error);
    bool found = query && database_find(db, query, what, error);
    const char *answer = found ? (const char *)sqlite3_column_text(query, 0) : NULL;
    bool sound = answer && strcmp(answer, expected) == 0;
    sqlite3_finalize(query);
    return found && (sound || database_damaged(db, what, error));
}

/* As of the last time that the connection began to read. */
static unsigned data_version(const database *db) {
    unsigned version = 0;
    sqlite3_file_control(db->connection, "main", SQLITE_FCNTL_DATA_VERSION, &version);
    return version;
}

void database_keep_to_version(database *db) {
    db->only_version = data_version(db);
}

static bool check_unchanged(const database *db, karst_error *error) {
    return !db->only_version || db->only_version == data_version(db) ||
           karst_fail(error, KARST_ERROR_BUSY,
                      "another game or program began to change %s while it was being read; "
                      "open it again",
                      db->name);
}

bool database_begin_reading(const database *db, karst_error *error) {
    return database_run(db, "SAVEPOINT reading; PRAGMA user_version", error) &&
           check_unchanged(db, error);
}

void database_end_reading(const database *db) {
    database_run(db, "RELEASE reading", NULL);
}

bool database_has_log(const database *db) {
    return check_answer(db, "PRAGMA journal_mode", "wal", "its log", NULL);
}

bool database_check_structure(const database *db, karst_error *error) {
    uint8_t writable = 0; /* above 2, SQLite reads on but refuses every change */
    if (!database_read_bytes(db, WRITE_VERSION_OFFSET, &writable, 1) || writable > 2)
        return database_damaged(db, "its header", error);
    return check_answer(db, "SELECT group_concat(sql, ';') FROM sqlite_master", TABLES,
                        "its tables", error) &&
           check_answer(db, "PRAGMA integrity_check(1)", "ok", "its structure", error);
}

bool database_format(const database *db, karst_error *error) {
    char marks[100];
    (void)snprintf(marks, sizeof marks,
                   "PRAGMA page_size = %d; PRAGMA application_id = %d; PRAGMA user_version = %d",
                   FILE_PAGE_SIZE, (int32_t)big_endian(APPLICATION, 4), STORE_FORMAT);
    return database_run(db, marks, error) && database_run(db, TABLES, error);
}

bool database_run(const database *db, const char *sql, karst_error *error) {
    return sqlite3_exec(db->connection, sql, NULL, NULL, NULL) == SQLITE_OK ||
           database_fail(db, error);
}

sqlite3_stmt *database_prepare(const database *db, const char *sql, karst_error *error) {
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(db->connection, sql, -1, &statement, NULL) != SQLITE_OK)
        database_fail(db, error);
    return statement;
}

sqlite3_stmt *database_prepare_in(const database *db, int dimension, const char *sql,
                                  karst_error *error) {
    sqlite3_stmt *statement = database_prepare(db, sql, error);
    if (statement)
        sqlite3_bind_int(statement, 1, dimension);
    return statement;
}

bool database_find(const database *db, sqlite3_stmt *query, const char *what, karst_error *error) {
    int status = sqlite3_step(query);
    if (!check_unchanged(db, error))
        return false;
    if (status == SQLITE_DONE)
        return database_damaged(db, what, error);
    return status == SQLITE_ROW || database_fail(db, error);
}

bool database_change(const database *db, sqlite3_stmt *statement, karst_error *error) {
    bool done = sqlite3_step(statement) == SQLITE_DONE || database_fail(db, error);
    sqlite3_reset(statement);
    return done;
}

uint64_t row_checksum(const char *key, byte_span value) {
    return XXH3_64bits_withSeed(value.bytes, value.size, XXH3_64bits(key, strlen(key)));
}

uint64_t row_bind(sqlite3_stmt *statement, const char *key, byte_span value) {
    int last = sqlite3_bind_parameter_count(statement);
    uint64_t checksum = row_checksum(key, value);
    sqlite3_bind_blob64(statement, last - 1, value.bytes, value.size, SQLITE_STATIC);
    sqlite3_bind_int64(statement, last, (int64_t)checksum);
    return checksum;
}

bool row_read(sqlite3_stmt *query, const char *key, byte_span *value) {
    int last = sqlite3_column_count(query) - 1;
    value->bytes = sqlite3_column_blob(query, last - 1);
    value->size = (size_t)sqlite3_column_bytes(query, last - 1);
    return row_checksum(key, *value) == (uint64_t)sqlite3_column_int64(query, last);
}

/* SQLite refuses while anyone else has the world open, and the last of them then does it. After a
 * crash the lock file is still there, and readers leave the log to the next writer. */
void database_fold_log(const database *db, const char *path) {
    if (writer_lock_exists(path))
        return;
    sqlite3_busy_timeout(db->connection, 0);
    database_run(db, "PRAGMA user_version; PRAGMA wal_checkpoint; PRAGMA journal_mode = DELETE",
                 NULL);
}
