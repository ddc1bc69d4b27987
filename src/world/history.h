/* What edits replaced, kept for undo and redo. */
#pragma once

#include "base/chain.h"
#include "base/memory.h"
#include "voxel/chunk.h"

enum { HISTORY_MEGABYTES = 256, HISTORY_BYTE_LIMIT = HISTORY_MEGABYTES << 20 };

/* Cells of one chunk as they were. Applying a patch gives the patch that takes it back. */
typedef struct patch {
    karst_pos cell;         /* the one cell, or else any in the chunk */
    karst_block block;      /* of the one cell */
    bool with_layer;        /* the chunk takes the source's layer too */
    const chunk *source;    /* NULL for one cell */
    const chunk_mask *mask; /* owned, unless it is &MASK_ALL */
} patch;

void patch_release(patch *cells);
/* Of its chunk and its mask. */
size_t patch_bytes(const patch *cells);

/* The patches of one edit, in the order that they were made. */
typedef LIST(patch) history_step;

void history_step_clear(history_step *step);

typedef struct history_entry {
    chain link;
    history_step step;
    size_t bytes;
} history_entry;

typedef struct history {
    chain undoable, redoable; /* the newest is last */
    size_t bytes;
    bool forgot_undo, forgot_redo; /* that side has lost steps to the limit */
} history;

void history_init(history *past);
/* NULL if that side is empty. */
history_entry *history_newest(chain *side);
/* Takes over an entry from malloc(), and forgets the farthest steps while over the limit. */
void history_push(history *past, chain *side, history_entry *entry);
/* Makes room for more patches in the newest step that can be undone, if there is one. */
bool history_reserve(const karst_allocator *heap, history *past, size_t count);
/* Moves patches to that step, and forgets what could be redone. */
void history_extend(history *past, history_step *cells);
void history_drop_newest(history *past, chain *side);
void history_clear(history *past, chain *side);
