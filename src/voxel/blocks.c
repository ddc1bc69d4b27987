/* Makes the table from a host's definitions. */
#include "voxel/blocks.h"

#include "base/error.h"
#include "base/memory.h"
#include "voxel/block_name.h"
#include "voxel/block_shape.h"
#include "voxel/block_table.h"
#include "voxel/likeness.h"

#include <string.h>

enum { BOX_LIMIT = 64 };

static const karst_cell_box WHOLE_CELL = {{0, 0, 0}, {1, 1, 1}};
static const karst_block_def AIR = {.name = "air", .pass = KARST_PASS_CUTOUT, .passable = true};

block_info *blocks_append(karst_blocks *blocks, const karst_block_def *def) {
    block_info *info = &blocks->infos[blocks->count];
    bool cube = blocks->count != KARST_AIR && !def->model && def->fluid == KARST_FLUID_NONE;
    *info = (block_info){.def = *def,
                         .kind = (karst_block)blocks->count,
                         .likeness = (karst_block)blocks->count,
                         .plain = (karst_block)blocks->count,
                         .opaque = cube && def->pass == KARST_PASS_OPAQUE,
                         .covered_sides = cube ? ALL_SIDES : 0};
    blocks->count++;
    info->def.passable |= !def->model && def->fluid != KARST_FLUID_NONE;
    info->def.outline = info->def.collision = &WHOLE_CELL;
    info->def.outline_count = info->def.collision_count = 1;
    if (info->opaque)
        memset(info->def.dims, KARST_LIGHT_MAX, sizeof info->def.dims);
    return info;
}

/* What is wrong with a definition, or NULL. Its quads and boxes are checked as they are copied. */
static const char *fault_in(const karst_block_def *def) {
    if (!block_name_is_canonical(def->name))
        return "its name must be lower-case letters, digits and _, then any [states=sorted]";
    if ((unsigned)def->pass >= KARST_PASS_COUNT || (unsigned)def->fluid > KARST_FLUID_LAVA ||
        (unsigned)def->support >= KARST_FACE_COUNT || (unsigned)def->form >= KARST_FORM_COUNT)
        return "it has no such pass, fluid, support or form";
    if (def->fluid_level > (def->model ? 0 : KARST_FLUID_FALLING))
        return "its fluid level must be 0 to 8, and 0 if it has a model";
    if (!def->model != !def->model_quad_count || def->model_quad_count > QUAD_LIMIT)
        return "its model must have 1 to 65535 quads";
    if (!def->outline != !def->outline_count || !def->collision != !def->collision_count ||
        def->outline_count > BOX_LIMIT || def->collision_count > BOX_LIMIT)
        return "its outline and its collision must have 1 to 64 boxes";
    for (int face = 0; face < KARST_FACE_COUNT; face++)
        if (def->materials[face] >= KARST_MATERIAL_LIMIT)
            return "its materials must be below 2048";
    for (int channel = 0; channel < KARST_CHANNEL_COUNT; channel++)
        if (def->dims[channel] > KARST_LIGHT_MAX ||
            (channel > 0 && def->glow[channel - 1] > KARST_LIGHT_MAX))
            return "its light must be 0 to 15";
    return NULL;
}

/* For the newest block. */
static void join_kind(karst_blocks *blocks, block_info *info) {
    const char *name = info->def.name;
    uint16_t *slot = name_index_slot(blocks, &blocks->by_name, name, strcspn(name, "["));
    if (*slot == 0 || *slot == blocks->count) {
        *slot = (uint16_t)blocks->count;
        return;
    }
    info->kind = (karst_block)(*slot - 1);
    block_info *previous = info - 1;
    while (previous->kind != info->kind)
        previous--;
    previous->next_state = block_number(blocks, info);
}

static const char *keep_name(char **room, const char *name) {
    const char *copy = *room;
    *room = stpcpy(*room, name) + 1;
    return copy;
}

static bool define(karst_blocks *blocks, const karst_block_def *def, char **room,
                   karst_error *error) {
    const char *fault = fault_in(def);
    if (fault)
        return refuse_block(def, fault, error);
    uint16_t *slot = name_index_slot(blocks, &blocks->by_name, def->name, strlen(def->name));
    if (*slot)
        return karst_fail(error, KARST_ERROR_INVALID, "block %s is defined twice", def->name);
    block_info *info = blocks_append(blocks, def);
    blocks->defined_count = blocks->count;
    info->def.name = keep_name(room, def->name);
    info->def.placed_as = def->placed_as ? keep_name(room, def->placed_as) : NULL;
    if (def->fluid && !def->model && def->fluid_level == 0 && !blocks->sources[def->fluid])
        blocks->sources[def->fluid] = info->kind;
    *slot = (uint16_t)blocks->count;
    join_kind(blocks, info);
    return keep_shapes(blocks, info, def, error);
}

