#include "voxel/layer.h"

#include "base/memory.h"

#include <string.h>

#define FOUR(value) value, value, value, value
static const gap FAR_ROW[CHUNK_SIZE] = {FOUR(FOUR(GAP_FAR)), FOUR(FOUR(GAP_FAR))};

static void copy_row(gap *restrict to, const gap *restrict from) {
    for (int x = 0; x < CHUNK_SIZE; x++)
        to[x] = (gap)(from[x] == ~GAP_FAR ? GAP_FAR : from[x]);
}

static bool is_far(const gap *row) {
    if (memcmp(row, FAR_ROW, sizeof FAR_ROW) == 0)
        return true;
    gap copy[CHUNK_SIZE];
    copy_row(copy, row);
    return memcmp(copy, FAR_ROW, sizeof copy) == 0;
}

static size_t size_for(uint32_t row_count) {
    return sizeof(ground_layer) + row_count * sizeof FAR_ROW;
}

bool layer_of_gaps(const karst_allocator *heap, const gap gaps[CHUNK_VOLUME],
                   const ground_layer **layer) {
    uint16_t places[CHUNK_AREA], row_count = 1;
    for (size_t row = 0; row < CHUNK_AREA; row++)
        places[row] = is_far(&gaps[row * CHUNK_SIZE]) ? 0 : row_count++;
    ground_layer *made = row_count > 1 ? heap_allocate(heap, size_for(row_count)) : NULL;
    *layer = made;
    if (!made)
        return row_count == 1;
    atomic_init(&made->owners, 1);
    made->row_count = row_count;
    memcpy(made->places, places, sizeof places);
    memcpy(made->rows[0], FAR_ROW, sizeof FAR_ROW);
    for (size_t row = 0; row < CHUNK_AREA; row++)
        if (places[row])
            copy_row(made->rows[places[row]], &gaps[row * CHUNK_SIZE]);
    return true;
}

const ground_layer *layer_retain(const ground_layer *shared) {
    if (shared)
        atomic_fetch_add_explicit(&((ground_layer *)shared)->owners, 1, memory_order_relaxed);
    return shared;
}

void layer_release(const ground_layer *shared) {
    if (shared && atomic_fetch_sub(&((ground_layer *)shared)->owners, 1) == 1)
        karst_free((ground_layer *)shared);
}

size_t layer_bytes(const ground_layer *layer) {
    return layer ? size_for(layer->row_count) : 0;
}

bool layers_are_equal(const ground_layer *a, const ground_layer *b) {
    return a == b || (a && b && memcmp(a->places, b->places, sizeof a->places) == 0 &&
                      memcmp(a->rows, b->rows, a->row_count * sizeof FAR_ROW) == 0);
}

const gap *layer_row(const ground_layer *layer, uint32_t row) {
    return layer ? layer->rows[layer->places[row]] : FAR_ROW;
}
