/* The smooth ground of one chunk: its place in the arena, and its patches.
 *
 * Its pages hold its quads, a texel each, and then its vertices, two to three texels. A quad has
 * the number of its first corner's vertex in 18 bits; how far from that the other three are, in 14
 * bits each; and last a bit that says whether they differ in material.
 *
 * A patch begins with its even quads. Those are of one material, and so nearly level that their
 * texture is projected only from above, which takes a far simpler shader. */
#pragma once

#include "render/arena.h"
#include "render/extent.h"

/* All zero holds nothing. */
typedef struct patches {
    arena_place place;
    karst_ground_patch *list;
    uint32_t *even_counts; /* for each patch */
    uint32_t count;
    bool sky_lit; /* some vertex has some sky light */
} patches;

/* Even if it fails, the caller is to remove the place and call patches_free(). */
bool patches_add(patches *kept, arena *store, const karst_ground_mesh *mesh, karst_chunk_pos pos,
                 karst_error *error);
void patches_free(patches *kept);

/* Whether no triangle of the patch can face back along any of these rays. */
bool patch_faces_away(const karst_ground_patch *patch, const extent *rays);
