/* A sim's life, and its ticks. */
#include "sim/sim.h"

#include "base/error.h"
#include "base/memory.h"
#include "karst/watch.h"
#include "sim/reaction.h"

enum { TICKS_BETWEEN_SAVES = 3 * KARST_TICKS_PER_SECOND };

void sim_destroy(karst_sim *sim) {
    for (size_t i = 0; i < sim->players.count; i++) {
        karst_clip_destroy(sim->players.items[i]->kit.clipboard);
        karst_free(sim->players.items[i]);
    }
    karst_free(sim->players.items);
    karst_free(sim->places.all.items);
    flow_free(&sim->fluids);
    agenda_free(&sim->falls.pending);
    karst_free(sim);
}

static bool read_hotbar(karst_sim *sim, const karst_sim_def *def, karst_error *error) {
    for (int slot = 0; def && slot < KARST_HOTBAR_SIZE; slot++)
        if (def->hotbar[slot] &&
            !karst_blocks_parse(sim->blocks, def->hotbar[slot], &sim->first_hotbar[slot], error))
            return false;
    return true;
}

karst_sim *sim_load(karst_world *world, const karst_sim_def *def, karst_error *error) {
    karst_sim *sim = heap_zeroed(world_heap(world), 1, sizeof *sim);
    if (!sim) {
        fail_memory(error);
        return NULL;
    }
    sim->world = world;
    sim->places.heap = sim->fluids.pending.heap = sim->falls.pending.heap = world_heap(world);
    sim->blocks = karst_world_blocks(world);
    if (read_hotbar(sim, def, error) && clock_load(sim, error) && players_load(sim, error) &&
        waypoints_load(&sim->places, world, error) && flow_load(&sim->fluids, world, error) &&
        fall_load(&sim->falls, world, error))
        return sim;
    sim_destroy(sim);
    return NULL;
}

karst_sim *karst_sim_create(karst_world *world, const karst_sim_def *def, karst_error *error) {
    if (world_has_sim(world)) { /* each would save its players and flow over the other's */
        karst_fail(error, KARST_ERROR_BUSY, "the world already has a sim");
        return NULL;
    }
    karst_sim *sim = sim_load(world, def, error);
    world_set_has_sim(world, sim != NULL);
    return sim;
}

karst_world *karst_sim_world(const karst_sim *sim) {
    return sim->world;
}

bool karst_sim_close(karst_sim *sim, karst_error *error) {
    if (!sim)
        return true;
    bool handed_over = karst_sim_save_soon(sim, error);
    world_set_has_sim(sim->world, false);
    sim_destroy(sim);
    return handed_over;
}

static bool tick_fluids(karst_sim *sim, bool waits, karst_error *error) {
    cell_reader reader = reader_start(sim->world, waits, error);
    if (!flow_plan(&sim->fluids, &reader))
        return !reader_failed(&reader);
    return edit_begin(sim->world, error) &&
           sim_commit(sim, flow_apply(&sim->fluids, sim->world, error), EDIT_OUTSIDE_HISTORY, NULL,
                      error);
}

/* Undo must take a fall back with the edit, or it could bury sand or double it. */
static bool tick_falls(karst_sim *sim, bool waits, karst_error *error) {
    cell_reader reader = reader_start(sim->world, waits, error);
    if (!fall_plan(&sim->falls, &reader))
        return !reader_failed(&reader);
    return edit_begin(sim->world, error) &&
           sim_commit(sim,
                      fall_apply(&sim->falls, sim->world, error) &&
                          react_to_cells(sim->world, error) && sim_wake(sim, error),
                      EDIT_PART_OF_LAST, NULL, error);
}

static bool tick(karst_sim *sim, bool waits, karst_error *error) {
    if (!edit_check_ungrouped(sim->world, "run ticks", error))
        return false;
    clock_tick(sim);
    for (size_t i = 0; i < sim->players.count; i++)
        if (sim->players.items[i]->joined && !player_tick(sim->players.items[i], waits, error))
            return false;
    return (world_is_read_only(sim->world) ||
            (tick_falls(sim, waits, error) && tick_fluids(sim, waits, error))) &&
           (++sim->ticks_since_saving < TICKS_BETWEEN_SAVES || karst_sim_save_soon(sim, error));
}

bool karst_sim_advance(karst_sim *sim, double seconds, karst_error *error) {
    double ticks = sim->lag + clamp_f64(seconds, 0, 1) * KARST_TICKS_PER_SECOND;
    sim->lag = ticks - floor(ticks);
    for (int due = (int)ticks; due > 0; due--)
        if (!tick(sim, false, error))
            return false;
    return true;
}

bool karst_sim_tick(karst_sim *sim, uint32_t count, karst_error *error) {
    bool ticked = true;
    for (uint32_t done = 0; ticked && done < count; done++)
        ticked =
            karst_world_progress(sim->world, (double)done / count, error) && tick(sim, true, error);
    /* No frame lies between these ticks, so eyes go straight to where they ended. */
    for (size_t i = 0; i < sim->players.count; i++)
        sim->players.items[i]->before = sim->players.items[i]->now;
    return ticked;
}
