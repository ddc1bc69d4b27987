/* The edits that hosts, commands and hands make, and what follows from them. */
#include "sim/sim.h"
#include "sim/support.h"

static karst_box bounds_of_change(edit_change change) {
    return change.mask ? mask_bounds(change.mask, change.pos)
                       : (karst_box){change.cell, change.cell};
}

/* Looks at the whole box around the changes, which costs a glance at most chunks' palettes.
 * Removing a block that lost its support is one more change, to be followed in turn. */
static bool follow_changes(karst_sim *sim, karst_error *error) {
    for (size_t next = 0, count; next < (count = edit_change_count(sim->world));) {
        karst_box box = bounds_of_change(edit_change_at(sim->world, next));
        while (++next < count)
            box = box_around(box, bounds_of_change(edit_change_at(sim->world, next)));
        if (!support_prune(sim->world, box, error) ||
            !flow_wake(&sim->fluids, sim->world, box, error))
            return false;
    }
    return true;
}

static bool finish(karst_sim *sim, bool went_well, uint64_t *changed, karst_error *error) {
    return sim_end_edit(sim, went_well && follow_changes(sim, error), EDIT_UNDOABLE, changed,
                        error);
}

static bool put_blocks(const karst_sim *sim, karst_box box, karst_block block, karst_error *error) {
    if (block < karst_blocks_count(sim->blocks) &&
        karst_blocks_def(sim->blocks, block)->needs_support)
        return support_fill(sim->world, box, block, error);
    if (box.min.x == box.max.x && box.min.y == box.max.y && box.min.z == box.max.z)
        return edit_set(sim->world, box.min, block, error);
    return edit_fill(sim->world, box, block, error);
}

bool karst_sim_fill(karst_sim *sim, karst_box box, karst_block block, uint64_t *changed,
                    karst_error *error) {
    return edit_begin(sim->world, error) &&
           finish(sim, put_blocks(sim, box, block, error), changed, error);
}

bool karst_sim_set_block(karst_sim *sim, karst_pos pos, karst_block block, uint64_t *changed,
                         karst_error *error) {
    return karst_sim_fill(sim, (karst_box){pos, pos}, block, changed, error);
}

bool karst_sim_undo(karst_sim *sim, uint64_t *changed, karst_error *error) {
    return edit_begin(sim->world, error) &&
           finish(sim, edit_undo(sim->world, error), changed, error);
}

bool karst_sim_redo(karst_sim *sim, uint64_t *changed, karst_error *error) {
    return edit_begin(sim->world, error) &&
           finish(sim, edit_redo(sim->world, error), changed, error);
}
