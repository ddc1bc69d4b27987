/* The lists in memory, as readers see them. */
#include "store/regions.h"

#include "base/memory.h"
#include "store/region_list.h"

#include <string.h>

enum { REGION_CHUNKS = REGION_SIZE * REGION_SIZE * COLUMN_CHUNKS };
enum { REGION_TILES = REGION_SIZE * REGION_SIZE * 4 / 3 + KARST_LEVEL_MAX };

region *region_create(const karst_allocator *heap, column_pos place, size_t capacity) {
    region *list = heap_allocate(heap, sizeof *list + capacity * sizeof *list->slots);
    if (list)
        *list = (region){.place = place};
    return list;
}

bool regions_add(const karst_allocator *heap, region_index *index, region *list,
                 karst_error *error) {
    mutex_lock(&index->lock);
    bool added = list && map_put(heap, &index->by_place, column_key(list->place), list);
    mutex_unlock(&index->lock);
    if (added)
        return true;
    karst_free(list);
    return fail_memory(error);
}

bool regions_reserve_tiles(const karst_allocator *heap, region_index *index, size_t regions,
                           karst_error *error) {
    mutex_lock(&index->lock);
    bool room = map_reserve(heap, &index->tiles, regions * REGION_TILES);
    mutex_unlock(&index->lock);
    return room || fail_memory(error);
}

void regions_add_tiles(const karst_allocator *heap, region_index *index, const region *list) {
    for (size_t i = 0; i < list->count; i++) {
        int32_t stack = list->slots[i] / COLUMN_CHUNKS;
        if (i > 0 && stack == list->slots[i - 1] / COLUMN_CHUNKS)
            continue;
        tile_set_add_branch(heap, &index->tiles,
                            (karst_tile_pos){0, list->place.x * REGION_SIZE + stack / REGION_SIZE,
                                             list->place.z * REGION_SIZE + stack % REGION_SIZE});
    }
}

bool chunk_key_is_in_world(int64_t x, int64_t y, int64_t z) {
    const int64_t edge = KARST_WORLD_RADIUS / CHUNK_SIZE + 2 * REGION_SIZE;
    return x >= -edge && x <= edge && z >= -edge && z <= edge && y >= 0 && y < COLUMN_CHUNKS;
}

bool region_entry(int64_t x, int64_t z, uint16_t slot, karst_chunk_pos *pos) {
    int32_t stack = slot / COLUMN_CHUNKS;
    if (slot >= REGION_CHUNKS || !chunk_key_is_in_world(x, 0, z))
        return false;
    *pos = (karst_chunk_pos){(int32_t)x * REGION_SIZE + stack / REGION_SIZE, slot % COLUMN_CHUNKS,
                             (int32_t)z * REGION_SIZE + stack % REGION_SIZE};
    return chunk_key_is_in_world(pos->x, pos->y, pos->z);
}

void regions_clear(region_index *index) {
    size_t cursor = 0;
    for (region *list; (list = map_next(&index->by_place, &cursor));)
        karst_free(list);
    map_clear(&index->by_place);
    map_clear(&index->tiles);
    karst_free(index->staged.items);
    memset(&index->staged, 0, sizeof index->staged);
    index->chunk_count = 0;
}

static size_t first_at_least(const region *list, uint16_t slot) {
    size_t low = 0, high = list->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (list->slots[middle] < slot)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t regions_find(region_index *index, column_pos pos, int32_t heights[COLUMN_CHUNKS]) {
    karst_chunk_pos bottom = {pos.x, 0, pos.z};
    uint16_t base = slot_of(bottom);
    size_t count = 0;
    mutex_lock(&index->lock);
    const region *list = map_get(&index->by_place, key_of(bottom));
    if (list)
        for (size_t i = first_at_least(list, base);
             i < list->count && list->slots[i] - base < COLUMN_CHUNKS; i++)
            heights[count++] = list->slots[i] - base;
    mutex_unlock(&index->lock);
    return count;
}

bool regions_hold_tile(region_index *index, karst_tile_pos pos) {
    mutex_lock(&index->lock);
    bool held = map_get(&index->tiles, tile_key(pos)) != NULL;
    mutex_unlock(&index->lock);
    return held;
}

int regions_compare(karst_chunk_pos a, karst_chunk_pos b) {
    if (key_of(a) != key_of(b))
        return key_of(a) < key_of(b) ? -1 : 1;
    return slot_of(a) - slot_of(b);
}

void regions_settle(const karst_allocator *heap, region_index *index, bool committed) {
    mutex_lock(&index->lock);
    for (size_t i = 0; i < index->staged.count; i++) {
        region *list = index->staged.items[i];
        region *old = map_get(&index->by_place, column_key(list->place));
        if (committed) {
            index->chunk_count += list->count - old->count;
            map_set(&index->by_place, column_key(list->place), list);
            regions_add_tiles(heap, index, list);
        }
        karst_free(committed ? old : list);
    }
    index->staged.count = 0;
    mutex_unlock(&index->lock);
}
