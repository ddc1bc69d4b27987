/* The table of marks. Every tile over an edited chunk has a row, even if nothing shows in it, so
 * the lists of regions tell both when to query and when a row is lost. */
#include "base/memory.h"
#include "store/parts.h"

#include <stdio.h>

struct store_marks {
    karst_tile_pos pos;
    size_t size;
    uint8_t frame[];
};

static void bind_key(sqlite3_stmt *statement, int number, karst_tile_pos pos, char key[KEY_LIMIT]) {
    sqlite3_bind_int(statement, 1, number);
    sqlite3_bind_int(statement, 2, pos.level);
    sqlite3_bind_int(statement, 3, pos.x);
    sqlite3_bind_int(statement, 4, pos.z);
    (void)snprintf(key, KEY_LIMIT, "marks/%d/%d/%d/%d", number, pos.level, pos.x, pos.z);
}

static bool fetch_frame(store *file, karst_tile_pos pos, frame_coder *coder, karst_error *error) {
    if (!file->find_marks)
        file->find_marks =
            database_prepare(&file->reader,
                             "SELECT cells, checksum FROM marks"
                             " WHERE dimension = ? AND level = ? AND x = ? AND z = ?",
                             error);
    if (!file->find_marks)
        return false;
    char key[KEY_LIMIT];
    bind_key(file->find_marks, file->here->number, pos, key);
    byte_span frame;
    return database_find(&file->reader, file->find_marks, "missing", error) &&
           (row_read(file->find_marks, key, &frame) || frame_flawed("a wrong checksum", error)) &&
           (frame_keep(coder, frame) || fail_memory(error));
}

bool store_has_edits(store *file, karst_tile_pos pos) {
    return regions_hold_tile(&file->here->regions, pos);
}

bool store_list_top_tiles(store *file, map *tiles) {
    region_index *index = &file->here->regions;
    bool room = true;
    karst_tile_pos pos;
    mutex_lock(&index->lock);
    for (size_t cursor = 0; room && tile_set_next(&index->tiles, &cursor, &pos);)
        room = pos.level < KARST_LEVEL_MAX || tile_set_add(file->reader.heap, tiles, pos);
    mutex_unlock(&index->lock);
    return room;
}

static bool read_marks(store *file, karst_blocks *blocks, karst_tile_pos pos, mark_tile *tile,
                       karst_error *error) {
    frame_coder coder = {.heap = file->reader.heap};
    mutex_lock(&file->reader_lock);
    bool sound = fetch_frame(file, pos, &coder, error);
    sqlite3_reset(file->find_marks);
    mutex_unlock(&file->reader_lock);
    byte_span frame = {coder.packed.items, coder.packed.count};
    sound = sound && frame_unpack_marks(&coder, blocks, frame, pos.level, tile, error);
    frame_coder_clear(&coder);
    return sound;
}

bool store_read_marks(store *file, karst_blocks *blocks, karst_tile_pos pos, mark_tile *tile,
                      karst_error *error) {
    karst_error flaw = {0};
    if (store_has_edits(file, pos) && read_marks(file, blocks, pos, tile, &flaw))
        return true;
    memset(tile, 0, sizeof *tile);
    if (flaw.code != KARST_ERROR_CORRUPT && flaw.code != KARST_ERROR_INVALID)
        return flaw.code == KARST_OK || fail_with(error, &flaw);
    int32_t width = CHUNK_SIZE << pos.level;
    return karst_fail(
        error, KARST_ERROR_CORRUPT,
        "%s has a damaged far view of the edits in the %d blocks from %d %d; no blocks"
        " are lost, and playing the world makes it again",
        file->name, width, pos.x * width, pos.z * width);
}

store_marks *store_pack_marks(store *file, const karst_blocks *blocks, karst_tile_pos pos,
                              const mark_tile *tile) {
    byte_span frame;
    store_marks *packed = NULL;
    if (!frame_pack_marks(&file->packing, blocks, tile, &frame) ||
        !(packed = heap_allocate(blocks->heap, sizeof *packed + frame.size)))
        return NULL;
    *packed = (store_marks){pos, frame.size};
    if (frame.size > 0)
        memcpy(packed->frame, frame.bytes, frame.size);
    return packed;
}

bool marks_write(const database *db, int number, const store_batch *batch, karst_error *error) {
    if (batch->marks_count == 0)
        return true;
    sqlite3_stmt *insert = database_prepare(
        db,
        "INSERT INTO marks VALUES(?1, ?2, ?3, ?4, ?5, ?6)"
        " ON CONFLICT(dimension, level, x, z) DO UPDATE SET cells = ?5, checksum = ?6",
        error);
    bool written = insert != NULL;
    for (size_t i = 0; written && i < batch->marks_count; i++) {
        const store_marks *packed = batch->marks[i];
        char key[KEY_LIMIT];
        bind_key(insert, number, packed->pos, key);
        row_bind(insert, key, (byte_span){packed->frame, packed->size});
        written = database_change(db, insert, error);
    }
    sqlite3_finalize(insert);
    return written;
}

bool marks_delete(const database *db, int number, const map *tiles, karst_error *error) {
    sqlite3_stmt *removal = database_prepare(
        db, "DELETE FROM marks WHERE dimension = ? AND level = ? AND x = ? AND z = ?", error);
    bool deleted = removal != NULL;
    karst_tile_pos pos;
    for (size_t cursor = 0; deleted && tile_set_next(tiles, &cursor, &pos);) {
        char key[KEY_LIMIT];
        bind_key(removal, number, pos, key);
        deleted = database_change(db, removal, error);
    }
    sqlite3_finalize(removal);
    return deleted;
}
