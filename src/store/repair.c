/* Making a sound world of what is left of a damaged one. */
#include "karst/recipe.h"
#include "store/ledger.h"
#include "terrain/terrain.h"

#include <string.h>

typedef struct repair {
    database from, to;
    char *path; /* of the first */
    ledger *book;
    /* In a rescue, what goes into the copy next, and in which dimension. */
    const store_batch *unsaved;
    size_t unsaved_dimension;
    sqlite3_stmt *add_chunk, *add_marks, *add_record;
} repair;

static bool copy_row(const database *db, sqlite3_stmt *insert, const loose_row *row,
                     karst_error *error) {
    for (int i = 0; i < (int)row->count; i++) {
        const row_field *field = &row->fields[i];
        if (field->is_number)
            sqlite3_bind_int64(insert, i + 1, field->number);
        else
            sqlite3_bind_blob64(insert, i + 1, field->bytes.bytes, field->bytes.size,
                                SQLITE_STATIC);
    }
    return database_change(db, insert, error);
}

static bool copy_dimension(const repair *work, const loose_row *row, karst_error *error) {
    char name[KEY_LIMIT];
    store_origin origin = {row_text(row, 1, name), (uint64_t)row->fields[2].number,
                           work->book->coder.plain.items, work->book->coder.plain.count};
    return dimension_write(&work->to, (size_t)row->fields[0].number, &origin, error);
}

/* The rest follows from these, or waits in the ledger until the end. */
static bool take_row(void *context, const loose_row *row, karst_error *error) {
    repair *work = context;
    row_table table = TABLE_NONE;
    char name[KEY_LIMIT];
    if (!ledger_enter(work->book, row, &table, error))
        return false;
    switch (table) {
    case TABLE_DIMENSIONS:
        return copy_dimension(work, row, error);
    case TABLE_CHUNKS:
        return copy_row(&work->to, work->add_chunk, row, error);
    case TABLE_MARKS:
        return copy_row(&work->to, work->add_marks, row, error);
    case TABLE_RECORDS:
        return copy_row(&work->to, work->add_record, row, error);
    case TABLE_FACTS:
        return strcmp(row_text(row, 0, name), PICTURE_FACT) != 0 ||
               picture_fact_write(&work->to, row_value(row), error);
    default:
        return true;
    }
}

/* Its edited chunks hang in empty space. */
static bool write_empty_dimension(const repair *work, size_t number, karst_error *error) {
    store_origin origin = {.name = work->book->pages[number].name, .seed = work->book->seed};
    uint8_t *recipe =
        recipe_encode(work->from.heap, &(karst_recipe){.name = "lost"}, &origin.recipe_size, error);
    origin.recipe = recipe;
    bool written = recipe && dimension_write(&work->to, number, &origin, error);
    karst_free(recipe);
    return written;
}

static bool finish_dimension(const repair *work, size_t number, karst_error *error) {
    const ledger_page *page = &work->book->pages[number];
    region_index index = {.dimension = (int)number, .lock = PTHREAD_MUTEX_INITIALIZER};
    tallies sums = page->found;
    const store_batch *unsaved = number == work->unsaved_dimension ? work->unsaved : NULL;
    bool written = (page->recipe_copies > 0 || write_empty_dimension(work, number, error)) &&
                   chunks_list_regions(&index, &work->to, &sums.regions, error) &&
                   regions_write_all(&index, &work->to, error) &&
                   ledger_drop_stale_marks(work->book, &index, unsaved, &work->to, error) &&
                   tallies_write(&work->to, (int)number, sums, error);
    regions_clear(&index);
    return written;
}

/* Where SQLite's own pages are damaged, chunks may have been saved without their marks. */
static bool drop_marks_if_outdated(const repair *work, karst_error *error) {
    return (database_check_format(&work->from, NULL) &&
            database_check_structure(&work->from, NULL)) ||
           database_run(&work->to, "DELETE FROM marks", error);
}

