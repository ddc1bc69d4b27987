#include "voxel/blocks.h"

#include "base/error.h"
#include "base/hash.h"
#include "voxel/block_name.h"

#include <stdlib.h>
#include <string.h>

/* A name without states also finds the block's first state. */
static bool answers_to(const block_info *info, const char *name) {
    size_t length = strlen(name);
    const char *own = info->def.name;
    return strncmp(own, name, length) == 0 && (own[length] == '\0' || own[length] == '[');
}

/* Leaves in *key where the name is, or where it would go. Call with the lock held. */
static const block_info *look_up(const karst_blocks *blocks, const char *name, uint64_t *key) {
    for (*key = hash_text(name);; ++*key) {
        const block_info *info = map_get(&blocks->by_name, *key);
        if (!info || answers_to(info, name))
            return info;
    }
}

static karst_block number_of(const karst_blocks *blocks, const block_info *info) {
    return (karst_block)(info - blocks->infos);
}

/* Takes the next number for a name that is not yet in the table. */
static block_info *append(karst_blocks *blocks, const karst_block_def *def, uint64_t key,
                          karst_error *error) {
    if (blocks->count == KARST_BLOCK_LIMIT) {
        karst_fail(error, KARST_ERROR_INVALID, "more than %d block states", KARST_BLOCK_LIMIT);
        return NULL;
    }
    block_info *info = &blocks->infos[blocks->count];
    char *name = strdup(def->name);
    char *placed_as = def->placed_as ? strdup(def->placed_as) : NULL;
    if (!name || (def->placed_as && !placed_as) || !map_put(&blocks->by_name, key, info)) {
        free(name);
        free(placed_as);
        fail_memory(error);
        return NULL;
    }
    *info = (block_info){.def = *def, .kind = (karst_block)blocks->count++};
    info->def.name = name;
    info->def.placed_as = placed_as;
    info->def.passable |= def->fluid != KARST_FLUID_NONE;
    info->opaque = def->pass == KARST_PASS_OPAQUE && !def->model && def->fluid == KARST_FLUID_NONE;
    if (info->opaque)
        memset(info->def.dims, KARST_LIGHT_MAX, sizeof info->def.dims);
    return info;
}

/* What is wrong with a definition, or NULL. */
static const char *fault_in(const karst_block_def *def) {
    if (!block_name_is_canonical(def->name))
        return "its name must be lower-case letters, digits and _, then any [states=sorted]";
    if ((unsigned)def->pass >= KARST_PASS_COUNT || (unsigned)def->fluid > KARST_FLUID_LAVA ||
        (unsigned)def->support >= KARST_FACE_COUNT)
        return "it has no such pass, fluid or support";
    if (def->fluid_level > KARST_FLUID_FALLING)
        return "its fluid level must be 0 to 8";
    if (!def->model != !def->model_quad_count || def->model_quad_count > UINT16_MAX)
        return "its model must have 1 to 65535 quads";
    for (size_t i = 0; i < def->model_quad_count; i++)
        if ((unsigned)def->model[i].face >= KARST_FACE_COUNT)
            return "a quad of its model has no such face";
    for (int face = 0; face < KARST_FACE_COUNT; face++)
        if (def->materials[face] >= KARST_MATERIAL_LIMIT)
            return "its materials must be below 2048";
    for (int channel = 0; channel < KARST_CHANNEL_COUNT; channel++)
        if (def->dims[channel] > KARST_LIGHT_MAX ||
            (channel > 0 && def->glow[channel - 1] > KARST_LIGHT_MAX))
            return "its light must be 0 to 15";
    return NULL;
}

static bool join_kind(karst_blocks *blocks, block_info *info, karst_error *error) {
    char kind[KARST_BLOCK_NAME_LIMIT + 1] = "";
    memcpy(kind, info->def.name, strcspn(info->def.name, "["));
    uint64_t key = 0;
    const block_info *first = look_up(blocks, kind, &key);
    if (first)
        info->kind = number_of(blocks, first);
    return first || map_put(&blocks->by_name, key, info) || fail_memory(error);
}

static bool define(karst_blocks *blocks, const karst_block_def *def, karst_error *error) {
    uint64_t key = 0;
    if (look_up(blocks, def->name, &key))
        return karst_fail(error, KARST_ERROR_INVALID, "block %s is defined twice", def->name);
    block_info *info = append(blocks, def, key, error);
    if (!info)
        return false;
    if (def->model) {
        karst_model_quad *quads = blocks->models + blocks->model_count;
        memcpy(quads, def->model, def->model_quad_count * sizeof *quads);
        info->def.model = quads;
        info->first_model_quad = (uint16_t)blocks->model_count;
        blocks->model_count += def->model_quad_count;
    }
    return join_kind(blocks, info, error);
}

