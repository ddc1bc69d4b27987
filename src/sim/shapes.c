/* Edits of any set of cells: shapes, lines and replacing. */
#include "base/error.h"
#include "base/memory.h"
#include "karst/build.h"
#include "sim/joints.h"
#include "sim/reaction.h"
#include "sim/sim.h"
#include "sim/states.h"
#include "voxel/block_name.h"
#include "world/collage.h"

static bool react(karst_world *world, const zone *cells, karst_block_choice choice,
                  karst_error *error) {
    return joints_are_open(karst_world_blocks(world), choice)
               ? react_to_joints(world, cells, choice, error)
               : react_to_zone(world, cells, error);
}

static bool fill_zone(karst_sim *sim, const zone *cells, karst_block_choice choice,
                      uint64_t *changed, karst_error *error) {
    if (!check_block(sim->blocks, choice.block, error) || !edit_begin(sim->world, error))
        return false;
    bool filled = joints_are_open(sim->blocks, choice)
                      ? joints_fill(sim->world, cells, choice, error)
                      : zone_fill(cells, sim->world, choice.block, error);
    return sim_commit_undoable(sim, filled && react(sim->world, cells, choice, error), changed,
                               error);
}

bool karst_sim_shape(karst_sim *sim, karst_shape shape, karst_block_choice choice,
                     uint64_t *changed, karst_error *error) {
    if ((unsigned)shape.solid > KARST_SOLID_CYLINDER || (unsigned)shape.shell > KARST_SHELL_SIDES)
        return karst_fail(error, KARST_ERROR_INVALID, "there is no such solid or shell");
    zone cells = {0};
    bool ok = zone_add_shape(sim->blocks->heap, &cells, shape, error) &&
              fill_zone(sim, &cells, choice, changed, error);
    zone_clear(&cells);
    return ok;
}

bool karst_sim_line(karst_sim *sim, karst_pos from, karst_pos to, int32_t radius,
                    karst_block_choice choice, uint64_t *changed, karst_error *error) {
    zone cells = {0};
    bool ok = zone_add_line(sim->blocks->heap, &cells, from, to, radius, error) &&
              fill_zone(sim, &cells, choice, changed, error);
    zone_clear(&cells);
    return ok;
}

typedef struct verdict {
    bool known, matches;
    bool joins; /* the new block's joints must be found afresh */
    karst_block becomes;
} verdict;

typedef struct replacing {
    karst_world *world;
    const karst_blocks *blocks;
    karst_block_choice from, to;
    zone replaced, loose;
    collage *work;
    verdict verdicts[KARST_BLOCK_LIMIT];
    karst_block palette[CHUNK_VOLUME];
} replacing;

static bool is_chosen(const karst_blocks *blocks, karst_block_choice choice, karst_block block) {
    if (karst_blocks_kind(blocks, block) != karst_blocks_kind(blocks, choice.block))
        return false;
    block_name name;
    block_name_read(&name, karst_blocks_def(blocks, choice.block)->name);
    for (size_t i = 0; i < name.state_count; i++)
        if (!(choice.unsaid >> i & 1) &&
            !block_state_is(blocks, block, name.states[i].key, name.states[i].value))
            return false;
    return true;
}

static karst_block with_states_of(const karst_blocks *blocks, karst_block_choice choice,
                                  karst_block old) {
    block_name name;
    block_name_read(&name, karst_blocks_def(blocks, old)->name);
    for (size_t i = 0; i < name.state_count; i++)
        suggest(blocks, &choice, name.states[i].key, name.states[i].value);
    return choice.block;
}

static const verdict *judge(replacing *job, karst_block block, karst_error *error) {
    const karst_blocks *blocks = job->blocks;
    verdict *found = &job->verdicts[block];
    if (found->known)
        return found;
    *found = (verdict){true, is_chosen(blocks, job->from, block), false, block};
    if (!found->matches)
        return found;
    found->becomes = with_states_of(blocks, job->to, block);
    found->joins = joints_are_open(blocks, job->to) &&
                   form_of(blocks, block) != form_of(blocks, job->to.block);
    const block_info *info = block_info_of(blocks, block);
    bool ok = !info->smooth || blocks_twin((karst_blocks *)blocks, found->becomes, info->awash,
                                           &found->becomes, error);
    return ok ? found : NULL;
}

static bool replace_in_chunk(void *context, karst_chunk_pos pos, const chunk_mask *inside,
                             const chunk *old, karst_error *error) {
    replacing *job = context;
    chunk_mask matched = MASK_NONE, found;
    for (uint32_t entry = 0; entry < old->palette_count; entry++) {
        const verdict *next = judge(job, old->palette[entry], error);
        if (!next)
            return false;
        job->palette[entry] = next->becomes;
        if (!next->matches)
            continue;
        chunk_entry_mask(old, entry, &found);
        for (int row = 0; row < CHUNK_AREA; row++)
            matched.rows[row] |= found.rows[row] &= inside->rows[row];
        if (next->joins && !zone_add_mask(job->blocks->heap, &job->loose, pos, &found, error))
            return false;
    }
    if (mask_is_empty(&matched))
        return true;
    chunk view = chunk_view(job->palette, old->palette_count, old->planes, old->plane_count);
    const chunk *cells = collage_of(job->work, job->blocks, &view);
    bool ok = cells ? edit_merge(job->world, pos, cells, &matched, error) &&
                          zone_add_mask(job->blocks->heap, &job->replaced, pos, &matched, error)
                    : fail_memory(error);
    chunk_release(cells);
    return ok;
}

static bool replace_in_box(replacing *job, karst_box box, karst_error *error) {
    zone cells = {0};
    job->work = collage_create(job->blocks->heap, world_simd(job->world));
    bool ok = job->work ? zone_add_box(job->blocks->heap, &cells, box, error) &&
                              zone_visit(&cells, job->world, replace_in_chunk, job, error) &&
                              joints_fit_zone(job->world, &job->loose, job->to, error) &&
                              react(job->world, &job->replaced, job->to, error)
                        : fail_memory(error);
    zone_clear(&cells);
    zone_clear(&job->loose);
    zone_clear(&job->replaced);
    karst_free(job->work);
    return ok;
}

bool karst_sim_replace(karst_sim *sim, karst_box box, karst_block_choice from,
                       karst_block_choice to, uint64_t *changed, karst_error *error) {
    if (!check_box(box, error) || !check_block(sim->blocks, from.block, error) ||
        !check_block(sim->blocks, to.block, error) || !edit_begin(sim->world, error))
        return false;
    replacing *job = heap_zeroed(sim->blocks->heap, 1, sizeof *job);
    if (!job)
        return fail_memory(error);
    job->world = sim->world;
    job->blocks = sim->blocks;
    job->from = from;
    job->to = to;
    bool ok = replace_in_box(job, box, error);
    karst_free(job);
    return sim_commit_undoable(sim, ok, changed, error);
}
