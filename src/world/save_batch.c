#include "world/save_batch.h"

#include "base/memory.h"
#include "common/hash.h"
#include "world/sites.h"

#include <string.h>

typedef void releaser(void *value);

static void release_chunk(void *cells) {
    chunk_release(cells);
}

static void release_column(void *value) {
    edited_column *place = value;
    column_release(place->generated);
    column_release(place->edited);
    karst_free(place);
}

/* Takes over the value. There must be room in the map. */
static void replace(map *values, uint64_t key, void *value, releaser *release) {
    void *old = map_get(values, key);
    if (old)
        release(old);
    map_set(values, key, value);
}

static void replace_all(map *values, map *newer, releaser *release) {
    size_t cursor = 0;
    for (void *value; (value = map_next(newer, &cursor));)
        replace(values, map_key_before(newer, cursor), value, release);
    map_clear(newer);
}

static void release_all(map *values, releaser *release) {
    size_t cursor = 0;
    for (void *value; (value = map_next(values, &cursor));)
        release(value);
    map_clear(values);
}

bool save_batch_add_chunk(const karst_allocator *heap, save_batch *batch, karst_chunk_pos pos,
                          const chunk *cells) {
    if (!map_reserve(heap, &batch->chunks, 1))
        return false;
    replace(&batch->chunks, chunk_key(pos), (chunk *)chunk_retain(cells), release_chunk);
    return true;
}

bool save_batch_add_column(const karst_allocator *heap, save_batch *batch, edited_column place) {
    edited_column *copy =
        map_reserve(heap, &batch->columns, 1) ? heap_allocate(heap, sizeof *copy) : NULL;
    if (!copy)
        return false;
    *copy = (edited_column){place.pos, column_retain(place.generated), column_retain(place.edited)};
    replace(&batch->columns, column_key(place.pos), copy, release_column);
    return true;
}

bool save_batch_add_record(const karst_allocator *heap, save_batch *batch,
                           const store_record *record) {
    size_t name_size = strlen(record->name) + 1;
    store_record *copy = NULL;
    if (!map_reserve(heap, &batch->records, 1) ||
        !(copy = heap_allocate(heap, sizeof *copy + name_size + record->size)))
        return false;
    char *name = memcpy(copy + 1, record->name, name_size);
    *copy = (store_record){.name = name, .size = record->size};
    if (record->size > 0)
        copy->bytes = memcpy(name + name_size, record->bytes, record->size);
    replace(&batch->records, hash_text(name), copy, karst_free);
    return true;
}

void save_batch_clear(save_batch *batch) {
    release_all(&batch->chunks, release_chunk);
    release_all(&batch->columns, release_column);
    release_all(&batch->records, karst_free);
}

static bool is_empty(const save_batch *batch) {
    return batch->chunks.count == 0 && batch->records.count == 0;
}

bool save_batch_absorb(const karst_allocator *heap, save_batch *batch, save_batch *newer) {
    if (is_empty(batch)) {
        save_batch_clear(batch);
        *batch = *newer;
        *newer = (save_batch){0};
        return true;
    }
    if (!map_reserve(heap, &batch->chunks, newer->chunks.count) ||
        !map_reserve(heap, &batch->columns, newer->columns.count) ||
        !map_reserve(heap, &batch->records, newer->records.count))
        return false;
    replace_all(&batch->chunks, &newer->chunks, release_chunk);
    replace_all(&batch->columns, &newer->columns, release_column);
    replace_all(&batch->records, &newer->records, karst_free);
    return true;
}

bool save_batch_list(const karst_allocator *heap, const save_batch *batch, store_batch *rows,
                     karst_error *error) {
    store_chunk *chunks = heap_zeroed(heap, batch->chunks.count + 1, sizeof *chunks);
    store_record *records = heap_zeroed(heap, batch->records.count + 1, sizeof *records);
    *rows = (store_batch){.chunks = chunks, .records = records};
    if (!chunks || !records)
        return fail_memory(error);
    size_t cursor = 0;
    for (const chunk *cells; (cells = map_next(&batch->chunks, &cursor));)
        chunks[rows->chunk_count++] =
            (store_chunk){chunk_of_key(map_key_before(&batch->chunks, cursor)), cells};
    cursor = 0;
    for (const store_record *record; (record = map_next(&batch->records, &cursor));)
        records[rows->record_count++] = *record;
    return true;
}

void save_batch_unlist(const store_batch *rows) {
    karst_free((void *)rows->chunks);
    karst_free((void *)rows->records);
}
