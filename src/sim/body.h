/* A player's box, and how it meets blocks. */
#pragma once

#include "sim/cells.h"

#include <math.h>

/* Blocks, in whole steps of 2^-22. Sums are exact, so a body moves the same way everywhere in the
 * world and touches a wall with no gap. Every position is also exactly a double. */
typedef int64_t fixed;

enum { FIXED_SHIFT = 22, FIXED_ONE = 1 << FIXED_SHIFT };
enum { AXIS_X, AXIS_Y, AXIS_Z, AXIS_COUNT };

typedef struct fixed3 {
    fixed along[AXIS_COUNT];
} fixed3;

static inline fixed fixed_from(double blocks) {
    return llround(blocks * FIXED_ONE);
}

static inline double fixed_blocks(fixed length) {
    return (double)length / FIXED_ONE;
}

static inline int32_t fixed_cell(fixed coordinate) {
    return (int32_t)(coordinate >> FIXED_SHIFT);
}

static inline karst_vec3 fixed3_blocks(fixed3 point) {
    return (karst_vec3){fixed_blocks(point.along[AXIS_X]), fixed_blocks(point.along[AXIS_Y]),
                        fixed_blocks(point.along[AXIS_Z])};
}

/* The cells that a body overlaps. */
karst_box body_cells(fixed3 feet);
/* The nearest place where a body is within the world's floor, sides and ceiling. */
fixed3 body_confined(fixed3 feet);
/* Whether a body would overlap a solid after the least move along an axis. */
bool body_touches(cell_reader *reader, fixed3 feet, int axis, int sign);
/* Moves a body that overlaps solids one step towards the open. False if it overlaps none. */
bool body_escape(cell_reader *reader, fixed3 *feet);
/* Moves by the velocity, which loses the parts that meet a solid or would step off a ledge. */
void body_sweep(cell_reader *reader, fixed3 *feet, fixed3 *velocity, bool stops_at_ledges);

typedef struct immersion {
    karst_fluid fluid;
    double depth; /* of the feet below the surface, as far as the body can tell */
} immersion;

immersion body_immersion(cell_reader *reader, fixed3 feet);
