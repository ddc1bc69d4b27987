/* Cells, chunks and boxes. */
#pragma once

#include "common/numbers.h"
#include "karst/base.h"

enum {
    CHUNK_SHIFT = 5,
    CHUNK_SIZE = KARST_CHUNK_SIZE,
    CHUNK_MASK = CHUNK_SIZE - 1,
    CHUNK_AREA = CHUNK_SIZE * CHUNK_SIZE,
    CHUNK_VOLUME = CHUNK_AREA * CHUNK_SIZE,
    COLUMN_CHUNKS = KARST_WORLD_HEIGHT / CHUNK_SIZE,
};

/* A stack of chunks, in chunks. */
typedef struct column_pos {
    int32_t x, z;
} column_pos;

static inline column_pos column_at(karst_pos pos) {
    return (column_pos){pos.x >> CHUNK_SHIFT, pos.z >> CHUNK_SHIFT};
}

/* Where a cell lies in its chunk, in (y, z, x) order. */
static inline uint32_t cell_index(karst_pos pos) {
    return (uint32_t)((pos.y & CHUNK_MASK) * CHUNK_AREA + (pos.z & CHUNK_MASK) * CHUNK_SIZE +
                      (pos.x & CHUNK_MASK));
}

karst_box chunk_box(karst_chunk_pos pos);
/* The boxes must overlap. */
karst_box box_overlap(karst_box a, karst_box b);
karst_box box_around(karst_box a, karst_box b);
karst_box box_grown(karst_box box, int32_t cells);
