/* How a body meets smooth ground. Its feet are a point on the surface, and above them three balls
 * keep it off walls and roofs. */
#pragma once

#include "sim/body.h"

typedef enum stance {
    STANCE_LOOSE,   /* in the air, or sliding */
    STANCE_PLANTED, /* on ground gentle enough to walk on */
    STANCE_WEDGED,  /* there is no room nearby */
} stance;

/* Moves a body that has just come from `from`, by no more than a quarter of a block, out of the
 * ground: up a gentle slope, or away from a steep one. It is then never beyond a wall. */
stance stance_settle(cell_reader *reader, fixed3 from, fixed3 *feet);
/* How far down gentle ground is, if it is within a step up or down. */
bool stance_find_floor(cell_reader *reader, fixed3 feet, fixed *drop);
bool stance_is_buried(cell_reader *reader, fixed3 feet);
