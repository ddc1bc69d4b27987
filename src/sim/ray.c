#include "sim/ray.h"

#include "common/geometry.h"
#include "sim/classes.h"
#include "sim/ground_aim.h"
#include "voxel/lift.h"

/* Where a ray is inside a box, in blocks from its origin. */
typedef struct crossing {
    double entry, exit;
    karst_face entry_face;
} crossing;

static crossing cross(const sightline *sight, const karst_cell_box *box) {
    crossing inside = {.entry = -INFINITY, .exit = INFINITY};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        double low = box->min[axis] - sight->origin[axis];
        double high = box->max[axis] - sight->origin[axis];
        double direction = sight->direction[axis];
        if (direction == 0) {
            if (low > 0 || high < 0)
                inside.entry = INFINITY;
            continue;
        }
        bool rising = direction > 0;
        double entry = (rising ? low : high) / direction, exit = (rising ? high : low) / direction;
        if (entry > inside.entry) {
            inside.entry = entry;
            inside.entry_face = (karst_face)(axis * 2 + !rising);
        }
        inside.exit = exit < inside.exit ? exit : inside.exit;
    }
    return inside;
}

static void describe_outline(const karst_block_def *def, karst_target *target) {
    karst_cell_box all = def->outline[0];
    for (size_t i = 1; i < def->outline_count; i++) {
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            all.min[axis] = fminf(all.min[axis], def->outline[i].min[axis]);
            all.max[axis] = fmaxf(all.max[axis], def->outline[i].max[axis]);
        }
    }
    target->min = (karst_vec3){all.min[AXIS_X], all.min[AXIS_Y], all.min[AXIS_Z]};
    target->max = (karst_vec3){all.max[AXIS_X], all.max[AXIS_Y], all.max[AXIS_Z]};
}

/* `lift` is how far above its cell the block is drawn. */
static double hit(sightline sight, const karst_blocks *blocks, karst_block block, double lift,
                  karst_target *target) {
    const karst_block_def *def = karst_blocks_def(blocks, block);
    sight.origin[AXIS_Y] -= lift;
    crossing nearest = {.entry = INFINITY};
    for (size_t i = 0; i < def->outline_count; i++) {
        crossing inside = cross(&sight, &def->outline[i]);
        if (inside.entry >= 0 && inside.entry <= inside.exit && inside.entry < nearest.entry)
            nearest = inside;
    }
    if (nearest.entry > sight.reach)
        return INFINITY;
    double point[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        point[axis] = sight.origin[axis] + sight.direction[axis] * nearest.entry;
    *target = (karst_target){sight.cell, nearest.entry_face, block,
                             .point = {point[AXIS_X], point[AXIS_Y] + lift, point[AXIS_Z]}};
    describe_outline(def, target);
    target->min.y += lift;
    target->max.y += lift;
    return nearest.entry;
}

static double exit_from_cell(const sightline *sight, karst_face *side) {
    double nearest = INFINITY;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        bool rising = sight->direction[axis] > 0;
        double exit = sight->direction[axis] == 0
                          ? INFINITY
                          : (rising - sight->origin[axis]) / sight->direction[axis];
        *side = exit < nearest ? (karst_face)(axis * 2 + rising) : *side;
        nearest = exit < nearest ? exit : nearest;
    }
    return nearest;
}

/* False once the next cell is out of reach. */
static bool enter_next_cell(sightline *sight) {
    karst_face side = KARST_FACE_WEST;
    double exit = exit_from_cell(sight, &side);
    sight->cell = karst_pos_beside(sight->cell, side);
    sight->origin[side / 2] += side % 2 ? -1 : 1;
    return exit <= sight->reach;
}

static karst_vec3 vector_of(const double along[AXIS_COUNT]) {
    return (karst_vec3){along[AXIS_X], along[AXIS_Y], along[AXIS_Z]};
}

static bool is_in_the_way(const sightline *sight, const karst_blocks *blocks, cell seen) {
    if (seen.block == KARST_AIR)
        return seen.traits & TRAIT_SOLID;
    return !block_info_of(blocks, seen.block)->smooth &&
           (block_is_of_class(blocks, seen.block, sight->stops_at) ||
            (sight->stops_at_sources && cell_is_source(seen)));
}

static const chunk *find_chunk(void *reader, karst_pos pos) {
    return read_chunk(reader, pos);
}

/* What stands on smooth ground may reach into the line's cell from the one above or below. */
static double hit_in_cell(cell_reader *reader, const sightline *sight, karst_target *target) {
    const cell_source source = {reader->blocks, find_chunk, reader};
    int spread = blocks_have_twins(reader->blocks);
    double nearest = INFINITY;
    for (int up = -spread; up <= spread; up++) {
        cell seen = read_cell(reader, pos_plus(sight->cell, (karst_pos){0, up, 0}));
        if (!is_in_the_way(sight, reader->blocks, seen))
            continue;
        sightline moved = *sight;
        moved.cell.y += up;
        moved.origin[AXIS_Y] -= up;
        int lift = spread
                       ? ground_lift(&source, moved.cell, block_info_of(reader->blocks, seen.block))
                       : 0;
        if (up != 0 && up * lift >= 0)
            continue;
        moved.reach =
            fmin(nearest,
                 lift ? fmin(sight->reach, exit_from_cell(sight, &(karst_face){0})) : sight->reach);
        nearest = fmin(nearest,
                       hit(moved, reader->blocks, seen.block, (double)lift / LIFT_STEPS, target));
    }
    return nearest;
}

double ray_trace(cell_reader *reader, sightline sight, karst_target *target) {
    double to_ground = sight.stops_at == KARST_CELLS_FLUID
                           ? INFINITY
                           : ground_aim(reader, sight.cell, vector_of(sight.origin),
                                        vector_of(sight.direction), sight.reach, target);
    if (reader_failed(reader))
        return INFINITY;
    sight.reach = fmin(sight.reach, to_ground);
    /* A block may be nearer than the place that is not loaded. */
    bool ground_is_unknown = reader->incomplete;
    *reader = reader_start(reader->world, reader->waits, reader->error);
    do {
        double distance = hit_in_cell(reader, &sight, target);
        if (reader->incomplete)
            return INFINITY;
        if (distance <= sight.reach)
            return distance;
    } while (enter_next_cell(&sight));
    reader->incomplete = ground_is_unknown && isinf(to_ground);
    return to_ground;
}
