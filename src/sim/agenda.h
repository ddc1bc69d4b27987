/* The cells that flow or falling has yet to look at, as masks by chunk. All zero is empty. */
#pragma once

#include "base/memory.h"
#include "sim/cells.h"

/* World files keep these numbers. */
typedef enum agenda_stage {
    STAGE_DUE,  /* in the wave that is running */
    STAGE_SOON, /* in the next wave */
    STAGE_SLOW, /* in the next wave that moves lava */
    STAGE_COUNT
} agenda_stage;

typedef struct agenda_page {
    karst_chunk_pos pos;
    chunk_mask *stages[STAGE_COUNT]; /* NULL when empty */
    bool unsaved;
} agenda_page;

typedef struct agenda {
    LIST(agenda_page *) pages;   /* in (y, z, x) order */
    LIST(agenda_page *) unsaved; /* always has room for every page */
    agenda_page *recent;         /* the last that was added to, or NULL */
    const karst_allocator *heap;
} agenda;

void agenda_free(agenda *plan);

/* Adds cells of the row that holds `pos`: bit x of `bits`. False when memory runs out. */
bool agenda_add_row(agenda *plan, agenda_stage stage, karst_pos pos, uint32_t bits);
bool agenda_add(agenda *plan, agenda_stage stage, karst_pos pos);
/* Adds, for the next wave, the cells of the layer at `corner` that are `inside`. */
bool agenda_add_layer(agenda *plan, layer cells, const layer *inside, karst_pos corner);
void agenda_make_due(agenda *plan, agenda_stage stage);
/* Lists the first due cells, in order of chunk and then of cell, and returns how many. */
size_t agenda_list_due(const agenda *plan, karst_pos *cells, size_t limit);
/* Takes off the first `count` due cells. */
void agenda_cross_off(agenda *plan, size_t count);
/* Also drops the pages that have emptied, whose records are now gone. */
void agenda_mark_saved(agenda *plan);

/* Each page is kept as the record "PREFIX/X,Y,Z". The prefix ends in the slash. */

/* Puts those that are unsaved, within an edit. */
bool agenda_put_records(const agenda *plan, const char *prefix, karst_world *world,
                        karst_error *error);
bool agenda_read_record(agenda *plan, const char *prefix, const store_record *record,
                        karst_error *error);
