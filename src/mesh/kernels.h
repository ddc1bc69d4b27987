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

/* shapes_kernel.c */
bool KERNEL(add_shapes)(mesher *work, karst_pass pass);

/* pockets_kernel.c */
void KERNEL(find_pockets)(mesher *work, const chunk *cells, karst_mesh *mesh);

static const layers ALL_LAYERS = {0, CHUNK_SIZE};

/* Compiled anew at each call, so that arguments which are constant there cost nothing. */
#define SPECIALISED static inline __attribute__((always_inline))
