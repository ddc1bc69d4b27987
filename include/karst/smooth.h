/* Smooth surfaces: triangles where a field of densities crosses zero.
 *
 * Each cell between eight samples is cut into six tetrahedra about the diagonal from its lowest
 * corner to its highest, which decides what is joined to what. Vertices that would lie on diagonals
 * only make slivers, so they are merged into those on the cell's edges wherever that joins the same
 * things. The surface is closed, within a sector and across sectors that share their samples. */
#ifndef KARST_SMOOTH_H
#define KARST_SMOOTH_H

#include "karst/base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    KARST_SECTOR_SPAN = KARST_CHUNK_SIZE + 1,    /* samples along each side of a sector */
    KARST_BORDERED_SPAN = KARST_SECTOR_SPAN + 2, /* with one more all round */
    KARST_SMOOTH_STEPS = 1024,                   /* units of position in a cell */
    KARST_CELL_TRIANGLE_LIMIT = 12,
};

/* A vertex lies strictly between two samples, one inside and one outside. The lower is at
 * position / KARST_SMOOTH_STEPS, and the other is one further along each axis that leaves a
 * remainder: one axis, or rarely all three. No two vertices of a mesh have the same position. */
typedef struct karst_smooth_vertex {
    uint16_t position[3];     /* x, y and z from the sector's lowest sample */
    int8_t normal[2];         /* see karst_smooth_normal() */
    uint16_t material, light; /* the mesher leaves these 0, for its caller to fill */
} karst_smooth_vertex;

typedef struct karst_smooth_mesh {
    uint32_t vertex_count, triangle_count;
    karst_smooth_vertex *vertices;
    uint32_t *indices; /* three to a triangle, anticlockwise from outside */
} karst_smooth_mesh;

/* Densities in (y, z, x) order. Negative is inside; all else is outside, zeros and NaN too. */
typedef struct karst_sector {
    const float *densities; /* KARST_SECTOR_SPAN cubed, or KARST_BORDERED_SPAN cubed */
    /* Neighbouring sectors always agree on the positions of the vertices that they share. With
     * borders they agree on the normals too. */
    bool bordered;
} karst_sector;

/* Working memory, for one thread at a time. */
typedef struct karst_smoother karst_smoother;

karst_smoother *karst_smoother_create(const karst_allocator *allocator, karst_simd simd,
                                      karst_error *error);
/* Takes NULL too. */
void karst_smoother_destroy(karst_smoother *work);

/* The mesh's arrays belong to `work`. The caller may change them, and they last until its next
 * use. */
karst_smooth_mesh karst_smoother_mesh(karst_smoother *work, karst_sector sector);

/* The unit vector that points outside, along the gradient. Any thread may call this.
 *
 * It is packed as an octahedron: x and z are normal[] / 127, and y is 1 - |x| - |z|. Where y is
 * negative, x and z each move towards zero by -y. */
karst_vec3 karst_smooth_normal(const karst_smooth_vertex *vertex);

/* Its corners are in cells from the cell's lowest corner, anticlockwise from outside. */
typedef struct karst_triangle {
    karst_vec3 corners[3];
} karst_triangle;

/* Exactly the triangles that karst_smoother_mesh() makes in one cell, for collision and picking.
 * Corner (x, y, z) is densities[y * 4 + z * 2 + x]. Returns how many. Any thread may call this. */
int karst_smooth_cell(const float densities[8],
                      karst_triangle triangles[KARST_CELL_TRIANGLE_LIMIT]);

#ifdef __cplusplus
}
#endif
#endif
