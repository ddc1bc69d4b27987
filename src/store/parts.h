/* What the files of the store share. */
#pragma once

#include "store/files.h"
#include "store/frame.h"
#include "store/regions.h"

/* Sums over whole tables, which show that no row has gone missing. */
typedef struct tallies {
    uint64_t regions, records;
} tallies;

struct store {
    char *name; /* the path as it was given */
    char *path; /* absolute; NULL in memory */
    store_origin origin;
    region_index regions;

    /* Readers have a connection of their own, so they never wait for a commit. A world in memory
     * can have only one, which is then both. */
    pthread_mutex_t reader_lock;
    database reader;
    sqlite3_stmt *find_chunk, *find_marks; /* the reader's */
    database writer;                       /* not connected in a read-only store */

    writer_lock lock;
    tallies saved;
    frame_coder packing;
};

bool tallies_read(const database *db, tallies *sums, karst_error *error);

/* Each is a part of the writer's open transaction, and updates its table's tally if it has one. */
bool marks_write(const database *db, const store_batch *batch, karst_error *error);
bool chunks_write(store *file, const karst_blocks *blocks, const store_batch *batch,
                  uint64_t *tally, karst_error *error);
bool records_write(const database *db, const store_batch *batch, uint64_t *tally,
                   karst_error *error);
