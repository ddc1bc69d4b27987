/* The one door for changes: all that is done between begin and commit happens, or none of it.
 * Meshes, light, undo and saving follow from the commit. */
#pragma once

#include "karst/world.h"
#include "voxel/chunk.h"
#include "world/checks.h"

/* Fails on a world that is read-only. Reads see an open edit's changes. */
bool edit_begin(karst_world *world, karst_error *error);

/* These wait for the place to load. After a failure, abort the edit. */
bool edit_set(karst_world *world, karst_pos pos, karst_block block, karst_error *error);
bool edit_fill(karst_world *world, karst_box box, karst_block block, karst_error *error);
/* Gives the cells of `mask` the blocks that they have in `source`. The chunk keeps its layer. */
bool edit_merge(karst_world *world, karst_chunk_pos pos, const chunk *source,
                const chunk_mask *mask, karst_error *error);
/* The same, but the chunk takes the whole of the source's layer. The mask must not be empty, and
 * must reach wherever the surface moves. */
bool edit_reshape(karst_world *world, karst_chunk_pos pos, const chunk *source,
                  const chunk_mask *mask, karst_error *error);
/* Each must come first in its edit, and fails when there is nothing to take back or repeat. */
bool edit_undo(karst_world *world, karst_error *error);
bool edit_redo(karst_world *world, karst_error *error);
/* Named bytes, copied, and saved in the same transaction as the blocks. None removes the record. */
bool edit_put_record(karst_world *world, const char *name, const void *bytes, size_t size,
                     karst_error *error);

/* Cells of one chunk that the open edit has changed. */
typedef struct edit_change {
    karst_chunk_pos pos;
    const chunk_mask *mask; /* NULL when it is the single cell below */
    karst_pos cell;
} edit_change;

/* The changes so far, in order; more edits add to the end. Masks last until the edit ends. */
size_t edit_change_count(const karst_world *world);
edit_change edit_change_at(const karst_world *world, size_t index);
karst_box edit_change_bounds(edit_change change);

typedef enum edit_history {
    EDIT_UNDOABLE,     /* also for an edit that began with an undo or a redo */
    EDIT_PART_OF_LAST, /* is undone with the newest step, if there is one */
    EDIT_OUTSIDE_HISTORY,
} edit_history;

/* `changed`, which may be NULL, gets the number of cells. A failure aborts the edit. */
bool edit_commit(karst_world *world, edit_history kind, uint64_t *changed, karst_error *error);
void edit_abort(karst_world *world);

/* Between these two, a commit only adds its edit to the group. The second makes the whole group the
 * open edit, to be committed or aborted. */
bool edit_begin_group(karst_world *world, karst_error *error);
void edit_end_group(karst_world *world);
bool edit_is_grouped(const karst_world *world);
/* The deed is for the message, as "undo". */
bool edit_check_ungrouped(const karst_world *world, const char *deed, karst_error *error);
