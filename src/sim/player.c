/* Who is in the world, and what a host may tell them directly. */
#include "base/error.h"
#include "base/memory.h"
#include "sim/sim.h"
#include "sim/spawn.h"

#include <string.h>

static const double EYE_HEIGHT = 1.62;
static const double FIRST_FLY_SPEED = 11;

bool player_name_is_valid(const char *name) {
    size_t length = strlen(name);
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)name[i] < ' ')
            return false;
    return length >= 1 && length <= KARST_PLAYER_NAME_LIMIT;
}

karst_player *player_add(karst_sim *sim, const char *name, karst_error *error) {
    karst_player *player = heap_zeroed(sim->blocks->heap, 1, sizeof *player);
    if (!player || !LIST_PUSH(sim->blocks->heap, sim->players, player)) {
        karst_free(player);
        fail_memory(error);
        return NULL;
    }
    player->sim = sim;
    memcpy(player->name, name, strlen(name) + 1);
    return player;
}

void player_put(karst_player *player, fixed3 feet) {
    player->before = player->now = (motion){.feet = body_confined(feet)};
    player->state.feet = fixed3_blocks(player->now.feet);
    player->state.on_ground = false;
    player->state.fluid = KARST_FLUID_NONE;
    player->unsaved = true;
}

karst_player **player_find(const karst_sim *sim, const char *name) {
    for (size_t i = 0; i < sim->players.count; i++)
        if (strcmp(sim->players.items[i]->name, name) == 0)
            return &sim->players.items[i];
    return NULL;
}

karst_player *karst_sim_player_at(const karst_sim *sim, size_t index) {
    for (size_t i = 0; i < sim->players.count; i++)
        if (sim->players.items[i]->joined && index-- == 0)
            return sim->players.items[i];
    return NULL;
}

const char *karst_player_name(const karst_player *player) {
    return player->name;
}

static bool put_at_spawn(karst_player *player, const spawn *start, karst_error *error) {
    karst_pos ground = start->ground;
    fixed3 feet = {
        {fixed_from(ground.x + 0.5), fixed_from(ground.y + 1), fixed_from(ground.z + 0.5)}};
    cell_reader reader = reader_start(player->sim->world, true, error);
    body_plant(&reader, &feet);
    player_put(player, feet);
    player->state.yaw = start->yaw;
    player->state.pitch = 0;
    return !reader_failed(&reader);
}

bool karst_player_return_to_spawn(karst_player *player, karst_error *error) {
    spawn start;
    return find_spawn(player->sim->world, &start, error) && put_at_spawn(player, &start, error);
}

static karst_player *find_or_spawn(karst_sim *sim, const char *name, karst_error *error) {
    karst_player **known = player_find(sim, name);
    if (known)
        return *known;
    spawn start;
    karst_player *player =
        find_spawn(sim->world, &start, error) ? player_add(sim, name, error) : NULL;
    if (!player)
        return NULL;
    player->state.fly_speed = FIRST_FLY_SPEED;
    memcpy(player->state.hotbar, sim->first_hotbar, sizeof sim->first_hotbar);
    return put_at_spawn(player, &start, error) && karst_player_sense(player, error) ? player : NULL;
}

karst_player *karst_sim_join(karst_sim *sim, const char *name, karst_error *error) {
    if (!player_name_is_valid(name)) {
        karst_fail(error, KARST_ERROR_INVALID,
                   "a player's name must be 1 to %d bytes, with no control characters",
                   KARST_PLAYER_NAME_LIMIT);
        return NULL;
    }
    karst_player *player = find_or_spawn(sim, name, error);
    if (player)
        player->joined = true;
    return player;
}

const karst_player_state *karst_player_get(const karst_player *player) {
    return &player->state;
}

static fixed between(fixed from, fixed to, double share) {
    return from + fixed_from(fixed_blocks(to - from) * share);
}

fixed3 player_eye(const karst_player *player) {
    const motion *from = &player->before, *to = &player->now;
    double share = player->sim->lag;
    fixed3 eye;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        eye.along[axis] = between(from->feet.along[axis], to->feet.along[axis], share);
    eye.along[AXIS_Y] +=
        fixed_from(EYE_HEIGHT) - between(from->crouch + from->stoop, to->crouch + to->stoop, share);
    return eye;
}

karst_vec3 karst_player_eye(const karst_player *player) {
    return fixed3_blocks(player_eye(player));
}

karst_vec3 karst_look_direction(double yaw, double pitch) {
    double turn = yaw * M_PI / 180, tilt = pitch * M_PI / 180;
    return (karst_vec3){sin(turn) * cos(tilt), sin(tilt), -cos(turn) * cos(tilt)};
}

void karst_player_set_keys(karst_player *player, uint32_t keys) {
    player->taps |= keys & ~player->keys;
    player->keys = keys;
}

void karst_player_set_stick(karst_player *player, double right, double ahead) {
    double length = fmax(1, hypot(right, ahead));
    bool finite = isfinite(right) && isfinite(ahead);
    player->state.stick_right = finite ? right / length : 0;
    player->state.stick_ahead = finite ? ahead / length : 0;
}

void karst_player_look(karst_player *player, double yaw, double pitch) {
    if (!isfinite(yaw) || !isfinite(pitch))
        return;
    if (yaw < 0 || yaw >= 360)
        yaw = fmod(fmod(yaw, 360) + 360, 360);
    pitch = clamp_f64(pitch, -90, 90);
    player->unsaved |= yaw != player->state.yaw || pitch != player->state.pitch;
    player->state.yaw = yaw;
    player->state.pitch = pitch;
}

void karst_player_set_flying(karst_player *player, bool flying) {
    if (flying == player->state.flying)
        return;
    /* Flight catches a fall at once, and the end of a fast climb does not fling the player up. */
    player->now.velocity.along[AXIS_Y] = 0;
    player->state.flying = flying;
    player->state.noclip = false;
    player->unsaved = true;
}

void karst_player_set_noclip(karst_player *player, bool noclip) {
    if (noclip)
        karst_player_set_flying(player, true);
    player->state.noclip = noclip;
    player->state.on_ground &= !noclip;
    player->unsaved = true;
}

void karst_player_set_fly_speed(karst_player *player, double speed) {
    player->state.fly_speed = clamp_f64(speed, KARST_FLY_SPEED_MIN, KARST_FLY_SPEED_MAX);
    player->unsaved = true;
}

bool feet_are_in_world(karst_vec3 feet) {
    karst_pos pos = karst_pos_at(feet);
    pos.y -= pos.y == KARST_WORLD_HEIGHT; /* standing on the highest block */
    return karst_pos_in_world(pos);
}

bool karst_player_teleport(karst_player *player, karst_vec3 feet, karst_error *error) {
    if (!feet_are_in_world(feet))
        return karst_fail(error, KARST_ERROR_INVALID,
                          "that is outside the world: x and z must be within %d of 0, and y from 0 "
                          "to %d",
                          KARST_WORLD_RADIUS, KARST_WORLD_HEIGHT);
    player_put(player, (fixed3){{fixed_from(feet.x), fixed_from(feet.y), fixed_from(feet.z)}});
    return true;
}
