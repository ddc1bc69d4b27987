#include "base/map.h"

#include "base/memory.h"
#include "common/hash.h"

static size_t home_of(const map *table, uint64_t key) {
    return hash_mix(key) & (table->capacity - 1);
}

/* The key's slot, or the free one where it would go. */
static map_slot *probe(const map *table, uint64_t key) {
    size_t at = home_of(table, key);
    while (table->slots[at].value && table->slots[at].key != key)
        at = (at + 1) & (table->capacity - 1);
    return &table->slots[at];
}

bool map_reserve(const karst_allocator *heap, map *table, size_t extra) {
    size_t needed = (table->count + extra) * 2;
    if (needed <= table->capacity)
        return true;
    map grown = {.count = table->count, .capacity = 16};
    while (grown.capacity < needed)
        grown.capacity *= 2;
    grown.slots = heap_zeroed(heap, grown.capacity, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < table->capacity; i++)
        if (table->slots[i].value)
            *probe(&grown, table->slots[i].key) = table->slots[i];
    karst_free(table->slots);
    *table = grown;
    return true;
}

void *map_get(const map *table, uint64_t key) {
    return table->count ? probe(table, key)->value : NULL;
}

void map_set(map *table, uint64_t key, void *value) {
    map_slot *slot = probe(table, key);
    table->count += !slot->value;
    *slot = (map_slot){key, value};
}

bool map_put(const karst_allocator *heap, map *table, uint64_t key, void *value) {
    if (!map_get(table, key) && !map_reserve(heap, table, 1))
        return false;
    map_set(table, key, value);
    return true;
}

void map_remove(map *table, uint64_t key) {
    if (!map_get(table, key))
        return;
    size_t wrap = table->capacity - 1;
    size_t gap = (size_t)(probe(table, key) - table->slots);
    /* Later keys that probed past the gap move into it, so that no tombstone is needed. */
    for (size_t at = (gap + 1) & wrap; table->slots[at].value; at = (at + 1) & wrap) {
        if (((at - home_of(table, table->slots[at].key)) & wrap) >= ((at - gap) & wrap)) {
            table->slots[gap] = table->slots[at];
            gap = at;
        }
    }
    table->slots[gap].value = NULL;
    table->count--;
}

void *map_next(const map *table, size_t *cursor) {
    while (*cursor < table->capacity) {
        void *value = table->slots[(*cursor)++].value;
        if (value)
            return value;
    }
    return NULL;
}

void map_clear(map *table) {
    karst_free(table->slots);
    *table = (map){0};
}
