/* Meshes as plain indexed triangles, for a renderer that would rather not decode quads. */
#ifndef KARST_VERTICES_H
#define KARST_VERTICES_H

#include "karst/mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct karst_vertex {
    float position[3]; /* in blocks, from the chunk's lowest corner */
    float normal[3];   /* of unit length */
    /* 0,0 is the texture's top left and 1,1 its bottom right. It must repeat: a merged face spans
     * one whole texture for each block. */
    float uv[2];
    uint8_t light[KARST_CHANNEL_COUNT]; /* 0 is dark, and 255 is level 15 */
    uint16_t material;                  /* the same at all corners of a triangle */
    uint8_t openness;                   /* 0 in a closed corner and 255 in the open */
} karst_vertex;

/* Triangles are anticlockwise from the front, so back faces can be culled. The planes of plants
 * come once for each side, with normals that point up. Smooth ground is cut along the borders
 * between its materials, and each texture is projected along the axis that the ground faces most.
 */
typedef struct karst_triangles {
    karst_vertex *vertices;
    uint32_t *indices; /* three for each triangle */
    uint32_t vertex_count, index_count;
    /* The indices of a pass run from starts[pass] up to starts[pass + 1]. */
    uint32_t starts[KARST_PASS_COUNT + 1];
} karst_triangles;

/* `blocks` is the table that the mesh was made with. The result is one block of memory, released
 * with karst_triangles_destroy(). Any thread may call these. */
karst_triangles *karst_mesh_triangles(const karst_mesh *mesh, const karst_blocks *blocks,
                                      karst_error *error);
/* Takes NULL too. */
void karst_triangles_destroy(karst_triangles *triangles);

#ifdef __cplusplus
}
#endif
#endif
