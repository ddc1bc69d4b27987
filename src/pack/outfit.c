#include "pack/outfit.h"

#include "common/failure.h"
#include "pack/appearance.h"
#include "pack/bitmap.h"
#include "pack/materials.h"
#include "pack/resources.h"
#include "platform/errand.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { PICTURE_BYTE_LIMIT = 256 << 20, TICKS_PER_SECOND = 20, NO_LAYER = -1 };

/* Each layer begins as one of our own textures. Those that the resource pack has are read last, on
 * all cores. */
typedef struct dressing {
    pack_set *packs;
    const char *path; /* of the resource pack; these two may be NULL */
    archive *source;
    outfit *worn;
    uint16_t own_layers[PACK_TEXTURE_LIMIT]; /* in the outfit, plus one */
    const char *last_missing;                /* the tints of one texture come in a row */
    const uint8_t *own[PACK_LAYER_LIMIT];
    atomic_size_t bytes;
    karst_error faults[PACK_LAYER_LIMIT];
    karst_error *error;
} dressing;

void outfit_destroy(outfit *worn) {
    for (size_t i = 0; worn && i < worn->layer_count; i++)
        if (worn->resources[i])
            resource_free(&worn->pictures[i]);
    free(worn);
}

static bool fail_too_large(karst_error *error) {
    return karst_fail(error, KARST_ERROR_INVALID, "it needs more than %d textures or %d MB",
                      PACK_LAYER_LIMIT, PICTURE_BYTE_LIMIT >> 20);
}

static bool add_layer(dressing *work, const uint8_t *own, const char *resource, int *layer) {
    outfit *worn = work->worn;
    if (worn->layer_count == PACK_LAYER_LIMIT)
        return fail_too_large(work->error);
    *layer = (int)worn->layer_count++;
    work->own[*layer] = own;
    worn->resources[*layer] = resource;
    if (!resource) {
        worn->pictures[*layer] = (pack_picture){PACK_TEXTURE_SIZE, 1, .texels = (uint8_t *)own};
        memcpy(worn->small[*layer], own, PACK_TEXTURE_BYTES);
    }
    return true;
}

/* Leaves `layer` as it is if the resource pack has no such picture. */
static bool find_resource(dressing *work, const char *name, const uint8_t *own, int *layer) {
    if (!work->source || !name || name == work->last_missing)
        return true;
    for (size_t i = 0; i < work->worn->layer_count; i++) {
        if (work->worn->resources[i] && strcmp(work->worn->resources[i], name) == 0) {
            *layer = (int)i;
            return true;
        }
    }
    if (resource_exists(work->source, name))
        return add_layer(work, own, name, layer);
    work->last_missing = name;
    return true;
}

static bool find_own(dressing *work, uint16_t texture, int *layer) {
    *layer = work->own_layers[texture] - 1;
    if (*layer == NO_LAYER && !add_layer(work, work->packs->textures[texture], NULL, layer))
        return false;
    work->own_layers[texture] = (uint16_t)(*layer + 1);
    return true;
}

/* A tint that stands in for a resource suits only our own picture. */
static bool dress_material(dressing *work, size_t number) {
    const pack_set *packs = work->packs;
    pack_material made = packs->materials[number];
    const char *resource = packs->material_resources[number];
    const uint8_t *own = packs->textures[made.layer];
    bool stands_in = resource && memcmp(made.tint, PLAIN_STYLE.tint, sizeof made.tint) != 0;
    int layer = NO_LAYER;
    if (!find_resource(work, resource, own, &layer))
        return false;
    if (layer != NO_LAYER)
        memcpy(made.tint, PLAIN_STYLE.tint, sizeof made.tint);
    else if (!stands_in && !find_resource(work, packs->texture_names[made.layer], own, &layer))
        return false;
    if (layer == NO_LAYER && !find_own(work, made.layer, &layer))
        return false;
    made.layer = (uint16_t)layer;
    work->worn->materials[number] = made;
    return true;
}

