/* Which chunks the file holds: a list for each region of 8 x 8 columns, all kept in memory. An
 * unedited column needs no query, and a chunk that the file has lost is missed. */
#pragma once

#include "base/map.h"
#include "base/memory.h"
#include "store/database.h"
#include "store/store.h"

typedef struct region region;

typedef struct region_index {
    int dimension;
    pthread_mutex_t lock; /* guards the next three, and is never held while the disk works */
    map by_place;
    map tiles; /* the set of those, at all levels, that hold a chunk */
    uint64_t chunk_count;
    LIST(region *) staged; /* lists that the open transaction has written */
} region_index;

/* Reads every list. `tally` gets the exclusive or of their checksums. */
bool regions_load(region_index *index, const database *db, uint64_t *tally, karst_error *error);
/* Leaves it empty, and ready to load again. */
void regions_clear(region_index *index);

/* Gives the y of each of the column's stored chunks, and returns their number. */
size_t regions_find(region_index *index, column_pos pos, int32_t heights[COLUMN_CHUNKS]);
bool regions_hold_tile(region_index *index, karst_tile_pos pos);

/* Orders chunks by region, and within one as its list does. */
int regions_compare(karst_chunk_pos a, karst_chunk_pos b);
/* Writes the lists that gain any of the chunks, which are in that order, and updates the tally. */
bool regions_stage(region_index *index, const database *db, const store_chunk *const *chunks,
                   size_t count, uint64_t *tally, karst_error *error);
/* Shows the staged lists to readers, or drops them. */
void regions_settle(region_index *index, bool committed);
