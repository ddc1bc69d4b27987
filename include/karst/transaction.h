/* A host's own data in the world's file, and edits and data that stand or fall together.
 *
 * Call these from the world's thread. */
#ifndef KARST_TRANSACTION_H
#define KARST_TRANSACTION_H

#include "karst/sim.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef bool karst_transaction(void *context, karst_error *error);

/* Runs `work`, and keeps all its edits and data if that returns true, or else none. They are one
 * step of history and reach the disk together, so no crash can part them. Undo leaves data alone.
 *
 * Within `work`, cells and light read as its edits have left them, and an edit that fails takes
 * back only itself. Ticks, undo, redo, travel, karst_sim_save(), reading data and further
 * transactions fail. It must not use a view or a chart, or close anything. */
bool karst_sim_transact(karst_sim *sim, karst_transaction *work, void *context, karst_error *error);

enum {
    KARST_DATA_NAME_LIMIT = 200, /* bytes */
    KARST_DATA_SIZE_LIMIT = 1 << 28,
};

/* Copies the bytes, and saves them in the background under a name, which may be any text. A size of
 * 0 removes it. Each dimension has its own names. */
bool karst_sim_set_data(karst_sim *sim, const char *name, const void *bytes, size_t size,
                        karst_error *error);

/* The name and the bytes are borrowed for the call. False stops the reading, which then fails. */
typedef bool karst_data_reader(void *context, const char *name, const void *bytes, size_t size,
                               karst_error *error);

/* Reads all whose names start with `prefix`, in order of name. It waits for saving and goes through
 * every name, so it is for loading and not for each frame. */
bool karst_world_read_data(karst_world *world, const char *prefix, karst_data_reader *reader,
                           void *context, karst_error *error);

#ifdef __cplusplus
}
#endif
#endif
