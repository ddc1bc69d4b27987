#include "voxel/column.h"

#include "base/memory.h"

#include <string.h>

static void clear_tops(column *stack) {
    for (int i = 0; i < CHUNK_AREA; i++)
        stack->tops[i] = TOP_NONE;
    stack->lowest_top = stack->highest_top = TOP_NONE;
}

/* It has no chunks, and its tops are not set. */
static column *allocate(const karst_allocator *heap) {
    column *stack = heap_allocate(heap, sizeof *stack);
    if (!stack)
        return NULL;
    atomic_init(&stack->owners, 1);
    stack->count = 0;
    stack->chunks = NULL;
    return stack;
}

column *column_create(const karst_allocator *heap) {
    column *stack = allocate(heap);
    if (stack)
        clear_tops(stack);
    return stack;
}

/* Raises the stack to `count` chunks with air. */
static bool extend(const karst_allocator *heap, column *stack, int32_t count) {
    if (count <= stack->count)
        return true;
    const chunk **chunks = heap_resize(heap, stack->chunks, (size_t)count, sizeof(const chunk *));
    if (!chunks)
        return false;
    stack->chunks = chunks;
    while (stack->count < count)
        chunks[stack->count++] = chunk_of_air();
    return true;
}

column *column_copy(const karst_allocator *heap, const column *original) {
    column *copy = allocate(heap);
    if (!copy || !extend(heap, copy, original->count)) {
        karst_free(copy);
        return NULL;
    }
    for (int32_t y = 0; y < original->count; y++)
        copy->chunks[y] = chunk_retain(original->chunks[y]);
    memcpy(copy->tops, original->tops, sizeof copy->tops);
    copy->lowest_top = original->lowest_top;
    copy->highest_top = original->highest_top;
    return copy;
}

const column *column_retain(const column *shared) {
    atomic_fetch_add_explicit(&((column *)shared)->owners, 1, memory_order_relaxed);
    return shared;
}

void column_release(const column *shared) {
    column *stack = (column *)shared;
    if (!stack || atomic_fetch_sub(&stack->owners, 1) != 1)
        return;
    for (int32_t y = 0; y < stack->count; y++)
        chunk_release(stack->chunks[y]);
    karst_free(stack->chunks);
    karst_free(stack);
}

bool column_put(const karst_allocator *heap, column *stack, int32_t y, const chunk *cells) {
    if (!cells || !extend(heap, stack, y + 1)) {
        chunk_release(cells);
        return false;
    }
    chunk_release(stack->chunks[y]);
    stack->chunks[y] = cells;
    while (stack->count > 0 && chunk_is_air(stack->chunks[stack->count - 1]))
        stack->count--;
    return true;
}

/* The cells that are not clear to the sky. */
static const chunk_mask *shading_cells(const chunk *cells, const karst_blocks *blocks,
                                       chunk_mask *room) {
    const chunk_mask *shading = cells->opaque;
    for (uint32_t entry = 0; entry < cells->palette_count; entry++) {
        const block_info *info = block_info_of(blocks, cells->palette[entry]);
        if (info->opaque || info->def.dims[KARST_CHANNEL_SKY] == 0)
            continue;
        chunk_mask dimming;
        chunk_entry_mask(cells, entry, &dimming);
        for (int row = 0; row < CHUNK_AREA; row++)
            room->rows[row] = shading->rows[row] | dimming.rows[row];
        shading = room;
    }
    return shading;
}

/* Ends the `open` shafts that meet a cell of this layer, and says whether any go on. */
static bool land_on_layer(column *stack, uint32_t open[CHUNK_SIZE], const uint32_t *layer,
                          int16_t y) {
    uint32_t landed = 0, still_open = 0;
    for (int z = 0; z < CHUNK_SIZE; z++) {
        landed |= open[z] & layer[z];
        still_open |= open[z] & ~layer[z];
    }
    if (!landed)
        return true;
    for (int z = 0; z < CHUNK_SIZE; z++) {
        for (uint32_t bits = open[z] & layer[z]; bits; bits &= bits - 1)
            stack->tops[z * CHUNK_SIZE + __builtin_ctz(bits)] = y;
        open[z] &= ~layer[z];
    }
    if (y > stack->highest_top)
        stack->highest_top = y;
    if (!still_open)
        stack->lowest_top = y;
    return still_open;
}

void column_find_tops(column *stack, const karst_blocks *blocks) {
    uint32_t open[CHUNK_SIZE];
    memset(open, 0xff, sizeof open);
    clear_tops(stack);
    for (int32_t level = stack->count - 1; level >= 0; level--) {
        chunk_mask room;
        const chunk_mask *shading = shading_cells(stack->chunks[level], blocks, &room);
        for (int y = CHUNK_MASK; shading != &MASK_NONE && y >= 0; y--)
            if (!land_on_layer(stack, open, &shading->rows[y * CHUNK_SIZE],
                               (int16_t)(level * CHUNK_SIZE + y)))
                return;
    }
}

void column_mend_top(column *stack, const karst_blocks *blocks, karst_pos changed) {
    int16_t *top = &stack->tops[cell_index(changed) % CHUNK_AREA];
    if (changed.y < *top)
        return;
    while (changed.y >= 0 &&
           block_info_of(blocks, column_get(stack, changed))->def.dims[KARST_CHANNEL_SKY] == 0)
        changed.y = changed.y > *top ? *top : changed.y - 1;
    *top = (int16_t)(changed.y < 0 ? TOP_NONE : changed.y);
    int16_t lowest = *top, highest = *top;
    for (int i = 0; i < CHUNK_AREA; i++) {
        lowest = (int16_t)(stack->tops[i] < lowest ? stack->tops[i] : lowest);
        highest = (int16_t)(stack->tops[i] > highest ? stack->tops[i] : highest);
    }
    stack->lowest_top = lowest;
    stack->highest_top = highest;
}
