/* Smooth ground may lie half a block below the floor of the cell above it. It closes against opaque
 * cubes by itself, and plants sink to it, but any other block would float. */
#pragma once

#include "world/edit.h"

/* Within an edit that has just filled a box with a block: banks the ground up to its foot, if it
 * needs that. No cell gets another block. */
bool footing_bank_up(karst_world *world, karst_box box, karst_block block, karst_error *error);
