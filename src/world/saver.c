#include "world/saver.h"

#include "base/hash.h"
#include "world/sites.h"

#include <stdlib.h>
#include <string.h>

enum { RETRY_SECONDS = 1, REMINDER_SECONDS = 20, BACKLOG_CHUNK_LIMIT = 256 };

typedef void releaser(void *value);

static void release_chunk(void *cells) {
    chunk_release(cells);
}

static void release_column(void *value) {
    edited_column *place = value;
    column_release(place->generated);
    column_release(place->edited);
    free(place);
}

/* Takes over the value. There must be room in the map. */
static void replace(map *values, uint64_t key, void *value, releaser *release) {
    void *old = map_get(values, key);
    if (old)
        release(old);
    map_put(values, key, value);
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

bool save_batch_add_chunk(save_batch *batch, karst_chunk_pos pos, const chunk *cells) {
    if (!map_reserve(&batch->chunks, 1))
        return false;
    replace(&batch->chunks, chunk_key(pos), (chunk *)chunk_retain(cells), release_chunk);
    return true;
}

bool save_batch_add_column(save_batch *batch, edited_column place) {
    edited_column *copy = map_reserve(&batch->columns, 1) ? malloc(sizeof *copy) : NULL;
    if (!copy)
        return false;
    *copy = (edited_column){place.pos, column_retain(place.generated), column_retain(place.edited)};
    replace(&batch->columns, column_key(place.pos), copy, release_column);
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
    replace(&batch->records, hash_text(name), copy, free);
    return true;
}

void save_batch_clear(save_batch *batch) {
    release_all(&batch->chunks, release_chunk);
    release_all(&batch->columns, release_column);
    release_all(&batch->records, free);
}

static bool is_empty(const save_batch *batch) {
    return batch->chunks.count == 0 && batch->records.count == 0;
}

bool save_batch_absorb(save_batch *batch, save_batch *newer) {
    if (is_empty(batch)) {
        save_batch_clear(batch);
        *batch = *newer;
        *newer = (save_batch){0};
        return true;
    }
    if (!map_reserve(&batch->chunks, newer->chunks.count) ||
        !map_reserve(&batch->columns, newer->columns.count) ||
        !map_reserve(&batch->records, newer->records.count))
        return false;
    replace_all(&batch->chunks, &newer->chunks, release_chunk);
    replace_all(&batch->columns, &newer->columns, release_column);
    replace_all(&batch->records, &newer->records, free);
    return true;
}

/* Marks can be made again and chunks cannot, so a ruined table of marks must not hold these up. */
static bool write_with_marks(saver *saving, store_batch batch, const map *damaged,
                             karst_error *error) {
    mark_update update = {.file = saving->file,
                          .blocks = saving->blocks,
                          .workspaces = saving->workspaces,
                          .columns = &saving->writing.columns,
                          .damaged = damaged,
                          .reshaped = &saving->reshaping};
    bool ok = mark_update_run(&update) || fail_memory(error);
    store_batch marked = batch;
    marked.marks = update.rows.items;
    marked.marks_count = update.rows.count;
    ok = ok && store_write(saving->file, saving->blocks, &marked, error);
    mark_update_clear(&update);
    if (ok || error->code != KARST_ERROR_CORRUPT)
        return ok;
    map_clear(&saving->reshaping);
    *error = (karst_error){0};
    return store_write(saving->file, saving->blocks, &batch, error);
}

static bool write_batch(saver *saving, const map *damaged, karst_error *error) {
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
    ok = ok && write_with_marks(saving, batch, damaged, error);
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

static bool publish_reshaping(saver *saving) {
    mutex_lock(&saving->lock);
    bool room = map_reserve(&saving->reshaped, saving->reshaping.count);
    karst_tile_pos pos;
    for (size_t cursor = 0; room && tile_set_next(&saving->reshaping, &cursor, &pos);)
        tile_set_add(&saving->reshaped, pos);
    mutex_unlock(&saving->lock);
    if (room)
        map_clear(&saving->reshaping);
    return room;
}

static void run_save(job *task) {
    saver *saving = (saver *)task;
    karst_error error = {0};
    mutex_lock(&saving->lock);
    uint64_t serial = saving->serial;
    bool ok = save_batch_absorb(&saving->writing, &saving->waiting) || fail_memory(&error);
    saving->writing_count = saving->writing.chunks.count;
    map damaged = saving->damaged;
    saving->damaged = (map){0};
    mutex_unlock(&saving->lock);

    ok = ok && write_batch(saving, &damaged, &error) &&
         (publish_reshaping(saving) || fail_memory(&error));
    map_clear(&damaged);
    if (ok) {
        log_write(saving->log, KARST_LOG_DEBUG, "saved %zu chunks and %zu records",
                  saving->writing.chunks.count, saving->writing.records.count);
        save_batch_clear(&saving->writing);
        atomic_store(&saving->saved_serial, serial);
    } else {
        log_write(saving->log, KARST_LOG_ERROR, "cannot save: %s", error.message);
    }

    mutex_lock(&saving->lock);
    saving->failure_is_news = !ok && (saving->failure_is_news || saving->failure.code == KARST_OK);
    saving->failure = error;
    saving->scheduled = false;
    saving->writing_count = saving->writing.chunks.count;
    if (ok) {
        schedule(saving);
    } else if (!saving->will_retry) {
        saving->will_retry = true;
        job_queue_submit_later(saving->jobs, &saving->retry, RETRY_SECONDS);
    }
    mutex_unlock(&saving->lock);
}

static void run_retry(job *task) {
    saver *saving = CHAIN_OWNER(&task->link, saver, retry.link);
    mutex_lock(&saving->lock);
    saving->will_retry = false;
    schedule(saving);
    mutex_unlock(&saving->lock);
}

void saver_init(saver *saving) {
    *saving = (saver){.task = {.run = run_save}, .retry = {.run = run_retry}};
    mutex_init(&saving->lock);
}

void saver_destroy(saver *saving) {
    save_batch_clear(&saving->waiting);
    save_batch_clear(&saving->writing);
    map_clear(&saving->reshaping);
    map_clear(&saving->reshaped);
    map_clear(&saving->damaged);
    mutex_destroy(&saving->lock);
}

uint64_t saver_add(saver *saving, save_batch *batch) {
    mutex_lock(&saving->lock);
    uint64_t serial = save_batch_absorb(&saving->waiting, batch) ? ++saving->serial : 0;
    schedule(saving);
    mutex_unlock(&saving->lock);
    return serial;
}

/* If memory runs out, the next reader of the tile asks again. */
void saver_mend(saver *saving, karst_tile_pos pos) {
    mutex_lock(&saving->lock);
    saving->serial += tile_set_add(&saving->damaged, pos);
    schedule(saving);
    mutex_unlock(&saving->lock);
}

map saver_take_reshaped(saver *saving) {
    mutex_lock(&saving->lock);
    map tiles = saving->reshaped;
    saving->reshaped = (map){0};
    mutex_unlock(&saving->lock);
    return tiles;
}

bool saver_has_saved(const saver *saving, uint64_t serial) {
    return serial <= atomic_load(&((saver *)saving)->saved_serial);
}

/* Call these two with the lock held. */

static void help(saver *saving) {
    mutex_unlock(&saving->lock);
    job_queue_help(saving->jobs);
    mutex_lock(&saving->lock);
}

static bool tell_failure(saver *saving, karst_error *error) {
    saving->failure_is_news = false;
    saving->told_at = time(NULL);
    return fail_with(error, &saving->failure);
}

void saver_keep_up(saver *saving) {
    mutex_lock(&saving->lock);
    while (saving->scheduled && saving->failure.code == KARST_OK &&
           saving->writing_count + saving->waiting.chunks.count > BACKLOG_CHUNK_LIMIT)
        help(saving);
    mutex_unlock(&saving->lock);
}

bool saver_update(saver *saving, karst_error *error) {
    mutex_lock(&saving->lock);
    bool ok =
        saving->failure.code == KARST_OK ||
        (!saving->failure_is_news && llabs(time(NULL) - saving->told_at) < REMINDER_SECONDS) ||
        tell_failure(saving, error);
    mutex_unlock(&saving->lock);
    return ok;
}

bool saver_flush(saver *saving, karst_error *error) {
    mutex_lock(&saving->lock);
    /* An attempt that is under way may have begun before there was room. */
    for (int attempt = 0; attempt < 2; attempt++) {
        schedule(saving);
        while (saving->scheduled)
            help(saving);
    }
    bool ok = saver_has_saved(saving, saving->serial) || tell_failure(saving, error);
    mutex_unlock(&saving->lock);
    return ok;
}
