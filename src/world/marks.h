/* Edits as they show from afar. */
#pragma once

#include "world/world.h"

/* Fills space->shape: the generated land, with the saved edits on it. If some cannot be read it
 * fails, leaves those out, and has the saver make them again. Any thread may call it. */
bool world_find_relief(karst_world *world, workspace *space, karst_tile_pos pos,
                       karst_error *error);
