/* A player's box, and how it meets blocks and smooth ground. */
#pragma once

#include "sim/cells.h"

#include <math.h>

/* Blocks, in whole steps of 2^-22. Sums are exact, so a body moves the same way everywhere in the
 * world and touches a wall with no gap. Every position is also exactly a double. */
typedef int64_t fixed;

enum { FIXED_SHIFT = 22, FIXED_ONE = 1 << FIXED_SHIFT };
enum { AXIS_X, AXIS_Y, AXIS_Z, AXIS_COUNT };

enum {
    BODY_HALF_WIDTH = (FIXED_ONE * 3 + 5) / 10,
    BODY_HEIGHT = (FIXED_ONE * 18 + 5) / 10,
    BODY_STEP_HEIGHT = (FIXED_ONE * 6 + 5) / 10,
};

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

/* The nearest place where a body is within the world's floor, sides and ceiling. */
fixed3 body_confined(fixed3 feet);
/* Whether a body overlaps the solid parts that a block would have at `pos`. */
bool body_meets_block(fixed3 feet, const karst_block_def *def, karst_pos pos);
/* Whether a solid stops the least move along an axis. */
bool body_touches(cell_reader *reader, fixed3 feet, int axis, int sign);
/* Whether there is ground no more than a step below. */
bool body_is_near_ground(cell_reader *reader, fixed3 feet);
/* Moves a body that overlaps solids one step towards the open. False if it overlaps none. */
bool body_escape(cell_reader *reader, fixed3 *feet);

/* Puts the feet on smooth ground that is within a step of them. */
void body_plant(cell_reader *reader, fixed3 *feet);

typedef struct step_rules {
    bool steps_up;        /* onto what is no higher than a slab, from the ground */
    bool stops_at_ledges; /* that are deeper than that */
} step_rules;

/* Moves by the velocity, which loses the parts that are stopped. Gives the height stepped up. */
fixed body_sweep(cell_reader *reader, fixed3 *feet, fixed3 *velocity, step_rules walk);

typedef struct immersion {
    karst_fluid fluid;
    double depth; /* of the feet below the surface, as far as the body can tell */
} immersion;

immersion body_immersion(cell_reader *reader, fixed3 feet);
