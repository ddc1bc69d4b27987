/* What the rooms above need of a world, beyond its public functions. */
#pragma once

#include "karst/world.h"
#include "store/store.h"

/* Columns are borrowed until the next call that edits, loads or updates the world. */

/* Never waits. NULL if the column is not loaded: then it is fetched in the background, ahead of
 * streaming, and arrives in a later karst_world_update(). Asking also keeps it in memory. */
const column *world_want_column(karst_world *world, column_pos pos);
/* Waits for the column. */
const column *world_need_column(karst_world *world, column_pos pos, karst_error *error);

size_t world_dimension_number(const karst_world *world);
/* By name, as karst_sim_travel() takes it. It makes one that is missing. */
bool world_find_dimension(karst_world *world, const char *name, size_t *number, karst_error *error);
/* Waits for saving, and then drops every column. With nothing to save, going back to a dimension
 * that the world has been in cannot fail. */
bool world_enter(karst_world *world, size_t number, karst_error *error);

/* A biome or a structure, in the recipe's own spelling. */
const char *world_find_place(const karst_world *world, const char *name, karst_error *error);

/* As blocks_twin(), in the world's table. */
bool world_find_twin(karst_world *world, karst_block block, bool awash, karst_block *twin,
                     karst_error *error);

/* Whether the terrain of the present dimension is. */
bool world_is_smooth(const karst_world *world);
const karst_allocator *world_heap(const karst_world *world);
karst_simd world_simd(const karst_world *world);
bool world_is_read_only(const karst_world *world);
bool world_has_sim(const karst_world *world);
void world_set_has_sim(karst_world *world, bool has_sim);
/* Waits for saving, then reads from the file. */
bool world_read_records(karst_world *world, const char *prefix, store_record_reader *reader,
                        void *context, karst_error *error);
