/* Blocks whose shape follows their neighbours: stairs, fences, walls, panes and gates. */
#pragma once

#include "sim/cells.h"

/* A block at `pos` with its unsaid states fitted to the neighbours on `sides`, by karst_face. */
karst_block joints_fit(cell_reader *reader, karst_block_choice choice, karst_pos pos,
                       unsigned sides);

/* The cells around one place, in a world or out of it. */
typedef struct neighbours {
    const karst_blocks *blocks;
    karst_block (*block_at)(void *source, karst_pos pos);
    void *source;
    karst_pos pos;
} neighbours;

/* As joints_fit(). */
karst_block joints_fit_among(const neighbours *around, karst_block_choice choice, unsigned sides);

/* Whether any state that follows the neighbours is left unsaid. */
bool joints_are_open(const karst_blocks *blocks, karst_block_choice choice);
/* Fills a box with such a block, fitted in each cell. Within an edit. */
bool joints_fill(karst_world *world, karst_box box, karst_block_choice choice, karst_error *error);
