/* Puts a chunk's blended faces in order, far to near.
 *
 * Merged quads have no right order: each can be both before and behind another. Faces of single
 * cells do, since every face that a ray crosses is more steps from the eye than the one before. */
#pragma once

#include "karst/mesh.h"

enum { PANE_GROUP = KARST_PASS_BLENDED * KARST_FACING_COUNT + KARST_FACING_ANY };

/* Whether the blended faces have more than one material. If not, their order does not show. */
bool panes_need_order(const karst_mesh *mesh);
/* The same mesh with all its blended faces cut to one cell each, as the wide quads of PANE_GROUP.
 * It borrows the narrow quads; free() its wide ones. */
bool panes_cut(const karst_mesh *mesh, karst_mesh *cut, karst_error *error);
/* The cell, counted from the chunk's lowest, that stands for the eye: the order of a chunk's faces
 * changes only when this does. */
karst_pos panes_viewpoint(karst_chunk_pos chunk, karst_pos eye);
void panes_sort(const karst_wide_quad *panes, size_t count, karst_pos viewpoint,
                karst_wide_quad *sorted);
