/* Finds blocks by name. */
#include "base/memory.h"
#include "common/hash.h"
#include "voxel/block_table.h"

#include <string.h>

/* Eight bytes at a time, since the names of all states come to a megabyte. */
static uint64_t hash_name(const char *name, size_t length) {
    uint64_t hash = length, word = 0;
    for (; length >= sizeof word; name += sizeof word, length -= sizeof word) {
        memcpy(&word, name, sizeof word);
        hash = hash_mix(hash ^ word);
    }
    while (length > 0)
        word = word << 8 | (uint8_t)name[--length];
    return hash_mix(hash ^ word);
}

/* Except among the strangers, a name without states also finds a block's first state. */
static bool answers_to(const karst_blocks *blocks, const name_index *names, size_t block,
                       const char *name, size_t length) {
    const block_info *info = &blocks->infos[block];
    const char *own = info->def.name;
    return strncmp(own, name, length) == 0 &&
           (own[length] == '\0' ||
            (own[length] == '[' && info->kind == block && names != &blocks->strangers));
}

bool name_index_init(const karst_allocator *heap, name_index *names, size_t most) {
    for (names->last = 1; names->last < most;)
        names->last = names->last * 2 + 1;
    names->slots = heap_zeroed(heap, names->last + 1, sizeof *names->slots);
    return names->slots != NULL;
}

uint16_t *name_index_slot(const karst_blocks *blocks, const name_index *names, const char *name,
                          size_t length) {
    for (uint64_t at = hash_name(name, length);; at++) {
        uint16_t *slot = &names->slots[at & names->last];
        if (*slot == 0 || answers_to(blocks, names, *slot - 1U, name, length))
            return slot;
    }
}

const block_info *blocks_find(const karst_blocks *blocks, const char *name) {
    uint16_t found = *name_index_slot(blocks, &blocks->by_name, name, strlen(name));
    return found ? &blocks->infos[found - 1] : NULL;
}
