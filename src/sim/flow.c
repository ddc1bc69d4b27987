/* One tick of flow. */
#include "sim/flow.h"

#include "base/error.h"
#include "world/edit.h"

/* Where the cells lie whose rule reads a given cell. */
static const karst_pos DEPENDANTS[] = {{0, -1, 0}, {0, 0, 0},  {-1, 0, 0}, {1, 0, 0},
                                       {0, 0, -1}, {0, 0, 1},  {0, 1, 0},  {1, 1, 0},
                                       {-1, 1, 0}, {0, 1, -1}, {0, 1, 1}};

void flow_free(flow *fluids) {
    agenda_free(&fluids->pending);
}

static void advance_clock(flow *fluids) {
    fluids->beat = (uint8_t)(fluids->beat % LAVA_PERIOD + 1);
    if (fluids->beat % WATER_PERIOD == 0)
        agenda_make_due(&fluids->pending, STAGE_SOON);
    if (fluids->beat == LAVA_PERIOD)
        agenda_make_due(&fluids->pending, STAGE_SLOW);
}

/* Every change of a tick is decided before any is made, so that no direction is favoured. */
bool flow_plan(flow *fluids, cell_reader *reader) {
    if (fluids->pending.pages.count == 0)
        return false;
    if (agenda_list_due(&fluids->pending, fluids->cells, 1) == 0)
        advance_clock(fluids);
    fluids->planned = agenda_list_due(&fluids->pending, fluids->cells, FLOW_BUDGET);
    for (size_t i = 0; i < fluids->planned; i++)
        fluids->changes[i] = flow_rule(&fluids->made, reader, fluids->cells[i]);
    return fluids->planned > 0 && !reader->incomplete;
}

static bool wake_dependants(agenda *pending, karst_pos changed) {
    for (size_t i = 0; i < LENGTH(DEPENDANTS); i++) {
        karst_pos pos = pos_plus(changed, DEPENDANTS[i]);
        if (karst_pos_in_world(pos) && !agenda_add(pending, STAGE_SOON, pos))
            return false;
    }
    return true;
}

static bool apply_change(flow *fluids, karst_world *world, karst_pos pos, flow_change change,
                         karst_error *error) {
    if (change.pace == FLOW_STAYS)
        return true;
    if (change.pace == FLOW_AS_LAVA && fluids->beat != LAVA_PERIOD)
        return agenda_add(&fluids->pending, STAGE_SLOW, pos) || fail_memory(error);
    return edit_set(world, pos, change.block, error) &&
           (wake_dependants(&fluids->pending, pos) || fail_memory(error));
}

/* A changed cell is its own dependant, so an edit that is aborted after this loses no flow. */
bool flow_apply(flow *fluids, karst_world *world, karst_error *error) {
    for (size_t i = 0; i < fluids->planned; i++)
        if (!apply_change(fluids, world, fluids->cells[i], fluids->changes[i], error))
            return false;
    agenda_cross_off(&fluids->pending, fluids->planned);
    return true;
}
