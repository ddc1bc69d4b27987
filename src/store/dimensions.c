/* The table of dimensions, and which of them the store is in. */
#include "base/memory.h"
#include "store/parts.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

const char FIRST_DIMENSION[] = "overworld";

static void spell_key(char key[KEY_LIMIT], size_t number, const store_origin *origin) {
    (void)snprintf(key, KEY_LIMIT, "dimensions/%zu/%s/%" PRId64, number, origin->name,
                   (int64_t)origin->seed);
}

bool dimension_name_is_valid(const char *name) {
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_-.:");
    return length >= 1 && length <= KARST_NAME_LIMIT && !name[length];
}

/* The name and the recipe follow it in the same allocation. NULL when memory runs out. */
static dimension *dimension_create(const karst_allocator *heap, size_t number,
                                   const store_origin *origin) {
    size_t name_size = strlen(origin->name) + 1;
    dimension *made = heap_allocate(heap, sizeof *made + name_size + origin->recipe_size);
    if (!made)
        return NULL;
    *made = (dimension){.number = (int)number, .origin = *origin, .regions.dimension = (int)number};
    char *name = memcpy(made + 1, origin->name, name_size);
    made->origin.name = name;
    if (origin->recipe_size > 0)
        made->origin.recipe = memcpy(name + name_size, origin->recipe, origin->recipe_size);
    mutex_init(&made->regions.lock);
    return made;
}

static void dimension_destroy(dimension *gone) {
    regions_clear(&gone->regions);
    mutex_destroy(&gone->regions.lock);
    karst_free(gone);
}

void dimensions_clear(store *file) {
    while (file->dimension_count > 0)
        dimension_destroy(file->dimensions[--file->dimension_count]);
}

static bool write_copy(const database *db, const char *sql, size_t number,
                       const store_origin *origin, byte_span frame, karst_error *error) {
    sqlite3_stmt *insert = database_prepare_in(db, (int)number, sql, error);
    if (!insert)
        return false;
    char key[KEY_LIMIT];
    spell_key(key, number, origin);
    sqlite3_bind_text(insert, 2, origin->name, -1, SQLITE_STATIC);
    sqlite3_bind_int64(insert, 3, (int64_t)origin->seed);
    row_bind(insert, key, frame);
    bool written = database_change(db, insert, error);
    sqlite3_finalize(insert);
    return written;
}

bool dimension_write(const database *db, size_t number, const store_origin *origin,
                     karst_error *error) {
    if (origin->recipe_size > VALUE_LIMIT)
        return karst_fail(error, KARST_ERROR_INVALID, "a recipe may be at most %d bytes",
                          VALUE_LIMIT);
    frame_coder coder = {.heap = db->heap};
    byte_span frame = {0};
    bool written =
        (frame_pack_recipe(&coder, (byte_span){origin->recipe, origin->recipe_size}, &frame) ||
         fail_memory(error)) &&
        write_copy(db, "INSERT INTO dimensions VALUES(?, ?, ?, ?, ?)", number, origin, frame,
                   error) &&
        write_copy(db, "INSERT INTO spare_dimensions VALUES(?, ?, ?, ?, ?)", number, origin, frame,
                   error) &&
        tallies_write(db, (int)number, (tallies){0}, error);
    frame_coder_clear(&coder);
    return written;
}

static bool load_row(store *file, sqlite3_stmt *row, karst_error *error) {
    size_t number = file->dimension_count;
    store_origin origin = {.name = (const char *)sqlite3_column_text(row, 0),
                           .seed = (uint64_t)sqlite3_column_int64(row, 1)};
    if (!origin.name || !dimension_name_is_valid(origin.name))
        return database_damaged(&file->reader, "its list of dimensions", error);
    char key[KEY_LIMIT];
    spell_key(key, number, &origin);
    byte_span frame;
    karst_error flaw = {0};
    if (!row_read(row, key, &frame) || !frame_unpack_recipe(&file->packing, frame, &flaw))
        return flaw.code == KARST_ERROR_MEMORY
                   ? fail_memory(error)
                   : database_damaged(&file->reader, "its recipe", error);
    origin.recipe = file->packing.plain.items;
    origin.recipe_size = file->packing.plain.count;
    if (!(file->dimensions[number] = dimension_create(file->reader.heap, number, &origin)))
        return fail_memory(error);
    file->dimension_count++;
    return true;
}

static bool load_next(store *file, row_copy copy, karst_error *error) {
    const database *db = &file->reader;
    sqlite3_stmt *query = database_prepare_in(
        db, (int)file->dimension_count,
        copy == FIRST_COPY
            ? "SELECT name, seed, recipe, checksum FROM dimensions WHERE dimension = ?"
            : "SELECT name, seed, recipe, checksum FROM spare_dimensions WHERE dimension = ?",
        error);
    bool sound = query && database_find(db, query, "a dimension is missing", error) &&
                 load_row(file, query, error);
    sqlite3_finalize(query);
    return sound;
}

/* Each has a tally, so a lost dimension cannot pass for one that was never made. */
static bool count_dimensions(const database *db, size_t *count, karst_error *error) {
    sqlite3_stmt *query = database_prepare(db, "SELECT count(*) FROM tallies", error);
    bool sound = query && database_find(db, query, "its tallies are missing", error);
    *count = sound ? (size_t)sqlite3_column_int64(query, 0) : 0;
    sqlite3_finalize(query);
    return sound && ((*count >= 1 && *count <= KARST_DIMENSION_LIMIT) ||
                     database_damaged(db, "its tallies are missing", error));
}

/* Lists can be made again from the chunks' keys, and the tally proves whether that is all. */
static bool load_regions(store *file, dimension *next, karst_error *error) {
    const database *db = &file->reader;
    uint64_t listed = 0, found = 0;
    if (!tallies_read(db, next->number, &next->saved, error) ||
        !regions_load(&next->regions, db, &listed, error))
        return false;
    if (listed == next->saved.regions)
        return true;
    regions_clear(&next->regions);
    if (!chunks_list_regions(&next->regions, db, &found, error))
        return false;
    if (found != next->saved.regions)
        return database_damaged(db, "a list of edited chunks is missing", error);
    database_damaged(db, "a list of edited chunks, but no block is lost", &file->warning);
    return true;
}

/* Within a transaction of the reader's. */
static bool take_up(store *file, dimension *next, karst_error *error) {
    next->loaded = next->loaded || load_regions(file, next, error);
    if (next->loaded)
        file->here = next;
    else
        regions_clear(&next->regions);
    return next->loaded;
}

bool dimensions_load(store *file, karst_error *error) {
    const database *db = &file->reader;
    size_t count = 0;
    if (!count_dimensions(db, &count, error))
        return false;
    while (file->dimension_count < count)
        if (!load_next(file, FIRST_COPY, &file->warning) && !load_next(file, SPARE_COPY, error))
            return false;
    frame_coder_clear(&file->packing); /* a recipe can be large */
    if (count < KARST_DIMENSION_LIMIT && load_next(file, FIRST_COPY, NULL))
        return database_damaged(db, "its tallies are missing", error);
    return opening_read(file, &file->opening, error) &&
           (file->opening < count ? take_up(file, file->dimensions[file->opening], error)
                                  : database_damaged(db, "a dimension is missing", error));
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
    dimension *added = dimension_create(file->reader.heap, number, origin);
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
    bool entered = database_begin_reading(&file->reader, error) && take_up(file, next, error);
    database_end_reading(&file->reader);
    return entered;
}
