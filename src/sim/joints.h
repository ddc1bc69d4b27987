/* Blocks whose shape follows their neighbours: stairs, fences, walls, panes and gates. */
#pragma once

#include "sim/cells.h"
#include "world/zone.h"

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
/* The shape of a block that has its own like on every side. */
karst_block joints_surrounded(const karst_blocks *blocks, karst_block_choice choice);

/* Within an edit, these fit such a block in each cell of a zone. For the second, the cells must
 * hold its kind already. */
bool joints_fill(karst_world *world, const zone *cells, karst_block_choice choice,
                 karst_error *error);
bool joints_fit_zone(karst_world *world, const zone *cells, karst_block_choice choice,
                     karst_error *error);
