/* What edits have done to the look of a tile from outside, cell by cell. A shaft is one block wide
 * and as high as the world. Ranges leave out their upper end, and what is absent is all zero. */
#pragma once

#include "base/map.h"
#include "voxel/relief.h"

#include <string.h>

enum { COVER_FULL = 1 << 14, MARK_BOX_LIMIT = 2 };

/* A level surface. The rest of it describes a typical one of the shafts that it covers. */
typedef struct mark_layer {
    uint16_t cover; /* its share of the cell, out of COVER_FULL */
    uint16_t base, top;
    karst_block surface, body;
} mark_layer;

/* One built thing, or the part of it in this cell. x and z count blocks from the cell's corner. */
typedef struct mark_box {
    uint16_t west, east, north, south, bottom, top;
    karst_block block;
    uint16_t grounded; /* 1 if it stands on the land */
} mark_box;

typedef struct mark {
    /* Land that was raised, dug or resurfaced. Its base is where the generated land ended, which is
     * above the top of a pit; for a fluid that was placed, it is the bed. */
    mark_layer ground;
    mark_layer roof; /* has air under its base */
    mark_box boxes[MARK_BOX_LIMIT];
    uint16_t peak; /* of all that was placed, however small */
} mark;

typedef struct mark_tile {
    mark cells[CHUNK_AREA]; /* [z * 32 + x] */
} mark_tile;

static inline bool marks_equal(const mark *a, const mark *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

static inline bool mark_is_empty(const mark *cell) {
    return (cell->ground.cover | cell->roof.cover | cell->peak) == 0;
}

/* A set of tiles is a map from tile_key() to anything. False when memory runs out. */
static inline bool tile_set_add(const karst_allocator *heap, map *set, karst_tile_pos pos) {
    return map_put(heap, set, tile_key(pos), set);
}

/* Adds the tile and all that contain it, to a set that is made only in this way. */
static inline bool tile_set_add_branch(const karst_allocator *heap, map *set, karst_tile_pos pos) {
    for (; pos.level <= KARST_LEVEL_MAX && !map_get(set, tile_key(pos));
         pos = (karst_tile_pos){pos.level + 1, pos.x >> 1, pos.z >> 1})
        if (!tile_set_add(heap, set, pos))
            return false;
    return true;
}

/* Gives the next tile, from a cursor that starts at 0, or returns false. */
static inline bool tile_set_next(const map *set, size_t *cursor, karst_tile_pos *pos) {
    if (!set->slots || !map_next(set, cursor))
        return false;
    *pos = tile_of_key(map_key_before(set, *cursor));
    return true;
}
