#include "voxel/chunk.h"

#include "base/memory.h"

#include <string.h>

void chunk_builder_begin(chunk_builder *builder) {
    builder->palette_count = 0;
    builder->plane_count = 0;
}

void chunk_builder_load(chunk_builder *builder, const chunk *cells) {
    builder->palette_count = cells->palette_count;
    builder->plane_count = cells->plane_count;
    memcpy(builder->palette, cells->palette, cells->palette_count * sizeof *cells->palette);
    memcpy(builder->planes, cells->planes, cells->plane_count * sizeof *cells->planes);
}

uint32_t chunk_builder_entry(chunk_builder *builder, karst_block block) {
    for (uint32_t entry = 0; entry < builder->palette_count; entry++)
        if (builder->palette[entry] == block)
            return entry;
    if (builder->palette_count == 1U << builder->plane_count)
        builder->planes[builder->plane_count++] = MASK_NONE;
    builder->palette[builder->palette_count] = block;
    return builder->palette_count++;
}

void chunk_builder_add(chunk_builder *builder, karst_block block, const chunk_mask *mask) {
    if (mask_is_empty(mask))
        return;
    for (uint32_t bits = chunk_builder_entry(builder, block); bits; bits &= bits - 1) {
        uint32_t *plane = builder->planes[__builtin_ctz(bits)].rows;
        for (int row = 0; row < CHUNK_AREA; row++)
            plane[row] |= mask->rows[row];
    }
}

const chunk *chunk_builder_finish(const chunk_builder *builder, const karst_blocks *blocks) {
    return chunk_of_planes(blocks, builder->palette, builder->palette_count, builder->planes,
                           builder->plane_count);
}

chunk_builder *chunk_builder_create(const karst_allocator *heap) {
    chunk_builder *builder = heap_aligned(heap, sizeof *builder);
    if (builder)
        chunk_builder_begin(builder);
    return builder;
}

/* The cells of the mask, or with all bits of `invert` set, the others. */
static void add_cells(chunk_builder *builder, const chunk *cells, const chunk_mask *mask,
                      uint32_t invert) {
    for (uint32_t entry = 0; entry < cells->palette_count; entry++) {
        chunk_mask part;
        chunk_entry_mask(cells, entry, &part);
        for (int row = 0; row < CHUNK_AREA; row++)
            part.rows[row] &= mask->rows[row] ^ invert;
        chunk_builder_add(builder, cells->palette[entry], &part);
    }
}

const chunk *chunk_merge(const karst_blocks *blocks, const chunk *base, const chunk *source,
                         const chunk_mask *mask, chunk_mask *changed) {
    return chunk_merge_with_layer(blocks, base, source, mask, base->layer, changed);
}

const chunk *chunk_merge_with_layer(const karst_blocks *blocks, const chunk *base,
                                    const chunk *source, const chunk_mask *mask,
                                    const ground_layer *ground, chunk_mask *changed) {
    uint32_t taken = 0, kept = 0;
    chunk_differences(source, base, changed);
    for (int row = 0; row < CHUNK_AREA; row++) {
        kept |= changed->rows[row] & ~mask->rows[row];
        taken |= changed->rows[row] &= mask->rows[row];
    }
    /* An undo mostly ends here, and so gives back the very chunk that it kept. */
    if (!taken || !kept)
        return chunk_with_layer(blocks->heap, chunk_retain(taken ? source : base), ground);
    chunk_builder *builder = chunk_builder_create(blocks->heap);
    if (!builder)
        return NULL;
    add_cells(builder, source, mask, 0);
    add_cells(builder, base, mask, UINT32_MAX);
    const chunk *merged = chunk_builder_finish(builder, blocks);
    karst_free(builder);
    return chunk_with_layer(blocks->heap, merged, ground);
}
