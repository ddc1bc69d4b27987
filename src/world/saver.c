#include "world/saver.h"

#include "base/hash.h"
#include "world/sites.h"

#include <stdlib.h>
#include <string.h>

enum { RETRY_SECONDS = 2 };

/* Each takes over the value. There must be room in the map. */
static void replace_chunk(map *chunks, uint64_t key, const chunk *cells) {
    chunk_release(map_get(chunks, key));
    map_put(chunks, key, (chunk *)cells);
}

static void replace_record(map *records, uint64_t key, store_record *record) {
    free(map_get(records, key));
    map_put(records, key, record);
}

bool save_batch_add_chunk(save_batch *batch, karst_chunk_pos pos, const chunk *cells) {
    if (!map_reserve(&batch->chunks, 1))
        return false;
    replace_chunk(&batch->chunks, chunk_key(pos), chunk_retain(cells));
    return true;
}

bool save_batch_add_record(save_batch *batch, const store_record *record) {
    size_t name_size = strlen(record->name) + 1;
    store_record *copy = NULL;
    if (!map_reserve(&batch->records, 1) ||
        !(copy = malloc(sizeof *copy + name_size + record->size)))
        return false;
    char *name = memcpy(copy + 1, record->name, name_size);
    *copy = (store_record){.name = name, .size = record->size};
    if (record->size > 0)
        copy->bytes = memcpy(name + name_size, record->bytes, record->size);
    replace_record(&batch->records, hash_text(name), copy);
    return true;
}

void save_batch_clear(save_batch *batch) {
    size_t cursor = 0;
    for (const chunk *cells; (cells = map_next(&batch->chunks, &cursor));)
        chunk_release(cells);
    cursor = 0;
    for (store_record *record; (record = map_next(&batch->records, &cursor));)
        free(record);
    map_clear(&batch->chunks);
    map_clear(&batch->records);
}

static bool is_empty(const save_batch *batch) {
    return batch->chunks.count == 0 && batch->records.count == 0;
}

static bool absorb(save_batch *batch, save_batch *newer) {
    if (is_empty(batch)) {
        save_batch_clear(batch);
        *batch = *newer;
        *newer = (save_batch){0};
        return true;
    }
    if (!map_reserve(&batch->chunks, newer->chunks.count) ||
        !map_reserve(&batch->records, newer->records.count))
        return false;
    size_t cursor = 0;
    for (const chunk *cells; (cells = map_next(&newer->chunks, &cursor));)
        replace_chunk(&batch->chunks, map_key_before(&newer->chunks, cursor), cells);
    cursor = 0;
    for (store_record *record; (record = map_next(&newer->records, &cursor));)
        replace_record(&batch->records, map_key_before(&newer->records, cursor), record);
    map_clear(&newer->chunks);
    map_clear(&newer->records);
    return true;
}

static bool write_batch(saver *saving, karst_error *error) {
    const save_batch *from = &saving->writing;
    store_chunk *chunks = calloc(from->chunks.count + 1, sizeof *chunks);
    store_record *records = calloc(from->records.count + 1, sizeof *records);
    store_batch batch = {.chunks = chunks, .records = records};
    bool ok = (chunks && records) || fail_memory(error);
    size_t cursor = 0;
    for (const chunk *cells; ok && (cells = map_next(&from->chunks, &cursor));)
        chunks[batch.chunk_count++] =
            (store_chunk){chunk_of_key(map_key_before(&from->chunks, cursor)), cells};
    cursor = 0;
    for (const store_record *record; ok && (record = map_next(&from->records, &cursor));)
        records[batch.record_count++] = *record;
    ok = ok && store_write(saving->file, saving->blocks, &batch, error);
    free(chunks);
    free(records);
    return ok;
}

/* Call with the lock held. */
static void schedule(saver *saving) {
    if (saving->scheduled || saver_has_saved(saving, saving->serial))
        return;
    saving->scheduled = true;
    job_queue_submit(saving->jobs, &saving->task, PRIORITY_SAVE);
}

static void run_save(job *task) {
    saver *saving = (saver *)task;
    karst_error error = {0};
    pthread_mutex_lock(&saving->lock);
    uint64_t serial = saving->serial;
    bool ok = absorb(&saving->writing, &saving->waiting) || fail_memory(&error);
    pthread_mutex_unlock(&saving->lock);

    ok = ok && write_batch(saving, &error);
    if (ok) {
        save_batch_clear(&saving->writing);
        atomic_store(&saving->saved_serial, serial);
    }

    pthread_mutex_lock(&saving->lock);
    saving->failure_is_news = !ok && (saving->failure_is_news || saving->failure.code == KARST_OK);
    saving->failure = error;
    saving->scheduled = false;
    if (ok)
        schedule(saving);
    else
        saving->failed_at = time(NULL);
    pthread_mutex_unlock(&saving->lock);
}

void saver_init(saver *saving) {
    *saving = (saver){.task = {.run = run_save}};
    pthread_mutex_init(&saving->lock, NULL);
}

void saver_destroy(saver *saving) {
    save_batch_clear(&saving->waiting);
    save_batch_clear(&saving->writing);
    pthread_mutex_destroy(&saving->lock);
}

uint64_t saver_add(saver *saving, save_batch *batch) {
    pthread_mutex_lock(&saving->lock);
    uint64_t serial = absorb(&saving->waiting, batch) ? ++saving->serial : 0;
    schedule(saving);
    pthread_mutex_unlock(&saving->lock);
    return serial;
}

bool saver_has_saved(const saver *saving, uint64_t serial) {
    return serial <= atomic_load(&((saver *)saving)->saved_serial);
}

bool saver_update(saver *saving, karst_error *error) {
    pthread_mutex_lock(&saving->lock);
    bool ok = !saving->failure_is_news || fail_with(error, &saving->failure);
    saving->failure_is_news = false;
    if (saving->failure.code != KARST_OK && llabs(time(NULL) - saving->failed_at) >= RETRY_SECONDS)
        schedule(saving);
    pthread_mutex_unlock(&saving->lock);
    return ok;
}

bool saver_flush(saver *saving, karst_error *error) {
    pthread_mutex_lock(&saving->lock);
    schedule(saving);
    while (saving->scheduled) {
        pthread_mutex_unlock(&saving->lock);
        job_queue_help(saving->jobs);
        pthread_mutex_lock(&saving->lock);
    }
    bool ok = saver_has_saved(saving, saving->serial) || fail_with(error, &saving->failure);
    saving->failure_is_news = false;
    pthread_mutex_unlock(&saving->lock);
    return ok;
}
