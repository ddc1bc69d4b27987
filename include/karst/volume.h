/* Light and meshes for a host's own array of blocks, with no world around it.
 *
 * Any thread may call these, each with its own mesher. */
#ifndef KARST_VOLUME_H
#define KARST_VOLUME_H

#include "karst/clip.h"
#include "karst/light.h"
#include "karst/vertices.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The most cells along any side. */
enum { KARST_VOLUME_LIMIT = KARST_WORLD_HEIGHT };

/* Lights and meshes cells in (y, z, x) order, with air all round, in one step. Positions count from
 * their lowest corner. Any thread may call it; the rest of this header works chunk by chunk. */
karst_triangles *karst_cells_triangles(const karst_blocks *blocks, const karst_block *cells,
                                       karst_pos size, karst_error *error);

/* Blocks from 0,0,0 on, with air all round. It never changes, so threads may share it. */
typedef struct karst_volume karst_volume;

/* Copies the cells, which are in (y, z, x) order. `blocks` must outlive the volume. */
karst_volume *karst_volume_create(const karst_blocks *blocks, const karst_block *cells,
                                  karst_pos size, karst_error *error);
/* Shares a clip's chunks, so it is quick at any size. Smooth ground becomes cubes. `low` gets the
 * place in the volume of the clip's low corner. */
karst_volume *karst_volume_of_clip(const karst_clip *clip, karst_pos *low, karst_error *error);
/* Takes NULL too. */
void karst_volume_destroy(karst_volume *volume);
/* How many chunks it reaches along each axis. The calls below treat any other chunk as air. */
karst_chunk_pos karst_volume_chunks(const karst_volume *volume);

/* Working memory, for one thread at a time. */
typedef struct karst_mesher karst_mesher;

karst_mesher *karst_mesher_create(const karst_allocator *allocator, karst_simd simd,
                                  karst_error *error);
/* Takes NULL too. */
void karst_mesher_destroy(karst_mesher *work);

void karst_volume_light(const karst_volume *volume, karst_mesher *work, karst_chunk_pos pos,
                        karst_light_field *light);
/* `light` is that chunk's, or NULL for no shading at all. The mesh has no pockets yet, and is
 * released with karst_free(). */
karst_mesh *karst_volume_mesh(const karst_volume *volume, karst_mesher *work, karst_chunk_pos pos,
                              const karst_light_field *light, karst_error *error);
/* For hosts that cull what no air path reaches. */
void karst_volume_find_pockets(const karst_volume *volume, karst_mesher *work, karst_chunk_pos pos,
                               karst_mesh *mesh);

#ifdef __cplusplus
}
#endif
#endif
