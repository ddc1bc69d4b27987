/* Tells a file's format, and sums up what was in it. */
#include "base/error.h"
#include "base/memory.h"
#include "formats/readers.h"
#include "voxel/blocks.h"

#include <stdlib.h>

static bool starts_with(byte_reader file, const char *signature) {
    const uint8_t *start = take_bytes(&file, strlen(signature));
    return start && memcmp(start, signature, strlen(signature)) == 0;
}

static bool fail_foreign(const intake *in) {
    return karst_fail(in->error, KARST_ERROR_CORRUPT,
                      "it is not a .schem, .litematic, structure .nbt, .schematic, .mts or .vox");
}

static bool read_tags(intake *in, byte_reader file) {
    nbt root;
    if (!starts_with(file, (const char[]){NBT_COMPOUND, 0}))
        return fail_foreign(in);
    if (!nbt_open(file, &root, in->error))
        return false;
    nbt wrapped = nbt_get(root, "Schematic");
    root = wrapped.type == NBT_COMPOUND ? wrapped : root;
    if (nbt_get(root, "Regions").type)
        return read_litematic(in, root);
    if (nbt_get(root, "Width").type)
        return nbt_get(root, "Blocks").type == NBT_BYTES ? read_mcedit(in, root)
                                                         : read_sponge(in, root);
    return nbt_get(root, "blocks").type ? read_structure(in, root) : fail_foreign(in);
}

static bool read_any(intake *in, byte_reader file) {
    byte_reader rest = file;
    take_bytes(&rest, 4);
    if (file.left == 0)
        return karst_fail(in->error, KARST_ERROR_CORRUPT, "it is empty");
    if (starts_with(file, "VOX "))
        return read_vox(in, rest);
    if (starts_with(file, "MTSM"))
        return read_luanti(in, rest);
    if (!starts_with(file, "\x1f\x8b"))
        return read_tags(in, file);
    byte_list plain;
    bool done = unpack(in->blocks->heap, file, KARST_FILE_BYTE_LIMIT, &plain, in->error) &&
                read_tags(in, (byte_reader){.at = plain.items, .left = plain.count});
    karst_free(plain.items);
    return done;
}

static int commonest_first(const void *first, const void *second) {
    const karst_unknown_block *a = first, *b = second;
    return a->cells == b->cells ? strcmp(a->name, b->name) : a->cells > b->cells ? -1 : 1;
}

static bool list_unknown(karst_import *import, const karst_blocks *blocks, uint64_t *counts,
                         size_t block_count) {
    LIST(karst_unknown_block) unknown = {0};
    bool listed = true;
    /* Backwards, since a kind comes before its other states. */
    for (size_t block = block_count - 1; listed && block >= blocks->defined_count; block--) {
        const block_info *info = &blocks->infos[block];
        if (counts[block] == 0)
            continue;
        if (info->kind != block) {
            counts[info->kind] += counts[block];
            continue;
        }
        karst_unknown_block one = {.cells = counts[block]};
        memcpy(one.name, info->def.name, strcspn(info->def.name, "["));
        listed = LIST_PUSH(blocks->heap, unknown, one);
    }
    if (unknown.count > 1)
        qsort(unknown.items, unknown.count, sizeof *unknown.items, commonest_first);
    import->unknown = unknown.items;
    import->unknown_count = unknown.count;
    return listed;
}

static bool sum_up(karst_import *import, const karst_blocks *blocks, karst_error *error) {
    size_t block_count = blocks_count_all(blocks);
    uint64_t *counts = heap_zeroed(blocks->heap, block_count, sizeof *counts);
    if (!counts)
        return fail_memory(error);
    karst_clip_count(import->clip, counts);
    import->placed = volume_of(karst_clip_size(import->clip)) - counts[KARST_AIR];
    bool listed = list_unknown(import, blocks, counts, block_count);
    karst_free(counts);
    return listed || fail_memory(error);
}

bool karst_import_read(karst_import *import, const char *path, const karst_blocks *blocks,
                       karst_world *watched, karst_error *error) {
    *import = (karst_import){0};
    karst_error cause = {0};
    /* Adding strangers to a table changes nothing that its readers can see. */
    intake in = {
        .result = import, .blocks = (karst_blocks *)blocks, .watched = watched, .error = &cause};
    byte_list file;
    bool done = file_read(blocks->heap, path, KARST_FILE_BYTE_LIMIT, &file, error) &&
                ((read_any(&in, (byte_reader){.at = file.items, .left = file.count}) &&
                  sum_up(import, blocks, &cause)) ||
                 karst_fail(error, cause.code, "cannot read %.250s: %s", path, cause.message));
    karst_free(file.items);
    map_clear(&in.meanings);
    if (!done)
        karst_import_free(import);
    return done;
}

void karst_import_free(karst_import *import) {
    karst_clip_destroy(import->clip);
    karst_free(import->unknown);
    *import = (karst_import){0};
}
