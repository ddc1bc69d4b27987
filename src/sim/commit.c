/* How the sim ends an edit: it wakes what the edit disturbed, and saves itself along with it. */
#include "sim/sim.h"

/* Not an integer, since undoing a transaction can span the world. */
static double cells_in(karst_box box) {
    karst_pos size = box_size(box);
    return (double)size.x * size.y * size.z;
}

/* The box around a run of changes: those in one chunk, or masks whose own boxes fill half of it.
 * A looser box would take in columns that might have to be generated. */
static karst_box take_run(const karst_world *world, size_t *next) {
    edit_change first = edit_change_at(world, *next);
    karst_box box = edit_change_bounds(first);
    for (double covered = cells_in(box); ++*next < edit_change_count(world);) {
        edit_change change = edit_change_at(world, *next);
        karst_box own = edit_change_bounds(change), wider = box_around(box, own);
        covered += cells_in(own);
        if (!share_a_chunk(wider.min, wider.max) &&
            !(first.mask && change.mask && cells_in(wider) <= 2 * covered))
            break;
        box = wider;
    }
    return box;
}

bool sim_wake(karst_sim *sim, karst_error *error) {
    for (size_t next = 0; next < edit_change_count(sim->world);) {
        karst_box box = take_run(sim->world, &next);
        if (!flow_wake(&sim->fluids, sim->world, box, error) ||
            !fall_wake(&sim->falls, sim->world, box, error))
            return false;
    }
    return true;
}

static bool put_records(const karst_sim *sim, karst_error *error) {
    for (size_t i = 0; i < sim->players.count; i++)
        if (sim->players.items[i]->unsaved && !player_put_record(sim->players.items[i], error))
            return false;
    return (!sim->clock_unsaved || clock_put_record(sim, error)) &&
           waypoints_put_record(&sim->places, sim->world, error) &&
           flow_put_records(&sim->fluids, sim->world, error) &&
           fall_put_records(&sim->falls, sim->world, error);
}

bool sim_commit(karst_sim *sim, bool went_well, edit_history history, uint64_t *changed,
                karst_error *error) {
    if (went_well && edit_is_grouped(sim->world))
        return edit_commit(sim->world, history, changed, error);
    if (!went_well || !put_records(sim, error)) {
        edit_abort(sim->world);
        return false;
    }
    if (!edit_commit(sim->world, history, changed, error))
        return false;
    for (size_t i = 0; i < sim->players.count; i++)
        sim->players.items[i]->unsaved = false;
    sim->clock_unsaved = sim->places.unsaved = false;
    sim->ticks_since_saving = 0;
    flow_mark_saved(&sim->fluids);
    agenda_mark_saved(&sim->falls.pending);
    return true;
}

bool sim_commit_undoable(karst_sim *sim, bool went_well, uint64_t *changed, karst_error *error) {
    return sim_commit(sim, went_well && sim_wake(sim, error), EDIT_UNDOABLE, changed, error);
}

bool karst_sim_save_soon(karst_sim *sim, karst_error *error) {
    bool unsaved = sim->clock_unsaved || sim->places.unsaved || flow_is_unsaved(&sim->fluids) ||
                   sim->falls.pending.unsaved.count > 0;
    for (size_t i = 0; i < sim->players.count; i++)
        unsaved |= sim->players.items[i]->unsaved;
    sim->ticks_since_saving = 0;
    return !unsaved || world_is_read_only(sim->world) ||
           (edit_begin(sim->world, error) &&
            sim_commit(sim, true, EDIT_OUTSIDE_HISTORY, NULL, error));
}

bool karst_sim_save(karst_sim *sim, karst_error *error) {
    return world_is_read_only(sim->world) ||
           (edit_check_ungrouped(sim->world, "wait for saving", error) &&
            karst_sim_save_soon(sim, error) && karst_world_save(sim->world, error));
}
