/* The part of a save that keeps the stored marks true to the chunks. */
#pragma once

#include "base/memory.h"
#include "store/store.h"
#include "world/workspace.h"

/* It shares both columns. */
typedef struct edited_column {
    column_pos pos;
    const column *generated, *edited;
} edited_column;

typedef struct mark_update {
    store *file;
    karst_blocks *blocks;
    workspace_pool *workspaces;
    const map *columns; /* by column_key(): every edited_column that is about to be saved */
    const map *damaged; /* a set of tiles to make again */

    map *reshaped;            /* gains the tiles whose relief will change */
    LIST(store_marks *) rows; /* gains what is to be saved with the columns */
} mark_update;

/* Marks that cannot be read are made again, so it is false only when memory runs out. */
bool mark_update_run(mark_update *update);
void mark_update_clear(mark_update *update);
