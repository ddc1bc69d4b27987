/* What the smooth mesher's kernel works with. */
#pragma once

#include "base/simd.h"
#include "mesh/tetra_cases.h"

enum {
    POINT_SPAN = KARST_SECTOR_SPAN,
    SECTOR_POINTS = POINT_SPAN * POINT_SPAN * POINT_SPAN,
    SECTOR_CELLS = KARST_CHUNK_SIZE * KARST_CHUNK_SIZE * KARST_CHUNK_SIZE,
    CELL_INDEX_LIMIT = 3 * KARST_CELL_TRIANGLE_LIMIT,
    /* With room for a whole vector to be written at the end. */
    SECTOR_VERTEX_LIMIT = SECTOR_POINTS * TETRA_SLOTS + 16,
};

typedef uint32_t slot_row __attribute__((vector_size(TETRA_SLOTS * sizeof(uint32_t))));

/* The vertices that a cell's lowest corner owns. */
typedef struct owned_slots {
    slot_row ranks;      /* for each slot, how many of those before it hold a vertex */
    slot_row directions; /* for each vertex, its slot's direction in the top byte */
} owned_slots;

/* A case, ready for the kernel. */
typedef struct tetra_case {
    uint8_t index_count, owned, owned_count;
    uint16_t numbers_at[CELL_INDEX_LIMIT]; /* from the lowest corner's, in karst_smoother.numbers */
} tetra_case;

typedef karst_smooth_mesh tetra_function(karst_smoother *work, karst_sector sector);

/* Sized for the worst sector, so that meshing cannot fail. Pages never reached cost nothing. */
struct karst_smoother {
    tetra_function *kernel;
    owned_slots slots[1 << TETRA_SLOTS];
    tetra_case cases[TETRA_CASE_COUNT];
    /* inside[y][z], bit x. The last sample is repeated along each axis. */
    uint64_t inside[POINT_SPAN + 1][POINT_SPAN + 1];
    uint32_t cells[SECTOR_CELLS + 1];              /* the lowest corner's point << 8 | the case */
    uint32_t edges[SECTOR_VERTEX_LIMIT];           /* bytes: x, z, y and direction */
    uint32_t numbers[SECTOR_POINTS * TETRA_SLOTS]; /* of the vertex in each slot */
    karst_smooth_vertex vertices[SECTOR_VERTEX_LIMIT];
    uint32_t indices[SECTOR_CELLS * CELL_INDEX_LIMIT];
};

KERNEL_DECLARE(tetra_function, tetra_mesh);
