/* What holds for a whole world: the dimension that it opens in, its packs and its picture. The
 * first two rows always exist, so neither can be lost unnoticed, and each has a spare. */
#include "base/memory.h"
#include "store/parts.h"

#include <stdio.h>
#include <string.h>

const char OPENING_FACT[] = "dimension", PACKS_FACT[] = "packs", PICTURE_FACT[] = "picture";

static void bind_key(sqlite3_stmt *statement, const char *name, char key[KEY_LIMIT]) {
    sqlite3_bind_text(statement, 1, name, -1, SQLITE_STATIC);
    (void)snprintf(key, KEY_LIMIT, "facts/%s", name);
}

static bool write_fact(const database *db, row_copy copy, const char *name, byte_span value,
                       karst_error *error) {
    sqlite3_stmt *insert =
        database_prepare(db,
                         copy == FIRST_COPY ? "REPLACE INTO facts VALUES(?, ?, ?)"
                                            : "REPLACE INTO spare_facts VALUES(?, ?, ?)",
                         error);
    if (!insert)
        return false;
    char key[KEY_LIMIT];
    bind_key(insert, name, key);
    row_bind(insert, key, value);
    bool written = database_change(db, insert, error);
    sqlite3_finalize(insert);
    return written;
}

static bool write_vital_fact(const database *db, const char *name, byte_span value,
                             karst_error *error) {
    return write_fact(db, FIRST_COPY, name, value, error) &&
           write_fact(db, SPARE_COPY, name, value, error);
}

/* False if the value is malformed. */
typedef bool fact_parser(byte_span value, void *result);

static bool read_fact(const database *db, row_copy copy, const char *name, fact_parser *parse,
                      void *result, karst_error *error) {
    sqlite3_stmt *query = database_prepare(
        db,
        copy == FIRST_COPY ? "SELECT bytes, checksum FROM facts WHERE name = ?"
                           : "SELECT bytes, checksum FROM spare_facts WHERE name = ?",
        error);
    if (!query)
        return false;
    char key[KEY_LIMIT];
    bind_key(query, name, key);
    byte_span value;
    bool sound = database_find(db, query, key, error) &&
                 ((row_read(query, key, &value) && parse(value, result)) ||
                  database_damaged(db, key, error));
    sqlite3_finalize(query);
    return sound;
}

static bool read_vital_fact(store *file, const char *name, fact_parser *parse, void *result,
                            karst_error *error) {
    karst_error cause = {0};
    if (read_fact(&file->reader, FIRST_COPY, name, parse, result, &cause))
        return true;
    file->warning = cause;
    return read_fact(&file->reader, SPARE_COPY, name, parse, result, error);
}

bool opening_parse(byte_span value, void *number) {
    if (value.size == 1)
        *(size_t *)number = value.bytes[0];
    return value.size == 1;
}

bool opening_read(store *file, size_t *number, karst_error *error) {
    return read_vital_fact(file, OPENING_FACT, opening_parse, number, error);
}

bool opening_write(const database *db, size_t number, karst_error *error) {
    return write_vital_fact(db, OPENING_FACT, (byte_span){&(uint8_t){(uint8_t)number}, 1}, error);
}

/* A host looks for a folder of that name, so it must not be able to lead anywhere else. */
static bool is_pack_name(const char *name) {
    size_t length = strlen(name);
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)name[i] < ' ' || strchr("/\\:\x7f", name[i]))
            return false;
    return length >= 1 && length <= KARST_NAME_LIMIT && name[0] != '.';
}

static bool fail_too_many_packs(karst_error *error) {
    return karst_fail(error, KARST_ERROR_INVALID, "a world may list at most %d packs",
                      KARST_PACK_LIMIT);
}

bool karst_pack_list_add(karst_pack_list *list, const char *name, karst_error *error) {
    if (!is_pack_name(name))
        return karst_fail(error, KARST_ERROR_INVALID,
                          "a pack cannot be called \"%.80s\": its name must be 1 to %d bytes, with "
                          "no dot first and no /, \\, : or control character",
                          name, KARST_NAME_LIMIT);
    for (size_t i = 0; i < list->count && i < KARST_PACK_LIMIT; i++)
        if (strcmp(list->names[i], name) == 0)
            return true;
    if (list->count >= KARST_PACK_LIMIT)
        return fail_too_many_packs(error);
    memcpy(list->names[list->count++], name, strlen(name) + 1);
    return true;
}

bool packs_parse(byte_span value, void *result) {
    karst_pack_list *list = result;
    list->count = 0;
    bool sound = value.size == 0 || value.bytes[value.size - 1] == 0;
    for (size_t at = 0; sound && at < value.size; at += strlen((const char *)value.bytes + at) + 1)
        sound = karst_pack_list_add(list, (const char *)value.bytes + at, NULL);
    return sound;
}

bool packs_read(store *file, karst_pack_list *list, karst_error *error) {
    return read_vital_fact(file, PACKS_FACT, packs_parse, list, error);
}

static bool add_all(karst_pack_list *list, const karst_pack_list *more, karst_error *error) {
    if (more && more->count > KARST_PACK_LIMIT)
        return fail_too_many_packs(error);
    for (size_t i = 0; more && i < more->count; i++)
        if (!karst_pack_list_add(list, more->names[i], error))
            return false;
    return true;
}

bool packs_write(const database *db, const karst_pack_list *packs, karst_error *error) {
    karst_pack_list checked = {0};
    if (!add_all(&checked, packs, error))
        return false;
    char bytes[sizeof checked.names], *end = bytes;
    for (size_t i = 0; i < checked.count; i++)
        end = stpcpy(end, checked.names[i]) + 1;
    return write_vital_fact(db, PACKS_FACT, (byte_span){(uint8_t *)bytes, (size_t)(end - bytes)},
                            error);
}

bool store_add_packs(store *file, const karst_pack_list *packs, karst_error *error) {
    karst_pack_list all = {0};
    if (!packs_read(file, &all, error))
        return false;
    size_t listed = all.count;
    return add_all(&all, packs, error) &&
           (all.count == listed ||
            (transaction_begin(file, error) &&
             transaction_end(file, packs_write(&file->writer, &all, error), error)));
}

typedef struct picture_order {
    const karst_allocator *heap;
    karst_save_info *info;
} picture_order;

static bool copy_picture(byte_span value, void *result) {
    const picture_order *order = result;
    karst_save_info *info = order->info;
    if (value.size == 0 || value.size > KARST_SAVE_PICTURE_LIMIT ||
        !(info->picture = heap_allocate(order->heap, value.size)))
        return false;
    memcpy(info->picture, value.bytes, value.size);
    info->picture_size = value.size;
    return true;
}

void picture_fact_read(const database *db, karst_save_info *info) {
    read_fact(db, FIRST_COPY, PICTURE_FACT, copy_picture, &(picture_order){db->heap, info}, NULL);
}

bool picture_fact_write(const database *db, byte_span picture, karst_error *error) {
    return write_fact(db, FIRST_COPY, PICTURE_FACT, picture, error);
}
