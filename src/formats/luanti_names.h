/* The nodes of Minetest Game and of MineClone (VoxeLibre), as our blocks. */
#pragma once

#include "formats/spelling.h"

/* A node that is none of the table's blocks keeps its name. It gains the states of its shape if
 * that is known, and otherwise its param2. `upper` asks for the top half of a door. */
spelled luanti_translate(const karst_blocks *blocks, const char *node, uint8_t param2, bool upper);
