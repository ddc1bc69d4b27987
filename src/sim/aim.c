/* What a player is looking at. */
#include "sim/sim.h"

/* The origin counts from the corner of the cell that the ray has reached, so the arithmetic is
 * the same everywhere in the world. */
typedef struct ray {
    double origin[AXIS_COUNT], direction[AXIS_COUNT];
    karst_pos cell;
} ray;

typedef struct bounds {
    double min[AXIS_COUNT], max[AXIS_COUNT];
} bounds;

static const bounds WHOLE_CELL = {{0, 0, 0}, {1, 1, 1}};

/* Where a ray is inside a box, in blocks from its origin. */
typedef struct crossing {
    double entry, exit;
    karst_face entry_face, exit_face;
} crossing;

static crossing cross(const ray *sight, const bounds *box) {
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

static bounds bounds_of(const karst_block_def *def) {
    if (!def->model)
        return WHOLE_CELL;
    bounds box = {{1, 1, 1}, {0, 0, 0}};
    for (size_t quad = 0; quad < def->model_quad_count; quad++) {
        for (int corner = 0; corner < 4; corner++) {
            for (int axis = 0; axis < AXIS_COUNT; axis++) {
                double at = def->model[quad].corners[corner][axis];
                box.min[axis] = fmax(fmin(box.min[axis], at), 0);
                box.max[axis] = fmin(fmax(box.max[axis], at), 1);
            }
        }
    }
    return box;
}

static bool hit(const ray *sight, const karst_blocks *blocks, karst_block block,
                karst_target *target) {
    bounds box = bounds_of(karst_blocks_def(blocks, block));
    crossing inside = cross(sight, &box);
    if (inside.entry < 0 || inside.entry > inside.exit || inside.entry > KARST_REACH)
        return false;
    *target = (karst_target){sight->cell,
                             inside.entry_face,
                             block,
                             {box.min[AXIS_X], box.min[AXIS_Y], box.min[AXIS_Z]},
                             {box.max[AXIS_X], box.max[AXIS_Y], box.max[AXIS_Z]}};
    return true;
}

/* False once the next cell is out of reach. */
static bool enter_next_cell(ray *sight) {
    crossing inside = cross(sight, &WHOLE_CELL);
    sight->cell = karst_pos_beside(sight->cell, inside.exit_face);
    sight->origin[inside.exit_face / 2] += inside.exit_face % 2 ? -1 : 1;
    return inside.exit <= KARST_REACH;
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

bool karst_player_target(const karst_player *player, karst_target *target) {
    cell_reader reader = reader_start(player->sim->world, false, NULL);
    cell held = cell_of_block(reader.blocks, player->state.hotbar[player->state.slot]);
    ray sight = line_of_sight(player);
    do {
        cell seen = read_cell(&reader, sight.cell);
        if (reader.incomplete)
            return false;
        bool tangible =
            !(seen.traits & TRAIT_OPEN) || (held.traits & TRAIT_FLUID && cell_is_source(seen));
        if (tangible && hit(&sight, reader.blocks, seen.block, target))
            return true;
    } while (enter_next_cell(&sight));
    return false;
}
