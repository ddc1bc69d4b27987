#include "voxel/chunk.h"

#include "base/memory.h"

#include <string.h>

static const karst_block AIR_PALETTE[] = {KARST_AIR};
static const chunk AIR = {.palette_count = 1,
                          .palette = (karst_block *)AIR_PALETTE,
                          .planes = (chunk_mask *)&MASK_NONE,
                          .opaque = &MASK_NONE};

const chunk *chunk_of_air(void) {
    return &AIR;
}

/* One block of memory holds the chunk, its palette, its planes and then its presence mask. The
 * planes are aligned by hand: glibc's aligned_alloc() fragments the heap under a run of edits, and
 * took 1.2 GB where malloc() takes 28 MB. */
static size_t head_size(uint32_t plane_count) {
    return sizeof(chunk) + (sizeof(karst_block) << plane_count);
}

static size_t size_for(uint32_t plane_count) {
    return head_size(plane_count) +
           (plane_count ? CACHE_LINE + (plane_count + 1) * sizeof(chunk_mask) : 0);
}

static chunk_mask *own_opaque(chunk *cells) {
    return &cells->planes[cells->plane_count];
}

static chunk *allocate(const karst_allocator *heap, uint32_t plane_count,
                       const karst_block *palette, uint32_t palette_count) {
    chunk *cells = heap_allocate(heap, size_for(plane_count));
    if (!cells)
        return NULL;
    atomic_init(&cells->owners, 1);
    cells->palette_count = palette_count;
    cells->plane_count = plane_count;
    cells->layer = NULL;
    cells->palette = memcpy(cells + 1, palette, palette_count * sizeof *palette);
    char *head_end = (char *)cells + head_size(plane_count);
    cells->planes = plane_count ? (chunk_mask *)(head_end + -(uintptr_t)head_end % CACHE_LINE)
                                : (chunk_mask *)&MASK_NONE;
    cells->opaque = plane_count ? own_opaque(cells) : &MASK_NONE;
    return cells;
}

const chunk *chunk_of_block(const karst_blocks *blocks, karst_block block) {
    if (block == KARST_AIR)
        return &AIR;
    chunk *cells = allocate(blocks->heap, 0, &block, 1);
    if (cells && block_info_of(blocks, block)->opaque)
        cells->opaque = &MASK_ALL;
    return cells;
}

static bool is_opaque(const void *blocks, karst_block block) {
    return block_info_of(blocks, block)->opaque;
}

const chunk *chunk_of_planes(const karst_blocks *blocks, const karst_block *palette,
                             uint32_t palette_count, const chunk_mask *planes,
                             uint32_t plane_count) {
    if (palette_count == 1)
        return chunk_of_block(blocks, palette[0]);
    chunk *cells = allocate(blocks->heap, plane_count, palette, palette_count);
    if (!cells)
        return NULL;
    memcpy(cells->planes, planes, plane_count * sizeof *planes);
    const chunk_mask *opaque = chunk_select(cells, is_opaque, blocks, own_opaque(cells));
    if (opaque != own_opaque(cells))
        *own_opaque(cells) = *opaque;
    return cells;
}

const chunk *chunk_retain(const chunk *shared) {
    if (shared != &AIR)
        atomic_fetch_add_explicit(&((chunk *)shared)->owners, 1, memory_order_relaxed);
    return shared;
}

void chunk_release(const chunk *shared) {
    if (!shared || shared == &AIR || atomic_fetch_sub(&((chunk *)shared)->owners, 1) != 1)
        return;
    layer_release(shared->layer);
    karst_free((chunk *)shared);
}

size_t chunk_bytes(const chunk *cells) {
    return size_for(cells->plane_count) + layer_bytes(cells->layer);
}

/* Rebuilding also drops the entries that earlier edits left unused. */
static bool set_with_new_palette(const karst_blocks *blocks, const chunk **cells, uint32_t index,
                                 karst_block block) {
    chunk_mask cell = MASK_NONE, changed;
    cell.rows[index >> CHUNK_SHIFT] = 1U << (index & CHUNK_MASK);
    const chunk *source = chunk_of_block(blocks, block);
    const chunk *merged = source ? chunk_merge(blocks, *cells, source, &cell, &changed) : NULL;
    chunk_release(source);
    if (!merged)
        return false;
    chunk_release(*cells);
    *cells = merged;
    return true;
}

static chunk *unshare(const karst_allocator *heap, const chunk **shared) {
    const chunk *original = *shared;
    if (atomic_load(&((chunk *)original)->owners) == 1)
        return (chunk *)original;
    chunk *copy = allocate(heap, original->plane_count, original->palette, original->palette_count);
    if (!copy)
        return NULL;
    if (original->plane_count)
        memcpy(copy->planes, original->planes, (original->plane_count + 1) * sizeof(chunk_mask));
    else
        copy->opaque = original->opaque;
    copy->layer = layer_retain(original->layer);
    chunk_release(original);
    *shared = copy;
    return copy;
}

const chunk *chunk_with_layer(const karst_allocator *heap, const chunk *cells,
                              const ground_layer *layer) {
    if (!cells || cells->layer == layer)
        return cells;
    if (!layer && cells->plane_count == 0 && cells->palette[0] == KARST_AIR) {
        chunk_release(cells);
        return &AIR;
    }
    chunk *own = unshare(heap, &cells);
    if (!own) {
        chunk_release(cells);
        return NULL;
    }
    layer_release(own->layer);
    own->layer = layer_retain(layer);
    return own;
}

/* Takes over the shares of both. */
static const chunk *with_new_layer(const karst_allocator *heap, const chunk *cells, bool made,
                                   const ground_layer *layer) {
    if (!made) {
        chunk_release(cells);
        return NULL;
    }
    cells = chunk_with_layer(heap, cells, layer);
    layer_release(layer);
    return cells;
}

const chunk *chunk_with_gaps(const karst_allocator *heap, const chunk *cells,
                             const gap gaps[CHUNK_VOLUME]) {
    const ground_layer *layer;
    bool made = layer_of_gaps(heap, gaps, &layer);
    return with_new_layer(heap, cells, made, layer);
}

const chunk *chunk_with_draft(const karst_allocator *heap, const chunk *cells,
                              const layer_draft *draft) {
    const ground_layer *layer;
    bool made = layer_draft_finish(heap, draft, &layer);
    return with_new_layer(heap, cells, made, layer);
}

static void put_bit(chunk_mask *mask, uint32_t index, uint32_t bit) {
    uint32_t *row = &mask->rows[index >> CHUNK_SHIFT];
    *row = (*row & ~(1U << (index & CHUNK_MASK))) | bit << (index & CHUNK_MASK);
}

bool chunk_set(const karst_blocks *blocks, const chunk **cells, uint32_t index, karst_block block) {
    if (chunk_get(*cells, index) == block)
        return true;
    uint32_t entry = chunk_find_entry(*cells, block);
    if (entry == 1U << (*cells)->plane_count)
        return set_with_new_palette(blocks, cells, index, block);
    chunk *own = unshare(blocks->heap, cells);
    if (!own)
        return false;
    if (entry == own->palette_count)
        own->palette[own->palette_count++] = block;
    for (uint32_t bit = 0; bit < own->plane_count; bit++)
        put_bit(&own->planes[bit], index, entry >> bit & 1);
    put_bit(own_opaque(own), index, block_info_of(blocks, block)->opaque);
    return true;
}
