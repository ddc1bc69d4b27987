/* One tick of walking, climbing, swimming or flying. Speeds are in blocks a tick. */
#include "sim/sim.h"

#include <stdlib.h>
#include <string.h>

static const double WALK_SPEED = 4.317 / KARST_TICKS_PER_SECOND;
static const double SPRINT_FACTOR = 1.3, SNEAK_FACTOR = 0.3, FLY_SPRINT_FACTOR = 2;
static const double JUMP_SPEED = 0.42; /* rises 1.25 blocks */
static const double GRAVITY = 0.08, FALL_DRAG = 0.98;
static const double FLUID_FACTOR = 2.0 / 3; /* of sideways speed and of gravity */
static const double SWIM_SPEED = 3.0 / KARST_TICKS_PER_SECOND;
static const double CLIMB_SPEED = 2.4 / KARST_TICKS_PER_SECOND, SLIDE_SPEED = 0.15;
static const double SPLASH_SPEED = 0.15; /* what a fluid's surface leaves of a fall */
static const double FLOATING_DEPTH = 0.75;
/* The share of the gap between the present and the wanted speed that closes each tick. */
static const double GROUND_GRIP = 0.6, AIR_GRIP = 0.15, LOOSE_GRIP = 0.4;

enum { CROUCH_DEPTH = FIXED_ONE / 4, CROUCH_STEP = CROUCH_DEPTH / 2, SLOWEST = FIXED_ONE / 1024 };
enum { LEAST_RECOVERY = FIXED_ONE / 64 };

typedef struct surroundings {
    bool on_ground;
    immersion wet;
} surroundings;

static surroundings sense(cell_reader *reader, fixed3 feet) {
    return (surroundings){body_touches(reader, feet, AXIS_Y, -1), body_immersion(reader, feet)};
}

static void publish(karst_player *player, surroundings around) {
    player->state.feet = fixed3_blocks(player->now.feet);
    player->state.on_ground = around.on_ground && !player->state.noclip;
    player->state.fluid = around.wet.fluid;
    player->state.waiting = false;
}

static int opposed(uint32_t keys, karst_key positive, karst_key negative) {
    return ((keys & positive) != 0) - ((keys & negative) != 0);
}

/* The level velocity that the keys and the stick ask for. */
static fixed3 wanted_velocity(const karst_player_state *state, uint32_t keys, double speed) {
    double ahead = opposed(keys, KARST_KEY_FORWARD, KARST_KEY_BACK) + state->stick_ahead;
    double right = opposed(keys, KARST_KEY_RIGHT, KARST_KEY_LEFT) + state->stick_right;
    speed /= fmax(1, sqrt(ahead * ahead + right * right));
    karst_vec3 facing = karst_look_direction(state->yaw, 0);
    return (fixed3){{fixed_from((facing.x * ahead - facing.z * right) * speed), 0,
                     fixed_from((facing.z * ahead + facing.x * right) * speed)}};
}

static void approach(fixed3 *velocity, fixed3 wanted, int axis, double grip) {
    fixed excess = velocity->along[axis] - wanted.along[axis];
    excess = fixed_from(fixed_blocks(excess) * (1 - grip));
    velocity->along[axis] = wanted.along[axis] + (llabs(excess) < SLOWEST ? 0 : excess);
}

static void drift(motion *body) {
    fixed3 reached = body->feet;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        reached.along[axis] += body->velocity.along[axis];
    body->feet = body_confined(reached);
}

static void fly(cell_reader *reader, const karst_player_state *state, uint32_t keys, motion *body) {
    double factor = keys & KARST_KEY_SPRINT ? FLY_SPRINT_FACTOR : 1;
    double speed = fmin(state->fly_speed * factor, KARST_FLY_SPEED_MAX) / KARST_TICKS_PER_SECOND;
    fixed3 wanted = wanted_velocity(state, keys, speed);
    wanted.along[AXIS_Y] = fixed_from(opposed(keys, KARST_KEY_JUMP, KARST_KEY_SNEAK) * speed);
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        approach(&body->velocity, wanted, axis, LOOSE_GRIP);
    if (state->noclip)
        drift(body);
    else
        body_sweep(reader, &body->feet, &body->velocity, (step_rules){0});
}

static bool pushes_a_wall(cell_reader *reader, fixed3 feet, fixed3 wanted) {
    for (int axis = AXIS_X; axis <= AXIS_Z; axis += AXIS_Z)
        if (wanted.along[axis] && body_touches(reader, feet, axis, wanted.along[axis] < 0 ? -1 : 1))
            return true;
    return false;
}

