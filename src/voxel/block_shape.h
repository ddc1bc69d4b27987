/* The table's copies of models and boxes, and what follows from them. */
#pragma once

#include "voxel/blocks.h"

enum { QUAD_LIMIT = UINT16_MAX };

static inline bool refuse_block(const karst_block_def *def, const char *fault, karst_error *error) {
    return karst_fail(error, KARST_ERROR_INVALID, "block %.80s: %s", def->name, fault);
}

/* Points a new block at the table's own copies of what the host has `given`. */
bool keep_shapes(karst_blocks *blocks, block_info *info, const karst_block_def *given,
                 karst_error *error);
karst_cell_box model_bounds(const karst_model_quad *quads, size_t count);
