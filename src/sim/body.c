#include "sim/body.h"

#include "sim/stance.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_NUDGE = FIXED_ONE * 7 / 16, /* from the middle of a fence's post */
    /* Short enough to keep a diagonal path straight. */
    LONGEST_STEP = FIXED_ONE / 4,
    FEELER = FIXED_ONE / 256, /* a move that tells whether smooth ground is in the way */
    CEILING = 2 * KARST_WORLD_HEIGHT,
};

/* How far the box reaches from the feet. */
static const fixed BEHIND[AXIS_COUNT] = {BODY_HALF_WIDTH, 0, BODY_HALF_WIDTH};
static const fixed AHEAD[AXIS_COUNT] = {BODY_HALF_WIDTH, BODY_HEIGHT, BODY_HALF_WIDTH};

/* From `min` up to, but not including, `max`. */
typedef struct extent {
    fixed min[AXIS_COUNT], max[AXIS_COUNT];
} extent;

static extent extent_of_body(fixed3 feet) {
    extent body;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        body.min[axis] = feet.along[axis] - BEHIND[axis];
        body.max[axis] = feet.along[axis] + AHEAD[axis];
    }
    return body;
}

static karst_box cells_of(extent space) {
    return (karst_box){{fixed_cell(space.min[AXIS_X]), fixed_cell(space.min[AXIS_Y]),
                        fixed_cell(space.min[AXIS_Z])},
                       {fixed_cell(space.max[AXIS_X] - 1), fixed_cell(space.max[AXIS_Y] - 1),
                        fixed_cell(space.max[AXIS_Z] - 1)}};
}

/* Keeps the box between the cells `low` and `high` of an axis, both included. */
static void confine(fixed3 *feet, int axis, fixed low, fixed high) {
    fixed least = low * FIXED_ONE + BEHIND[axis], most = (high + 1) * FIXED_ONE - AHEAD[axis];
    fixed *at = &feet->along[axis];
    *at = *at < least ? least : *at > most ? most : *at;
}

fixed3 body_confined(fixed3 feet) {
    confine(&feet, AXIS_X, -KARST_WORLD_RADIUS, KARST_WORLD_RADIUS);
    confine(&feet, AXIS_Y, 0, CEILING);
    confine(&feet, AXIS_Z, -KARST_WORLD_RADIUS, KARST_WORLD_RADIUS);
    return feet;
}

/* The solid boxes that reach into a space. */
typedef struct obstacles {
    bool any;
    extent around;
} obstacles;

static void add_block(obstacles *found, const extent *space, const karst_block_def *def,
                      karst_pos pos) {
    const fixed corner[AXIS_COUNT] = {pos.x, pos.y, pos.z};
    for (size_t i = 0; i < def->collision_count; i++) {
        extent box;
        bool meets = true;
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            fixed origin = corner[axis] * FIXED_ONE;
            box.min[axis] = origin + (fixed)(def->collision[i].min[axis] * FIXED_ONE);
            box.max[axis] = origin + (fixed)(def->collision[i].max[axis] * FIXED_ONE);
            meets &= box.min[axis] < space->max[axis] && box.max[axis] > space->min[axis];
        }
        for (int axis = 0; meets && axis < AXIS_COUNT; axis++) {
            if (!found->any || box.min[axis] < found->around.min[axis])
                found->around.min[axis] = box.min[axis];
            if (!found->any || box.max[axis] > found->around.max[axis])
                found->around.max[axis] = box.max[axis];
        }
        found->any |= meets;
    }
}

static obstacles obstacles_in(cell_reader *reader, extent space) {
    obstacles found = {0};
    karst_box box = cells_of(space);
    box.min.y = fixed_cell(space.min[AXIS_Y] - fixed_from(OVERREACH));
    for (int32_t z = box.min.z; z <= box.max.z; z++) {
        for (int32_t x = box.min.x; x <= box.max.x; x++) {
            for (karst_pos pos = {x, box.min.y, z}; pos.y <= box.max.y; pos.y++) {
                const karst_block_def *solid = read_solid(reader, pos);
                if (solid)
                    add_block(&found, &space, solid, pos);
            }
        }
    }
    return found;
}

bool body_meets_block(fixed3 feet, const karst_block_def *def, karst_pos pos) {
    obstacles found = {0};
    extent body = extent_of_body(feet);
    add_block(&found, &body, def, pos);
    return found.any && !def->passable;
}