static bool define_all(karst_blocks *blocks, const karst_block_def *defs, size_t count,
                       karst_error *error) {
    size_t model_quads = 1;
    for (size_t i = 0; i < count; i++) {
        if (!defs[i].name)
            return karst_fail(error, KARST_ERROR_INVALID, "block definition %zu has no name", i);
        const char *fault = fault_in(&defs[i]);
        if (fault)
            return karst_fail(error, KARST_ERROR_INVALID, "block %.80s: %s", defs[i].name, fault);
        model_quads += defs[i].model_quad_count;
    }
    if (model_quads > UINT16_MAX)
        return karst_fail(error, KARST_ERROR_INVALID, "more than 65534 model quads in all");
    blocks->infos = calloc(KARST_BLOCK_LIMIT, sizeof *blocks->infos);
    blocks->models = calloc(model_quads, sizeof *blocks->models);
    blocks->model_count = 1;
    if (!blocks->infos || !blocks->models)
        return fail_memory(error);

    const karst_block_def air = {.name = "air", .pass = KARST_PASS_CUTOUT, .passable = true};
    bool ok = define(blocks, &air, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = define(blocks, &defs[i], error);
    blocks->defined_count = blocks->count;
    return ok;
}

karst_blocks *karst_blocks_create(const karst_block_def *defs, size_t count, karst_error *error) {
    karst_blocks *blocks = calloc(1, sizeof *blocks);
    if (!blocks) {
        fail_memory(error);
        return NULL;
    }
    pthread_mutex_init(&blocks->lock, NULL);
    if (define_all(blocks, defs, count, error))
        return blocks;
    karst_blocks_destroy(blocks);
    return NULL;
}

void karst_blocks_destroy(karst_blocks *blocks) {
    if (!blocks)
        return;
    for (size_t i = 0; i < blocks->count; i++) {
        free((char *)blocks->infos[i].def.name);
        free((char *)blocks->infos[i].def.placed_as);
    }
    map_clear(&blocks->by_name);
    pthread_mutex_destroy(&blocks->lock);
    free(blocks->models);
    free(blocks->infos);
    free(blocks);
}

size_t karst_blocks_count(const karst_blocks *blocks) {
    return blocks->defined_count;
}

const karst_block_def *karst_blocks_def(const karst_blocks *blocks, karst_block block) {
    return &block_info_of(blocks, block)->def;
}

karst_block karst_blocks_kind(const karst_blocks *blocks, karst_block block) {
    return block_info_of(blocks, block)->kind;
}

const karst_model_quad *karst_blocks_models(const karst_blocks *blocks, size_t *count) {
    *count = blocks->model_count;
    return blocks->models;
}

bool blocks_contain(const karst_blocks *blocks, karst_block block) {
    pthread_mutex_t *lock = (pthread_mutex_t *)&blocks->lock;
    pthread_mutex_lock(lock);
    bool contained = block < blocks->count;
    pthread_mutex_unlock(lock);
    return contained;
}

static const block_info *find_defined(const karst_blocks *blocks, const char *name) {
    pthread_mutex_t *lock = (pthread_mutex_t *)&blocks->lock;
    uint64_t key = 0;
    pthread_mutex_lock(lock);
    const block_info *info = look_up(blocks, name, &key);
    pthread_mutex_unlock(lock);
    return info && number_of(blocks, info) < blocks->defined_count ? info : NULL;
}

bool karst_blocks_parse(const karst_blocks *blocks, const char *text, karst_block *block,
                        karst_error *error) {
    block_name typed;
    if (!block_name_read(&typed, text))
        return karst_fail(error, KARST_ERROR_INVALID,
                          "\"%.80s\" is not a block; write one as stone or water[level=3]", text);
    const block_info *info = find_defined(blocks, typed.kind);
    if (!info)
        return karst_fail(error, KARST_ERROR_NOT_FOUND, "there is no block \"%s\"", typed.kind);
    if (typed.state_count > 0) {
        const char *usual = info->def.name;
        char full[KARST_BLOCK_NAME_LIMIT + 1];
        info = block_name_complete(&typed, usual, full) ? find_defined(blocks, full) : NULL;
        if (!info)
            return karst_fail(error, KARST_ERROR_INVALID, "%s has no state %.80s; its first is %s",
                              typed.kind, strchr(text, '['), usual);
    }
    *block = number_of(blocks, info);
    return true;
}

bool blocks_intern(karst_blocks *blocks, const char *name, karst_block *block, karst_error *error) {
    uint64_t key = 0;
    pthread_mutex_lock(&blocks->lock);
    const block_info *info = look_up(blocks, name, &key);
    if (!info && block_name_is_canonical(name))
        info = append(blocks, &(karst_block_def){.name = name}, key, error);
    else if (!info)
        karst_fail(error, KARST_ERROR_INVALID, "\"%.80s\" is not a valid block name", name);
    pthread_mutex_unlock(&blocks->lock);
    if (info)
        *block = number_of(blocks, info);
    return info != NULL;
}
