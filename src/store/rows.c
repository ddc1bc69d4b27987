#include "store/rows.h"

#include "karst/store.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* A letter for each field: n is a number, and b text or a blob. */
static const struct {
    const char *name, *shape;
} LAYOUTS[] = {
    [TABLE_DIMENSIONS] = {"dimensions", "nbnbn"}, [TABLE_FACTS] = {"facts", "bbn"},
    [TABLE_REGIONS] = {"regions", "nnnbn"},       [TABLE_CHUNKS] = {"chunks", "nnnnbn"},
    [TABLE_MARKS] = {"marks", "nnnnbn"},          [TABLE_RECORDS] = {"records", "nbbn"},
    [TABLE_TALLIES] = {"tallies", "nnn"},
};

static bool has_shape(const loose_row *row, const char *shape) {
    if (row->count != strlen(shape))
        return false;
    for (size_t i = 0; i < row->count; i++)
        if (row->fields[i].is_number != (shape[i] == 'n'))
            return false;
    const row_field *first = &row->fields[0];
    return !first->is_number || (first->number >= 0 && first->number < KARST_DIMENSION_LIMIT);
}

const char *row_text(const loose_row *row, size_t field, char text[KEY_LIMIT]) {
    byte_span stored = row->fields[field].bytes;
    size_t size = stored.size < KEY_LIMIT ? stored.size : KEY_LIMIT - 1;
    if (size > 0)
        memcpy(text, stored.bytes, size);
    text[size] = '\0';
    return text;
}

bool row_key(const loose_row *row, row_table table, char key[KEY_LIMIT]) {
    char text[KEY_LIMIT];
    int length = snprintf(key, KEY_LIMIT, "%s", LAYOUTS[table].name);
    for (size_t i = 0; i + 2 < row->count && length < KEY_LIMIT; i++) {
        size_t room = (size_t)(KEY_LIMIT - length);
        length += row->fields[i].is_number
                      ? snprintf(key + length, room, "/%" PRId64, row->fields[i].number)
                      : snprintf(key + length, room, "/%s", row_text(row, i, text));
    }
    return length < KEY_LIMIT;
}

static bool has_checksum(const loose_row *row, row_table table) {
    char key[KEY_LIMIT];
    return row_key(row, table, key) &&
           row_checksum(key, row_value(row)) == row_stored_checksum(row);
}

row_table row_identify(const loose_row *row) {
    row_table table = 0;
    while (table < TABLE_NONE && !(has_shape(row, LAYOUTS[table].shape) &&
                                   (table == TABLE_TALLIES || has_checksum(row, table))))
        table++;
    return table;
}

static loose_row row_of_query(sqlite3_stmt *query) {
    loose_row row = {.count = (size_t)sqlite3_column_count(query)};
    for (int i = 0; i < (int)row.count; i++) {
        row_field *field = &row.fields[i];
        field->is_number = sqlite3_column_type(query, i) == SQLITE_INTEGER;
        if (field->is_number) {
            field->number = sqlite3_column_int64(query, i);
        } else {
            field->bytes.bytes = sqlite3_column_blob(query, i);
            field->bytes.size = (size_t)sqlite3_column_bytes(query, i);
        }
    }
    return row;
}

static bool query_table(const database *db, const char *prefix, row_table table, row_visitor *visit,
                        void *context, karst_error *error) {
    char sql[64];
    (void)snprintf(sql, sizeof sql, "SELECT * FROM %s%s", prefix, LAYOUTS[table].name);
    sqlite3_stmt *query = database_prepare(db, sql, error);
    bool ok = query != NULL;
    for (int status; ok && (status = sqlite3_step(query)) != SQLITE_DONE;) {
        loose_row row = status == SQLITE_ROW ? row_of_query(query) : (loose_row){0};
        ok = status == SQLITE_ROW ? visit(context, &row, error) : database_fail(db, error);
    }
    sqlite3_finalize(query);
    return ok;
}

bool rows_query(const database *db, row_visitor *visit, void *context, karst_error *error) {
    for (row_table table = 0; table < TABLE_NONE; table++)
        if (!query_table(db, "", table, visit, context, error))
            return false;
    return query_table(db, "spare_", TABLE_DIMENSIONS, visit, context, error) &&
           query_table(db, "spare_", TABLE_FACTS, visit, context, error);
}
