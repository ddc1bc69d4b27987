/* Writes edits in the background. Each starts a transaction at once, or joins the next one.
 * After a failure it keeps trying by itself. */
#pragma once

#include "base/jobs.h"
#include "base/mutex.h"
#include "karst/world.h"
#include "world/packer.h"
#include "world/save_batch.h"

#include <time.h>

typedef struct saver {
    job task, retry;
    job_queue *jobs;
    const karst_log *log;
    store *file;
    karst_blocks *blocks;
    workspace_pool *workspaces;
    save_batch writing; /* the job's own; kept after a failure */
    map reshaping;      /* likewise: the set of tiles to announce once that is saved */
    packer packing;
    atomic_uint_fast64_t saved_serial;

    mutex lock; /* guards the rest */
    save_batch waiting;
    map damaged, reshaped; /* sets of tiles */
    uint64_t serial;       /* of the last batch added */
    size_t writing_count;  /* of chunks */
    bool scheduled, will_retry, failure_is_news;
    bool awaited, can_share; /* the world's thread is waiting; the packer's job is wanted */
    karst_error failure;     /* of the last attempt */
    time_t told_at;
} saver;

void saver_init(saver *saving);
void saver_destroy(saver *saving);

/* Empties the batch into the next transaction, whole or not at all. Returns its serial, or 0 when
 * memory runs out. */
uint64_t saver_add(saver *saving, save_batch *batch);
/* Has the next transaction make a tile's marks again. Any thread may call it. */
void saver_mend(saver *saving, karst_tile_pos pos);
/* The set of tiles whose relief has changed since the last call, for the caller to clear. */
map saver_take_reshaped(saver *saving);
bool saver_has_saved(const saver *saving, uint64_t serial);
karst_backlog saver_backlog(saver *saving);
/* Waits while it is behind. */
void saver_catch_up(saver *saving);
/* False when saving has begun to fail, and now and then until it succeeds. */
bool saver_update(saver *saving, karst_error *error);
/* Waits until everything is on disk. */
bool saver_flush(saver *saving, karst_error *error);
/* False while the last attempt has failed. */
bool saver_check(saver *saving, karst_error *error);
/* As karst_world_rescue(). */
bool saver_rescue(saver *saving, const char *path, karst_audit *audit, karst_error *error);