static bool overlaps_solid(cell_reader *reader, fixed3 feet) {
    return obstacles_in(reader, extent_of_body(feet)).any;
}

/* What a body would meet on a move along an axis. However thin that is, it is found. */
static obstacles obstacles_ahead(cell_reader *reader, fixed3 feet, int axis, fixed distance) {
    extent swept = extent_of_body(feet);
    *(distance > 0 ? &swept.max[axis] : &swept.min[axis]) += distance;
    return obstacles_in(reader, swept);
}

/* The move that brings a body's side up against obstacles that lie the way of `sign`. */
static fixed gap_to(const obstacles *found, fixed3 feet, int axis, fixed sign) {
    extent body = extent_of_body(feet);
    return sign > 0 ? found->around.min[axis] - body.max[axis]
                    : found->around.max[axis] - body.min[axis];
}

/* Moves a body out of smooth ground, but not into a block. */
static stance settle(cell_reader *reader, fixed3 from, fixed3 *feet) {
    fixed3 settled = *feet;
    stance found = stance_settle(reader, from, &settled);
    if (memcmp(&settled, feet, sizeof settled) != 0 && overlaps_solid(reader, settled))
        return STANCE_WEDGED;
    *feet = settled;
    return found;
}

static bool touches_ground(cell_reader *reader, fixed3 feet, int axis, int sign) {
    fixed3 moved = feet;
    moved.along[axis] += sign * FEELER;
    stance found = settle(reader, feet, &moved);
    if (axis == AXIS_Y && sign < 0)
        return found != STANCE_LOOSE;
    return found == STANCE_WEDGED || (moved.along[axis] - feet.along[axis]) * sign < FEELER / 2;
}

bool body_touches(cell_reader *reader, fixed3 feet, int axis, int sign) {
    obstacles found = obstacles_ahead(reader, feet, axis, sign);
    return (found.any && gap_to(&found, feet, axis, sign) == 0) ||
           touches_ground(reader, feet, axis, sign);
}

bool body_is_near_ground(cell_reader *reader, fixed3 feet) {
    fixed drop;
    return obstacles_ahead(reader, feet, AXIS_Y, -BODY_STEP_HEIGHT).any ||
           stance_find_floor(reader, feet, &drop);
}

void body_plant(cell_reader *reader, fixed3 *feet) {
    fixed drop;
    if (!stance_find_floor(reader, *feet, &drop))
        return;
    obstacles found = obstacles_ahead(reader, *feet, AXIS_Y, -drop);
    fixed3 planted = *feet;
    planted.along[AXIS_Y] += found.any ? gap_to(&found, *feet, AXIS_Y, -drop) : -drop;
    if (settle(reader, *feet, &planted) != STANCE_WEDGED)
        *feet = planted;
}

static bool move_if_free(cell_reader *reader, fixed3 *feet, fixed3 place) {
    if (overlaps_solid(reader, place))
        return false;
    *feet = place;
    return true;
}

/* Out of something low or thin: up onto a slab, or away from a door that has been shut. */
static bool nudge(cell_reader *reader, fixed3 *feet, const obstacles *found) {
    fixed3 raised = *feet;
    raised.along[AXIS_Y] = found->around.max[AXIS_Y];
    if (raised.along[AXIS_Y] - feet->along[AXIS_Y] <= BODY_STEP_HEIGHT &&
        move_if_free(reader, feet, raised))
        return true;
    for (int way = 0; way < 4; way++) {
        int axis = way < 2 ? AXIS_X : AXIS_Z;
        fixed move = gap_to(found, *feet, axis, way % 2 ? 1 : -1);
        fixed3 aside = *feet;
        aside.along[axis] += move;
        if (llabs(move) <= LONGEST_NUDGE && move_if_free(reader, feet, aside))
            return true;
    }
    return false;
}

static bool escape_ground(cell_reader *reader, fixed3 *feet) {
    if (!stance_is_buried(reader, *feet) && settle(reader, *feet, feet) != STANCE_WEDGED)
        return false;
    feet->along[AXIS_Y] += BODY_STEP_HEIGHT - FEELER;
    return true;
}

