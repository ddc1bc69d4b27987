/* One region's list of chunks, for the index and for the table that it is kept in. */
#pragma once

#include "store/regions.h"

enum { REGION_SHIFT = 3, REGION_SIZE = 1 << REGION_SHIFT };

struct region {
    column_pos place; /* in regions */
    uint64_t checksum;
    size_t count;
    uint16_t slots[]; /* rising */
};

static inline column_pos place_of(karst_chunk_pos pos) {
    return (column_pos){pos.x >> REGION_SHIFT, pos.z >> REGION_SHIFT};
}

static inline uint64_t key_of(karst_chunk_pos pos) {
    return column_key(place_of(pos));
}

static inline uint16_t slot_of(karst_chunk_pos pos) {
    int32_t x = pos.x & (REGION_SIZE - 1), z = pos.z & (REGION_SIZE - 1);
    return (uint16_t)((x * REGION_SIZE + z) * COLUMN_CHUNKS + pos.y);
}

/* Empty. NULL when memory runs out. */
region *region_create(const karst_allocator *heap, column_pos place, size_t capacity);
/* Takes over the list, which may be NULL. */
bool regions_add(const karst_allocator *heap, region_index *index, region *list,
                 karst_error *error);
/* Makes room for all the tiles in and over that many regions. */
bool regions_reserve_tiles(const karst_allocator *heap, region_index *index, size_t regions,
                           karst_error *error);
/* There must be room. */
void regions_add_tiles(const karst_allocator *heap, region_index *index, const region *list);
