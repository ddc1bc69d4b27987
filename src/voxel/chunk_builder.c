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

/* On the heap, since a host's threads may have small stacks. */
static chunk_builder *builder_create(const karst_allocator *heap) {
    chunk_builder *builder = heap_aligned(heap, sizeof *builder);
    if (builder)
        chunk_builder_begin(builder);
    return builder;
}

const chunk *chunk_of_cells(const karst_blocks *blocks, const karst_block cells[CHUNK_VOLUME]) {
    chunk_builder *builder = builder_create(blocks->heap);
    if (!builder)
        return NULL;
    uint32_t entry = chunk_builder_entry(builder, cells[0]);
    for (uint32_t index = 0; index < CHUNK_VOLUME; index++) {
        if (cells[index] != builder->palette[entry])
            entry = chunk_builder_entry(builder, cells[index]);
        for (uint32_t bits = entry; bits; bits &= bits - 1)
            builder->planes[__builtin_ctz(bits)].rows[index >> CHUNK_SHIFT] |=
                1U << (index & CHUNK_MASK);
    }
    const chunk *built = chunk_builder_finish(builder, blocks);
    karst_free(builder);
    return built;
}

/* Whether one palette begins with the other. */
static bool are_numbered_alike(const chunk *a, const chunk *b) {
    uint32_t count = a->palette_count < b->palette_count ? a->palette_count : b->palette_count;
    return memcmp(a->palette, b->palette, count * sizeof *a->palette) == 0;
}

static void compare_planes(const chunk *a, const chunk *b, chunk_mask *restrict differing) {
    *differing = MASK_NONE;
    for (uint32_t bit = 0; a != b && (bit < a->plane_count || bit < b->plane_count); bit++) {
        const chunk_mask *in_a = bit < a->plane_count ? &a->planes[bit] : &MASK_NONE;
        const chunk_mask *in_b = bit < b->plane_count ? &b->planes[bit] : &MASK_NONE;
        for (int row = 0; row < CHUNK_AREA; row++)
            differing->rows[row] |= in_a->rows[row] ^ in_b->rows[row];
    }
}

void chunk_differences(const chunk *a, const chunk *b, chunk_mask *differing) {
    if (are_numbered_alike(a, b)) {
        compare_planes(a, b, differing);
        return;
    }
    *differing = MASK_ALL;
    for (uint32_t entry = 0; entry < a->palette_count; entry++) {
        uint32_t same = chunk_find_entry(b, a->palette[entry]);
        if (same == b->palette_count)
            continue;
        chunk_mask in_a, in_b;
        chunk_entry_mask(a, entry, &in_a);
        chunk_entry_mask(b, same, &in_b);
        for (int row = 0; row < CHUNK_AREA; row++)
            differing->rows[row] &= ~(in_a.rows[row] & in_b.rows[row]);
    }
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
    chunk_builder *builder = builder_create(blocks->heap);
    if (!builder)
        return NULL;
    add_cells(builder, source, mask, 0);
    add_cells(builder, base, mask, UINT32_MAX);
    const chunk *merged = chunk_builder_finish(builder, blocks);
    karst_free(builder);
    return chunk_with_layer(blocks->heap, merged, ground);
}
