#include "world/tree.h"

#include "base/memory.h"

#include <math.h>

/* A tile that has split joins up again only this much further off, so pacing about at a boundary
 * does not make it flicker. */
static const double SLACK = 1.12;
/* However low the detail, a coarse cell is at least this many of its widths away. */
static const double COARSEST = 48;
/* From on high the fine levels are out of reach, which leaves room for sharper coarse ones. */
static const double HEIGHT_WEIGHT = 0.45;

/* Blocks take three times the memory of their meshes, so only those this near the eye stay. */
static const double BLOCKS_KEPT = 192;

void tree_init(tree *self, karst_world *world) {
    *self = (tree){.shared = {.world = world}};
    outbox_init(&self->shared.events);
    chain_init(&self->roots);
    chain_init(&self->unfinished);
}

static double width_of(int32_t level) {
    return CHUNK_SIZE << level;
}

/* From the eye to the tile's middle, along x and z. */
static karst_vec3 offset_of(const tree *self, karst_tile_pos pos) {
    double width = width_of(pos.level);
    return (karst_vec3){(pos.x + 0.5) * width - self->eye.x, 0,
                        (pos.z + 0.5) * width - self->eye.z};
}

static double length_of(double x, double y, double z) {
    return sqrt(x * x + y * y + z * z);
}

static double positive(double value) {
    return value > 0 ? value : 0;
}

double tree_distance(const tree *self, karst_tile_pos pos) {
    karst_vec3 to = offset_of(self, pos);
    double half = width_of(pos.level) / 2;
    return length_of(positive(fabs(to.x) - half), 0, positive(fabs(to.z) - half));
}

/* By distance in the tile's own widths, which is about how coarse the picture is without it; and
 * among equals, coarse before fine. What is behind the eye waits. */
int tree_priority(const tree *self, karst_tile_pos pos) {
    karst_vec3 to = offset_of(self, pos);
    double widths = tree_distance(self, pos) / width_of(pos.level);
    bool behind = widths > 1 && to.x * self->forward.x + to.z * self->forward.z < 0;
    double turn = pos.level == self->root_level ? 0 : 1 + (behind ? 4 : 2) * widths + !pos.level;
    return min_i32(PRIORITY_STREAM + (int32_t)turn, JOB_PRIORITY_COUNT - 1);
}

void tree_mark_unfinished(tree *self, node *tile) {
    if (!chain_is_linked(&tile->pending))
        chain_append(&self->unfinished, &tile->pending);
}

static node *add_node(tree *self, karst_tile_pos pos, int32_t ceiling) {
    node *added = NULL;
    if (!map_reserve(self->shared.world->heap, &self->nodes, 1) ||
        !LIST_RESERVE(self->shared.world->heap, self->drawn, self->nodes.count + 1) ||
        !(added = node_create(&self->shared, pos, ceiling))) {
        self->shared.out_of_memory = true;
        return NULL;
    }
    map_set(&self->nodes, tile_key(pos), added);
    tree_mark_unfinished(self, added);
    return added;
}

static void remove_node(tree *self, node *tile);

static void remove_children(tree *self, node *parent) {
    for (int i = 0; i < 4 && parent->children[i]; i++) {
        remove_node(self, parent->children[i]);
        parent->children[i] = NULL;
    }
}

static void remove_node(tree *self, node *tile) {
    remove_children(self, tile);
    if (chain_is_linked(&tile->pending))
        chain_remove(&tile->pending);
    if (chain_is_linked(&tile->link))
        chain_remove(&tile->link);
    map_remove(&self->nodes, tile_key(tile->pos));
    node_destroy(tile);
}

static karst_tile_pos child_of(karst_tile_pos pos, int index) {
    return (karst_tile_pos){pos.level - 1, pos.x * 2 + index % 2, pos.z * 2 + index / 2};
}

static void add_children(tree *self, node *parent) {
    for (int i = 0; i < 4; i++) {
        parent->children[i] = add_node(self, child_of(parent->pos, i), parent->ceiling);
        if (!parent->children[i]) {
            remove_children(self, parent);
            return;
        }
    }
}

static bool wants_children(const tree *self, const node *tile) {
    double slack = tile->split ? SLACK : 1;
    double across = tree_distance(self, tile->pos);
    if (tile->pos.level == 0 || across > self->range.distance * slack)
        return false;
    double above = positive(self->eye.y - tile->ceiling);
    if (length_of(across, above, 0) < self->range.detail * slack)
        return true;
    /* Coarse levels go by the tile's middle, which makes their rings a third smaller. */
    karst_vec3 to = offset_of(self, tile->pos);
    double reach = fmax(self->range.detail, 2 * COARSEST) * (1 << (tile->pos.level - 1));
    return tile->pos.level > 1 && length_of(to.x, above * HEIGHT_WEIGHT, to.z) < reach * slack;
}

static void plan_node(tree *self, node *tile) {
    if (tile->chunks)
        near_keep_blocks(tile->chunks, tree_distance(self, tile->pos) < BLOCKS_KEPT,
                         tree_priority(self, tile->pos));
    tile->split = wants_children(self, tile);
    if (tile->split && !tile->children[0])
        add_children(self, tile);
    else if (!tile->split && tile->share == 0)
        remove_children(self, tile);
    for (int i = 0; i < 4 && tile->children[i]; i++)
        plan_node(self, tile->children[i]);
}

/* A few roots span the view, so the whole horizon is there after a few jobs. */
static int32_t root_level_for(int distance) {
    int32_t level = 2;
    while (level < KARST_LEVEL_MAX && width_of(level) * 2 < distance)
        level++;
    return level;
}

static void plan_roots(tree *self) {
    double width = width_of(self->root_level);
    /* Roots have no parent to stand in for them, so they are made before they are needed. */
    double radius = self->range.distance + fmin(width / 2, 512);
    for (chain *link = self->roots.next; link != &self->roots;) {
        node *root = CHAIN_OWNER(link, node, link);
        link = link->next;
        if (root->pos.level != self->root_level || tree_distance(self, root->pos) > radius * SLACK)
            remove_node(self, root);
    }
    karst_tile_pos pos = {.level = self->root_level};
    for (pos.z = (int32_t)floor((self->eye.z - radius) / width);
         pos.z * width < self->eye.z + radius; pos.z++) {
        for (pos.x = (int32_t)floor((self->eye.x - radius) / width);
             pos.x * width < self->eye.x + radius; pos.x++) {
            node *root = NULL;
            if (tree_distance(self, pos) <= radius && !tree_find(self, pos) &&
                (root = add_node(self, pos, KARST_WORLD_HEIGHT)))
                chain_append(&self->roots, &root->link);
        }
    }
}

void tree_plan(tree *self) {
    self->root_level = root_level_for(self->range.distance);
    plan_roots(self);
    for (chain *link = self->roots.next; link != &self->roots; link = link->next)
        plan_node(self, CHAIN_OWNER(link, node, link));
}

void tree_fell(tree *self) {
    for (chain *link; (link = chain_take(&self->roots));)
        remove_node(self, CHAIN_OWNER(link, node, link));
    self->drawn.count = 0;
    self->reach = 0;
}

void tree_destroy(tree *self) {
    tree_fell(self);
    map_clear(&self->nodes);
    karst_free(self->drawn.items);
    outbox_destroy(&self->shared.events);
}
