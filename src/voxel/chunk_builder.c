#include "voxel/chunk.h"

#include "base/memory.h"

#include <stdlib.h>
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

/* On the heap, since a host's threads may have small stacks, and aligned by hand, as chunks are.
 * `memory` is what to free. */
static chunk_builder *builder_create(char **memory) {
    *memory = malloc(sizeof(chunk_builder) + CACHE_LINE);
    if (!*memory)
        return NULL;
    chunk_builder *builder = (chunk_builder *)(*memory + -(uintptr_t)*memory % CACHE_LINE);
    chunk_builder_begin(builder);
    return builder;
}

const chunk *chunk_of_cells(const karst_blocks *blocks, const karst_block cells[CHUNK_VOLUME]) {
    char *memory;
    chunk_builder *builder = builder_create(&memory);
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
    free(memory);
    return built;
}

const chunk *chunk_merge(const karst_blocks *blocks, const chunk *base, const chunk *source,
                         const chunk_mask *mask, chunk_mask *changed) {
    char *memory;
    chunk_builder *builder = builder_create(&memory);
    if (!builder)
        return NULL;
    chunk_mask part, before;
    *changed = *mask;
    for (uint32_t entry = 0; entry < source->palette_count; entry++) {
        chunk_entry_mask(source, entry, &part);
        for (int row = 0; row < CHUNK_AREA; row++)
            part.rows[row] &= mask->rows[row];
        chunk_builder_add(builder, source->palette[entry], &part);

        uint32_t same = chunk_find_entry(base, source->palette[entry]);
        if (same == base->palette_count)
            continue;
        chunk_entry_mask(base, same, &before);
        for (int row = 0; row < CHUNK_AREA; row++)
            changed->rows[row] &= ~(part.rows[row] & before.rows[row]);
    }
    bool covers_all = memcmp(mask, &MASK_ALL, sizeof *mask) == 0;
    for (uint32_t entry = 0; !covers_all && entry < base->palette_count; entry++) {
        chunk_entry_mask(base, entry, &part);
        for (int row = 0; row < CHUNK_AREA; row++)
            part.rows[row] &= ~mask->rows[row];
        chunk_builder_add(builder, base->palette[entry], &part);
    }
    const chunk *merged = chunk_builder_finish(builder, blocks);
    free(memory);
    return chunk_with_layer(merged, base->layer);
}
