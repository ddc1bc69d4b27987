/* One column at full detail: which of its chunks the host has, and the meshing of the rest. */
#pragma once

#include "world/stream.h"

typedef struct near_column near_column;

/* NULL when memory runs out. */
near_column *near_create(stream *shared, column_pos pos);
/* The host is told to forget its chunks. Takes NULL too. */
void near_destroy(near_column *self);

/* Whether to keep its blocks in memory once it is meshed. Without them, an edit shows later. */
void near_keep_blocks(near_column *self, bool keep, int priority);

/* The chunks from `low` to `high` must be meshed again. */
void near_mark_edited(near_column *self, int32_t low, int32_t high);
/* How many chunks must be meshed again because of edits. */
int near_edit_count(const near_column *self);
/* Meshes those on this thread. */
void near_mesh_edits(near_column *self);

/* Starts the next job if it can. True when nothing is left to do. */
bool near_advance(near_column *self, int priority);
/* Whether the host has polled a mesh for every chunk, if not the newest. */
bool near_is_shown(near_column *self);
