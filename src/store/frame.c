#include "store/frame.h"
#include "base/compression.h"
#include "base/memory.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "files hold rows as they lie in memory");

enum {
    COMPRESSION_LEVEL = 1,
    HAS_LAYER = 0x80, /* in a chunk's first byte */
    PLAIN_LIMIT =
        1 + CHUNK_PLANE_LIMIT * sizeof(chunk_mask) + CHUNK_VOLUME * (KARST_BLOCK_NAME_LIMIT + 3UL),
};

void frame_coder_clear(frame_coder *coder) {
    ZSTD_freeCCtx(coder->packer);
    ZSTD_freeDCtx(coder->unpacker);
    karst_free(coder->plain.items);
    karst_free(coder->packed.items);
    *coder = (frame_coder){.heap = coder->heap};
}

bool frame_keep(frame_coder *coder, byte_span frame) {
    coder->packed.count = 0;
    if (!LIST_RESERVE(coder->heap, coder->packed, frame.size))
        return false;
    if (frame.size > 0)
        memcpy(coder->packed.items, frame.bytes, frame.size);
    coder->packed.count = frame.size;
    return true;
}

bool frame_append(frame_coder *coder, const void *bytes, size_t size) {
    if (!LIST_RESERVE(coder->heap, coder->plain, size))
        return false;
    memcpy(coder->plain.items + coder->plain.count, bytes, size);
    coder->plain.count += size;
    return true;
}

bool frame_append_names(frame_coder *coder, const karst_blocks *blocks, const karst_block *palette,
                        uint32_t count) {
    bool fits = true;
    for (uint32_t entry = 0; fits && entry < count; entry++) {
        const block_info *info = block_info_of(blocks, palette[entry]);
        const char *prefix = block_prefix(info), *name = info->def.name;
        fits = frame_append(coder, prefix, strlen(prefix)) &&
               frame_append(coder, name, strlen(name) + 1);
    }
    return fits;
}

bool frame_compress(frame_coder *coder, byte_span *frame) {
    if (!coder->packer)
        coder->packer = zstd_packer_create(coder->heap);
    if (!coder->packer ||
        !LIST_RESERVE(coder->heap, coder->packed, ZSTD_compressBound(coder->plain.count)))
        return false;
    frame->bytes = coder->packed.items;
    frame->size = ZSTD_compressCCtx(coder->packer, coder->packed.items, coder->packed.capacity,
                                    coder->plain.items, coder->plain.count, COMPRESSION_LEVEL);
    return !ZSTD_isError(frame->size);
}

static bool append_layer(frame_coder *coder, const ground_layer *layer) {
    bool fits = true;
    for (uint32_t row = 0; fits && layer && row < CHUNK_AREA; row++)
        fits = frame_append(coder, layer_row(layer, row), CHUNK_SIZE);
    return fits;
}

bool frame_pack(frame_coder *coder, const karst_blocks *blocks, const chunk *cells,
                byte_span *frame) {
    coder->plain.count = 0;
    bool fits = LIST_PUSH(coder->heap, coder->plain,
                          (uint8_t)(cells->plane_count | (cells->layer ? HAS_LAYER : 0)));
    for (uint32_t bit = 0; fits && bit < cells->plane_count; bit++)
        fits = frame_append(coder, &cells->planes[bit], sizeof(chunk_mask));
    return fits && append_layer(coder, cells->layer) &&
           frame_append_names(coder, blocks, cells->palette, cells->palette_count) &&
           frame_compress(coder, frame);
}

static bool decompress(frame_coder *coder, byte_span frame, size_t limit, karst_error *error) {
    unsigned long long size = ZSTD_getFrameContentSize(frame.bytes, frame.size);
    if (size == 0 || size > limit)
        return frame_flawed("a wrong size", error);
    if (!coder->unpacker)
        coder->unpacker = zstd_unpacker_create(coder->heap);
    coder->plain.count = 0;
    if (!coder->unpacker || !LIST_RESERVE(coder->heap, coder->plain, size))
        return fail_memory(error);
    if (ZSTD_decompressDCtx(coder->unpacker, coder->plain.items, size, frame.bytes, frame.size) !=
        size)
        return frame_flawed("bytes that do not decompress", error);
    coder->plain.count = size;
    return true;
}

