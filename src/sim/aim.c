/* What a player is looking at. */
#include "sim/ground_aim.h"
#include "sim/sim.h"

/* The origin counts from the corner of the cell that the ray has reached, so the arithmetic is
 * the same everywhere in the world. */
typedef struct ray {
    double origin[AXIS_COUNT], direction[AXIS_COUNT];
    karst_pos cell;
    double reach;
} ray;

static const karst_cell_box WHOLE_CELL = {{0, 0, 0}, {1, 1, 1}};

/* Where a ray is inside a box, in blocks from its origin. */
typedef struct crossing {
    double entry, exit;
    karst_face entry_face, exit_face;
} crossing;

static crossing cross(const ray *sight, const karst_cell_box *box) {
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
        if (exit < inside.exit) {
            inside.exit = exit;
            inside.exit_face = (karst_face)(axis * 2 + rising);
        }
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

static bool hit(const ray *sight, const karst_blocks *blocks, karst_block block,
                karst_target *target) {
    const karst_block_def *def = karst_blocks_def(blocks, block);
    crossing nearest = {.entry = INFINITY};
    for (size_t i = 0; i < def->outline_count; i++) {
        crossing inside = cross(sight, &def->outline[i]);
        if (inside.entry >= 0 && inside.entry <= inside.exit && inside.entry < nearest.entry)
            nearest = inside;
    }
    if (nearest.entry > sight->reach)
        return false;
    double point[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        point[axis] = sight->origin[axis] + sight->direction[axis] * nearest.entry;
    *target = (karst_target){sight->cell, nearest.entry_face, block,
                             .point = {point[AXIS_X], point[AXIS_Y], point[AXIS_Z]}};
    describe_outline(def, target);
    return true;
}

/* False once the next cell is out of reach. */
static bool enter_next_cell(ray *sight) {
    crossing inside = cross(sight, &WHOLE_CELL);
    sight->cell = karst_pos_beside(sight->cell, inside.exit_face);
    sight->origin[inside.exit_face / 2] += inside.exit_face % 2 ? -1 : 1;
    return inside.exit <= sight->reach;
}

static ray line_of_sight(const karst_player *player) {
    fixed3 eye = player_eye(player);
    karst_vec3 forward = karst_look_direction(player->state.yaw, player->state.pitch);
    double direction[AXIS_COUNT] = {forward.x, forward.y, forward.z};
    ray sight = {.cell = karst_pos_at(fixed3_blocks(eye))};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        sight.origin[axis] = fixed_blocks(eye.along[axis] & (FIXED_ONE - 1));
        /* Rounded, or a look due east from the edge of a cell would stray into the next row. */
        sight.direction[axis] = fixed_blocks(fixed_from(direction[axis]));
    }
    return sight;
}

static karst_vec3 vector_of(const double along[AXIS_COUNT]) {
    return (karst_vec3){along[AXIS_X], along[AXIS_Y], along[AXIS_Z]};
}

bool karst_player_target_within(const karst_player *player, double reach, karst_target *target) {
    cell_reader reader = reader_start(player->sim->world, false, NULL);
    cell held = cell_of_block(reader.blocks, player->state.hotbar[player->state.slot]);
    bool holds_fluid = held.traits & TRAIT_FLUID && held.traits & TRAIT_EMPTY;
    ray sight = line_of_sight(player);
    reach = fmin(fmax(reach, 0), KARST_TOOL_REACH_LIMIT);
    double to_ground = ground_aim(&reader, sight.cell, vector_of(sight.origin),
                                  vector_of(sight.direction), reach, target);
    sight.reach = fmin(reach, to_ground);
    reader.incomplete = false; /* a block may be nearer than the place that is not loaded */
    do {
        cell seen = read_cell(&reader, sight.cell);
        if (reader.incomplete)
            return false;
        bool tangible = !(seen.traits & TRAIT_EMPTY) || (holds_fluid && cell_is_source(seen));
        if (tangible && !block_info_of(reader.blocks, seen.block)->smooth &&
            hit(&sight, reader.blocks, seen.block, target))
            return true;
    } while (enter_next_cell(&sight));
    return to_ground <= reach;
}

bool karst_player_target(const karst_player *player, karst_target *target) {
    return karst_player_target_within(player, KARST_REACH, target);
}
