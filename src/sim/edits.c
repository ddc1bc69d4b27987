/* The edits that hosts, commands and hands make, and what follows from them. */
#include "sim/footing.h"
#include "sim/joints.h"
#include "sim/reaction.h"
#include "sim/sim.h"
#include "sim/support.h"

#include <string.h>

static int64_t chunks_in(karst_box box) {
    karst_chunk_pos low = karst_chunk_at(box.min), high = karst_chunk_at(box.max);
    return (int64_t)(high.x - low.x + 1) * (high.z - low.z + 1) * (high.y - low.y + 1);
}

/* The box around a run of changes: masks that lie close together, or cells in one chunk. */
static karst_box take_run(const karst_world *world, size_t *next) {
    const int64_t sparseness = 4; /* chunks in the box, at most, for each change */
    edit_change first = edit_change_at(world, *next);
    karst_box box = edit_change_bounds(first);
    for (int64_t taken = 2; ++*next < edit_change_count(world); taken++) {
        edit_change change = edit_change_at(world, *next);
        if (!(first.mask && change.mask) && !share_a_chunk(first.cell, change.cell))
            break;
        karst_box wider = box_around(box, edit_change_bounds(change));
        if (chunks_in(wider) > sparseness * taken)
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

bool sim_finish_edit(karst_sim *sim, bool went_well, uint64_t *changed, karst_error *error) {
    return sim_end_edit(sim, went_well && sim_wake(sim, error), EDIT_UNDOABLE, changed, error);
}

static bool put_joined(karst_world *world, karst_box box, karst_block_choice choice,
                       karst_error *error) {
    if (!check_box(box, error))
        return false;
    if (memcmp(&box.min, &box.max, sizeof box.min) == 0) {
        cell_reader reader = reader_start(world, true, error);
        karst_block fitted = joints_fit(&reader, choice, box.min, ALL_SIDES);
        return !reader_failed(&reader) && edit_set(world, box.min, fitted, error);
    }
    zone cells = {0};
    bool ok = zone_add_box(world_heap(world), &cells, box, error) &&
              joints_fill(world, &cells, choice, error);
    zone_clear(&cells);
    return ok;
}

static bool put_blocks(const karst_sim *sim, karst_box box, karst_block_choice choice,
                       karst_error *error) {
    bool defined = choice.block < karst_blocks_count(sim->blocks);
    if (defined && support_is_needed(sim->blocks, choice))
        return support_fill(sim->world, box, choice, error);
    if (defined && joints_are_open(sim->blocks, choice))
        return put_joined(sim->world, box, choice, error);
    return put_box(sim->world, box, choice.block, error);
}

bool karst_sim_build(karst_sim *sim, karst_box box, karst_block_choice choice, uint64_t *changed,
                     karst_error *error) {
    return edit_begin(sim->world, error) &&
           sim_finish_edit(sim,
                           put_blocks(sim, box, choice, error) &&
                               react_to_box(sim->world, box, choice, error) &&
                               footing_bank_up(sim->world, box, choice.block, error),
                           changed, error);
}

bool karst_sim_fill(karst_sim *sim, karst_box box, karst_block block, uint64_t *changed,
                    karst_error *error) {
    return karst_sim_build(sim, box, (karst_block_choice){block, 0}, changed, error);
}

bool karst_sim_set_block(karst_sim *sim, karst_pos pos, karst_block block, uint64_t *changed,
                         karst_error *error) {
    return karst_sim_fill(sim, (karst_box){pos, pos}, block, changed, error);
}

bool sim_set_cells(karst_sim *sim, const placement *cells, size_t count, karst_error *error) {
    if (!edit_begin(sim->world, error))
        return false;
    bool set = true;
    for (size_t i = 0; set && i < count; i++)
        set = edit_set(sim->world, cells[i].pos, cells[i].block, error);
    set = set && react_to_cells(sim->world, error);
    for (size_t i = 0; set && i < count; i++)
        set = footing_bank_up(sim->world, (karst_box){cells[i].pos, cells[i].pos}, cells[i].block,
                              error);
    return sim_finish_edit(sim, set, NULL, error);
}

/* History holds all that followed from an edit, so no block reacts to these. */

bool karst_sim_undo(karst_sim *sim, uint64_t *changed, karst_error *error) {
    return edit_begin(sim->world, error) &&
           sim_finish_edit(sim, edit_undo(sim->world, error), changed, error);
}

bool karst_sim_redo(karst_sim *sim, uint64_t *changed, karst_error *error) {
    return edit_begin(sim->world, error) &&
           sim_finish_edit(sim, edit_redo(sim->world, error), changed, error);
}