bool frame_decompress(frame_coder *coder, byte_span frame, karst_error *error) {
    return decompress(coder, frame, PLAIN_LIMIT, error);
}

bool frame_pack_recipe(frame_coder *coder, byte_span recipe, byte_span *frame) {
    coder->plain.count = 0;
    return frame_append(coder, recipe.bytes, recipe.size) && frame_compress(coder, frame);
}

bool frame_unpack_recipe(frame_coder *coder, byte_span frame, karst_error *error) {
    return decompress(coder, frame, VALUE_LIMIT, error);
}

typedef struct chunk_parts {
    chunk_mask planes[CHUNK_PLANE_LIMIT];
    karst_block palette[CHUNK_VOLUME];
    uint32_t plane_count, palette_count;
    const gap *gaps;   /* of the layer, or NULL */
    const char *names; /* one after another */
} chunk_parts;

static bool split(byte_span plain, chunk_parts *parts, karst_error *error) {
    bool has_layer = plain.bytes[0] & HAS_LAYER;
    parts->plane_count = plain.bytes[0] & (HAS_LAYER - 1);
    size_t planes_end = 1 + parts->plane_count * sizeof(chunk_mask);
    size_t names_start = planes_end + (has_layer ? CHUNK_VOLUME : 0);
    if (parts->plane_count > CHUNK_PLANE_LIMIT || plain.size <= names_start ||
        plain.bytes[plain.size - 1] != 0)
        return frame_flawed("a wrong size", error);
    memcpy(parts->planes, plain.bytes + 1, planes_end - 1);
    parts->gaps = has_layer ? (const gap *)plain.bytes + planes_end : NULL;
    parts->names = (const char *)plain.bytes + names_start;
    parts->palette_count = 0;
    for (size_t at = names_start; at < plain.size; at++)
        parts->palette_count += plain.bytes[at] == 0;
    return parts->palette_count <= 1U << parts->plane_count ||
           frame_flawed("too many names", error);
}

/* Compares every index with the last entry, from the lowest bit up. */
static bool check_indices(const chunk_parts *parts, karst_error *error) {
    uint32_t last = parts->palette_count - 1;
    chunk_mask above = {0};
    for (uint32_t bit = 0; bit < parts->plane_count; bit++) {
        const uint32_t *rows = parts->planes[bit].rows;
        for (int row = 0; row < CHUNK_AREA; row++)
            above.rows[row] =
                last >> bit & 1 ? above.rows[row] & rows[row] : above.rows[row] | rows[row];
    }
    return mask_is_empty(&above) || frame_flawed("a cell with no name", error);
}

static bool find_blocks(chunk_parts *parts, karst_blocks *blocks, karst_error *error) {
    uint64_t seen[KARST_BLOCK_LIMIT / 64 + 1] = {0};
    const char *name = parts->names;
    for (uint32_t entry = 0; entry < parts->palette_count; entry++, name += strlen(name) + 1) {
        karst_block block = KARST_AIR;
        if (!blocks_intern(blocks, name, &block, error))
            return false;
        if (seen[block / 64] >> block % 64 & 1)
            return frame_flawed("a block named twice", error);
        seen[block / 64] |= UINT64_C(1) << block % 64;
        parts->palette[entry] = block;
    }
    return true;
}

static const chunk *assemble(const chunk_parts *parts, const karst_blocks *blocks) {
    const chunk *cells = chunk_of_planes(blocks, parts->palette, parts->palette_count,
                                         parts->planes, parts->plane_count);
    return parts->gaps ? chunk_with_gaps(blocks->heap, cells, parts->gaps) : cells;
}

const chunk *frame_unpack(frame_coder *coder, karst_blocks *blocks, byte_span frame,
                          karst_error *error) {
    chunk_parts *parts = heap_aligned(coder->heap, sizeof *parts);
    const chunk *cells = NULL;
    if (!parts) {
        fail_memory(error);
    } else if (frame_decompress(coder, frame, error) &&
               split((byte_span){coder->plain.items, coder->plain.count}, parts, error) &&
               check_indices(parts, error) && find_blocks(parts, blocks, error)) {
        if (parts->gaps) /* cubes within it have a surface, even with no twin */
            blocks->has_twins = true;
        cells = assemble(parts, blocks);
        if (!cells)
            fail_memory(error);
    }
    karst_free(parts);
    return cells;
}
