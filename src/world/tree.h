/* A view's quadtree of tiles: finer towards the eye. */
#pragma once

#include "base/memory.h"
#include "world/node.h"

typedef struct tree {
    stream shared;
    karst_view_range range;
    karst_vec3 eye, forward;
    map nodes;
    chain roots;
    chain unfinished;
    int32_t root_level;

    LIST(karst_tile) drawn; /* always has room for every node */
    uint64_t frame;
    double reach;
} tree;

void tree_init(tree *self, karst_world *world);
void tree_destroy(tree *self);
/* Removes every tile, and tells the host to forget its meshes. */
void tree_fell(tree *self);
/* Grows and prunes the tree for its eye and range. */
void tree_plan(tree *self);
/* Fills `drawn` and `reach`. */
void tree_select(tree *self, double seconds);

static inline node *tree_find(const tree *self, karst_tile_pos pos) {
    return map_get(&self->nodes, tile_key(pos));
}

void tree_mark_unfinished(tree *self, node *tile);
/* From the eye, on the level, to the tile's nearest point. */
double tree_distance(const tree *self, karst_tile_pos pos);
int tree_priority(const tree *self, karst_tile_pos pos);
