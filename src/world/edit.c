#include "world/edit.h"

#include "base/memory.h"
#include "world/sites.h"

#include <string.h>

bool edit_begin(karst_world *world, karst_error *error) {
    return !world->read_only ||
           karst_fail(error, KARST_ERROR_INVALID, "the world was opened read-only");
}

/* The edit works on a copy of the column, so that aborting it cannot fail. */
static column *touch(site *place) {
    if (!place->before) {
        karst_world *world = place->world;
        column *copy = LIST_RESERVE(place->world->heap, world->edit.touched, 1)
                           ? column_copy(place->world->heap, place->stack)
                           : NULL;
        if (!copy)
            return NULL;
        for (int32_t y = 0; !place->before_group && y < copy->count; y++)
            world->edit.held_bytes += chunk_bytes(copy->chunks[y]);
        place->before = place->stack;
        place->stack = copy;
        world->edit.touched.items[world->edit.touched.count++] =
            site_pin(world, place->pos, PRIORITY_NEEDED);
    }
    return (column *)place->stack;
}

static bool set_cell(site *place, karst_pos pos, karst_block block) {
    karst_world *world = place->world;
    int32_t level = pos.y >> CHUNK_SHIFT;
    karst_block old = column_get(place->stack, pos);
    world->tinkered_count += !place->tinkered;
    place->tinkered = true;
    if (old == block)
        return true;
    column *stack = touch(place);
    if (!stack || !LIST_PUSH(world->heap, world->edit.step, (patch){.cell = pos, .block = old}))
        return false;
    karst_block first = chunk_get(column_chunk(place->before, level), cell_index(pos));
    world->edit.changed_cells += block != first;
    world->edit.changed_cells -= old != first;
    const chunk *cells = chunk_of_air();
    const chunk **slot = level < stack->count ? &stack->chunks[level] : &cells;
    size_t bytes = chunk_bytes(*slot);
    if (!chunk_set(world->blocks, slot, cell_index(pos), block))
        return false;
    if (chunk_bytes(*slot) > bytes)
        world->edit.held_bytes += chunk_bytes(*slot) - bytes;
    if (slot == &cells && !column_put(world->heap, stack, level, cells))
        return false;
    column_mend_top(stack, world->blocks, pos);
    return true;
}

static const chunk_mask *keep_mask(const karst_allocator *heap, const chunk_mask *mask) {
    if (memcmp(mask, &MASK_ALL, sizeof *mask) == 0)
        return &MASK_ALL;
    chunk_mask *copy = heap_aligned(heap, sizeof *copy);
    if (copy)
        *copy = *mask;
    return copy;
}

/* Adds to the edit's count, for a chunk that it has changed before, so that no cell counts twice.
 */
static void recount(karst_world *world, const chunk *first, const chunk *old, const chunk *now) {
    chunk_mask before, after;
    chunk_differences(first, old, &before);
    chunk_differences(first, now, &after);
    world->edit.changed_cells += (uint64_t)mask_count(&after) - mask_count(&before);
}

static bool set_cells(site *place, const patch *cells) {
    karst_world *world = place->world;
    int32_t level = cells->cell.y >> CHUNK_SHIFT;
    const chunk *old = column_chunk(place->stack, level);
    if (old == cells->source)
        return true;
    chunk_mask changed;
    bool reshaped = cells->with_layer && !layers_are_equal(old->layer, cells->source->layer);
    const chunk *merged = chunk_merge_with_layer(world->blocks, old, cells->source, cells->mask,
                                                 (reshaped ? cells->source : old)->layer, &changed);
    if (!merged)
        return false;
    uint32_t count = mask_count(&changed);
    if (count == 0 && !reshaped) {
        chunk_release(merged);
        return true;
    }
    patch inverse = {cells->cell, .with_layer = reshaped, .source = chunk_retain(old),
                     .mask = keep_mask(world->heap, reshaped ? cells->mask : &changed)};
    column *stack = touch(place);
    if (!stack || !inverse.mask || !LIST_PUSH(world->heap, world->edit.step, inverse)) {
        patch_release(&inverse);
        chunk_release(merged);
        return false;
    }
    place->tops_are_stale = true;
    world->edit.reshaped |= reshaped;
    world->edit.patch_bytes += patch_bytes(&inverse);
    world->edit.held_bytes += chunk_bytes(merged);
    const chunk *first = column_chunk(place->before, level);
    if (old == first)
        world->edit.changed_cells += count;
    else
        recount(world, first, old, merged);
    return column_put(world->heap, stack, level, merged);
}

static bool apply(karst_world *world, const patch *cells, karst_error *error) {
    site *place = site_pin_loaded(world, column_at(cells->cell), error);
    if (!place)
        return false;
    bool ok = cells->source ? set_cells(place, cells) : set_cell(place, cells->cell, cells->block);
    site_unpin(place);
    return ok || fail_memory(error);
}

