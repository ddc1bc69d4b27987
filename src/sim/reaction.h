/* How blocks answer a change beside them: they take a new shape, or go with their support or their
 * other half. These work within an edit. */
#pragma once

#include "sim/cells.h"
#include "world/zone.h"

/* Tells the neighbours of a box that has just been filled. What they do in turn is followed too,
 * but the box keeps the states that were given. */
bool react_to_box(karst_world *world, karst_box box, karst_block_choice filling,
                  karst_error *error);
/* The same for each of the edit's changes, which must all be single cells. */
bool react_to_cells(karst_world *world, karst_error *error);
/* The same for changes that all lie in a zone, and are all masks. The zone stays as it is. */
bool react_to_zone(karst_world *world, const zone *cells, karst_error *error);
/* The same, but the zone's blocks of that kind keep their unsaid joints up to date. */
bool react_to_joints(karst_world *world, const zone *cells, karst_block_choice filling,
                     karst_error *error);