bool body_escape(cell_reader *reader, fixed3 *feet) {
    obstacles found = obstacles_in(reader, extent_of_body(*feet));
    if (!found.any)
        return escape_ground(reader, feet);
    /* One who only brushes the side of a tunnel should stay in it, and not rise through the hill.
     */
    fixed3 aside = *feet;
    for (int axis = AXIS_X; axis <= AXIS_Z; axis += AXIS_Z)
        confine(&aside, axis, fixed_cell(feet->along[axis]), fixed_cell(feet->along[axis]));
    fixed3 lowered = aside;
    lowered.along[AXIS_Y] = (fixed)fixed_cell(feet->along[AXIS_Y]) * FIXED_ONE;
    if (!move_if_free(reader, feet, aside) && !move_if_free(reader, feet, lowered) &&
        !nudge(reader, feet, &found))
        feet->along[AXIS_Y] = lowered.along[AXIS_Y] + FIXED_ONE;
    return true;
}

/* Lifts a body that stands on the ground to the top of what is in its way, if that clears it. */
static bool step_up(cell_reader *reader, fixed3 *feet, const obstacles *found, int axis,
                    fixed step) {
    fixed rise = found->around.max[AXIS_Y] - feet->along[AXIS_Y];
    fixed3 raised = *feet;
    raised.along[AXIS_Y] += rise;
    if (rise > BODY_STEP_HEIGHT || !body_touches(reader, *feet, AXIS_Y, -1) ||
        obstacles_ahead(reader, *feet, AXIS_Y, rise).any ||
        obstacles_ahead(reader, raised, axis, step).any)
        return false;
    *feet = raised;
    return true;
}

/* False if something stopped the step. A step up onto a block adds to `climbed`. */
static bool take_step(cell_reader *reader, fixed3 *feet, int axis, fixed step, step_rules walk,
                      fixed *climbed) {
    fixed3 moved = *feet;
    obstacles found = obstacles_ahead(reader, moved, axis, step);
    bool clear = !found.any ||
                 (walk.steps_up && axis != AXIS_Y && step_up(reader, &moved, &found, axis, step));
    moved.along[axis] += clear ? step : gap_to(&found, moved, axis, step);
    fixed3 unsettled = moved, from = *feet;
    fixed rise = axis == AXIS_Y ? 0 : moved.along[AXIS_Y] - from.along[AXIS_Y];
    from.along[AXIS_Y] += rise;
    stance ground = settle(reader, from, &moved);
    if (ground == STANCE_WEDGED || (walk.stops_at_ledges && !body_is_near_ground(reader, moved)))
        return false;
    /* Or a walk down a slope would be a run of small falls. */
    if (ground == STANCE_LOOSE && axis != AXIS_Y && walk.steps_up &&
        stance_settle(reader, from, &from) == STANCE_PLANTED)
        body_plant(reader, &moved);
    *feet = moved;
    *climbed += rise;
    fixed given_back = (unsettled.along[AXIS_Y] - moved.along[AXIS_Y]) * (step < 0 ? -1 : 1);
    return clear && (axis != AXIS_Y || given_back <= 0);
}

fixed body_sweep(cell_reader *reader, fixed3 *feet, fixed3 *velocity, step_rules walk) {
    static const int ORDER[AXIS_COUNT] = {AXIS_Y, AXIS_X, AXIS_Z};
    fixed steps = 0, climbed = 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        fixed needed = (llabs(velocity->along[axis]) + LONGEST_STEP - 1) / LONGEST_STEP;
        steps = needed > steps ? needed : steps;
    }
    for (fixed done = 0; done < steps; done++) {
        for (int turn = 0; turn < AXIS_COUNT; turn++) {
            int axis = ORDER[turn];
            fixed *speed = &velocity->along[axis];
            fixed step = *speed * (done + 1) / steps - *speed * done / steps;
            if (step && !take_step(reader, feet, axis, step, walk, &climbed))
                *speed = 0;
        }
    }
    *feet = body_confined(*feet);
    return climbed;
}

immersion body_immersion(cell_reader *reader, fixed3 feet) {
    immersion deepest = {KARST_FLUID_NONE, 0};
    karst_box box = cells_of(extent_of_body(feet));
    for (int32_t z = box.min.z; z <= box.max.z; z++) {
        for (int32_t x = box.min.x; x <= box.max.x; x++) {
            for (int32_t y = box.min.y; y <= box.max.y; y++) {
                karst_pos pos = {x, y, z};
                cell seen = read_cell(reader, pos);
                if (!(seen.traits & TRAIT_FLUID))
                    continue;
                double depth =
                    y + fluid_height(reader, pos, seen) - fixed_blocks(feet.along[AXIS_Y]);
                if (depth > deepest.depth)
                    deepest =
                        (immersion){karst_blocks_def(reader->blocks, seen.block)->fluid, depth};
            }
        }
    }
    return deepest;
}
