/* The table of dimensions, and which of them the store is in. */
#include "store/parts.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void spell_key(char key[KEY_LIMIT], size_t number, const store_origin *origin) {
    (void)snprintf(key, KEY_LIMIT, "dimensions/%zu/%s/%" PRId64, number, origin->name,
                   (int64_t)origin->seed);
}

bool dimension_name_is_valid(const char *name) {
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_-.:");
    return length >= 1 && length <= KARST_NAME_LIMIT && !name[length];
}

/* The name and the recipe follow it in the same allocation. NULL when memory runs out. */
static dimension *dimension_create(size_t number, const store_origin *origin) {
    size_t name_size = strlen(origin->name) + 1;
    dimension *made = malloc(sizeof *made + name_size + origin->recipe_size);
    if (!made)
        return NULL;
    *made = (dimension){.number = (int)number, .origin = *origin, .regions.dimension = (int)number};
    char *name = memcpy(made + 1, origin->name, name_size);
    made->origin.name = name;
    if (origin->recipe_size > 0)
        made->origin.recipe = memcpy(name + name_size, origin->recipe, origin->recipe_size);
    pthread_mutex_init(&made->regions.lock, NULL);
    return made;
}

static void dimension_destroy(dimension *gone) {
    regions_clear(&gone->regions);
    pthread_mutex_destroy(&gone->regions.lock);
    free(gone);
}

void dimensions_clear(store *file) {
    while (file->dimension_count > 0)
        dimension_destroy(file->dimensions[--file->dimension_count]);
}

bool dimension_write(const database *db, size_t number, const store_origin *origin,
                     karst_error *error) {
    if (origin->recipe_size > VALUE_LIMIT)
        return karst_fail(error, KARST_ERROR_INVALID, "a recipe may be at most %d bytes",
                          VALUE_LIMIT);
    sqlite3_stmt *insert =
        database_prepare_in(db, (int)number, "INSERT INTO dimensions VALUES(?, ?, ?, ?, ?)", error);
    if (!insert)
        return false;
    char key[KEY_LIMIT];
    spell_key(key, number, origin);
    sqlite3_bind_text(insert, 2, origin->name, -1, SQLITE_STATIC);
    sqlite3_bind_int64(insert, 3, (int64_t)origin->seed);
    row_bind(insert, key, (byte_span){origin->recipe, origin->recipe_size});
    bool written =
        database_change(db, insert, error) && tallies_write(db, (int)number, (tallies){0}, error);
    sqlite3_finalize(insert);
    return written;
}

static bool load_row(store *file, sqlite3_stmt *row, karst_error *error) {
    size_t number = file->dimension_count;
    store_origin origin = {.name = (const char *)sqlite3_column_text(row, 0),
                           .seed = (uint64_t)sqlite3_column_int64(row, 1)};
    if (number == KARST_DIMENSION_LIMIT || !origin.name || !dimension_name_is_valid(origin.name))
        return database_damaged(&file->reader, "its list of dimensions", error);
    char key[KEY_LIMIT];
    spell_key(key, number, &origin);
    byte_span recipe;
    if (!row_read(row, key, &recipe))
        return database_damaged(&file->reader, "its recipe", error);
    origin.recipe = recipe.bytes;
    origin.recipe_size = recipe.size;
    if (!(file->dimensions[number] = dimension_create(number, &origin)))
        return fail_memory(error);
    file->dimension_count++;
    return true;
}

/* Each has a tally too, so a lost dimension cannot pass for one that was never made. */
static bool check_count(const store *file, karst_error *error) {
    const database *db = &file->reader;
    sqlite3_stmt *query = database_prepare(db, "SELECT count(*) FROM tallies", error);
    bool sound = query && database_find(db, query, "its tallies are missing", error) &&
                 (sqlite3_column_int64(query, 0) == (int64_t)file->dimension_count ||
                  database_damaged(db, "a dimension is missing", error));
    sqlite3_finalize(query);
    return sound;
}

/* Within a transaction of the reader's. */
static bool take_up(store *file, dimension *next, karst_error *error) {
    const database *db = &file->reader;
    uint64_t regions = 0;
    next->loaded =
        next->loaded || (tallies_read(db, next->number, &next->saved, error) &&
                         regions_load(&next->regions, db, &regions, error) &&
                         (regions == next->saved.regions ||
                          database_damaged(db, "a list of edited chunks is missing", error)));
    if (next->loaded)
        file->here = next;
    else
        regions_clear(&next->regions);
    return next->loaded;
}

bool dimensions_load(store *file, karst_error *error) {
    const database *db = &file->reader;
    sqlite3_stmt *query = database_prepare(
        db, "SELECT name, seed, recipe, checksum FROM dimensions ORDER BY dimension", error);
    bool sound = query != NULL;
    for (int status; sound && (status = sqlite3_step(query)) != SQLITE_DONE;)
        sound = status == SQLITE_ROW ? load_row(file, query, error) : database_fail(db, error);
    sqlite3_finalize(query);
    if (!sound || !check_count(file, error) || !opening_read(db, &file->opening, error))
        return false;
    return file->opening < file->dimension_count
               ? take_up(file, file->dimensions[file->opening], error)
               : database_damaged(db, "a dimension is missing", error);
}

size_t store_count_dimensions(const store *file) {
    return file->dimension_count;
}

size_t store_get_dimension(const store *file) {
    return (size_t)file->here->number;
}

const store_origin *store_get_origin(const store *file, size_t number) {
    return &file->dimensions[number]->origin;
}

bool store_add_dimension(store *file, const store_origin *origin, karst_error *error) {
    size_t number = file->dimension_count;
    dimension *added = dimension_create(number, origin);
    if (!added)
        return fail_memory(error);
    if (!transaction_begin(file, error) ||
        !transaction_end(file, dimension_write(&file->writer, number, origin, error), error)) {
        dimension_destroy(added);
        return false;
    }
    file->dimensions[file->dimension_count++] = added;
    return true;
}

bool store_enter(store *file, size_t number, karst_error *error) {
    dimension *next = file->dimensions[number];
    bool entered =
        (next->loaded || database_run(&file->reader, "BEGIN", error)) && take_up(file, next, error);
    database_run(&file->reader, "ROLLBACK", NULL);
    return entered;
}
