#include "stress/diary.h"

#include "library/screen.h"
#include "world/access.h"
#include "world/checks.h"

#include <stdlib.h>

static void note_change(void *context, karst_box box) {
    diary *edits = context;
    assert_true(map_put(NULL, &edits->changed, chunk_key(karst_chunk_at(box.min)), edits));
}

void diary_begin(diary *edits, karst_world *world) {
    *edits = (diary){0};
    karst_world_listen(world, (karst_listener){note_change, edits});
}

void diary_clear(diary *edits) {
    for (size_t i = 0; i < LENGTH(edits->hashes); i++)
        prints_clear(&edits->hashes[i]);
    map_clear(&edits->changed);
}

static karst_box box_of_key(uint64_t key) {
    return box_overlap(chunk_box(chunk_of_key(key)), WHOLE_WORLD);
}

void diary_catch_up(diary *edits, karst_world *world) {
    karst_watcher watcher = karst_world_watch(world, (karst_watcher){0});
    for (size_t cursor = 0; map_next(&edits->changed, &cursor);) {
        uint64_t key = map_key_before(&edits->changed, cursor);
        prints_put(&edits->hashes[world_dimension_number(world)], key,
                   hills_hash(world, box_of_key(key)));
    }
    map_clear(&edits->changed);
    karst_world_watch(world, watcher);
}

uint64_t diary_compare(const diary *edits, karst_world *world, karst_box within) {
    const map *hashes = &edits->hashes[world_dimension_number(world)];
    uint64_t *keys = calloc(hashes->count + 1, sizeof *keys);
    assert_non_null(keys);
    size_t count = 0;
    for (size_t cursor = 0; map_next(hashes, &cursor);) {
        keys[count] = map_key_before(hashes, cursor);
        karst_pos low = box_of_key(keys[count]).min;
        count += low.x >= within.min.x && low.x <= within.max.x && low.z >= within.min.z &&
                 low.z <= within.max.z;
    }
    qsort(keys, count, sizeof *keys, compare_u64); /* so that each column loads once */
    for (size_t i = 0; i < count; i++) {
        karst_box box = box_of_key(keys[i]);
        if (hills_hash(world, box) != *(const uint64_t *)map_get(hashes, keys[i]))
            fail_msg("the file has other blocks in the chunk at %d %d %d of %s", box.min.x,
                     box.min.y, box.min.z, karst_world_dimension(world));
    }
    free(keys);
    return count;
}
