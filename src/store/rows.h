/* Every row of a world file, in any order and with no word on its table: a row's checksum covers
 * its table's name, so a sound row tells that itself. */
#pragma once

#include "store/database.h"

enum { ROW_FIELD_LIMIT = 6 };

typedef struct row_field {
    bool is_number;
    int64_t number;
    byte_span bytes; /* of text or a blob */
} row_field;

typedef struct loose_row {
    size_t count;
    row_field fields[ROW_FIELD_LIMIT];
} loose_row;

typedef enum row_table {
    TABLE_DIMENSIONS,
    TABLE_FACTS,
    TABLE_REGIONS,
    TABLE_CHUNKS,
    TABLE_MARKS,
    TABLE_RECORDS,
    TABLE_TALLIES, /* has no checksum, and is known by its shape */
    TABLE_NONE,    /* the row is damaged, or not ours */
} row_table;

row_table row_identify(const loose_row *row);
/* The key as text, of a row with that table's shape. False if it is too long. */
bool row_key(const loose_row *row, row_table table, char key[KEY_LIMIT]);

static inline byte_span row_value(const loose_row *row) {
    return row->fields[row->count - 2].bytes;
}

static inline uint64_t row_stored_checksum(const loose_row *row) {
    return (uint64_t)row->fields[row->count - 1].number;
}

/* Copies a text field, which in a row that has been identified always fits. */
const char *row_text(const loose_row *row, size_t field, char text[KEY_LIMIT]);

/* The row is borrowed for the call. Returning false stops the scan, which then fails. */
typedef bool row_visitor(void *context, const loose_row *row, karst_error *error);

/* Asks SQLite, so it needs a file whose structure is sound. */
bool rows_query(const database *db, row_visitor *visit, void *context, karst_error *error);
/* Goes through the pages of the file at `path` and of its log, and needs nothing else to be sound.
 * Some of what it gives may never have been a row. */
bool rows_salvage(const database *db, const char *path, row_visitor *visit, void *context,
                  karst_error *error);
