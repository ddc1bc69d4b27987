/* Blocks that join the table while it is in use: twins, and strangers that nobody defines. */
#include "base/error.h"
#include "base/memory.h"
#include "voxel/block_name.h"
#include "voxel/block_table.h"
#include "voxel/likeness.h"

#include <string.h>

bool blocks_contain(const karst_blocks *blocks, karst_block block) {
    return block < blocks_count_all(blocks);
}

static bool has_room(const karst_blocks *blocks, karst_error *error) {
    return blocks->count < KARST_BLOCK_LIMIT ||
           karst_fail(error, KARST_ERROR_INVALID, "more than %d block states", KARST_BLOCK_LIMIT);
}

bool blocks_twin(karst_blocks *blocks, karst_block block, bool awash, karst_block *twin,
                 karst_error *error) {
    block_info *plain = &blocks->infos[blocks->infos[block].plain];
    *twin = block;
    if (!plain->opaque && block < blocks->defined_count)
        return true;
    mutex_lock(&blocks->lock);
    if (!plain->twins[awash] && has_room(blocks, error)) {
        /* Ground of a missing pack must stay ground, whatever its name makes it look like. */
        karst_block_def cube = {.name = plain->def.name};
        block_info *made = blocks_append(blocks, plain->opaque ? &plain->def : &cube);
        made->kind = plain->kind;
        made->likeness = plain->likeness;
        made->plain = plain->plain;
        made->smooth = true;
        blocks->has_twins = true;
        made->awash = awash;
        made->def.falls = false;
        plain->twins[awash] = block_number(blocks, made);
    }
    *twin = plain->twins[awash];
    mutex_unlock(&blocks->lock);
    return *twin != KARST_AIR;
}

/* What the rules of its likeness would do to it, such as dropping it, could lose it for good. */
static block_info *append_stranger(karst_blocks *blocks, const char *name) {
    likeness like = likeness_of(blocks, name);
    block_info *info = blocks_append(blocks, &(karst_block_def){.name = name});
    const block_info *model = &blocks->infos[like.block];
    info->likeness = like.block;
    if (like.block == KARST_AIR)
        return info;
    info->def = model->def;
    info->def.name = name;
    info->def.placed_as = NULL;
    info->def.needs_support = info->def.falls = info->def.replaceable = false;
    info->def.passable |= like.passable;
    if (like.wet && info->def.model && blocks->sources[KARST_FLUID_WATER])
        info->def.fluid = KARST_FLUID_WATER;
    if (like.unseen && info->def.model) {
        info->def.model_quad_count = 0;
        memset(info->def.glow, like.glow, sizeof info->def.glow);
    }
    info->first_model_quad = model->first_model_quad;
    info->opaque = model->opaque;
    info->covered_sides = model->covered_sides;
    return info;
}

/* For the newest block. It may be a defined kind with a state that the definition lacks. */
static void join_stranger_kind(karst_blocks *blocks, block_info *info) {
    const char *name = info->def.name;
    size_t length = strcspn(name, "[");
    uint16_t *slot = name_index_slot(blocks, &blocks->by_name, name, length);
    if (*slot <= KARST_AIR + 1)
        slot = name_index_slot(blocks, &blocks->stranger_kinds, name, length);
    if (*slot == 0)
        *slot = (uint16_t)blocks->count;
    info->kind = (karst_block)(*slot - 1);
}

/* Call with the lock held. */
static const block_info *intern_stranger(karst_blocks *blocks, const char *name,
                                         karst_error *error) {
    uint16_t *slot = name_index_slot(blocks, &blocks->strangers, name, strlen(name));
    if (*slot)
        return &blocks->infos[*slot - 1];
    if (!block_name_is_canonical(name)) {
        karst_fail(error, KARST_ERROR_INVALID, "\"%.80s\" is not a valid block name", name);
        return NULL;
    }
    if (!has_room(blocks, error))
        return NULL;
    char *copy = heap_copy_text(blocks->heap, name);
    if (!copy) {
        fail_memory(error);
        return NULL;
    }
    *slot = (uint16_t)(blocks->count + 1);
    block_info *info = append_stranger(blocks, copy);
    join_stranger_kind(blocks, info);
    return info;
}

const block_info *blocks_find_stranger(const karst_blocks *blocks, const char *name) {
    mutex *lock = (mutex *)&blocks->lock;
    mutex_lock(lock);
    uint16_t slot = *name_index_slot(blocks, &blocks->strangers, name, strlen(name));
    slot =
        slot ? slot : *name_index_slot(blocks, &blocks->stranger_kinds, name, strcspn(name, "["));
    mutex_unlock(lock);
    return slot ? &blocks->infos[slot - 1] : NULL;
}

static bool intern_plain(karst_blocks *blocks, const char *name, karst_block *block,
                         karst_error *error) {
    const block_info *info = blocks_find(blocks, name);
    if (!info && block_name_is_canonical(name) && karst_blocks_parse(blocks, name, block, NULL))
        return true;
    if (!info) {
        mutex_lock(&blocks->lock);
        info = intern_stranger(blocks, name, error);
        mutex_unlock(&blocks->lock);
    }
    if (info)
        *block = block_number(blocks, info);
    return info != NULL;
}

bool blocks_intern(karst_blocks *blocks, const char *name, karst_block *block, karst_error *error) {
    bool awash = name[0] == '=', smooth = awash || name[0] == '~';
    return intern_plain(blocks, name + smooth, block, error) &&
           (!smooth || blocks_twin(blocks, *block, awash, block, error));
}
