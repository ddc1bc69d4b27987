/* Smooth ground and its sea, from afar.
 *
 * Every top and every underside of a slab is one patch, and there are no walls. Where blocks would
 * have a wall between two of those ends, they share their corners instead, at a height between
 * them. So slopes are even, overhangs taper, and the surface stays closed. */
#pragma once

#include "base/memory.h"
#include "voxel/blocks.h"
#include "voxel/relief.h"

enum {
    CORNER_SPAN = CHUNK_SIZE + 1,
    SHAFT_END_LIMIT = 2 * RELIEF_SLAB_LIMIT,
    JOINT_LIMIT = CORNER_SPAN * CORNER_SPAN * 2 * SHAFT_END_LIMIT,
    STEPS = KARST_FAR_STEPS,
};

/* A corner that the ends around it share. */
typedef struct joint {
    int32_t y;       /* in steps */
    uint16_t detail; /* the normal, or the sea's depth in steps */
    uint16_t material;
    uint16_t number; /* one more than its vertex's, once it has one */
    uint8_t x, z, kind;
    bool covered;
    bool kept; /* some patch has a corner here, so all that touch it must */
} joint;

typedef struct shaft_end {
    int32_t y;
    uint16_t material, cliff_material;
    uint16_t joints[4]; /* at z * 2 + x of its cell */
    bool sculpted;
} shaft_end;

/* The smooth part of a pillar. Its ends go from the highest down, so the even ones are tops. */
typedef struct shaft {
    uint32_t count;
    const slab *sea;
    shaft_end ends[SHAFT_END_LIMIT];
} shaft;

/* A surface with one joint at each corner, so that its cells can merge. */
typedef struct far_sheet {
    joint *corners[CORNER_SPAN][CORNER_SPAN];
    uint32_t cells[CHUNK_SIZE];            /* [z], bit x */
    uint16_t sags[CHUNK_SIZE][CHUNK_SIZE]; /* the most that merging has lowered each, in steps */
} far_sheet;

typedef struct far_land {
    const karst_blocks *blocks;
    int32_t level, sea_y;
    shaft shafts[RELIEF_SPAN][RELIEF_SPAN];
    far_sheet top, sea;
    joint sea_joints[CORNER_SPAN][CORNER_SPAN];
    LIST(karst_far_vertex) vertices;
    LIST(karst_far_patch) groups[KARST_FAR_GROUP_COUNT];
    bool out_of_memory;
    uint32_t joint_count;
    joint joints[JOINT_LIMIT];
    const karst_allocator *heap;
} far_land;

/* Meshes what is smooth in a relief. It leaves smooth slabs there only for the solid that is surely
 * under the patches, and stands everything else on that. */
void far_land_run(far_land *land, const karst_blocks *blocks, relief *shape);

static inline shaft *far_shaft(far_land *land, int32_t x, int32_t z) {
    return &land->shafts[z + 1][x + 1];
}

/* At level 0 there are only skirts, so only the corners on the tile's sides do. */
static inline bool far_has_joints(const far_land *land, int32_t x, int32_t z) {
    return land->level > 0 || x % CHUNK_SIZE == 0 || z % CHUNK_SIZE == 0;
}

static inline bool far_sheet_has(const far_sheet *sheet, int32_t x, int32_t z) {
    return sheet->cells[z] >> x & 1;
}

/* Gives every end of the tile's shafts its joints, and both sheets their corners. */
void far_join_corners(far_land *land);

/* Corners go anticlockwise. */
void far_add_patch(far_land *land, joint *const corners[4]);
/* Merges its cells where they are even. Any other patches that touch it must have been added. */
void far_add_sheet(far_land *land, far_sheet *sheet);
void far_add_land_skirt(far_land *land, karst_face face);

/* Returns its number. */
uint16_t far_add_vertex(far_land *land, const joint *from, bool skirt);
