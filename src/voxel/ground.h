/* Smooth ground. Its density is sampled at the centres of cells, and is negative inside.
 *
 * A cell whose centre is inside holds a twin of its material (block_info.smooth), so blocks give
 * the sign and the chunk's layer gives only the size. Changing a block therefore reshapes the
 * ground without touching the layer. Opaque cubes are the exception. Near the surface they draw it
 * to their centres from either side, so that it closes against them and never covers them. */
#pragma once

#include "voxel/column.h"

/* The density of a cell that holds this block, where the layer has `stored`. */
static inline gap gap_in_block(const block_info *info, gap stored) {
    if (info->smooth)
        return (gap)(stored < 0 ? stored : ~stored);
    if (info->opaque && stored < GAP_STEPS)
        return (gap)(stored < 0 ? -1 : 0);
    return (gap)(stored < 0 ? ~stored : stored);
}

static inline gap chunk_gap(const karst_blocks *blocks, const chunk *cells, uint32_t index) {
    return gap_in_block(block_info_of(blocks, chunk_get(cells, index)),
                        layer_row(cells->layer, index >> CHUNK_SHIFT)[index & CHUNK_MASK]);
}

/* The cells that hold twins: &MASK_NONE if the palette has none, the chunk's presence mask if it
 * has no other opaque block, or else `room`. */
const chunk_mask *chunk_ground(const karst_blocks *blocks, const chunk *cells, chunk_mask *room);
/* chunk_gap() along row y * 32 + z, given those cells. */
void chunk_row_gaps(const chunk *cells, const chunk_mask *ground, uint32_t row,
                    gap gaps[CHUNK_SIZE]);

/* A chunk's sector runs from the centre of its cell 0 to that of the next chunk's cell 0, along
 * each axis. Gradients need one more sample on either side. */
enum { SECTOR_BORDER = 1, SECTOR_SPAN = CHUNK_SIZE + 1 + 2 * SECTOR_BORDER };

typedef struct sector_densities {
    float at[SECTOR_SPAN][SECTOR_SPAN][SECTOR_SPAN]; /* [y + 1][z + 1][x + 1], in blocks */
} sector_densities;

/* False if the middle chunk's sector surely has no surface. It reads only palettes and masks. */
bool sector_may_have_surface(const neighbourhood *around);
/* Below y = 0 the lowest cells repeat, so the world has no underside. */
void sector_gather(const neighbourhood *around, sector_densities *densities);
/* What the ground is made of at a sample that is inside, counted from the middle chunk's corner:
 * the plain block. In a cube that stands in the ground it is that of a cell beside it. */
karst_block sector_material(const neighbourhood *around, karst_pos sample);