static void link_substitutes(karst_blocks *blocks) {
    for (block_info *info = blocks->infos; info < blocks->infos + blocks->count; info++) {
        karst_block named = KARST_AIR;
        if (!info->def.placed_as || !karst_blocks_parse(blocks, info->def.placed_as, &named, NULL))
            continue;
        info->substitute = karst_blocks_kind(blocks, named);
        if (info->substitute && !blocks->infos[info->substitute].held_as)
            blocks->infos[info->substitute].held_as = info->kind;
    }
}

static bool define_all(karst_blocks *blocks, const karst_block_def *defs, size_t count,
                       karst_error *error) {
    if (count >= KARST_BLOCK_LIMIT)
        return karst_fail(error, KARST_ERROR_INVALID, "more than %d block states",
                          KARST_BLOCK_LIMIT);
    if (!defs && count > 0)
        return karst_fail(error, KARST_ERROR_INVALID, "the blocks are counted but missing");
    size_t name_bytes = strlen(AIR.name) + 1;
    for (size_t i = 0; i < count; i++) {
        if (!defs[i].name)
            return karst_fail(error, KARST_ERROR_INVALID, "block definition %zu has no name", i);
        name_bytes += strlen(defs[i].name) + 1;
        name_bytes += defs[i].placed_as ? strlen(defs[i].placed_as) + 1 : 0;
    }
    /* What is never written takes no memory. */
    blocks->infos = heap_zeroed(blocks->heap, UINT16_MAX + 1, sizeof *blocks->infos);
    blocks->models = heap_zeroed(blocks->heap, QUAD_LIMIT, sizeof *blocks->models);
    blocks->model_sides = heap_zeroed(blocks->heap, QUAD_LIMIT, sizeof *blocks->model_sides);
    blocks->model_count = 1;
    char *room = blocks->names = heap_allocate(blocks->heap, name_bytes);
    if (!blocks->infos || !blocks->models || !blocks->model_sides || !room ||
        !name_index_init(blocks->heap, &blocks->by_name, 3 * (count + 1)) ||
        !name_index_init(blocks->heap, &blocks->strangers, (size_t)KARST_BLOCK_LIMIT * 2) ||
        !name_index_init(blocks->heap, &blocks->stranger_kinds, (size_t)KARST_BLOCK_LIMIT * 2))
        return fail_memory(error);

    bool ok = define(blocks, &AIR, &room, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = define(blocks, &defs[i], &room, error);
    if (ok)
        link_substitutes(blocks);
    return ok;
}

karst_blocks *karst_blocks_create(const karst_allocator *allocator, const karst_block_def *defs,
                                  size_t count, karst_error *error) {
    karst_blocks *blocks = heap_zeroed(allocator, 1, sizeof *blocks);
    if (!blocks) {
        fail_memory(error);
        return NULL;
    }
    mutex_init(&blocks->lock);
    blocks->heap = allocator;
    if (define_all(blocks, defs, count, error))
        return blocks;
    karst_blocks_destroy(blocks);
    return NULL;
}

void karst_blocks_destroy(karst_blocks *blocks) {
    if (!blocks)
        return;
    for (size_t i = blocks->defined_count; i < blocks->count; i++)
        if (!blocks->infos[i].smooth)
            karst_free((char *)blocks->infos[i].def.name);
    size_t cursor = 0;
    for (void *shape; (shape = map_next(&blocks->shapes, &cursor));)
        karst_free(shape);
    map_clear(&blocks->shapes);
    karst_free(blocks->by_name.slots);
    karst_free(blocks->strangers.slots);
    karst_free(blocks->stranger_kinds.slots);
    mutex_destroy(&blocks->lock);
    karst_free(blocks->names);
    karst_free(blocks->model_sides);
    karst_free(blocks->models);
    karst_free(blocks->infos);
    karst_free(blocks);
}

size_t karst_blocks_count(const karst_blocks *blocks) {
    return blocks->defined_count;
}

const karst_block_def *karst_blocks_def(const karst_blocks *blocks, karst_block block) {
    const karst_block_def *def = &block_info_of(blocks, block)->def;
    return def->name ? def : &blocks->infos[KARST_AIR].def;
}

karst_block karst_blocks_kind(const karst_blocks *blocks, karst_block block) {
    return block_info_of(blocks, block)->kind;
}

karst_block karst_blocks_likeness(const karst_blocks *blocks, karst_block block) {
    return block_info_of(blocks, block)->likeness;
}

const karst_model_quad *karst_blocks_models(const karst_blocks *blocks, size_t *count) {
    *count = blocks->model_count;
    return blocks->models;
}

size_t blocks_count_all(const karst_blocks *blocks) {
    mutex *lock = (mutex *)&blocks->lock;
    mutex_lock(lock);
    size_t count = blocks->count;
    mutex_unlock(lock);
    return count;
}
