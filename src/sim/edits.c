/* The edits that hosts, commands and hands make, and what follows from them. */
#include "sim/footing.h"
#include "sim/joints.h"
#include "sim/reaction.h"
#include "sim/sim.h"
#include "sim/support.h"

#include <string.h>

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
           sim_commit_undoable(sim,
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
    return sim_commit_undoable(sim, set, NULL, error);
}

/* History holds all that followed from an edit, so no block reacts to these. */

bool karst_sim_undo(karst_sim *sim, uint64_t *changed, karst_error *error) {
    return edit_begin(sim->world, error) &&
           sim_commit_undoable(sim, edit_undo(sim->world, error), changed, error);
}

bool karst_sim_redo(karst_sim *sim, uint64_t *changed, karst_error *error) {
    return edit_begin(sim->world, error) &&
           sim_commit_undoable(sim, edit_redo(sim->world, error), changed, error);
}