static size_t weight_of(const open_edit *edit) {
    return edit->step.capacity * sizeof(patch) + edit->patch_bytes;
}

bool edit_check_weight(const karst_world *world, karst_error *error) {
    const open_edit *edit = &world->edit;
    if (edit->origin != EDIT_FRESH)
        return true;
    if ((edit->held_bytes + world->group.held_bytes) >> 20 >= world->edit_megabytes)
        return karst_fail(error, KARST_ERROR_INVALID,
                          "that needs more than %u MB of memory, so nothing was changed; do it in "
                          "parts",
                          world->edit_megabytes);
    size_t bytes = sizeof(history_entry) + weight_of(edit) + weight_of(&world->group);
    return bytes <= HISTORY_BYTE_LIMIT ||
           karst_fail(
               error, KARST_ERROR_INVALID,
               "that changes more than undo could hold in its %d MB, so nothing was changed; "
               "do it in parts",
               HISTORY_MEGABYTES);
}

bool edit_merge(karst_world *world, karst_chunk_pos pos, const chunk *source,
                const chunk_mask *mask, karst_error *error) {
    return apply(world, &(patch){chunk_box(pos).min, .source = source, .mask = mask}, error) &&
           edit_check_weight(world, error);
}

bool edit_reshape(karst_world *world, karst_chunk_pos pos, const chunk *source,
                  const chunk_mask *mask, karst_error *error) {
    patch cells = {chunk_box(pos).min, .with_layer = true, .source = source, .mask = mask};
    return apply(world, &cells, error) && edit_check_weight(world, error);
}

bool edit_set(karst_world *world, karst_pos pos, karst_block block, karst_error *error) {
    return check_pos(pos, error) && check_block(world->blocks, block, error) &&
           apply(world, &(patch){.cell = pos, .block = block}, error);
}

typedef struct filling {
    karst_box box;
    const chunk *source;
} filling;

static bool fill_column(void *context, site *place, karst_error *error) {
    const filling *fill = context;
    for (int32_t y = fill->box.min.y >> CHUNK_SHIFT; y <= fill->box.max.y >> CHUNK_SHIFT; y++) {
        karst_box part =
            box_overlap(fill->box, chunk_box((karst_chunk_pos){place->pos.x, y, place->pos.z}));
        chunk_mask mask;
        mask_of_box(&mask, part);
        if (!set_cells(place, &(patch){part.min, .source = fill->source, .mask = &mask}))
            return fail_memory(error);
    }
    return edit_check_weight(place->world, error);
}

bool edit_fill(karst_world *world, karst_box box, karst_block block, karst_error *error) {
    if (!check_block(world->blocks, block, error))
        return false;
    filling fill = {box, chunk_of_block(world->blocks, block)};
    bool ok = fill.source ? sites_visit(world, box, fill_column, &fill, error) : fail_memory(error);
    chunk_release(fill.source);
    return ok;
}

static bool take_back(karst_world *world, chain *side, const char *verb, bool forgot,
                      karst_error *error) {
    if (!edit_check_ungrouped(world, verb, error))
        return false;
    const history_entry *entry = history_newest(side);
    if (!entry && forgot)
        return karst_fail(error, KARST_ERROR_NOT_FOUND,
                          "there is nothing more to %s: the other steps were forgotten, to keep "
                          "history within %d MB",
                          verb, HISTORY_MEGABYTES);
    if (!entry)
        return karst_fail(error, KARST_ERROR_NOT_FOUND, "there is nothing to %s", verb);
    for (size_t i = entry->step.count; i-- > 0;) {
        world->work_done = 1 - (double)(i + 1) / (double)entry->step.count;
        if (!apply(world, &entry->step.items[i], error))
            return false;
    }
    return true;
}

bool edit_undo(karst_world *world, karst_error *error) {
    world->edit.origin = EDIT_FROM_UNDO;
    history *past = &world->here->past;
    return take_back(world, &past->undoable, "undo", past->forgot_undo, error);
}

bool edit_redo(karst_world *world, karst_error *error) {
    world->edit.origin = EDIT_FROM_REDO;
    history *past = &world->here->past;
    return take_back(world, &past->redoable, "redo", past->forgot_redo, error);
}

bool edit_put_record(karst_world *world, const char *name, const void *bytes, size_t size,
                     karst_error *error) {
    return save_batch_add_record(world->heap, &world->edit.batch,
                                 &(store_record){name, bytes, size}) ||
           fail_memory(error);
}

size_t edit_change_count(const karst_world *world) {
    return world->edit.step.count;
}

edit_change edit_change_at(const karst_world *world, size_t index) {
    const patch *cells = &world->edit.step.items[index];
    return (edit_change){karst_chunk_at(cells->cell), cells->mask, cells->cell};
}

karst_box edit_change_bounds(edit_change change) {
    return change.mask ? mask_bounds(change.mask, change.pos)
                       : (karst_box){change.cell, change.cell};
}
