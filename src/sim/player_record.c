/* A player as the record "player/NAME". */
#include "sim/record.h"
#include "sim/sim.h"

#include <stdio.h>
#include <string.h>

static const char PREFIX[] = "player/";

/* The names of the hotbar's blocks follow it, each ending in a zero byte. */
typedef struct saved_player {
    fixed3 feet, velocity;
    double yaw, pitch, fly_speed;
    uint32_t flying; /* 1, or 2 with noclip */
    uint32_t slot;
} saved_player;

_Static_assert(sizeof(saved_player) == 80, "a record has no padding");

bool player_put_record(const karst_player *player, karst_error *error) {
    const karst_player_state *state = &player->state;
    saved_player saved = {player->now.feet,     player->now.velocity,
                          state->yaw,           state->pitch,
                          state->fly_speed,     (uint32_t)state->flying + state->noclip,
                          (uint32_t)state->slot};
    char bytes[sizeof saved + KARST_HOTBAR_SIZE * (size_t)(KARST_BLOCK_NAME_LIMIT + 1)];
    char *end = (char *)memcpy(bytes, &saved, sizeof saved) + sizeof saved;
    for (int slot = 0; slot < KARST_HOTBAR_SIZE; slot++)
        end = stpcpy(end, karst_blocks_def(player->sim->blocks, state->hotbar[slot])->name) + 1;
    char name[sizeof PREFIX + KARST_PLAYER_NAME_LIMIT];
    (void)snprintf(name, sizeof name, "%s%s", PREFIX, player->name);
    return edit_put_record(player->sim->world, name, bytes, (size_t)(end - bytes), error);
}

static bool is_possible(const saved_player *saved) {
    const fixed fastest = (fixed)KARST_FLY_SPEED_MAX * FIXED_ONE / KARST_TICKS_PER_SECOND;
    fixed3 confined = body_confined(saved->feet);
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (confined.along[axis] != saved->feet.along[axis] ||
            saved->velocity.along[axis] < -fastest || saved->velocity.along[axis] > fastest)
            return false;
    return saved->yaw >= 0 && saved->yaw < 360 && fabs(saved->pitch) <= 90 &&
           saved->fly_speed >= KARST_FLY_SPEED_MIN && saved->fly_speed <= KARST_FLY_SPEED_MAX &&
           saved->flying <= 2 && saved->slot < KARST_HOTBAR_SIZE;
}

/* A block that the host no longer defines leaves its slot empty. */
static bool read_hotbar(karst_player *player, const char *names, const char *end) {
    for (int slot = 0; slot < KARST_HOTBAR_SIZE; slot++) {
        const char *stop = memchr(names, '\0', (size_t)(end - names));
        if (!stop)
            return false;
        karst_blocks_parse(player->sim->blocks, names, &player->state.hotbar[slot], NULL);
        names = stop + 1;
    }
    return names == end;
}

static bool read_record(void *sim, const store_record *record, karst_error *error) {
    const char *name = record->name + strlen(PREFIX), *bytes = record->bytes;
    saved_player saved;
    if (!player_name_is_valid(name) || record->size < sizeof saved)
        return fail_damaged(record, error);
    memcpy(&saved, bytes, sizeof saved);
    karst_player *player = player_add(sim, name, error);
    if (!player)
        return false;
    if (!is_possible(&saved) || !read_hotbar(player, bytes + sizeof saved, bytes + record->size))
        return fail_damaged(record, error);
    player_put(player, saved.feet);
    player->now.velocity = saved.velocity;
    player->state.yaw = saved.yaw;
    player->state.pitch = saved.pitch;
    player->state.fly_speed = saved.fly_speed;
    player->state.flying = saved.flying;
    player->state.noclip = saved.flying == 2;
    player->state.slot = (int)saved.slot;
    player->unsaved = false;
    return true;
}

bool players_load(karst_sim *sim, karst_error *error) {
    return world_read_records(sim->world, PREFIX, read_record, sim, error);
}
