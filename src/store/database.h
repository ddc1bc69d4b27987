/* One SQLite connection to a world, with its failures put into words. */
#pragma once

#include "base/big_endian.h"
#include "base/error.h"
#include "base/file.h"

#include <sqlite3.h>

/* Limits in bytes, on a key as text and on a value. */
enum { KEY_LIMIT = 320, VALUE_LIMIT = 1 << 29 };
enum { FILE_PAGE_SIZE = 4096 };

typedef struct database {
    sqlite3 *connection;
    const char *name; /* borrowed; what messages call the world */
    const karst_allocator *heap;
    unsigned only_version; /* 0 if it may read any */
} database;

/* Opens a file without reading or changing it. Close the connection even if this fails. */
bool database_connect(database *db, const char *filename, karst_error *error);
/* Refuses, without changing it, a file that is not a world in this version's format. */
bool database_check_format(const database *db, karst_error *error);
/* Fails only if the header is a later version's, and not merely damaged. */
bool database_check_not_newer(const database *db, karst_error *error);
/* All that is read between these two comes from one save. They nest. */
bool database_begin_reading(const database *db, karst_error *error);
void database_end_reading(const database *db);
/* Call while reading. From now on, reading fails once anyone has changed the file. */
void database_keep_to_version(database *db);
/* Whether it has a write-ahead log, so that reading holds up no writer. */
bool database_has_log(const database *db);
/* Checks the header, the tables' definitions and all of SQLite's own structure. */
bool database_check_structure(const database *db, karst_error *error);
/* Reads the file itself, whatever it holds. Past its end are zeros. */
bool database_read_bytes(const database *db, int64_t offset, void *bytes, int size);
/* Makes the tables of a new world. */
bool database_format(const database *db, karst_error *error);

bool database_run(const database *db, const char *sql, karst_error *error);
/* NULL on failure. */
sqlite3_stmt *database_prepare(const database *db, const char *sql, karst_error *error);
/* With a dimension's number as its first parameter. */
sqlite3_stmt *database_prepare_in(const database *db, int dimension, const char *sql,
                                  karst_error *error);
/* Steps to a row that must exist. `what` names it, should it be missing. */
bool database_find(const database *db, sqlite3_stmt *query, const char *what, karst_error *error);
/* Runs a statement that gives no rows, and readies it to be run again. */
bool database_change(const database *db, sqlite3_stmt *statement, karst_error *error);

/* These fill the error, the first from the connection's last failure, and return false. */
bool database_fail(const database *db, karst_error *error);
bool database_damaged(const database *db, const char *what, karst_error *error);

/* Every table ends in a value and a checksum, which covers the row's key too, as text. */
uint64_t row_checksum(const char *key, byte_span value);
/* Binds the last two parameters, borrowing the value, and returns the checksum. */
uint64_t row_bind(sqlite3_stmt *statement, const char *key, byte_span value);
/* Borrows the value from the last two columns, until the next step. False if it is damaged. */
bool row_read(sqlite3_stmt *query, const char *key, byte_span *value);

/* Makes the world at that path one file again, if this is its last user. */
void database_fold_log(const database *db, const char *path);
