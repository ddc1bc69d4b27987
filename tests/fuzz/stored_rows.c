#include "fuzz/stored_rows.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

static const struct {
    const char *start, *sql;
} TABLES[] = {
    {"dimensions/", "REPLACE INTO dimensions VALUES(?, ?, ?, ?, ?)"},
    {"facts/", "REPLACE INTO facts VALUES(?, ?, ?)"},
    {"regions/", "REPLACE INTO regions VALUES(?, ?, ?, ?, ?)"},
    {"chunks/", "REPLACE INTO chunks VALUES(?, ?, ?, ?, ?, ?)"},
    {"marks/", "REPLACE INTO marks VALUES(?, ?, ?, ?, ?, ?)"},
    {"records/", "REPLACE INTO records VALUES(?, ?, ?, ?)"},
};

bool key_starts_with(const char *key, const char *start) {
    return strncmp(key, start, strlen(start)) == 0;
}

bool key_is_packed(const char *key) {
    return key_starts_with(key, "chunks/") || key_starts_with(key, "marks/") ||
           key_starts_with(key, "dimensions/");
}

/* As text, which the columns of numbers convert. */
static void bind_key(sqlite3_stmt *insert, const char *fields) {
    for (int i = 1, last = sqlite3_bind_parameter_count(insert) - 2; i <= last; i++) {
        size_t length = i < last ? strcspn(fields, "/") : strlen(fields);
        sqlite3_bind_text(insert, i, fields, (int)length, SQLITE_STATIC);
        fields += length + (fields[length] != '\0');
    }
}

bool put_row(sqlite3 *connection, const char *key, byte_span value) {
    size_t table = 0;
    while (table < LENGTH(TABLES) && !key_starts_with(key, TABLES[table].start))
        table++;
    if (table == LENGTH(TABLES))
        return false;
    size_t room = ZSTD_compressBound(value.size);
    uint8_t *frame = malloc(room);
    sqlite3_stmt *insert = NULL;
    expect(frame && !sqlite3_prepare_v2(connection, TABLES[table].sql, -1, &insert, NULL));
    if (key_is_packed(key) && value.size > 0)
        value = (byte_span){frame, ZSTD_compress(frame, room, value.bytes, value.size, 1)};
    bind_key(insert, key + strlen(TABLES[table].start));
    row_bind(insert, key, value);
    bool put = sqlite3_step(insert) == SQLITE_DONE;
    sqlite3_finalize(insert);
    free(frame);
    return put;
}
