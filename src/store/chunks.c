/* The table of edited chunks. */
#include "base/memory.h"
#include "store/parts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void bind_key(sqlite3_stmt *statement, int number, karst_chunk_pos pos,
                     char key[KEY_LIMIT]) {
    sqlite3_bind_int(statement, 1, number);
    sqlite3_bind_int(statement, 2, pos.x);
    sqlite3_bind_int(statement, 3, pos.z);
    sqlite3_bind_int(statement, 4, pos.y);
    (void)snprintf(key, KEY_LIMIT, "chunks/%d/%d/%d/%d", number, pos.x, pos.z, pos.y);
}

/* No pack defines it, so it is solid and looks out of place. */
static const char STAND_IN[] = "karst:damaged";

static bool fail_chunk(const store *file, karst_chunk_pos pos, karst_error *error) {
    karst_pos corner = chunk_box(pos).min;
    char what[80];
    (void)snprintf(what, sizeof what, "the chunk at %d %d %d, which is kept as it is", corner.x,
                   corner.y, corner.z);
    return database_damaged(&file->reader, what, error);
}

bool store_check_chunk(const store *file, const karst_blocks *blocks, karst_chunk_pos pos,
                       const chunk *cells, karst_error *error) {
    return strcmp(block_info_of(blocks, cells->palette[0])->def.name, STAND_IN) != 0 ||
           fail_chunk(file, pos, error);
}

static bool fetch_frame(store *file, karst_chunk_pos pos, frame_coder *coder, karst_error *error) {
    if (!file->find_chunk)
        file->find_chunk = database_prepare(
            &file->reader,
            "SELECT cells, checksum FROM chunks WHERE dimension = ? AND x = ? AND z = ? AND y = ?",
            error);
    sqlite3_stmt *query = file->find_chunk;
    if (!query)
        return false;
    char key[KEY_LIMIT];
    bind_key(query, file->here->number, pos, key);
    byte_span frame;
    return database_find(&file->reader, query, "missing", error) &&
           (row_read(query, key, &frame) || frame_flawed("a wrong checksum", error)) &&
           (frame_keep(coder, frame) || fail_memory(error));
}

static const chunk *read_chunk(store *file, karst_blocks *blocks, karst_chunk_pos pos,
                               frame_coder *coder, karst_error *error) {
    mutex_lock(&file->reader_lock);
    bool fetched = fetch_frame(file, pos, coder, error);
    sqlite3_reset(file->find_chunk);
    mutex_unlock(&file->reader_lock);
    byte_span frame = {coder->packed.items, coder->packed.count};
    return fetched ? frame_unpack(coder, blocks, frame, error) : NULL;
}

/* Damage, or a bad spot on the disk, goes to `damage` and is no failure. */
static bool put_chunk(store *file, karst_blocks *blocks, karst_chunk_pos pos, frame_coder *coder,
                      column *stack, karst_error *damage, karst_error *error) {
    karst_error cause = {0};
    const chunk *cells = read_chunk(file, blocks, pos, coder, &cause);
    if (!cells) {
        karst_block stand_in = KARST_AIR;
        if (cause.code == KARST_ERROR_MEMORY || cause.code == KARST_ERROR_BUSY)
            return fail_with(error, &cause);
        if (!blocks_intern(blocks, STAND_IN, &stand_in, error))
            return false;
        fail_chunk(file, pos, damage);
        cells = chunk_of_block(blocks, stand_in);
    }
    return column_put(blocks->heap, stack, pos.y, cells) || fail_memory(error);
}

bool store_read_column(store *file, karst_blocks *blocks, column_pos pos, column *stack,
                       karst_error *error) {
    int32_t heights[COLUMN_CHUNKS];
    size_t count = regions_find(&file->here->regions, pos, heights);
    frame_coder coder = {.heap = file->reader.heap};
    karst_error damage = {0};
    bool whole = true;
    for (size_t i = 0; whole && i < count; i++)
        whole = put_chunk(file, blocks, (karst_chunk_pos){pos.x, heights[i], pos.z}, &coder, stack,
                          &damage, error);
    frame_coder_clear(&coder);
    return whole && (damage.code == KARST_OK || fail_with(error, &damage));
}

