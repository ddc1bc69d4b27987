#pragma once

#include "base/memory.h"
#include "sim/fall.h"
#include "sim/flow.h"
#include "sim/player.h"
#include "sim/waypoints.h"
#include "world/edit.h"

struct karst_sim {
    karst_world *world;
    const karst_blocks *blocks;
    karst_block first_hotbar[KARST_HOTBAR_SIZE];
    LIST(karst_player *) players;
    flow fluids;
    fall falls;
    waypoints places;
    karst_clock clock;
    bool clock_unsaved;
    double lag; /* how far the frame is past the last tick, from 0 to 1 */
    uint32_t ticks_since_saving;
};

/* Frees it, and saves nothing. */
void sim_destroy(karst_sim *sim);
/* As karst_sim_create(), but beside any sim that the world has. */
karst_sim *sim_load(karst_world *world, const karst_sim_def *def, karst_error *error);
/* Ends the open edit. It is committed, with all of the sim that is unsaved, if it `went_well`. */
bool sim_commit(karst_sim *sim, bool went_well, edit_history history, uint64_t *changed,
                karst_error *error);

/* Wakes the fluids and the loose blocks around the open edit's changes. */
bool sim_wake(karst_sim *sim, karst_error *error);

/* Ends an edit that can be undone, as sim_commit() does, after waking them. */
bool sim_commit_undoable(karst_sim *sim, bool went_well, uint64_t *changed, karst_error *error);

typedef struct placement {
    karst_pos pos;
    karst_block block;
} placement;

/* One edit, of just those blocks and what follows from them. */
bool sim_set_cells(karst_sim *sim, const placement *cells, size_t count, karst_error *error);

bool clock_load(karst_sim *sim, karst_error *error);
/* Within an edit. */
bool clock_put_record(const karst_sim *sim, karst_error *error);
void clock_tick(karst_sim *sim);
