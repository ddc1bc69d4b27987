/* Going to another dimension. Each keeps its own flow, and the players as they left it. */
#include "sim/sim.h"

#include <string.h>

/* The host holds on to the traveller, so that takes the place of the one who was found there. */
static void arrive(karst_player **traveller, karst_player **found) {
    karst_player *player = *traveller, *left_behind = *found;
    left_behind->state.fly_speed = player->state.fly_speed;
    left_behind->state.slot = player->state.slot;
    memcpy(left_behind->state.hotbar, player->state.hotbar, sizeof player->state.hotbar);
    left_behind->keys = player->keys;
    left_behind->unsaved = true;
    karst_kit kit = player->kit;
    kit.marked[0] = kit.marked[1] = false;
    *player = *left_behind;
    player->kit = kit;
    *found = player;
    *traveller = left_behind;
}

/* What the dimension that the world is now in has kept, with every traveller joined. */
static karst_sim *prepare_arrival(const karst_sim *sim, karst_error *error) {
    karst_sim *there = sim_load(sim->world, &(karst_sim_def){0}, error);
    for (size_t i = 0; there && i < sim->players.count; i++) {
        const karst_player *player = sim->players.items[i];
        if (player->joined && !karst_sim_join(there, player->name, error)) {
            sim_destroy(there);
            return NULL;
        }
    }
    return there;
}

static void move_in(karst_sim *sim, karst_sim *there) {
    for (size_t i = 0; i < sim->players.count; i++)
        if (sim->players.items[i]->joined)
            arrive(&sim->players.items[i], player_find(there, sim->players.items[i]->name));
    memcpy(there->first_hotbar, sim->first_hotbar, sizeof sim->first_hotbar);
    karst_sim_set_clock(there, sim->clock);
    waypoints outdated = there->places;
    there->places = sim->places;
    there->places.unsaved = sim->places.all.count > 0 || outdated.all.count > 0;
    sim->places = outdated;
    karst_sim left = *sim;
    *sim = *there;
    *there = left;
    sim_destroy(there);
    for (size_t i = 0; i < sim->players.count; i++)
        sim->players.items[i]->sim = sim;
}

bool karst_sim_travel(karst_sim *sim, const char *dimension, karst_error *error) {
    size_t from = world_dimension_number(sim->world), to;
    if (!edit_check_ungrouped(sim->world, "travel", error) ||
        !world_find_dimension(sim->world, dimension, &to, error))
        return false;
    if (to == from)
        return true;
    if (!karst_sim_save_soon(sim, error) || !world_enter(sim->world, to, error))
        return false;
    karst_sim *there = prepare_arrival(sim, error);
    if (!there) {
        world_enter(sim->world, from, NULL);
        return false;
    }
    move_in(sim, there);
    return karst_sim_save_soon(sim, error);
}
