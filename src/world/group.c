/* Edits that are gathered, one by one, into a larger one. */
#include "world/group.h"

#include "world/edit.h"

bool edit_is_grouped(const karst_world *world) {
    return world->grouping;
}

bool edit_check_ungrouped(const karst_world *world, const char *deed, karst_error *error) {
    return !world->grouping ||
           karst_fail(error, KARST_ERROR_INVALID, "cannot %s within a transaction", deed);
}

bool edit_begin_group(karst_world *world, karst_error *error) {
    if (!edit_check_ungrouped(world, "begin a transaction", error) || !edit_begin(world, error))
        return false;
    world->grouping = true;
    return true;
}

bool group_take_edit(karst_world *world) {
    open_edit *group = &world->group, *part = &world->edit;
    if (!LIST_RESERVE(world->heap, group->touched, part->touched.count) ||
        !LIST_RESERVE(world->heap, group->step, part->step.count) ||
        !save_batch_absorb(world->heap, &group->batch, &part->batch))
        return false;
    for (size_t i = 0; i < part->touched.count; i++) {
        site *place = part->touched.items[i];
        if (place->before_group)
            continue;
        place->before_group = column_retain(place->before);
        group->touched.items[group->touched.count++] = site_pin(world, place->pos, PRIORITY_NEEDED);
    }
    for (size_t i = 0; i < part->step.count; i++)
        group->step.items[group->step.count++] = part->step.items[i];
    part->step.count = 0;
    group->patch_bytes += part->patch_bytes;
    group->held_bytes += part->held_bytes;
    group->changed_cells += part->changed_cells;
    group->reshaped |= part->reshaped;
    return true;
}

void edit_end_group(karst_world *world) {
    for (size_t i = 0; i < world->group.touched.count; i++) {
        site *place = world->group.touched.items[i];
        place->before = place->before_group;
        place->before_group = NULL;
    }
    world->edit = world->group;
    world->group = (open_edit){0};
    world->grouping = world->lit_is_current = false;
}
