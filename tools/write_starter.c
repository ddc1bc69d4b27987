/* Packs a content pack for karst/starter.h. `cmake --build build --target starter` runs it. */
#include "base/error.h"
#include "base/file.h"
#include "pack/appearance.h"
#include "starter/contents.h"
#include "terrain/terrain.h"

#include <stdio.h>
#include <zstd.h>

enum { COMPRESSION_LEVEL = 19 };

/* Finds equal bytes among whole items, or else appends them, for which there must be room. */
static const void *share(void *items, size_t *count, size_t item_size, const void *run,
                         size_t length) {
    if (length == 0)
        return NULL;
    char *at = items, *end = at + *count * item_size;
    for (; at + length * item_size <= end; at += item_size)
        if (memcmp(at, run, length * item_size) == 0)
            return at;
    *count += length;
    return memcpy(end, run, length * item_size);
}

#define SHARE(list, run, length)                                                                   \
    share((list).items, &(list).count, sizeof *(list).items, run, length)

static bool gather_blocks(const pack_set *packs, starter_contents *all, karst_error *error) {
    size_t count = 0, quad_count = 0, box_count = 0;
    const karst_block_def *defs = pack_blocks(packs, &count);
    for (size_t i = 0; i < count; i++) {
        quad_count += defs[i].model_quad_count;
        box_count += defs[i].outline_count + defs[i].collision_count;
    }
    if (!LIST_RESERVE(NULL, all->quads, quad_count) || !LIST_RESERVE(NULL, all->boxes, box_count))
        return fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        karst_block_def def = defs[i];
        def.model = SHARE(all->quads, def.model, def.model_quad_count);
        def.outline = SHARE(all->boxes, def.outline, def.outline_count);
        def.collision = SHARE(all->boxes, def.collision, def.collision_count);
        if (!LIST_PUSH(NULL, all->blocks, def) ||
            !LIST_PUSH(NULL, all->titles, pack_block_title(packs, (karst_block)(i + 1))))
            return fail_memory(error);
    }
    return true;
}

static bool gather_looks(const pack_set *packs, starter_contents *all, karst_error *error) {
    static uint8_t texels[KARST_MATERIAL_LIMIT][PICTURE_BYTES];
    size_t picture_count = 0;
    karst_appearance appearance = pack_appearance(packs);
    for (size_t i = 0; i < appearance.count; i++) {
        karst_look look = appearance.looks[i];
        if (look.size != KARST_STARTER_PICTURE_SIZE)
            return karst_fail(error, KARST_ERROR_INVALID, "%s has the wrong size", look.name);
        look.texels = share(texels, &picture_count, PICTURE_BYTES, look.texels, 1);
        if (!LIST_PUSH(NULL, all->looks, look))
            return fail_memory(error);
    }
    all->texels = (const uint8_t *)texels;
    all->texel_bytes = picture_count * PICTURE_BYTES;
    return true;
}

static bool gather_recipes(const pack_set *packs, starter_contents *all, karst_error *error) {
    size_t count = 0;
    const char *const *names = pack_terrain_names(packs, &count);
    if (!LIST_RESERVE(NULL, all->recipes, count))
        return fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        if (!pack_terrain_takes(packs, names[i], NULL, 0, error))
            return false;
        const karst_recipe *recipe = pack_terrain(packs, names[i], NULL);
        if (!recipe) /* it needs a heightmap */
            continue;
        stored_recipe *stored = &all->recipes.items[all->recipes.count++];
        stored->bytes = recipe_encode(NULL, recipe, &stored->size, error);
        if (!stored->bytes)
            return false;
    }
    return true;
}

static bool write_file(const char *path, starter_contents *all, karst_error *error) {
    stream plain = {0};
    contents_pass(&plain, all);
    byte_list packed = {0};
    bool ok = !plain.failed && LIST_RESERVE(NULL, packed, ZSTD_compressBound(plain.written.count));
    if (ok) {
        packed.count = ZSTD_compress(packed.items, packed.capacity, plain.written.items,
                                     plain.written.count, COMPRESSION_LEVEL);
        ok = !ZSTD_isError(packed.count);
    }
    ok = ok ? file_replace(path, &packed, error) : fail_memory(error);
    karst_free(plain.written.items);
    karst_free(packed.items);
    return ok;
}

int main(int count, char **arguments) {
    if (count != 3) {
        fputs("usage: write_starter PACK FILE\n", stderr);
        return 2;
    }
    karst_error error;
    starter_contents all = {0};
    pack_set *packs = pack_load(&(const char *){arguments[1]}, 1, &error);
    bool ok = packs && gather_blocks(packs, &all, &error) && gather_looks(packs, &all, &error) &&
              gather_recipes(packs, &all, &error) && write_file(arguments[2], &all, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    for (size_t i = 0; i < all.recipes.count; i++)
        karst_free((void *)all.recipes.items[i].bytes);
    contents_free(&all);
    pack_destroy(packs);
    return !ok;
}
