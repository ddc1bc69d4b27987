#include "world/saver.h"

#include "world/sites.h"

#include <stdlib.h>

enum { RETRY_SECONDS = 1, REMINDER_SECONDS = 20, BACKLOG_CHUNK_LIMIT = 256 };

/* Call with the lock held. A second core is taken only while the host has no use for it. */
static void share_if_awaited(saver *saving) {
    if (!saving->awaited || !saving->can_share)
        return;
    saving->can_share = false;
    job_queue_submit(saving->jobs, &saving->packing.task, PRIORITY_SAVE);
}

static void offer_share(saver *saving, bool offered) {
    mutex_lock(&saving->lock);
    job_queue_withdraw(saving->jobs, &saving->packing.task);
    saving->can_share = offered;
    share_if_awaited(saving);
    mutex_unlock(&saving->lock);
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
    batch.frames = packer_finish(&saving->packing);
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

static bool write_batch(saver *saving, store_batch batch, const map *damaged, karst_error *error) {
    offer_share(saving, packer_begin(&saving->packing, saving->blocks, &batch));
    bool ok = write_with_marks(saving, batch, damaged, error);
    offer_share(saving, false);
    packer_end(&saving->packing);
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
    bool room = map_reserve(saving->blocks->heap, &saving->reshaped, saving->reshaping.count);
    karst_tile_pos pos;
    for (size_t cursor = 0; room && tile_set_next(&saving->reshaping, &cursor, &pos);)
        tile_set_add(saving->blocks->heap, &saving->reshaped, pos);
    mutex_unlock(&saving->lock);
    if (room)
        map_clear(&saving->reshaping);
    return room;
}

/* Goes on to what came meanwhile, or tries again later. */
static void end_attempt(saver *saving, bool ok, const karst_error *error) {
    mutex_lock(&saving->lock);
    saving->failure_is_news = !ok && (saving->failure_is_news || saving->failure.code == KARST_OK);
    saving->failure = *error;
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

static void run_save(job *task) {
    saver *saving = (saver *)task;
    karst_error error = {0};
    mutex_lock(&saving->lock);
    uint64_t serial = saving->serial;
    bool ok = save_batch_absorb(saving->blocks->heap, &saving->writing, &saving->waiting) ||
              fail_memory(&error);
    saving->writing_count = saving->writing.chunks.count;
    map damaged = saving->damaged;
    saving->damaged = (map){0};
    mutex_unlock(&saving->lock);

    store_batch rows = {0};
    ok = ok && save_batch_list(saving->blocks->heap, &saving->writing, &rows, &error) &&
         write_batch(saving, rows, &damaged, &error) &&
         (publish_reshaping(saving) || fail_memory(&error));
    save_batch_unlist(&rows);
    map_clear(&damaged);
    if (ok) {
        log_write(saving->log, KARST_LOG_DEBUG, "saved %zu chunks and %zu records",
                  saving->writing.chunks.count, saving->writing.records.count);
        save_batch_clear(&saving->writing);
        atomic_store(&saving->saved_serial, serial);
    } else {
        log_write(saving->log, KARST_LOG_ERROR, "cannot save: %s", error.message);
    }

    end_attempt(saving, ok, &error);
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
    packer_init(&saving->packing);
    mutex_init(&saving->lock);
}

void saver_destroy(saver *saving) {
    save_batch_clear(&saving->waiting);
    save_batch_clear(&saving->writing);
    map_clear(&saving->reshaping);
    map_clear(&saving->reshaped);
    map_clear(&saving->damaged);
    packer_destroy(&saving->packing);
    mutex_destroy(&saving->lock);
}

uint64_t saver_add(saver *saving, save_batch *batch) {
    mutex_lock(&saving->lock);
    uint64_t serial =
        save_batch_absorb(saving->blocks->heap, &saving->waiting, batch) ? ++saving->serial : 0;
    schedule(saving);
    mutex_unlock(&saving->lock);
    return serial;
}

/* If memory runs out, the next reader of the tile asks again. */
void saver_mend(saver *saving, karst_tile_pos pos) {
    mutex_lock(&saving->lock);
    saving->serial += tile_set_add(saving->blocks->heap, &saving->damaged, pos);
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

/* Call these three with the lock held. */

static void help(saver *saving) {
    saving->awaited = true;
    share_if_awaited(saving);
    mutex_unlock(&saving->lock);
    job_queue_help(saving->jobs);
    mutex_lock(&saving->lock);
    saving->awaited = false;
}

static bool tell_failure(saver *saving, karst_error *error) {
    saving->failure_is_news = false;
    saving->told_at = time(NULL);
    return fail_with(error, &saving->failure);
}

static bool is_behind(const saver *saving) {
    return saving->scheduled && saving->failure.code == KARST_OK &&
           saving->writing_count + saving->waiting.chunks.count > BACKLOG_CHUNK_LIMIT;
}

karst_backlog saver_backlog(saver *saving) {
    mutex_lock(&saving->lock);
    karst_backlog backlog = {saving->serial, atomic_load(&saving->saved_serial), is_behind(saving)};
    mutex_unlock(&saving->lock);
    return backlog;
}

void saver_catch_up(saver *saving) {
    mutex_lock(&saving->lock);
    while (is_behind(saving))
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

bool saver_check(saver *saving, karst_error *error) {
    mutex_lock(&saving->lock);
    bool ok = saving->failure.code == KARST_OK || fail_with(error, &saving->failure);
    mutex_unlock(&saving->lock);
    return ok;
}

/* It takes the job's turn, so that neither the file nor the batch changes under it. */
bool saver_rescue(saver *saving, const char *path, karst_audit *audit, karst_error *error) {
    mutex_lock(&saving->lock);
    while (saving->scheduled)
        help(saving);
    saving->scheduled = true;
    bool ok = save_batch_absorb(saving->blocks->heap, &saving->writing, &saving->waiting) ||
              fail_memory(error);
    mutex_unlock(&saving->lock);

    store_batch rows = {0};
    ok = ok && save_batch_list(saving->blocks->heap, &saving->writing, &rows, error) &&
         store_rescue(saving->file, saving->blocks, &rows, path, audit, error);
    save_batch_unlist(&rows);

    mutex_lock(&saving->lock);
    saving->scheduled = false;
    schedule(saving);
    mutex_unlock(&saving->lock);
    return ok;
}