static bool read_layer(dressing *work, archive *source, size_t layer, karst_error *error) {
    outfit *worn = work->worn;
    pack_picture *picture = &worn->pictures[layer];
    if (!resource_read(picture, source, worn->resources[layer], work->own[layer], error))
        return false;
    int size = picture->size;
    bitmap first = {size, size, picture->texels};
    bitmap small = {PACK_TEXTURE_SIZE, PACK_TEXTURE_SIZE, worn->small[layer]};
    bitmap_stretch(small, first, (bitmap_area){0, 0, (float)size, (float)size});
    if (size != PACK_TEXTURE_SIZE)
        bitmap_fill_clear(small);
    work->bytes += bitmap_bytes(first) * (size_t)picture->frame_count;
    return atomic_load(&work->bytes) <= PICTURE_BYTE_LIMIT || fail_too_large(error);
}

/* Threads cannot share an open zip. */
static void read_share(void *context, size_t share, size_t count) {
    dressing *work = context;
    archive *source = share ? archive_open(work->path, &work->faults[share]) : work->source;
    for (size_t layer = share; source && layer < work->worn->layer_count; layer += count)
        if (work->worn->resources[layer] && !read_layer(work, source, layer, &work->faults[layer]))
            break;
    if (share)
        archive_close(source);
}

static bool read_layers(dressing *work) {
    errand_share_out(read_share, work);
    for (size_t layer = 0; layer < PACK_LAYER_LIMIT; layer++)
        if (work->faults[layer].code) {
            *work->error = work->faults[layer];
            return false;
        }
    return true;
}

static karst_look look_of(const pack_set *packs, size_t number) {
    const pack_material *material = &packs->worn->materials[number];
    const pack_picture *picture = &packs->worn->pictures[material->layer];
    const char *resource = packs->material_resources[number];
    return (karst_look){
        .name = resource ? resource : packs->texture_names[packs->materials[number].layer],
        .texels = picture->texels,
        .size = (uint32_t)picture->size,
        .tinted = true,
        .tint = {material->tint[0], material->tint[1], material->tint[2]},
        .turns = material->turns,
        .follows_biome = material->flags & PACK_MATERIAL_BIOME,
        .glows = material->flags & PACK_MATERIAL_EMISSIVE,
        .liquid = material->flags & PACK_MATERIAL_WATER,
    };
}

static bool dress(dressing *work) {
    if (!(work->worn = calloc(1, sizeof *work->worn)))
        return fail_memory(work->error);
    if (work->path && !(work->source = archive_open(work->path, work->error)))
        return false;
    for (size_t i = 0; i < work->packs->material_count; i++)
        if (!dress_material(work, i))
            return false;
    return !work->source || read_layers(work);
}

bool pack_wear(pack_set *packs, const char *path, karst_error *error) {
    karst_error cause;
    dressing work = {packs, path, .error = &cause};
    bool dressed = dress(&work);
    archive_close(work.source);
    outfit_destroy(dressed ? packs->worn : work.worn);
    if (!dressed)
        return karst_fail(error, cause.code, "cannot use the textures%s%.200s: %s",
                          path ? " of " : "", path ? path : "", cause.message);
    packs->worn = work.worn;
    for (size_t i = 0; i < packs->material_count; i++)
        packs->looks[i] = look_of(packs, i);
    return true;
}

karst_appearance pack_appearance(const pack_set *packs) {
    return (karst_appearance){packs->looks, packs->material_count};
}

const pack_material *pack_materials(const pack_set *packs, size_t *count) {
    *count = packs->material_count;
    return packs->worn->materials;
}

const uint8_t *pack_textures(const pack_set *packs, size_t *count) {
    *count = packs->worn->layer_count;
    return (const uint8_t *)packs->worn->small;
}

const pack_picture *pack_pictures(const pack_set *packs, size_t *count) {
    *count = packs->worn->layer_count;
    return packs->worn->pictures;
}

const uint8_t *pack_picture_at(const pack_picture *picture, double seconds) {
    if (picture->frame_count < 2)
        return picture->texels;
    double period = 0;
    for (size_t i = 0; i < picture->step_count; i++)
        period += picture->steps[i].ticks;
    double tick = fmod(seconds * TICKS_PER_SECOND, period);
    const pack_step *step = picture->steps;
    for (; tick >= step->ticks; step++)
        tick -= step->ticks;
    return picture->texels +
           (size_t)step->frame * (size_t)picture->size * (size_t)picture->size * 4;
}
