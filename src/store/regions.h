/* Which chunks the file holds: a list for each region of 8 x 8 columns, all kept in memory. An
 * unedited column needs no query, and a chunk that the file has lost is missed. */
#pragma once

#include "base/map.h"
#include "base/memory.h"
#include "base/mutex.h"
#include "store/database.h"
#include "store/store.h"

typedef struct region region;

typedef struct region_index {
    int dimension;
    mutex lock; /* guards the next three, and is never held while the disk works */
    map by_place;
    map tiles; /* the set of those, at all levels, that hold a chunk */
    uint64_t chunk_count;
    LIST(region *) staged; /* lists that the open transaction has written */
} region_index;

/* These fill an empty index, and `tally` gets the exclusive or of the lists' checksums. */

/* From every list that is sound. */
bool regions_load(region_index *index, const database *db, uint64_t *tally, karst_error *error);
/* From chunks that are in the world and all different, which it sorts. */
bool regions_gather(const karst_allocator *heap, region_index *index, karst_chunk_pos *chunks,
                    size_t count, uint64_t *tally, karst_error *error);

/* To a table that has none of them. */
bool regions_write_all(const region_index *index, const database *db, karst_error *error);
/* The chunk that an entry of a region's list stands for. False if that is outside the world. */
bool region_entry(int64_t x, int64_t z, uint16_t slot, karst_chunk_pos *pos);
bool chunk_key_is_in_world(int64_t x, int64_t y, int64_t z);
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
void regions_settle(const karst_allocator *heap, region_index *index, bool committed);
