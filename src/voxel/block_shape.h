/* What follows from a block's model. */
#pragma once

#include "karst/blocks.h"

/* The side of the cell that a quad lies on and looks out of, or KARST_FACE_COUNT. */
karst_face quad_side(const karst_model_quad *quad);
/* Bits by karst_face. */
uint8_t model_covered_sides(const karst_model_quad *quads, size_t count);
/* The box around a model, as far as that is within the cell. */
karst_cell_box model_bounds(const karst_model_quad *quads, size_t count);