bool chunks_list_regions(region_index *index, const database *db, uint64_t *tally,
                         karst_error *error) {
    sqlite3_stmt *query = database_prepare_in(
        db, index->dimension, "SELECT x, y, z FROM chunks WHERE dimension = ?", error);
    LIST(karst_chunk_pos) found = {0};
    bool ok = query != NULL;
    for (int status; ok && (status = sqlite3_step(query)) != SQLITE_DONE;) {
        karst_chunk_pos pos = {sqlite3_column_int(query, 0), sqlite3_column_int(query, 1),
                               sqlite3_column_int(query, 2)};
        if (status != SQLITE_ROW)
            ok = database_fail(db, error);
        else if (chunk_key_is_in_world(pos.x, pos.y, pos.z))
            ok = LIST_PUSH(db->heap, found, pos) || fail_memory(error);
    }
    sqlite3_finalize(query);
    ok = ok && regions_gather(db->heap, index, found.items, found.count, tally, error);
    karst_free(found.items);
    return ok;
}

uint64_t store_count_chunks(store *file) {
    mutex_lock(&file->here->regions.lock);
    uint64_t count = file->here->regions.chunk_count;
    mutex_unlock(&file->here->regions.lock);
    return count;
}

/* Of two chunks for one place, the later in the batch is written later. */
static int compare_chunks(const void *left, const void *right) {
    const store_chunk *a = *(const store_chunk *const *)left;
    const store_chunk *b = *(const store_chunk *const *)right;
    int order = regions_compare(a->pos, b->pos);
    return order != 0 ? order : (a > b) - (a < b);
}

static bool look_alike(const chunk *a, const chunk *b) {
    return a == b || (a->plane_count == 0 && b->plane_count == 0 &&
                      a->palette[0] == b->palette[0] && a->layer == b->layer);
}

static bool write_rows(store *file, const karst_blocks *blocks, const store_batch *batch,
                       const store_chunk *const *chunks, karst_error *error) {
    sqlite3_stmt *insert =
        database_prepare(&file->writer,
                         "INSERT INTO chunks VALUES(?1, ?2, ?3, ?4, ?5, ?6)"
                         " ON CONFLICT(dimension, x, z, y) DO UPDATE SET cells = ?5, checksum = ?6",
                         error);
    bool written = insert != NULL;
    byte_span frame = {0};
    for (size_t i = 0; written && i < batch->chunk_count; i++) {
        if (i == 0 || !look_alike(chunks[i - 1]->cells, chunks[i]->cells))
            frame = batch->frames ? batch->frames[chunks[i] - batch->chunks] : (byte_span){0};
        if (frame.size > 0 || frame_pack(&file->packing, blocks, chunks[i]->cells, &frame)) {
            char key[KEY_LIMIT];
            bind_key(insert, file->here->number, chunks[i]->pos, key);
            row_bind(insert, key, frame);
            written = database_change(&file->writer, insert, error);
        } else {
            written = fail_memory(error);
        }
    }
    sqlite3_finalize(insert);
    return written;
}

bool chunks_write(store *file, const karst_blocks *blocks, const store_batch *batch,
                  uint64_t *tally, karst_error *error) {
    size_t count = batch->chunk_count;
    if (count == 0)
        return true;
    for (size_t i = 0; i < count; i++)
        if (batch->chunks[i].pos.y < 0 || batch->chunks[i].pos.y >= COLUMN_CHUNKS)
            return karst_fail(error, KARST_ERROR_INVALID, "cannot save a chunk outside the world");
    const store_chunk **sorted = heap_zeroed(blocks->heap, count, sizeof(const store_chunk *));
    if (!sorted)
        return fail_memory(error);
    for (size_t i = 0; i < count; i++)
        sorted[i] = &batch->chunks[i];
    qsort((void *)sorted, count, sizeof(const store_chunk *), compare_chunks);
    bool written = write_rows(file, blocks, batch, sorted, error) &&
                   regions_stage(&file->here->regions, &file->writer, sorted, count, tally, error);
    karst_free((void *)sorted);
    return written;
}
