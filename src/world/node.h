/* One tile of a view's tree: its far mesh and, at level 0, its column of chunks. */
#pragma once

#include "world/near.h"

typedef struct far_job far_job;

typedef struct node {
    stream *shared;
    karst_tile_pos pos;
    chain link;      /* among the roots */
    chain pending;   /* among the nodes with work to do */
    int32_t ceiling; /* as in its relief; until that is known, its parent's */
    bool due, reported, polled;
    far_job *job;
    near_column *chunks;

    struct node *children[4]; /* all or none; [z & 1][x & 1] */
    bool split;               /* the eye is near enough to want the children */
    bool covered;             /* it, or else its children, can be drawn */
    float share;              /* of its pixels that the children have */
    float age;                /* seconds that it has been on the screen */
    uint64_t whole_in;        /* the last frame in which it was drawn undissolved */
} node;

/* NULL when memory runs out. */
node *node_create(stream *shared, karst_tile_pos pos, int32_t ceiling);
/* The host is told to forget its meshes. */
void node_destroy(node *self);
/* Its far mesh must be made again. */
void node_mark_edited(node *self);
/* Starts the next jobs if it can. True when nothing is left to do. */
bool node_advance(node *self, int priority);
/* Whether the host has polled all that it needs to draw this tile. */
bool node_is_shown(node *self);
