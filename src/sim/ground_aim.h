/* Where a line of sight meets smooth ground. */
#pragma once

#include "karst/sim.h"
#include "sim/cells.h"

/* `eye` counts from the corner of the cell `origin`, and `direction` is a unit vector. Returns the
 * distance to the ground, or INFINITY, with the target untouched, if none is within reach. */
double ground_aim(cell_reader *reader, karst_pos origin, karst_vec3 eye, karst_vec3 direction,
                  double reach, karst_target *target);
