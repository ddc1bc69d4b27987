/* Sorts the quads of the chunks in sight into one list of ranges for each shader. */
#pragma once

#include "render/sight.h"

/* In the order of drawing. */
typedef enum batch_kind {
    BATCH_OPAQUE,
    BATCH_CUTOUT,
    BATCH_FAR, /* opaque and cut-out faces too small for a texture to show */
    BATCH_BLENDED,
    BATCH_COUNT
} batch_kind;

typedef struct batch {
    scratch ranges; /* gpu_range */
    size_t count;
} batch;

/* Starts from all zero. */
typedef struct batches {
    batch lists[BATCH_COUNT];
    size_t quads, chunks;
    bool sky_lit; /* true of any of the chunks */
} batches;

void batches_free(batches *draws);
/* Chunks beyond `far` blocks go in BATCH_FAR. With `culling`, faces that look away are left out. */
bool batches_gather(batches *draws, const sight *walk, shelf *chunks, const lens *view, float far,
                    bool culling, karst_error *error);
