/* What the parts of the far mesher share. */
#pragma once

#include "mesh/far_land.h"
#include "mesh/far_mesher.h"

enum { FAR_HEIGHT_LIMIT = 1024 };

struct far_mesher {
    const karst_blocks *blocks;
    const relief *shape;
    int16_t heights[RELIEF_SPAN][RELIEF_SPAN]; /* of the land as it was before terracing */
    const post *posts[CHUNK_SIZE][CHUNK_SIZE]; /* one of each cell's */
    LIST(karst_far_quad) groups[KARST_FAR_GROUP_COUNT];
    bool out_of_memory;
    far_land land;
};

/* All of a quad that its neighbours must share to be merged with it. */
typedef struct far_look {
    uint16_t material;
    uint8_t kind;
    bool covered;
    uint8_t detail; /* for ground, far_emit() works it out */
} far_look;

typedef struct far_face {
    int32_t x, y, z, width, height;
    karst_face face;
    far_look look;
} far_face;

static inline const pillar *far_pillar(const far_mesher *work, int32_t x, int32_t z) {
    return &work->shape->cells[z + 1][x + 1];
}

static inline bool far_is_fluid(const far_mesher *work, const slab *layer) {
    return block_info_of(work->blocks, layer->surface)->def.fluid != KARST_FLUID_NONE;
}

static inline uint16_t far_material(const far_mesher *work, karst_block block, karst_face face) {
    return block_info_of(work->blocks, block)->def.materials[face];
}

static inline uint64_t far_look_bits(far_look look) {
    return (uint64_t)look.material << 16 | (uint64_t)look.detail << 8 |
           (uint64_t)(look.kind << 1 | look.covered);
}

/* The look of one side of a pillar's slab, where it shows `block`. */
far_look far_look_of(const far_mesher *work, const pillar *cell, uint32_t index, karst_block block,
                     karst_face face);
void far_emit(far_mesher *work, far_face quad, bool skirt);

/* Tops or undersides. */
void far_add_flats(far_mesher *work, karst_face face);
void far_add_walls(far_mesher *work, karst_face face);
void far_add_skirt(far_mesher *work, karst_face face);
void far_add_posts(far_mesher *work);