static bool finish(const repair *work, karst_error *error) {
    ledger *book = work->book;
    if (book->sound_rows == 0)
        return karst_fail(error, KARST_ERROR_CORRUPT,
                          "%s is not a Karst world, or nothing is left of it", work->from.name);
    bool written = ledger_balance(book, error) && drop_marks_if_outdated(work, error);
    for (size_t number = 0; written && number < book->dimension_count; number++)
        written = finish_dimension(work, number, error);
    return written && packs_write(&work->to, &book->packs, error) &&
           opening_write(&work->to, book->opening < book->dimension_count ? book->opening : 0,
                         error);
}

/* The draft is no world until it is renamed, so it needs no journal. */
static bool write_draft(const char *draft, void *context, karst_error *error) {
    repair *work = context;
    database *db = &work->to;
    bool written =
        database_connect(db, draft, error) &&
        database_run(db,
                     "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
                     "PRAGMA secure_delete = ON",
                     error) &&
        database_format(db, error) && database_run(db, "BEGIN", error) &&
        (work->add_chunk =
             database_prepare(db, "INSERT INTO chunks VALUES(?, ?, ?, ?, ?, ?)", error)) &&
        (work->add_marks =
             database_prepare(db, "INSERT INTO marks VALUES(?, ?, ?, ?, ?, ?)", error)) &&
        (work->add_record =
             database_prepare(db, "INSERT INTO records VALUES(?, CAST(? AS TEXT), ?, ?)", error)) &&
        rows_salvage(&work->from, work->path, take_row, work, error) && finish(work, error) &&
        database_run(db, "COMMIT", error);
    sqlite3_finalize(work->add_chunk);
    sqlite3_finalize(work->add_marks);
    sqlite3_finalize(work->add_record);
    sqlite3_close(db->connection);
    return written;
}

static bool salvage(const karst_allocator *heap, const char *from, const char *to,
                    const store_batch *unsaved, size_t unsaved_dimension, karst_audit *audit,
                    karst_error *error) {
    repair work = {.unsaved = unsaved,
                   .unsaved_dimension = unsaved_dimension,
                   .from = {.name = from, .heap = heap},
                   .to = {.name = to, .heap = heap},
                   .path = world_file_find(heap, from, error)};
    bool repaired = work.path && database_connect(&work.from, work.path, error) &&
                    database_check_not_newer(&work.from, error) &&
                    (work.book = ledger_create(heap, error)) &&
                    world_file_draft(heap, to, write_draft, &work, error);
    sqlite3_close(work.from.connection);
    ledger_close(work.book, audit);
    karst_free(work.path);
    return repaired;
}

bool karst_save_repair(const karst_allocator *allocator, const char *from, const char *to,
                       karst_audit *audit, karst_error *error) {
    *audit = (karst_audit){0};
    char *path = world_file_find(allocator, from, error);
    bool is_free = path && writer_lock_check_free(path, from, error);
    reader_lock presence = is_free ? reader_lock_take(path) : (reader_lock){0};
    karst_free(path);
    bool repaired = is_free && salvage(allocator, from, to, NULL, 0, audit, error);
    reader_lock_release(&presence);
    return repaired;
}

bool store_rescue(const store *file, const karst_blocks *blocks, const store_batch *batch,
                  const char *to, karst_audit *audit, karst_error *error) {
    if (!file->writer.connection || !file->path)
        return karst_fail(error, KARST_ERROR_INVALID, "%s is no file that is open for writing",
                          file->name);
    size_t number = store_get_dimension(file);
    if (!salvage(blocks->heap, file->path, to, batch, number, audit, error))
        return false;
    store *copy = store_open(blocks->heap, to, false, error);
    bool written = copy &&
                   (number < store_count_dimensions(copy) ||
                    database_damaged(&file->reader, "a dimension is missing", error)) &&
                   store_enter(copy, number, error) && store_write(copy, blocks, batch, error);
    store_close(copy);
    if (!written)
        karst_save_delete(blocks->heap, to, NULL);
    return written;
}
