/* The surface of smooth ground in one chunk's sector: its vertices shaded, and its triangles paired
 * and sorted into patches. */
#pragma once

#include "karst/smooth.h"
#include "mesh/stages.h"
#include "voxel/ground.h"

enum {
    /* Occlusion looks this many cells beyond the chunk. */
    BULK_MARGIN = 4,
    BULK_SPAN = CHUNK_SIZE + 2 * BULK_MARGIN,
    EDGE_SLOT_BITS = 11,
};

/* Where a vertex of the sector was last put. */
typedef struct vertex_use {
    uint16_t patch; /* plus one */
    uint16_t index;
} vertex_use;

/* The vertices that edges join to one, and how many of them are of another material. */
typedef struct vertex_company {
    uint8_t all, strangers;
} vertex_company;

/* Made when a mesher first meets smooth ground. */
struct ground_work {
    karst_smoother *smoother;
    halo twins;
    sector_densities densities;
    /* Opaque cells: bit x + BULK_MARGIN of [y + BULK_MARGIN][z + BULK_MARGIN]. */
    uint64_t bulk[BULK_SPAN][BULK_SPAN];
    karst_light_field spilled;
    uint64_t spill_rows[2][KARST_LIGHT_BITS][SPAN_AREA];
    halo awash, fluid; /* filled in only where there are shores */

    LIST(karst_ground_vertex) shaded; /* in the smoother's order */
    LIST(vertex_company) company;
    LIST(vertex_use) uses;
    LIST(uint32_t) order;                /* of triangles, patch by patch */
    uint16_t edges[1 << EDGE_SLOT_BITS]; /* by hash, a lone triangle that may have that edge */

    LIST(karst_ground_vertex) vertices;
    LIST(karst_ground_quad) quads;
    karst_ground_patch patches[KARST_PATCH_LIMIT];
    uint32_t patch_count;
    const karst_allocator *heap;
};

/* ground.c */

/* Fills in work->ground. False when memory runs out. */
bool ground_prepare(mesher *work);
void ground_destroy(ground_work *ground);
/* Fills in the vertices, quads and patches. False when memory runs out. */
bool ground_mesh(mesher *work);
/* The cells that hide what is behind them. The result lies in `room`. */
const chunk_mask *ground_hiding_cells(const chunk *cells, const halo *twins, chunk_mask *room);
/* At the centre of a cell, counted from the middle chunk's corner. */
float ground_density(const neighbourhood *around, karst_pos cell);
/* ground_lift(), for a cell of the middle chunk. */
int ground_model_lift(mesher *work, karst_pos pos, const block_info *info);

/* ground_vertices.c: fills in `shaded`. False when memory runs out. */
bool ground_shade_vertices(mesher *work, const karst_smooth_mesh *surface);

/* ground_patches.c: false when memory runs out. */
bool ground_make_patches(ground_work *ground, const karst_smooth_mesh *surface);
