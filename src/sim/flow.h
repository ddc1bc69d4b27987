/* Flowing water and lava.
 *
 * A cell's next state follows from the cells around it, and only cells on the agenda are looked at.
 * They go in waves, one every 5 ticks, and lava moves in every sixth. A wave that is over a tick's
 * budget takes more ticks, and the fluid clock waits for it. */
#pragma once

#include "sim/agenda.h"
#include "sim/cells.h"

enum { FLOW_BUDGET = 4096 /* cells a tick */, WATER_PERIOD = 5, LAVA_PERIOD = 30 };

/* Air stands for those that the host does not define. */
typedef struct flow_blocks {
    karst_block water[KARST_FLUID_FALLING + 1], lava[KARST_FLUID_FALLING + 1]; /* by level */
    karst_block stone, obsidian;
} flow_blocks;

typedef enum flow_pace { FLOW_STAYS, FLOW_AS_WATER, FLOW_AS_LAVA } flow_pace;

typedef struct flow_change {
    flow_pace pace;
    karst_block block;
} flow_change;

flow_blocks flow_find_blocks(const karst_blocks *blocks);
/* What becomes of a cell, from the cell above, the four beside it and those under all five. */
flow_change flow_rule(const flow_blocks *made, cell_reader *reader, karst_pos pos);

typedef struct flow {
    flow_blocks made;
    agenda pending;
    /* The fluid clock: 1 to LAVA_PERIOD and round again, or 0 while nothing is pending. */
    uint8_t beat, saved_beat;
    /* One tick's work. */
    size_t planned;
    karst_pos cells[FLOW_BUDGET];
    flow_change changes[FLOW_BUDGET];
} flow;

bool flow_load(flow *fluids, karst_world *world, karst_error *error);
void flow_free(flow *fluids);

/* Starts a tick. False if there is nothing to apply, or if the reader met a missing column. */
bool flow_plan(flow *fluids, cell_reader *reader);

/* These work within an edit. */

bool flow_apply(flow *fluids, karst_world *world, karst_error *error);
/* Puts on the agenda the cells in and around a box that may no longer be at rest. */
bool flow_wake(flow *fluids, karst_world *world, karst_box box, karst_error *error);
bool flow_put_records(const flow *fluids, karst_world *world, karst_error *error);

bool flow_is_unsaved(const flow *fluids);
void flow_mark_saved(flow *fluids);
