/* One column as a view sees it: which of its chunks the host has, and the meshing of the rest. */
#pragma once

#include "world/levels.h"
#include "world/outbox.h"
#include "world/sites.h"

typedef struct mesh_job mesh_job;

/* What a view's tiles share. */
typedef struct tile_set {
    karst_world *world;
    map tiles;
    chain unfinished;
    outbox events;
    bool out_of_memory; /* since the last update; what failed is tried again */
} tile_set;

typedef struct tile {
    tile_set *set;
    site *place;
    chain link;        /* in `unfinished` */
    int32_t low, high; /* the chunks in range; none if low is above high */
    levels shown;      /* the host has a mesh for these, or soon will */
    levels current;    /* no edit has touched these since they were meshed, or given to the job */
    levels edited;     /* these were current until an edit, and are still to be reported */
    mesh_job *job;
} tile;

/* NULL when memory runs out. */
tile *tile_create(tile_set *set, column_pos pos, int priority);
/* The host is told to forget its chunks. */
void tile_destroy(tile *self);

void tile_mark_unfinished(tile *self);
void tile_mark_edited(tile *self, int32_t y);
/* The host is told to forget the chunks outside this range. */
void tile_keep_only(tile *self, int32_t low, int32_t high);

/* How many chunks must be meshed again because of edits. */
int tile_edit_count(const tile *self);
/* Meshes those on this thread. */
void tile_mesh_edits(tile *self);
/* Starts the next job if it can, and leaves `unfinished` when nothing is left. */
void tile_advance(tile *self, int priority);
/* The distance to its nearest chunk that has never been meshed, if that is less than `limit`. */
double tile_nearest_missing(const tile *self, karst_vec3 eye, double limit);
