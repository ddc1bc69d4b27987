/* What the files of the store share. */
#pragma once

#include "base/mutex.h"
#include "base/reader_lock.h"
#include "base/world_file.h"
#include "karst/saves.h"
#include "store/database.h"
#include "store/frame.h"
#include "store/regions.h"

enum { RECORD_NAME_LIMIT = 255 };

#define LOST_RECORD "a record of a player, the time, the waypoints or the flow of fluids"

/* Sums over whole tables, which show that no row has gone missing. */
typedef struct tallies {
    uint64_t regions, records;
} tallies;

/* Nothing can be read without the recipes and the packs, so those are stored twice. */
typedef enum row_copy { FIRST_COPY, SPARE_COPY } row_copy;

typedef struct dimension {
    int number;
    store_origin origin;
    bool loaded; /* the next two, once it has been entered */
    region_index regions;
    tallies saved;
} dimension;

struct store {
    char *name; /* the path as it was given */
    char *path; /* absolute; NULL in memory */
    dimension *dimensions[KARST_DIMENSION_LIMIT], *here;
    size_t dimension_count;
    size_t opening; /* the dimension that the file would now open in */

    /* Readers have a connection of their own, so they never wait for a commit. A world in memory
     * can have only one, which is then both. */
    mutex reader_lock;
    database reader;
    sqlite3_stmt *find_chunk, *find_marks; /* the reader's */
    database writer;                       /* not connected in a read-only store */

    writer_lock lock;
    reader_lock presence;
    frame_coder packing;
    karst_error warning;
};

/* Within a transaction of the reader's. */
bool dimensions_load(store *file, karst_error *error);
void dimensions_clear(store *file);
bool tallies_read(const database *db, int number, tallies *sums, karst_error *error);
extern const char OPENING_FACT[], PACKS_FACT[], PICTURE_FACT[];
/* Into a size_t and a karst_pack_list. False if the value is malformed. */
bool opening_parse(byte_span value, void *number);
bool packs_parse(byte_span value, void *result);
/* As regions_load(), but from the keys of the table of chunks. */
bool chunks_list_regions(region_index *index, const database *db, uint64_t *tally,
                         karst_error *error);
/* These fall back on the spare copy. */
bool opening_read(store *file, size_t *number, karst_error *error);
bool packs_read(store *file, karst_pack_list *list, karst_error *error);
/* Leaves the picture out if it is missing or damaged. */
void picture_fact_read(const database *db, karst_save_info *info);

/* End the writer's transaction only if it began. It is committed if it `went_well`. */
bool transaction_begin(store *file, karst_error *error);
bool transaction_end(store *file, bool went_well, karst_error *error);

/* Each is a part of the writer's open transaction, and updates its table's tally if it has one. */
bool dimension_write(const database *db, size_t number, const store_origin *origin,
                     karst_error *error);
bool tallies_write(const database *db, int number, tallies sums, karst_error *error);
bool opening_write(const database *db, size_t number, karst_error *error);
bool packs_write(const database *db, const karst_pack_list *packs, karst_error *error);
bool picture_fact_write(const database *db, byte_span picture, karst_error *error);
bool marks_write(const database *db, int number, const store_batch *batch, karst_error *error);
bool marks_delete(const database *db, int number, const map *tiles, karst_error *error);
/* What a record adds to the tally. */
uint64_t record_share(int number, const char *name);
bool chunks_write(store *file, const karst_blocks *blocks, const store_batch *batch,
                  uint64_t *tally, karst_error *error);
bool records_write(const database *db, int number, const store_batch *batch, uint64_t *tally,
                   karst_error *error);
