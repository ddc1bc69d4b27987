/* Land seen from afar: squares of 32 x 32 cells, each cell many blocks wide. */
#ifndef KARST_FAR_H
#define KARST_FAR_H

#include "karst/blocks.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { KARST_LEVEL_MAX = 11 };

/* A square of the world at all heights. Its cells are 2^level blocks wide, so its north-west corner
 * is at 32 * 2^level times x and z. At level 0 it is a column of real chunks. */
typedef struct karst_tile_pos {
    int32_t level, x, z;
} karst_tile_pos;

/* A rectangle of faces. x and z count cells, but y counts blocks. From the lowest bit:
 *
 *   low   x 5, z 5 (its lowest cell), width - 1 5, material 11, face 3, kind 2, covered 1
 *   high  y 14 (its lowest block), height - 1 10, detail 8
 *
 * Width and height run along u and v as in karst_quad: height is in cells along z for faces on y,
 * and in blocks for walls. The faces are those of the cell and block named, so an UP quad lies at
 * y + 1. `covered` means that there is ground above it. */
typedef struct karst_far_quad {
    uint32_t low, high;
} karst_far_quad;

/* What `detail` holds. */
typedef enum karst_far_kind {
    /* The lie of the land there: its rise along x in the low 4 bits, and along z in the high 4.
     * Each is n + 8, for a slope of n * |n| / 16. */
    KARST_FAR_GROUND,
    KARST_FAR_FLUID,  /* its depth in blocks, roughly. The bed is not meshed, so draw it opaque */
    KARST_FAR_BURIED, /* nothing: a skirt so deep that only a cave could show it, so draw it dark */
    /* A face of a box thinner than its cell, with width 1 (and height 1 on y). Two bits each, in
     * quarter cells, for how far it is set in from the west, east, north and south. */
    KARST_FAR_POST,
} karst_far_kind;

/* Groups 0 to 5 are the faces that look each way. The skirts come after them, as
 * KARST_FAR_SKIRTS + face: walls down the tile's edge, to close the gap against another level. */
enum { KARST_FAR_SKIRTS = KARST_FACE_COUNT, KARST_FAR_GROUP_COUNT = 2 * KARST_FACE_COUNT };

enum { KARST_FAR_STEPS = 16 }; /* units of a far vertex's height in a block */

/* A point on smooth land or its sea. From the lowest bit:
 *
 *   low   x 6, z 6 (corners of cells), y 18 (in steps), kind 2 (never a post)
 *   high  material 11, covered 1, skirt 1, unused 3, detail 16
 *
 * `detail` is a normal as in karst/smooth.h, or for KARST_FAR_FLUID a depth in steps. Like near
 * smooth ground, these lie half a block further along x and z than their cells do. */
typedef struct karst_far_vertex {
    uint32_t low, high;
} karst_far_vertex;

/* The triangles 0, 1, 2 and 0, 2, 3, anticlockwise from outside. A lone one has its last corner
 * twice. */
typedef struct karst_far_patch {
    uint16_t corners[4];
} karst_far_patch;

enum { KARST_TINT_SPAN = 9, KARST_TINT_ONE = 128 };

/* At level 0 it has only skirts: the rest is in the meshes of the column's chunks. */
typedef struct karst_far_mesh {
    uint32_t starts[KARST_FAR_GROUP_COUNT + 1]; /* group g runs up to starts[g + 1] */
    karst_far_quad *quads;
    /* Smooth land, in the same groups. All but its skirts is in group KARST_FACE_UP. */
    uint32_t patch_starts[KARST_FAR_GROUP_COUNT + 1], vertex_count;
    karst_far_patch *patches;
    karst_far_vertex *vertices;
    int32_t lowest, highest; /* all but the skirts lies between these heights */
    /* ground[z * 32 + x]: the cell is drawn solid from y = 0 up to this height, so it hides and
     * shades what is behind it. At level 0 this ignores caves and edits. */
    uint16_t ground[KARST_CHUNK_SIZE * KARST_CHUNK_SIZE];
    /* tint[z][x]: what the biomes multiply the red, green and blue of grass and leaves by, over
     * KARST_TINT_ONE, from edge to edge of the tile. At level 0 it is for the column's chunks. */
    uint8_t tint[KARST_TINT_SPAN][KARST_TINT_SPAN][3];
} karst_far_mesh;

#ifdef __cplusplus
}
#endif
#endif
