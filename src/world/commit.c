/* How an edit ends: saving, undo and the views all follow from here. */
#include "base/memory.h"
#include "world/edit.h"
#include "world/group.h"

static void end_edit(karst_world *world) {
    open_edit *edit = &world->edit;
    for (size_t i = 0; i < edit->touched.count; i++) {
        site *place = edit->touched.items[i];
        column_release(place->before);
        place->before = NULL;
        place->tops_are_stale = false;
        site_unpin(place);
    }
    karst_free(edit->touched.items);
    history_step_clear(&edit->step);
    save_batch_clear(&edit->batch);
    *edit = (open_edit){0};
}

void edit_abort(karst_world *world) {
    for (size_t i = 0; i < world->edit.touched.count; i++) {
        site *place = world->edit.touched.items[i];
        const column *abandoned = place->stack;
        place->stack = place->before;
        place->before = abandoned;
    }
    end_edit(world);
}

static bool gather_column(save_batch *batch, site *place) {
    if (!place->generated)
        place->generated = column_retain(place->before);
    for (int32_t y = 0; y < max_i32(place->stack->count, place->before->count); y++) {
        const chunk *cells = column_chunk(place->stack, y);
        if (cells != column_chunk(place->before, y) &&
            !save_batch_add_chunk(place->world->heap, batch,
                                  (karst_chunk_pos){place->pos.x, y, place->pos.z}, cells))
            return false;
    }
    return save_batch_add_column(place->world->heap, batch,
                                 (edited_column){place->pos, place->generated, place->stack});
}

/* Saving over a damaged chunk would destroy what may yet be rescued. */
static bool check_no_damage(const karst_world *world, karst_error *error) {
    for (size_t i = 0; i < world->edit.touched.count; i++) {
        const site *place = world->edit.touched.items[i];
        for (int32_t y = 0; place->fault && y < place->before->count; y++) {
            const chunk *cells = column_chunk(place->before, y);
            if (cells != column_chunk(place->stack, y) &&
                !store_check_chunk(world->file, world->blocks,
                                   (karst_chunk_pos){place->pos.x, y, place->pos.z}, cells, error))
                return false;
        }
    }
    return true;
}

static bool hand_to_saver(karst_world *world) {
    open_edit *edit = &world->edit;
    for (size_t i = 0; i < edit->touched.count; i++)
        if (!gather_column(&edit->batch, edit->touched.items[i]))
            return false;
    if (edit->batch.chunks.count == 0 && edit->batch.records.count == 0)
        return true;
    uint64_t serial = saver_add(&world->saving, &edit->batch);
    for (size_t i = 0; serial && i < edit->touched.count; i++)
        edit->touched.items[i]->save_serial = serial;
    return serial != 0;
}

/* Between a shaft's old top and its new one, the open sky has come or gone. */
static void announce_sky(const site *place) {
    karst_box shafts = {0};
    bool any = false;
    for (int32_t i = 0; i < CHUNK_AREA; i++) {
        int32_t old = place->before->tops[i], now = place->stack->tops[i];
        if (old == now)
            continue;
        int32_t x = place->pos.x * CHUNK_SIZE + (i & CHUNK_MASK);
        int32_t z = place->pos.z * CHUNK_SIZE + (i >> CHUNK_SHIFT);
        karst_box shaft = {{x, min_i32(old, now) + 1, z}, {x, max_i32(old, now), z}};
        shafts = any ? box_around(shafts, shaft) : shaft;
        any = true;
    }
    if (any)
        world_announce_look(place->world, shafts);
}

static void announce_changes(karst_world *world) {
    const open_edit *edit = &world->edit;
    for (size_t i = 0; i < edit_change_count(world); i++)
        world_announce_change(world, edit_change_bounds(edit_change_at(world, i)));
    for (size_t i = 0; i < edit->touched.count; i++)
        announce_sky(edit->touched.items[i]);
}

static void remember(karst_world *world, history_entry *entry) {
    history *past = &world->here->past;
    edit_origin origin = world->edit.origin;
    *entry = (history_entry){.step = world->edit.step};
    world->edit.step = (history_step){0};
    if (origin == EDIT_FRESH)
        history_clear(past, &past->redoable);
    else
        history_drop_newest(past, origin == EDIT_FROM_UNDO ? &past->undoable : &past->redoable);
    history_push(past, origin == EDIT_FROM_UNDO ? &past->redoable : &past->undoable, entry);
}

static void settle_light(karst_world *world) {
    const open_edit *edit = &world->edit;
    for (size_t i = 0; i < edit->touched.count; i++) {
        if (edit->touched.items[i]->tops_are_stale)
            column_find_tops((column *)edit->touched.items[i]->stack, world->blocks);
        world->lit_is_current = false;
    }
}

static bool commit_to_group(karst_world *world, uint64_t *changed, karst_error *error) {
    if (!group_take_edit(world)) {
        edit_abort(world);
        return fail_memory(error);
    }
    settle_light(world);
    if (changed)
        *changed = world->edit.changed_cells;
    end_edit(world);
    return true;
}

bool edit_commit(karst_world *world, edit_history kind, uint64_t *changed, karst_error *error) {
    const open_edit *edit = &world->edit;
    bool undoable = kind == EDIT_UNDOABLE &&
                    (edit->changed_cells > 0 || edit->reshaped || edit->origin != EDIT_FRESH);
    if (!check_no_damage(world, error) || (undoable && !edit_check_weight(world, error))) {
        edit_abort(world);
        return false;
    }
    if (world->grouping)
        return commit_to_group(world, changed, error);
    history_entry *entry = undoable ? heap_allocate(world->heap, sizeof *entry) : NULL;
    bool extends = kind == EDIT_PART_OF_LAST && edit->step.count > 0;
    if ((undoable && !entry) ||
        (extends && !history_reserve(world->heap, &world->here->past, edit->step.count)) ||
        !hand_to_saver(world)) {
        karst_free(entry);
        edit_abort(world);
        return fail_memory(error);
    }
    settle_light(world);
    if (!chain_is_empty(&world->listeners))
        announce_changes(world);
    if (entry)
        remember(world, entry);
    if (extends)
        history_extend(&world->here->past, &world->edit.step);
    if (changed)
        *changed = edit->changed_cells;
    end_edit(world);
    if (kind == EDIT_UNDOABLE && !world->unpaced)
        saver_catch_up(&world->saving);
    return true;
}
