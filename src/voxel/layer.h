/* A chunk's extra layer: how far each cell's centre is from the surface of smooth ground. */
#pragma once

#include "base/space.h"

#include <stdatomic.h>
#include <stddef.h>

/* Step n stands for (n + 0.5) / GAP_STEPS blocks, so none lies on the surface, negative is inside,
 * and ~n is as far on the other side. */
typedef int8_t gap;

enum {
    GAP_STEPS = 32,
    GAP_FAR = INT8_MAX, /* and beyond, on either side: a layer holds this for ~GAP_FAR too */
    GAP_REACH = (GAP_FAR + 1) / GAP_STEPS, /* blocks */
};

static inline float gap_density(int32_t steps) {
    return ((float)steps + 0.5F) / GAP_STEPS;
}

static inline gap gap_of_density(float density) {
    float steps = density * GAP_STEPS;
    steps = steps > ~GAP_FAR ? steps : ~GAP_FAR;
    steps = steps < GAP_FAR ? steps : GAP_FAR;
    return (gap)((int32_t)steps - (steps < 0 && steps > ~GAP_FAR));
}

/* Never changes, and is shared by counting. Only the rows near the surface take room. */
typedef struct ground_layer {
    atomic_uint owners;
    uint32_t row_count;
    uint32_t near[CHUNK_SIZE];   /* bit z of near[y] is set if that row takes room */
    uint16_t places[CHUNK_AREA]; /* of row y * 32 + z in `rows`, whose first is all GAP_FAR */
    gap rows[][CHUNK_SIZE];
} ground_layer;

/* `gaps` is in (y, z, x) order. The layer is NULL if all are far. False when memory runs out. */
bool layer_of_gaps(const karst_allocator *heap, const gap gaps[CHUNK_VOLUME],
                   const ground_layer **layer);

/* All of these take NULL too, which is far everywhere. */
const ground_layer *layer_retain(const ground_layer *shared);
void layer_release(const ground_layer *shared);
size_t layer_bytes(const ground_layer *layer);
bool layers_are_equal(const ground_layer *a, const ground_layer *b);
const gap *layer_row(const ground_layer *layer, uint32_t row);
void layer_unpack(const ground_layer *layer, gap gaps[CHUNK_VOLUME]);

/* A layer in the making. Work on it costs only by the rows that are near a surface. */
typedef struct layer_draft {
    gap rows[CHUNK_AREA][CHUNK_SIZE];
    uint32_t held[CHUNK_SIZE]; /* as a layer's `near`; other rows are far, whatever they hold */
} layer_draft;

/* `layer` may be NULL in these two. */
void layer_draft_begin(layer_draft *draft, const ground_layer *layer);
/* Gives `part`, a box within one chunk, the layer's gaps that start at `from`. */
void layer_draft_take(layer_draft *draft, karst_box part, const ground_layer *layer,
                      karst_pos from);
/* The row, to be changed. */
gap *layer_draft_row(layer_draft *draft, uint32_t row);
/* As layer_of_gaps(). */
bool layer_draft_finish(const karst_allocator *heap, const layer_draft *draft,
                        const ground_layer **layer);
