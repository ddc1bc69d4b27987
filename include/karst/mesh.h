/* The faces of a chunk, packed for a GPU. */
#ifndef KARST_MESH_H
#define KARST_MESH_H

#include "karst/blocks.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A rectangle of like faces, lit by the sky alone. From the lowest bit:
 *
 *   low   x 5, z 5, y 5 (its lowest cell), width - 1 5, material 11, lowered 1
 *   high  height - 1 5, face 3, occlusion 4 x 2, sky light 4 x 4
 *
 * Width runs along u and height along v: (z, y) for faces on x, (x, z) for faces on y, and (x, y)
 * for faces on z. Corner i lies at u = i & 1, v = i >> 1. Occlusion is 0 in a closed corner and 3
 * in the open. The corners on the top edge of a lowered quad sit KARST_FLUID_DROP sixteenths down,
 * as still fluid does.
 *
 * A model's quad that the sky alone lights evenly, outside the blended pass, has another high word:
 *
 *   high  face 3, unused 2, KARST_SKY_LIT_MODEL 3, sky light 4, unused 4, shape 16
 *
 * In place of a width, a model's quad has a signed number of sixteenths by which it is lifted, so
 * that plants and torches stand on smooth ground. */
typedef struct karst_quad {
    uint32_t low, high;
} karst_quad;

enum { KARST_FLUID_DROP = 2, KARST_SKY_LIT_MODEL = 7 };

/* A quad with lamp light or a shape. If `lowered` is set, `shape` holds how many sixteenths each
 * corner sits down, 4 bits a corner. Otherwise it is 0 for the face of a cube, or an index into
 * karst_blocks_models(), whose corners 0, 1, 3 and 2 are then the ones shaded. */
typedef struct karst_wide_quad {
    karst_quad quad;
    uint16_t lamp[3]; /* red, green and blue, 4 bits a corner */
    uint16_t shape;
} karst_wide_quad;

/* Quads are grouped by pass, then by the way they face. Models and slopes face any way.
 * Plants, which are passable cutout models that start with a two-sided quad and give no light, come
 * apart, so that they can be left out in the distance. */
enum {
    KARST_FACING_ANY = KARST_FACE_COUNT,
    KARST_FACING_PLANTS,
    KARST_FACING_COUNT,
    KARST_GROUP_COUNT = KARST_PASS_COUNT * KARST_FACING_COUNT,
    KARST_POCKET_LIMIT = 8,
};

/* Connected cells that can be seen through, and where they touch each side of the chunk: bit
 * (v / 4) * 8 + u / 4. Sight passes between two chunks only where their pockets' bits overlap. */
typedef struct karst_pocket {
    uint64_t openings[KARST_FACE_COUNT];
} karst_pocket;

enum {
    KARST_GROUND_STEPS = 256, /* units of position in a block */
    KARST_PATCH_SIZE = 8,     /* blocks */
    KARST_PATCH_LIMIT = 64,
};

/* A point on smooth ground. From the lowest bit:
 *
 *   words[0]  x 14, z 14 (from the chunk's lowest corner), openness 4
 *   words[1]  y 14, weakness 2, normal 2 x 8 (as in karst/smooth.h)
 *   words[2]  material 11, sky light 6 (in quarters), red, green and blue light 3 x 5 (in halves)
 *
 * Where materials meet, each step of weakness takes two fifths from the weight of the vertex's own.
 * That rounds off the staircase that cells would make of the border.
 */
typedef struct karst_ground_vertex {
    uint32_t words[3];
} karst_ground_vertex;

typedef struct karst_ground_point {
    karst_vec3 position, normal;
    uint32_t material;
    float weight;                     /* of its material, where that meets others: up to 1 */
    float openness;                   /* 0 in a closed corner and 1 in the open */
    float light[KARST_CHANNEL_COUNT]; /* 0 to 15 */
} karst_ground_point;

/* Any thread may call this. */
karst_ground_point karst_ground_unpack(karst_ground_vertex vertex);

/* The triangles 0, 1, 2 and 0, 2, 3, anticlockwise from outside. A lone one has its last corner
 * twice. Corners count from their patch's first vertex, and are below 4,096. */
typedef struct karst_ground_quad {
    uint16_t corners[4];
} karst_ground_quad;

/* The smooth ground in a cube of KARST_PATCH_SIZE, to be drawn or culled as one. A chunk's ground
 * lies between the centres of cells, so it reaches half a block into the next along each axis. */
typedef struct karst_ground_patch {
    uint32_t first_vertex, first_quad, quad_count;
    float low[3], high[3];                 /* around its vertices */
    float least_normal[3], most_normal[3]; /* around the unit normals of its triangles */
} karst_ground_patch;

typedef struct karst_ground_mesh {
    uint32_t vertex_count, quad_count, patch_count;
    karst_ground_vertex *vertices;
    karst_ground_quad *quads;
    karst_ground_patch *patches;
} karst_ground_mesh;

typedef struct karst_mesh {
    /* Group g = pass * KARST_FACING_COUNT + facing runs from starts[g] up to starts[g + 1]. */
    uint32_t starts[KARST_GROUP_COUNT + 1];
    uint32_t wide_starts[KARST_GROUP_COUNT + 1];
    karst_quad *quads;
    karst_wide_quad *wide_quads;
    karst_ground_mesh ground;
    /* Those that touch a side. Past the limit they are merged, which only lets more be seen. */
    uint32_t pocket_count;
    karst_pocket pockets[KARST_POCKET_LIMIT];
    /* Bit y of solid[z / 8][x / 8] is set where all 8 x 8 cells are opaque, and so hide things. */
    uint32_t solid[4][4];
} karst_mesh;

#ifdef __cplusplus
}
#endif
#endif
