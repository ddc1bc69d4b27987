/* A hash table from 64-bit keys to pointers. All zero is empty. */
#pragma once

#include "base/space.h"

typedef struct map_slot {
    uint64_t key;
    void *value; /* NULL in a free slot */
} map_slot;

typedef struct map {
    map_slot *slots;
    size_t count, capacity;
} map;

static inline uint64_t column_key(column_pos pos) {
    return (uint64_t)(uint32_t)pos.x << 32 | (uint32_t)pos.z;
}

static inline uint64_t chunk_key(karst_chunk_pos pos) {
    const uint32_t side = (1U << 27) - 1; /* wider than the world, in chunks */
    return (uint64_t)((uint32_t)pos.x & side) << 37 | (uint64_t)((uint32_t)pos.z & side) << 10 |
           (uint32_t)pos.y;
}

static inline karst_chunk_pos chunk_of_key(uint64_t key) {
    return (karst_chunk_pos){(int32_t)((int64_t)key >> 37), (int32_t)(key & 1023),
                             (int32_t)((int64_t)(key << 27) >> 37)};
}

void *map_get(const map *table, uint64_t key);
/* Adds or replaces. False when memory runs out. */
bool map_put(const karst_allocator *heap, map *table, uint64_t key, void *value);
/* After this, that many additions cannot fail. */
bool map_reserve(const karst_allocator *heap, map *table, size_t extra);
/* For a key that is there, or that room has been reserved for. */
void map_set(map *table, uint64_t key, void *value);
void map_remove(map *table, uint64_t key);
/* The next value, from a cursor that starts at 0, or NULL. The table must not change meanwhile. */
void *map_next(const map *table, size_t *cursor);
/* The key of the value that map_next() just gave. */
static inline uint64_t map_key_before(const map *table, size_t cursor) {
    return table->slots[cursor - 1].key;
}

/* Frees the slots but not the values, and leaves the table empty. */
void map_clear(map *table);
