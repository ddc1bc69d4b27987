/* A tile's land in outline. Cells are coarse across, but heights are true, in blocks: otherwise a
 * cell of 256 blocks would flood or erase every plain. */
#pragma once

#include "base/map.h"
#include "karst/far.h"

/* Never that of a chunk. */
static inline uint64_t tile_key(karst_tile_pos pos) {
    return chunk_key((karst_chunk_pos){pos.x, COLUMN_CHUNKS + pos.level, pos.z});
}

static inline karst_tile_pos tile_of_key(uint64_t key) {
    karst_chunk_pos pos = chunk_of_key(key);
    return (karst_tile_pos){pos.y - COLUMN_CHUNKS, pos.x, pos.z};
}

enum {
    RELIEF_SPAN = CHUNK_SIZE + 2,
    RELIEF_SLAB_LIMIT = 6,
    RELIEF_TEMPLATE_POST_LIMIT = CHUNK_AREA,
    RELIEF_POST_LIMIT = RELIEF_TEMPLATE_POST_LIMIT + 2 * CHUNK_AREA, /* edits have the rest */
    TINT_SPAN = KARST_TINT_SPAN,
    TINT_ONE = KARST_TINT_ONE,
};

/* The blocks from y = bottom up to, and not including, top. */
typedef struct slab {
    uint16_t bottom, top;
    karst_block surface; /* what is seen from above; a fluid makes the whole slab fluid */
    karst_block body;    /* what a cliff shows */
    bool built;          /* by an edit or a structure, and so drawn at its exact height */
    bool canopy;         /* trees or boulders, on the ground or over it */
    bool smooth;         /* ground that is not made of cubes */
    int8_t lift;         /* how much higher such ground's surface is, in KARST_FAR_STEPS */
} slab;

/* Slabs go from the highest down. They may touch, as a sea does its bed, but never overlap. */
typedef struct pillar {
    uint32_t count;
    slab slabs[RELIEF_SLAB_LIMIT];
} pillar;

/* Something built that is thinner than its cell. */
typedef struct post {
    uint8_t x, z;
    uint8_t west, east, north, south; /* how far it is set in, in quarter cells */
    uint16_t bottom, top;
    karst_block block;
} post;

/* What the red, green and blue of grass and leaves are multiplied by, over TINT_ONE. The samples
 * are evenly spaced from edge to edge of a tile, and a point has the same value at every level. */
typedef struct relief_tint {
    uint8_t samples[TINT_SPAN][TINT_SPAN][3]; /* [z][x] */
} relief_tint;

typedef struct relief {
    karst_tile_pos pos;
    /* Terraces are counted from this height, the same for the whole world: the sea's surface, or
     * else that of the ground at 0,0. */
    int32_t datum;
    bool smooth; /* the world's ground */
    /* No finer level has anything much above this, not even what is too small to show here. */
    int32_t ceiling;
    pillar cells[RELIEF_SPAN][RELIEF_SPAN]; /* [z + 1][x + 1], for x and z from -1 to 32 */
    relief_tint tint;
    uint32_t post_count;
    post posts[RELIEF_POST_LIMIT];
} relief;
