/* Blocks that must stand on, lean against or hang from another, and those that come in pairs. */
#pragma once

#include "sim/cells.h"

bool is_supported(cell_reader *reader, karst_block block, karst_pos pos);
/* The block with unsaid states changed so that it needs its support on that side, or air. */
karst_block leaning_on(const karst_blocks *blocks, karst_block_choice choice, karst_face side);
/* The sides to try for support, best first: the one that is `preferred`, then all six. */
karst_face side_to_try(karst_face preferred, int attempt);
enum { SUPPORT_ATTEMPTS = 1 + KARST_FACE_COUNT };

/* Whether it needs support, or stands for both halves of a pair. */
bool support_is_needed(const karst_blocks *blocks, karst_block_choice choice);
/* Puts such a block into the cells of a box where it finds support; fails if there are none. A
 * second half may lie outside the box. Within an edit. */
bool support_fill(karst_world *world, karst_box box, karst_block_choice choice, karst_error *error);
