/* Sand and gravel, which fall a cell a tick once an edit has disturbed them. They are blocks in the
 * world all the way down, so no save or crash can lose one. */
#pragma once

#include "sim/agenda.h"
#include "sim/cells.h"

enum { FALL_BUDGET = 1024 /* stacks a tick */ };

/* A stack of one block falls by giving its top to the cell under it. */
typedef struct fall_move {
    karst_block block; /* air if the stack stays */
    karst_block left_behind;
    int32_t from_y, to_y;
} fall_move;

typedef struct fall {
    agenda pending; /* the lowest cell of each stack */
    /* One tick's work. */
    size_t planned;
    karst_pos cells[FALL_BUDGET];
    fall_move moves[FALL_BUDGET];
} fall;

bool fall_load(fall *falls, karst_world *world, karst_error *error);
/* Starts a tick. False if there is nothing to apply, or if the reader met a missing column. */
bool fall_plan(fall *falls, cell_reader *reader);

/* These work within an edit. */

bool fall_apply(fall *falls, karst_world *world, karst_error *error);
/* Puts on the agenda what has nothing under it, in and around a box. */
bool fall_wake(fall *falls, karst_world *world, karst_box box, karst_error *error);
bool fall_put_records(const fall *falls, karst_world *world, karst_error *error);
