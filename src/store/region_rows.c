/* The lists as rows of the table `regions`: loading, rebuilding and writing them. */
#include "base/memory.h"
#include "store/region_list.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void spell_key(char key[KEY_LIMIT], const region_index *index, column_pos place) {
    (void)snprintf(key, KEY_LIMIT, "regions/%d/%d/%d", index->dimension, place.x, place.z);
}

static bool is_sound(const region *list) {
    for (size_t i = 1; i < list->count; i++)
        if (list->slots[i] <= list->slots[i - 1])
            return false;
    karst_chunk_pos last;
    return region_entry(list->place.x, list->place.z, list->slots[list->count - 1], &last);
}

static byte_span bytes_of(const region *list) {
    return (byte_span){(const uint8_t *)list->slots, list->count * sizeof *list->slots};
}

/* Takes over the list. */
static bool adopt(const karst_allocator *heap, region_index *index, region *list, uint64_t *tally,
                  karst_error *error) {
    char key[KEY_LIMIT];
    spell_key(key, index, list->place);
    list->checksum = row_checksum(key, bytes_of(list));
    if (!regions_add(heap, index, list, error) || !regions_reserve_tiles(heap, index, 1, error))
        return false;
    index->chunk_count += list->count;
    *tally ^= list->checksum;
    regions_add_tiles(heap, index, list);
    return true;
}

/* A list that is damaged is left out, which the tally shows. */
static bool load_row(const karst_allocator *heap, region_index *index, sqlite3_stmt *row,
                     uint64_t *tally, karst_error *error) {
    column_pos place = {sqlite3_column_int(row, 0), sqlite3_column_int(row, 1)};
    char key[KEY_LIMIT];
    spell_key(key, index, place);
    byte_span value;
    if (!row_read(row, key, &value) || value.size == 0 || value.size % sizeof(uint16_t) != 0 ||
        map_get(&index->by_place, column_key(place)))
        return true;
    region *list = region_create(heap, place, value.size / sizeof(uint16_t));
    if (!list)
        return fail_memory(error);
    memcpy(list->slots, value.bytes, value.size);
    list->count = value.size / sizeof(uint16_t);
    if (is_sound(list))
        return adopt(heap, index, list, tally, error);
    karst_free(list);
    return true;
}

bool regions_load(region_index *index, const database *db, uint64_t *tally, karst_error *error) {
    sqlite3_stmt *query = database_prepare_in(
        db, index->dimension, "SELECT x, z, chunks, checksum FROM regions WHERE dimension = ?",
        error);
    bool sound = query != NULL;
    *tally = 0;
    for (int status; sound && (status = sqlite3_step(query)) != SQLITE_DONE;)
        sound = status == SQLITE_ROW ? load_row(db->heap, index, query, tally, error)
                                     : database_fail(db, error);
    sqlite3_finalize(query);
    return sound;
}

static int compare_places(const void *a, const void *b) {
    return regions_compare(*(const karst_chunk_pos *)a, *(const karst_chunk_pos *)b);
}

bool regions_gather(const karst_allocator *heap, region_index *index, karst_chunk_pos *chunks,
                    size_t count, uint64_t *tally, karst_error *error) {
    *tally = 0;
    if (count > 0)
        qsort(chunks, count, sizeof *chunks, compare_places);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && key_of(chunks[end]) == key_of(chunks[first]))
            end++;
        region *list = region_create(heap, place_of(chunks[first]), end - first);
        if (!list)
            return fail_memory(error);
        for (size_t i = first; i < end; i++)
            list->slots[list->count++] = slot_of(chunks[i]);
        if (!adopt(heap, index, list, tally, error))
            return false;
    }
    return true;
}

static region *merged(const karst_allocator *heap, const region *old,
                      const store_chunk *const *chunks, size_t count) {
    region *list = region_create(heap, old->place, old->count + count);
    for (size_t kept = 0, added = 0; list && (kept < old->count || added < count);) {
        bool keep =
            added == count || (kept < old->count && old->slots[kept] < slot_of(chunks[added]->pos));
        uint16_t slot = keep ? old->slots[kept++] : slot_of(chunks[added++]->pos);
        if (list->count == 0 || list->slots[list->count - 1] != slot)
            list->slots[list->count++] = slot;
    }
    return list;
}

static sqlite3_stmt *prepare_insert(const region_index *index, const database *db,
                                    karst_error *error) {
    return database_prepare_in(db, index->dimension, "REPLACE INTO regions VALUES(?, ?, ?, ?, ?)",
                               error);
}

/* Returns its checksum. */
static uint64_t bind_list(sqlite3_stmt *insert, const region_index *index, const region *list) {
    char key[KEY_LIMIT];
    spell_key(key, index, list->place);
    sqlite3_bind_int(insert, 2, list->place.x);
    sqlite3_bind_int(insert, 3, list->place.z);
    return row_bind(insert, key, bytes_of(list));
}

bool regions_write_all(const region_index *index, const database *db, karst_error *error) {
    sqlite3_stmt *insert = prepare_insert(index, db, error);
    bool written = insert != NULL;
    size_t cursor = 0;
    for (const region *list; written && (list = map_next(&index->by_place, &cursor));) {
        bind_list(insert, index, list);
        written = database_change(db, insert, error);
    }
    sqlite3_finalize(insert);
    return written;
}

/* The chunks share a region. Only the writer changes the map, so it reads it without the lock. */
static bool stage_region(region_index *index, const database *db, sqlite3_stmt *insert,
                         const store_chunk *const *chunks, size_t count, uint64_t *tally,
                         karst_error *error) {
    column_pos place = place_of(chunks[0]->pos);
    /* An empty list holds the place, so that nothing can fail after the commit. */
    if (!map_get(&index->by_place, column_key(place)) &&
        !regions_add(db->heap, index, region_create(db->heap, place, 0), error))
        return false;
    const region *old = map_get(&index->by_place, column_key(place));
    region *list =
        LIST_RESERVE(db->heap, index->staged, 1) ? merged(db->heap, old, chunks, count) : NULL;
    if (!list)
        return fail_memory(error);
    if (list->count == old->count) {
        karst_free(list);
        return true;
    }
    index->staged.items[index->staged.count++] = list;
    list->checksum = bind_list(insert, index, list);
    *tally ^= old->checksum ^ list->checksum;
    return database_change(db, insert, error);
}

bool regions_stage(region_index *index, const database *db, const store_chunk *const *chunks,
                   size_t count, uint64_t *tally, karst_error *error) {
    sqlite3_stmt *insert = prepare_insert(index, db, error);
    bool written = insert != NULL;
    for (size_t first = 0, end = 0; written && first < count; first = end) {
        while (end < count && key_of(chunks[end]->pos) == key_of(chunks[first]->pos))
            end++;
        written = stage_region(index, db, insert, chunks + first, end - first, tally, error);
    }
    sqlite3_finalize(insert);
    return written && regions_reserve_tiles(db->heap, index, index->staged.count, error);
}
