/* A host's transactions, and the data that it keeps in a world. */
#include "karst/transaction.h"

#include "base/error.h"
#include "sim/sim.h"

#include <stdio.h>
#include <string.h>

/* Keeps the host's records apart from the sim's. */
#define HOST_PREFIX "host/"

typedef struct record_name {
    char text[sizeof HOST_PREFIX + KARST_DATA_NAME_LIMIT];
} record_name;

bool karst_sim_transact(karst_sim *sim, karst_transaction *work, void *context,
                        karst_error *error) {
    if (!edit_begin_group(sim->world, error))
        return false;
    karst_error cause = {KARST_ERROR_CANCELLED, "the transaction was called off"};
    bool went_well = work(context, &cause) || fail_with(error, &cause);
    edit_end_group(sim->world);
    return sim_commit(sim, went_well, EDIT_UNDOABLE, NULL, error);
}

static bool spell_name(const char *name, record_name *full, karst_error *error) {
    if (strlen(name) > KARST_DATA_NAME_LIMIT)
        return karst_fail(error, KARST_ERROR_INVALID,
                          "the name \"%.40s...\" is longer than %d bytes", name,
                          KARST_DATA_NAME_LIMIT);
    (void)snprintf(full->text, sizeof full->text, HOST_PREFIX "%s", name);
    return true;
}

bool karst_sim_set_data(karst_sim *sim, const char *name, const void *bytes, size_t size,
                        karst_error *error) {
    if (size > KARST_DATA_SIZE_LIMIT)
        return karst_fail(error, KARST_ERROR_INVALID, "one name may hold at most %d MB",
                          KARST_DATA_SIZE_LIMIT >> 20);
    record_name full;
    return spell_name(name, &full, error) && edit_begin(sim->world, error) &&
           sim_commit(sim, edit_put_record(sim->world, full.text, bytes, size, error),
                      EDIT_OUTSIDE_HISTORY, NULL, error);
}

typedef struct host_reader {
    karst_data_reader *read;
    void *context;
} host_reader;

static bool hand_over(void *context, const store_record *record, karst_error *error) {
    const host_reader *host = context;
    karst_error cause = {KARST_ERROR_CANCELLED, "the reading was called off"};
    return host->read(host->context, record->name + strlen(HOST_PREFIX), record->bytes,
                      record->size, &cause) ||
           fail_with(error, &cause);
}

bool karst_world_read_data(karst_world *world, const char *prefix, karst_data_reader *reader,
                           void *context, karst_error *error) {
    record_name full;
    return edit_check_ungrouped(world, "read data", error) && spell_name(prefix, &full, error) &&
           world_read_records(world, full.text, hand_over, &(host_reader){reader, context}, error);
}
