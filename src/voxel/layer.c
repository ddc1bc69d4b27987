#include "voxel/layer.h"

#include "base/memory.h"
#include "common/geometry.h"
#include "common/vector.h"

#include <string.h>

#define FOUR(value) value, value, value, value
static const gap FAR_ROW[CHUNK_SIZE] = {FOUR(FOUR(GAP_FAR)), FOUR(FOUR(GAP_FAR))};

enum { HALF_ROW = CHUNK_SIZE / 2 };
typedef uint8_t half_row __attribute__((vector_size(HALF_ROW)));

static void copy_row(gap *restrict to, const gap *restrict from) {
    for (int x = 0; x < CHUNK_SIZE; x++)
        to[x] = (gap)(from[x] == ~GAP_FAR ? GAP_FAR : from[x]);
}

/* As bytes, GAP_FAR and ~GAP_FAR are neighbours. */
static bool is_near(const gap *row) {
    half_row halves[2];
    memcpy(halves, row, sizeof halves);
    u64v nearness = (u64v)(((halves[0] - GAP_FAR) | (halves[1] - GAP_FAR)) & 0xfe);
    return (nearness[0] | nearness[1]) != 0;
}

/* A spare row at the end lets any row be read shifted. */
static size_t size_for(uint32_t row_count) {
    return sizeof(ground_layer) + (row_count + 1) * sizeof FAR_ROW;
}

/* All rows but those that are `held` count as far. */
static bool pack_rows(const karst_allocator *heap, const gap *gaps, const uint32_t held[CHUNK_SIZE],
                      const ground_layer **layer) {
    uint16_t near_rows[CHUNK_AREA + 1];
    uint32_t row_count = 1;
    for (int y = 0; y < CHUNK_SIZE; y++) {
        for (uint32_t left = held[y]; left; left &= left - 1) {
            int row = y * CHUNK_SIZE + __builtin_ctz(left);
            near_rows[row_count] = (uint16_t)row;
            row_count += is_near(&gaps[row * CHUNK_SIZE]);
        }
    }
    ground_layer *made = row_count > 1 ? heap_allocate(heap, size_for(row_count)) : NULL;
    *layer = made;
    if (!made)
        return row_count == 1;
    atomic_init(&made->owners, 1);
    made->row_count = row_count;
    memset(made->near, 0, sizeof made->near);
    memset(made->places, 0, sizeof made->places);
    memcpy(made->rows[0], FAR_ROW, sizeof FAR_ROW);
    memcpy(made->rows[row_count], FAR_ROW, sizeof FAR_ROW);
    for (uint32_t place = 1; place < row_count; place++) {
        int row = near_rows[place];
        made->near[row >> CHUNK_SHIFT] |= 1U << (row & CHUNK_MASK);
        made->places[row] = (uint16_t)place;
        copy_row(made->rows[place], &gaps[row * CHUNK_SIZE]);
    }
    return true;
}

bool layer_of_gaps(const karst_allocator *heap, const gap gaps[CHUNK_VOLUME],
                   const ground_layer **layer) {
    uint32_t all[CHUNK_SIZE];
    memset(all, UINT8_MAX, sizeof all);
    return pack_rows(heap, gaps, all, layer);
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

void layer_unpack(const ground_layer *layer, gap gaps[CHUNK_VOLUME]) {
    for (uint32_t row = 0; row < CHUNK_AREA; row++, gaps += CHUNK_SIZE)
        memcpy(gaps, layer_row(layer, row), CHUNK_SIZE);
}

void layer_draft_begin(layer_draft *draft, const ground_layer *layer) {
    const gap *next = layer ? layer->rows[1] : NULL;
    for (int y = 0; y < CHUNK_SIZE; y++) {
        draft->held[y] = layer ? layer->near[y] : 0;
        for (uint32_t left = draft->held[y]; left; left &= left - 1, next += CHUNK_SIZE)
            memcpy(draft->rows[y * CHUNK_SIZE + __builtin_ctz(left)], next, CHUNK_SIZE);
    }
}

gap *layer_draft_row(layer_draft *draft, uint32_t row) {
    uint32_t *held = &draft->held[row >> CHUNK_SHIFT], bit = 1U << (row & CHUNK_MASK);
    if (!(*held & bit))
        memcpy(draft->rows[row], FAR_ROW, CHUNK_SIZE);
    *held |= bit;
    return draft->rows[row];
}

static void blend(gap *row, const gap *old, const gap *taken, const half_row kept[2]) {
    for (ptrdiff_t half = 0; half < 2; half++) {
        half_row before, after;
        memcpy(&before, old + half * HALF_ROW, HALF_ROW);
        memcpy(&after, taken + half * HALF_ROW, HALF_ROW);
        after ^= (after ^ before) & kept[half];
        memcpy(row + half * HALF_ROW, &after, HALF_ROW);
    }
}

/* Rows are read whole, with bytes of their neighbours in the layer, which `kept` then masks. */
void layer_draft_take(layer_draft *draft, karst_box part, const ground_layer *layer,
                      karst_pos from) {
    int32_t x = part.min.x & CHUNK_MASK, low_z = part.min.z & CHUNK_MASK,
            from_z = from.z & CHUNK_MASK;
    const gap *shifted =
        layer ? (const gap *)layer + offsetof(ground_layer, rows) + (from.x & CHUNK_MASK) - x
              : NULL;
    half_row kept[2];
    memset(kept, UINT8_MAX, sizeof kept);
    memset((uint8_t *)kept + x, 0, (size_t)box_size(part).x);
    uint32_t span = UINT32_MAX << low_z & UINT32_MAX >> (~part.max.z & CHUNK_MASK);
    for (int32_t y = part.min.y & CHUNK_MASK, from_y = from.y & CHUNK_MASK;
         y <= (part.max.y & CHUNK_MASK); y++, from_y++) {
        uint32_t held = draft->held[y];
        draft->held[y] |= layer ? layer->near[from_y] >> from_z << low_z & span : 0;
        for (uint32_t left = draft->held[y] & span; left; left &= left - 1) {
            int z = __builtin_ctz(left), source = from_y * CHUNK_SIZE + from_z + z - low_z;
            gap *row = draft->rows[y * CHUNK_SIZE + z];
            blend(row, held >> z & 1 ? row : FAR_ROW,
                  layer ? shifted + layer->places[source] * CHUNK_SIZE : FAR_ROW, kept);
        }
    }
}

bool layer_draft_finish(const karst_allocator *heap, const layer_draft *draft,
                        const ground_layer **layer) {
    return pack_rows(heap, (const gap *)draft->rows, draft->held, layer);
}