/* The upward speed that the jump key gives at least. A swimmer rises until afloat, and at a bank
 * goes on rising and then leaps out. */
static double lift(surroundings around, bool at_wall) {
    double depth = around.wet.depth;
    if (around.on_ground && depth < FLOATING_DEPTH)
        return JUMP_SPEED;
    if (at_wall)
        return depth > SWIM_SPEED ? SWIM_SPEED : JUMP_SPEED;
    return fmin(SWIM_SPEED, depth - FLOATING_DEPTH);
}

static bool is_on_ladder(cell_reader *reader, fixed3 feet) {
    karst_block block = read_cell(reader, karst_pos_at(fixed3_blocks(feet))).block;
    return karst_blocks_def(reader->blocks, block)->climbable;
}

/* The upward speed that a ladder gives at least. */
static double climb(uint32_t keys, bool at_wall) {
    if (at_wall || keys & KARST_KEY_JUMP)
        return CLIMB_SPEED;
    return keys & KARST_KEY_SNEAK ? 0 : -SLIDE_SPEED;
}

static void walk(cell_reader *reader, const karst_player_state *state, uint32_t keys,
                 motion *body) {
    surroundings around = sense(reader, body->feet);
    bool wet = around.wet.fluid != KARST_FLUID_NONE, sneaks = keys & KARST_KEY_SNEAK;
    bool climbs = is_on_ladder(reader, body->feet);
    double ease = wet ? FLUID_FACTOR : 1;
    double gait = sneaks ? SNEAK_FACTOR : keys & KARST_KEY_SPRINT ? SPRINT_FACTOR : 1;
    double grip = around.on_ground ? GROUND_GRIP : wet || climbs ? LOOSE_GRIP : AIR_GRIP;
    fixed3 wanted = wanted_velocity(state, keys, WALK_SPEED * gait * ease);
    approach(&body->velocity, wanted, AXIS_X, grip);
    approach(&body->velocity, wanted, AXIS_Z, grip);

    double rise = (fixed_blocks(body->velocity.along[AXIS_Y]) - GRAVITY * ease) * FALL_DRAG;
    if (keys & KARST_KEY_JUMP && (around.on_ground || wet))
        rise = fmax(rise, lift(around, pushes_a_wall(reader, body->feet, wanted)));
    if (climbs)
        rise = fmax(rise, climb(keys, pushes_a_wall(reader, body->feet, wanted)));
    body->velocity.along[AXIS_Y] = fixed_from(rise);
    bool careful = sneaks && rise <= 0 && body_is_near_ground(reader, body->feet);
    body->stoop += body_sweep(reader, &body->feet, &body->velocity, (step_rules){true, careful});
    if (!wet && fixed_blocks(body->velocity.along[AXIS_Y]) < -SPLASH_SPEED &&
        body_immersion(reader, body->feet).fluid != KARST_FLUID_NONE)
        body->velocity.along[AXIS_Y] = fixed_from(-SPLASH_SPEED);
}

static fixed next_crouch(fixed crouch, bool lowering) {
    if (lowering)
        return crouch < CROUCH_DEPTH ? crouch + CROUCH_STEP : crouch;
    return crouch > 0 ? crouch - CROUCH_STEP : 0;
}

static fixed next_stoop(fixed stoop) {
    fixed left = stoop * 2 / 3 - LEAST_RECOVERY;
    return left > 0 ? left : 0;
}

bool player_tick(karst_player *player, bool waits, karst_error *error) {
    cell_reader reader = reader_start(player->sim->world, waits, error);
    uint32_t keys = player->keys | player->taps;
    motion next = player->before = player->now;
    next.crouch = next_crouch(next.crouch, keys & KARST_KEY_SNEAK && !player->state.flying);
    if (!player->state.noclip && body_escape(&reader, &next.feet))
        next.velocity = (fixed3){{0}};
    else if (player->state.flying)
        fly(&reader, &player->state, keys, &next);
    else
        walk(&reader, &player->state, keys, &next);
    next.stoop = next_stoop(next.stoop);
    surroundings around = sense(&reader, next.feet);

    /* A tick that met a missing column never happened, but it has asked for all on its way. */
    if (reader.incomplete) {
        player->state.waiting = true;
        return !reader_failed(&reader);
    }
    player->unsaved |= memcmp(&next, &player->now, sizeof next) != 0;
    player->now = next;
    player->taps = 0;
    publish(player, around);
    return true;
}

bool karst_player_sense(karst_player *player, karst_error *error) {
    cell_reader reader = reader_start(player->sim->world, true, error);
    surroundings around = sense(&reader, player->now.feet);
    if (reader_failed(&reader))
        return false;
    publish(player, around);
    return true;
}
