/* Pending flow as records: "flow/clock", and "flow/X,Y,Z" for each chunk on the agenda. */
#include "sim/flow.h"

#include "sim/record.h"

#include <string.h>

static const char PREFIX[] = "flow/", CLOCK_NAME[] = "flow/clock";

bool flow_put_records(const flow *fluids, karst_world *world, karst_error *error) {
    if (!agenda_put_records(&fluids->pending, PREFIX, world, error))
        return false;
    return fluids->beat == fluids->saved_beat ||
           edit_put_record(world, CLOCK_NAME, &fluids->beat, fluids->beat ? 1 : 0, error);
}

bool flow_is_unsaved(const flow *fluids) {
    return fluids->pending.unsaved.count > 0 || fluids->beat != fluids->saved_beat;
}

void flow_mark_saved(flow *fluids) {
    agenda_mark_saved(&fluids->pending);
    fluids->saved_beat = fluids->beat;
    /* So that a flow which starts from rest always keeps the same time. */
    if (fluids->pending.pages.count == 0)
        fluids->beat = 0;
}

static bool read_record(void *context, const store_record *record, karst_error *error) {
    flow *fluids = context;
    if (strcmp(record->name, CLOCK_NAME) != 0)
        return agenda_read_record(&fluids->pending, PREFIX, record, error);
    if (record->size != 1 || *(const uint8_t *)record->bytes > LAVA_PERIOD)
        return fail_damaged(record, error);
    fluids->beat = *(const uint8_t *)record->bytes;
    return true;
}

bool flow_load(flow *fluids, karst_world *world, karst_error *error) {
    fluids->made = flow_find_blocks(karst_world_blocks(world));
    if (!world_read_records(world, PREFIX, read_record, fluids, error))
        return false;
    flow_mark_saved(fluids);
    return true;
}
