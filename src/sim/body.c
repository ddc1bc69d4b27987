#include "sim/body.h"

#include <stdlib.h>

enum {
    HALF_WIDTH = (FIXED_ONE * 3 + 5) / 10,
    BODY_HEIGHT = (FIXED_ONE * 18 + 5) / 10,
    /* Short enough to enter one layer of cells at a time, and to keep a diagonal path straight. */
    LONGEST_STEP = FIXED_ONE / 4,
    CEILING = 2 * KARST_WORLD_HEIGHT,
};

/* How far the box reaches from the feet. */
static const fixed BEHIND[AXIS_COUNT] = {HALF_WIDTH, 0, HALF_WIDTH};
static const fixed AHEAD[AXIS_COUNT] = {HALF_WIDTH, BODY_HEIGHT, HALF_WIDTH};

karst_box body_cells(fixed3 feet) {
    int32_t low[AXIS_COUNT], high[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        low[axis] = fixed_cell(feet.along[axis] - BEHIND[axis]);
        high[axis] = fixed_cell(feet.along[axis] + AHEAD[axis] - 1);
    }
    return (karst_box){{low[AXIS_X], low[AXIS_Y], low[AXIS_Z]},
                       {high[AXIS_X], high[AXIS_Y], high[AXIS_Z]}};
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

static bool overlaps_solid(cell_reader *reader, fixed3 feet) {
    karst_box box = body_cells(feet);
    for (int32_t z = box.min.z; z <= box.max.z; z++)
        for (int32_t x = box.min.x; x <= box.max.x; x++)
            for (int32_t y = box.min.y; y <= box.max.y; y++)
                if (read_cell(reader, (karst_pos){x, y, z}).traits & TRAIT_SOLID)
                    return true;
    return false;
}

bool body_touches(cell_reader *reader, fixed3 feet, int axis, int sign) {
    feet.along[axis] += sign;
    return overlaps_solid(reader, feet);
}

bool body_escape(cell_reader *reader, fixed3 *feet) {
    if (!overlaps_solid(reader, *feet))
        return false;
    /* One who only brushes the side of a tunnel should stay in it, and not rise through the hill.
     */
    fixed3 aside = *feet;
    for (int axis = AXIS_X; axis <= AXIS_Z; axis += AXIS_Z)
        confine(&aside, axis, fixed_cell(feet->along[axis]), fixed_cell(feet->along[axis]));
    fixed3 lowered = aside;
    lowered.along[AXIS_Y] = (fixed)fixed_cell(feet->along[AXIS_Y]) * FIXED_ONE;
    if (!overlaps_solid(reader, aside))
        *feet = aside;
    else if (!overlaps_solid(reader, lowered))
        *feet = lowered;
    else
        feet->along[AXIS_Y] = lowered.along[AXIS_Y] + FIXED_ONE;
    return true;
}

/* False if something stopped the step. */
static bool take_step(cell_reader *reader, fixed3 *feet, int axis, fixed step, bool needs_ground) {
    fixed3 moved = *feet;
    moved.along[axis] += step;
    bool clear = !overlaps_solid(reader, moved);
    if (!clear)
        confine(&moved, axis, fixed_cell(feet->along[axis] - BEHIND[axis]),
                fixed_cell(feet->along[axis] + AHEAD[axis] - 1));
    if (needs_ground && !body_touches(reader, moved, AXIS_Y, -1))
        return false;
    *feet = moved;
    return clear;
}

void body_sweep(cell_reader *reader, fixed3 *feet, fixed3 *velocity, bool stops_at_ledges) {
    static const int ORDER[AXIS_COUNT] = {AXIS_Y, AXIS_X, AXIS_Z};
    fixed steps = 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        fixed needed = (llabs(velocity->along[axis]) + LONGEST_STEP - 1) / LONGEST_STEP;
        steps = needed > steps ? needed : steps;
    }
    for (fixed done = 0; done < steps; done++) {
        for (int turn = 0; turn < AXIS_COUNT; turn++) {
            int axis = ORDER[turn];
            fixed *speed = &velocity->along[axis];
            fixed step = *speed * (done + 1) / steps - *speed * done / steps;
            if (step && !take_step(reader, feet, axis, step, stops_at_ledges))
                *speed = 0;
        }
    }
    *feet = body_confined(*feet);
}

immersion body_immersion(cell_reader *reader, fixed3 feet) {
    immersion deepest = {KARST_FLUID_NONE, 0};
    karst_box box = body_cells(feet);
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
