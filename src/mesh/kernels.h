/* The stages that are compiled for each instruction set, and call each other within it. */
#pragma once

#include "mesh/lanes.h"
#include "mesh/stages.h"

/* select_kernel.c */

/* The cells that have any of the traits, in the layers of `span`. The result may lie in `room`. */
const chunk_mask *KERNEL(select_cells)(const karst_blocks *blocks, const chunk *cells,
                                       uint32_t traits, layers span, chunk_mask *room);
void KERNEL(select_halo)(mesher *work, uint32_t traits, halo *selected);
/* Fills in work->opaque for the layers of `span` and one more on each side. */
void KERNEL(need_opaque_halo)(mesher *work, layers span);

/* fluid_kernel.c: fills in work->fluid, and adds to work->covered. */
void KERNEL(shape_fluids)(mesher *work, uint32_t sorts);

/* faces_kernel.c: fills in work->faces with the visible faces of some cells, and the breaks between
 * different blocks. False if there are none. */
bool KERNEL(find_faces)(mesher *work, const chunk_mask *cells, karst_face face);

/* shade_kernel.c */
void KERNEL(begin_shading)(mesher *work);
/* Fills in work->shade for the faces in the layers of `span`. */
void KERNEL(need_shading)(mesher *work, layers span);
/* Adds to work->faces the breaks where merging would change the shading. */
void KERNEL(break_at_shading)(mesher *work);

/* merge_kernel.c */
void KERNEL(merge_faces)(merging *merge, const face_set *faces, rectangles *found);

/* quads_kernel.c: packs work->found. False when memory runs out, as with the next. */
bool KERNEL(add_quads)(mesher *work, karst_face face);

/* slopes_kernel.c */
bool KERNEL(add_slopes)(mesher *work, karst_pass pass);
/* How many sixteenths a fluid's surface lies down at the north-west corner of a cell. */
uint32_t KERNEL(corner_drop)(const mesher *work, uint32_t sort_trait, karst_pos corner);

/* shores_kernel.c */
bool KERNEL(add_shores)(mesher *work, karst_pass pass);

/* spill_kernel.c: replaces work->light with a copy in which twins have light too. */
void KERNEL(spill_light)(mesher *work);

/* ground_kernel.c: fills in work->ground->shaded, but for weakness. */
void KERNEL(shade_ground)(mesher *work, const karst_smooth_mesh *surface);

/* models_kernel.c: of the blocks that have that trait. */
bool KERNEL(add_models)(mesher *work, uint32_t trait);

/* single_kernel.c */

/* The cell's own light, evenly. A shutter has none, so it borrows the brightest from beyond the
 * sides that it leaves open. */
face_shade KERNEL(shade_from_within)(const mesher *work, karst_pos pos);
/* As a cube's face there would be shaded. An `inner` one is shaded by the layer of cells that it is
 * in, unless it belongs to a shutter. */
face_shade KERNEL(shade_face)(mesher *work, karst_pos pos, karst_face face, bool inner);

/* pockets_kernel.c */
void KERNEL(find_pockets)(mesher *work, const chunk_mask *hiding, karst_mesh *mesh);

static const layers ALL_LAYERS = {0, CHUNK_SIZE};

/* The mask's first cell from that one on, or CHUNK_VOLUME. */
static inline uint32_t next_cell(const chunk_mask *cells, uint32_t from) {
    uint32_t row = from / CHUNK_SIZE;
    uint32_t rest = row < CHUNK_AREA ? cells->rows[row] >> from % CHUNK_SIZE : 0;
    if (rest)
        return from + (uint32_t)__builtin_ctz(rest);
    while (++row < CHUNK_AREA) {
        if (row % LANES_32 == 0 && !u32v_any(u32v_load(&cells->rows[row])))
            row += LANES_32 - 1;
        else if (cells->rows[row])
            return row * CHUNK_SIZE + (uint32_t)__builtin_ctz(cells->rows[row]);
    }
    return CHUNK_VOLUME;
}
