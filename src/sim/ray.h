/* Following a straight line through blocks and smooth ground. */
#pragma once

#include "karst/probe.h"
#include "sim/body.h"

/* The origin counts from the corner of the cell that the ray has reached, so the arithmetic is
 * the same everywhere in the world. */
typedef struct sightline {
    double origin[AXIS_COUNT], direction[AXIS_COUNT];
    karst_pos cell;
    double reach;
    karst_cell_class stops_at;
    bool stops_at_sources; /* of fluids, too */
} sightline;

/* The distance to what it meets, or INFINITY. It ends at a column that the reader lacks. */
double ray_trace(cell_reader *reader, sightline sight, karst_target *target);
