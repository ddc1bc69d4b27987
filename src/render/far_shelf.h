/* The far meshes that the renderer holds, by tile. Each is cut into parts that are culled apart. */
#pragma once

#include "karst/view.h"
#include "render/arena.h"

enum {
    FAR_QUARTERS = 4,
    /* After the quarters, each skirt has one part in the daylight and one that is buried. */
    FAR_PART_COUNT = FAR_QUARTERS + 2 * KARST_FACE_COUNT,
    FAR_SLOT_COUNT = (FAR_QUARTERS + 2) * KARST_FACE_COUNT,
    FAR_PLOT_CELLS = 4,
    FAR_PLOTS = KARST_CHUNK_SIZE / FAR_PLOT_CELLS,
    FAR_BUCKETS = 1 << 12,
};

/* x and z count cells from the tile's corner, and y blocks. It is empty if high[1] is 0. */
typedef struct far_bounds {
    int16_t low[3], high[3];
} far_bounds;

typedef struct far_tile {
    struct far_tile *next; /* in its bucket */
    karst_tile_pos pos;
    arena_place place;
    uint32_t starts[FAR_SLOT_COUNT + 1];
    uint32_t patch_starts[FAR_PART_COUNT + 1]; /* these count on from the quads */
    far_bounds parts[FAR_PART_COUNT];
    int32_t highest;
    uint16_t ground[KARST_CHUNK_SIZE][KARST_CHUNK_SIZE]; /* [z][x], as in karst_far_mesh */
    uint16_t plots[FAR_PLOTS][FAR_PLOTS];                /* the lowest ground in each */
} far_tile;

/* Starts from all zero. */
typedef struct far_shelf {
    scratch sorted;
    size_t quad_count;
    far_tile *buckets[FAR_BUCKETS];
} far_shelf;

void far_shelf_free(far_shelf *tiles);
const far_tile *far_shelf_find(const far_shelf *tiles, karst_tile_pos pos);
bool far_shelf_apply(far_shelf *tiles, arena *store, const karst_view_event *event,
                     karst_error *error);

/* The way that a skirt's part looks. */
static inline int far_skirt_face(int part) {
    return (part - FAR_QUARTERS) / 2;
}

/* Where in the arena a part's quads that look that way are. */
gpu_range far_tile_quads(const far_tile *tile, int part, int face);
/* And its patches of smooth land. */
gpu_range far_tile_patches(const far_tile *tile, int part);
