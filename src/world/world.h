/* What the files of this room share. */
#pragma once

#include "base/error.h"
#include "base/jobs.h"
#include "base/map.h"
#include "world/access.h"
#include "world/history.h"
#include "world/saver.h"
#include "world/workspace.h"

typedef struct site site;

typedef struct listener {
    /* Told, at each commit, of the boxes in which blocks changed or the open sky came or went. */
    void (*changed)(struct listener *self, karst_box box);
    /* Told, in an update after the edits are saved, of each tile whose relief they changed. */
    void (*reshaped)(struct listener *self, karst_tile_pos pos);
    chain link;
} listener;

typedef enum edit_origin { EDIT_FRESH, EDIT_FROM_UNDO, EDIT_FROM_REDO } edit_origin;

typedef struct open_edit {
    edit_origin origin;
    history_step step;
    uint64_t changed_cells;
    LIST(site *) touched;
    save_batch batch;
} open_edit;

struct karst_world {
    karst_blocks *blocks;
    store *file;
    terrain *land;
    job_queue *jobs;
    workspace_pool workspaces;
    bool read_only;

    map sites;
    chain idle_sites; /* those with no pins, least recently used first */
    size_t idle_count;
    const column *blank; /* all air: stands in for a neighbour that failed to load */
    uint64_t update_count;
    karst_error unreported; /* for the next karst_world_update() */

    open_edit edit;
    history past;
    saver saving;
    chain listeners;

    /* The last chunk whose light was asked for: scripts ask about cells side by side. */
    karst_light_field *lit;
    karst_chunk_pos lit_pos;
    bool lit_is_current;
};

/* Calls each listener's `changed`. */
void world_announce(karst_world *world, karst_box box);
