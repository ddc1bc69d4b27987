/* Light by a slow, plain flood fill over a dense array. */
#pragma once

#include "karst/world.h"

/* `cells` and the result, which is to free(), are in (y, z, x) order: cell x, y, z is number
 * (y * size.z + z) * size.x + x. Open sky lies above the array, and no light enters by its other
 * faces. So a piece of a larger world must reach up to its highest block, and is right from 14
 * cells inside the faces that were cut. Below y = 0 a world is air, which carries light. */
karst_light *light_reference(const karst_blocks *blocks, const karst_block *cells, karst_pos size);

/* No block within KARST_LIGHT_MAX of the box, on the level, may be above `highest_block`. */
void assert_light_is_exact(karst_world *world, karst_box box, int32_t highest_block);
