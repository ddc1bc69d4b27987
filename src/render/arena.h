/* The quads of all chunks and far tiles in one integer texture, from which the vertex shader pulls
 * them.
 *
 * A chunk owns a run of pages, which holds its narrow quads, then the first halves of its wide
 * quads, then their second halves. So a quad of either kind is one index, and both go in one draw.
 * A second texture says for each page which chunk or tile owns it. */
#pragma once

#include "karst/far.h"
#include "karst/mesh.h"
#include "render/tints.h"

enum { ARENA_PAGE_QUADS = 64, ARENA_PAGE_BYTES = ARENA_PAGE_QUADS * sizeof(karst_quad) };

enum { ARENA_CHUNK_Y_BITS = 9 };

typedef struct arena_owner {
    uint32_t chunk_xz; /* the low 16 bits of each: enough to tell where it is from the eye */
    uint32_t chunk_y_wide_count; /* y in the low bits */
    uint32_t wide_first;
    uint32_t level_patch; /* a far tile's chunk is the one at its lowest corner */
} arena_owner;

typedef struct arena {
    gpu *device;
    gpu_texture *quads, *owners;
    /* For the sieve, so only with a software renderer. */
    karst_quad *quads_copy;
    arena_owner *owners_copy;
    tints biomes;
    page_pool pool;
    scratch staging;
    double expected_quads; /* a guess at how many will come, to grow to in fewer steps */
} arena;

/* Where a mesh lies. All zero holds nothing. */
typedef struct arena_place {
    gpu_range pages;
    uint32_t narrow_first, wide_first, wide_count;
    tint_patch patch;
} arena_place;

bool arena_init(arena *store, gpu *device, karst_error *error);
void arena_free(arena *store);

bool arena_add(arena *store, const karst_mesh *mesh, karst_chunk_pos pos, arena_place *place,
               karst_error *error);
/* In quads, with its patches and vertices. */
uint32_t arena_far_size(const karst_far_mesh *mesh);
/* `quads` are the mesh's, in any order that has the skirts last, and then its patches and vertices.
 * The skirts take the place of wide quads, so that the shader can tell them. */
bool arena_add_far(arena *store, const karst_far_mesh *mesh, const karst_far_quad *quads,
                   karst_tile_pos pos, arena_place *place, karst_error *error);
/* `texels` are as patches.h has them. Vertices take the place of wide quads. */
bool arena_add_ground(arena *store, const karst_quad *texels, uint32_t count, uint32_t quad_count,
                      karst_chunk_pos pos, arena_place *place, karst_error *error);
void arena_remove(arena *store, const arena_place *place);
/* Replaces some of a mesh's wide quads. */
bool arena_write_wide(arena *store, const arena_place *place, gpu_range range,
                      const karst_wide_quad *quads, karst_error *error);
