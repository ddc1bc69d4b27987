/* What a player is looking at. */
#include "sim/ray.h"
#include "sim/sim.h"

static sightline line_of_sight(const karst_player *player) {
    fixed3 eye = player_eye(player);
    karst_vec3 forward = karst_look_direction(player->state.yaw, player->state.pitch);
    double direction[AXIS_COUNT] = {forward.x, forward.y, forward.z};
    sightline sight = {.cell = karst_pos_at(fixed3_blocks(eye))};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        sight.origin[axis] = fixed_blocks(eye.along[axis] & (FIXED_ONE - 1));
        /* Rounded, or a look due east from the edge of a cell would stray into the next row. */
        sight.direction[axis] = fixed_blocks(fixed_from(direction[axis]));
    }
    return sight;
}

bool karst_player_target_within(const karst_player *player, double reach, karst_target *target) {
    cell_reader reader = reader_start(player->sim->world, false, NULL);
    cell held = cell_of_block(reader.blocks, player->state.hotbar[player->state.slot]);
    sightline sight = line_of_sight(player);
    sight.reach = clamp_f64(reach, 0, KARST_TOOL_REACH_LIMIT);
    sight.stops_at_sources = held.traits & TRAIT_FLUID && held.traits & TRAIT_EMPTY;
    return ray_trace(&reader, sight, target) <= sight.reach;
}

bool karst_player_target(const karst_player *player, karst_target *target) {
    return karst_player_target_within(player, KARST_REACH, target);
}
