/* A clip is a box of blocks outside any world: what is copied, imported, turned and (see build.h)
 * pasted. It is kept as chunks, shared with the world that it came from, so empty space costs
 * nothing.
 *
 * Any thread may read a clip that no thread is changing. Calls that take a world belong to the
 * world's thread. */
#ifndef KARST_CLIP_H
#define KARST_CLIP_H

#include "karst/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct karst_clip karst_clip;

/* All air, from 0,0,0 to one less than `size`. Fails at once if a world would refuse a box of that
 * size. `blocks` must outlive the clip. */
karst_clip *karst_clip_create(const karst_blocks *blocks, karst_pos size, karst_error *error);
/* The cells of a box, with its low corner at 0,0,0. It must go before the world does. Fails if
 * their chunks take more than half of karst_world_edit_megabytes(). */
karst_clip *karst_clip_copy(karst_world *world, karst_box box, karst_error *error);
/* Takes NULL too. */
void karst_clip_destroy(karst_clip *clip);

karst_pos karst_clip_size(const karst_clip *clip);
/* The box around its cells that are not air. False if there are none. */
bool karst_clip_bounds(const karst_clip *clip, karst_box *bounds);
const karst_blocks *karst_clip_blocks(const karst_clip *clip);
/* The memory that its chunks take, shared or not. */
size_t karst_clip_bytes(const karst_clip *clip);

/* These fail for a place outside the clip. Arrays of cells are in (y, z, x) order; writing is
 * quickest in slabs of 32 layers that start at a multiple of 32. */
bool karst_clip_set(karst_clip *clip, karst_pos pos, karst_block block, karst_error *error);
bool karst_clip_write(karst_clip *clip, karst_box box, const karst_block *cells,
                      karst_error *error);
bool karst_clip_read(const karst_clip *clip, karst_box box, karst_block *cells, karst_error *error);
/* Air outside the clip. */
karst_block karst_clip_get(const karst_clip *clip, karst_pos pos);
/* Adds the number of cells of each block to counts[block]; there must be KARST_BLOCK_LIMIT. */
void karst_clip_count(const karst_clip *clip, uint64_t *counts);

/* Mirrors first, and then turns about the upright axis. All zero changes nothing. */
typedef struct karst_turn {
    bool flip_x, flip_y, flip_z; /* swap west and east, down and up, north and south */
    int quarters;                /* clockwise from above; any number */
} karst_turn;

/* The block as it stands after a turn. This works on its name, so it needs no definition; a defined
 * block keeps a state that it could not otherwise have, as a torch does upside down. */
bool karst_blocks_turn(const karst_blocks *blocks, karst_block *block, karst_turn turn,
                       karst_error *error);
/* The same for a block's name, with its states sorted. False if the name is malformed. */
bool karst_turn_name(karst_turn turn, const char *name, char turned[KARST_BLOCK_NAME_LIMIT + 1]);
/* Where a cell of a box of that size goes. It may lie outside the box. */
karst_pos karst_turn_pos(karst_turn turn, karst_pos size, karst_pos pos);
/* A new clip, the caller's, with every block turned as well as moved. */
karst_clip *karst_clip_turned(const karst_clip *clip, karst_turn turn, karst_error *error);

#ifdef __cplusplus
}
#endif
#endif
