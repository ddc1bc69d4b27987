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

void *map_get(const map *table, uint64_t key);
/* Adds or replaces. False when memory runs out. */
bool map_put(map *table, uint64_t key, void *value);
void map_remove(map *table, uint64_t key);
/* The next value, from a cursor that starts at 0, or NULL. The table must not change meanwhile. */
void *map_next(const map *table, size_t *cursor);
/* Frees the slots but not the values, and leaves the table empty. */
void map_clear(map *table);
