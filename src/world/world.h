/* What the files of this room share. */
#pragma once

#include "base/error.h"
#include "base/jobs.h"
#include "base/log.h"
#include "base/map.h"
#include "karst/watch.h"
#include "world/access.h"
#include "world/history.h"
#include "world/saver.h"
#include "world/workspace.h"

typedef struct site site;

/* Any of its functions may be NULL. */
typedef struct listener {
    /* Told, at each commit, of the boxes in which blocks changed. */
    void (*changed)(struct listener *self, karst_box box);
    /* Told of boxes that look different with no edit of their own: the open sky came or went, or
     * they have loaded after a failure. */
    void (*altered)(struct listener *self, karst_box box);
    /* Told, in an update after the edits are saved, of each tile whose relief they changed. */
    void (*reshaped)(struct listener *self, karst_tile_pos pos);
    /* Told when the world is about to change dimension: it must give up its sites and jobs. */
    void (*left)(struct listener *self);
    chain link;
} listener;

typedef struct host_listener {
    listener hearing; /* in the chain while the host listens */
    karst_listener host;
} host_listener;

typedef enum edit_origin { EDIT_FRESH, EDIT_FROM_UNDO, EDIT_FROM_REDO } edit_origin;

typedef struct open_edit {
    edit_origin origin;
    history_step step;
    size_t patch_bytes;  /* what the step's chunks and masks would add to history */
    uint64_t held_bytes; /* of the touched columns, and the chunks that were made for them */
    uint64_t changed_cells;
    bool reshaped; /* a layer has changed */
    LIST(site *) touched;
    save_batch batch;
} open_edit;

/* What is kept of a dimension while the world is in another. */
typedef struct realm {
    terrain *land; /* NULL until it is needed */
    history past;
} realm;

struct karst_world {
    karst_blocks *blocks;
    store *file;
    job_queue *jobs;
    workspace_pool workspaces;
    bool read_only, has_sim, unpaced;
    karst_terrain_finder *find_terrain;
    void *context;
    realm realms[KARST_DIMENSION_LIMIT], *here; /* as the store numbers them */

    map sites;
    chain idle_sites; /* those with no pins, least recently used first */
    size_t idle_count, idle_limit;
    size_t tinkered_count;
    uint32_t edit_megabytes;
    const column *blank; /* all air: stands in for a neighbour that failed to load */
    uint64_t update_count;
    karst_error unreported; /* for the next karst_world_update() */
    karst_error blemish;    /* likewise, but it fails nothing that waits */

    karst_log log;
    host_listener relay;
    karst_watcher watcher;
    double work_done; /* as it was last told */

    open_edit edit, group;
    bool grouping;
    saver saving;
    chain listeners;

    /* The last chunk whose light was asked for: scripts ask about cells side by side. */
    karst_light_field *lit;
    karst_chunk_pos lit_pos;
    bool lit_is_current;
    const karst_allocator *heap;
};

/* Refuses a fresh edit that history could not hold, or that takes too much memory. */
bool edit_check_weight(const karst_world *world, karst_error *error);

/* These call each listener's `changed`, `altered`, `reshaped` and `left`. */
void world_announce_change(karst_world *world, karst_box box);
void world_announce_look(karst_world *world, karst_box box);
void world_announce_relief(karst_world *world, karst_tile_pos pos);
void world_announce_leaving(karst_world *world);

/* As karst_world_update(), but keeps a blemish for that to report. */
bool world_catch_up(karst_world *world, karst_error *error);
/* Takes how world_find_relief() went. False if that is worse than a blemish. */
bool world_note_relief(karst_world *world, const karst_error *fault);

/* These do nothing to a realm that has its land. The second takes the recipe from the file. */
bool realm_compile(karst_world *world, size_t number, const store_origin *origin,
                   karst_error *error);
bool realm_load(karst_world *world, size_t number, karst_error *error);
/* Follows the store into its dimension, whose land must be there. No job may be under way. */
void realm_take_up(karst_world *world);
void realm_clear(realm *place);
