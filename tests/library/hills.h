/* Worlds of low hills with lakes, caves and lava, for the tests of edits, light and streaming. */
#pragma once

#include "common/geometry.h"
#include "support/test.h"
#include "world/edit.h"

enum { HILLS_TOP = 63 }; /* no generated block is higher */

/* `def` need not name blocks or a recipe. */
karst_world *hills_create(karst_world_def def);
karst_world *hills_create_smooth(karst_world_def def);
karst_world *hills_open(karst_world_def def);

/* As one undoable edit. Returns how many cells changed. */
uint64_t hills_fill(karst_world *world, karst_box box, karst_block block);
uint64_t hills_set(karst_world *world, karst_pos pos, karst_block block);
/* `step` is edit_undo or edit_redo. */
uint64_t hills_history(karst_world *world, bool (*step)(karst_world *, karst_error *));

uint64_t hills_hash(karst_world *world, karst_box box);
size_t cells_in_box(karst_box box);
size_t index_in_box(karst_box box, karst_pos pos);
karst_pos random_pos(uint64_t *random, karst_box within);
/* At most `side` cells along each axis. */
karst_box random_box(uint64_t *random, karst_box within, int32_t side);
/* To free(). */
karst_block *hills_read(karst_world *world, karst_box box);

#define FOR_CELLS(pos, box)                                                                        \
    for (karst_pos pos = (box).min; (pos).y <= (box).max.y; (pos).y++)                             \
        for ((pos).z = (box).min.z; (pos).z <= (box).max.z; (pos).z++)                             \
            for ((pos).x = (box).min.x; (pos).x <= (box).max.x; (pos).x++)
