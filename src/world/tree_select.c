/* Which tiles of the tree to draw. A parent stands in until all its children are ready. */
#include "common/faces.h"
#include "world/tree.h"

#include <math.h>

static const float DISSOLVE_SECONDS = 0.35F;

/* Moves each share towards what is wanted and ready, and finds what is covered. */
static bool dissolve(node *tile, float seconds) {
    bool children_cover = tile->children[0] != NULL;
    for (int i = 0; i < 4 && tile->children[i]; i++)
        children_cover &= dissolve(tile->children[i], seconds);
    bool shown = node_is_shown(tile);
    if (!children_cover || !shown) {
        tile->share = children_cover;
    } else if (tile->split) {
        /* What has only just appeared gives way at once, so a new view sharpens at full speed. */
        float duration = tile->age < DISSOLVE_SECONDS ? 0 : DISSOLVE_SECONDS;
        tile->share = seconds >= duration ? 1 : clamp_f32(tile->share + seconds / duration, 0, 1);
    } else {
        tile->share = clamp_f32(tile->share - seconds / DISSOLVE_SECONDS, 0, 1);
    }
    tile->covered = shown || children_cover;
    return tile->covered;
}

static void list_node(tree *self, node *tile, float from, float to, float seconds) {
    if (tree_distance(self, tile->pos) > self->range.distance)
        return;
    float cut = tile->share == 1 ? to : from + (to - from) * tile->share;
    if (cut > from) {
        double width = CHUNK_SIZE << tile->pos.level;
        int nearest = (self->eye.x > (tile->pos.x + 0.5) * width) +
                      (self->eye.z > (tile->pos.z + 0.5) * width) * 2;
        for (int i = 0; i < 4; i++)
            list_node(self, tile->children[nearest ^ i], from, cut, seconds);
    }
    if (cut < to) {
        self->drawn.items[self->drawn.count++] = (karst_tile){tile->pos, 0, cut, to};
        tile->age += fminf(seconds, DISSOLVE_SECONDS);
        if (cut == 0 && to == 1)
            tile->whole_in = self->frame;
    }
}

/* Tiles of one level fit together. Against anything else, a skirt closes the gap. */
static uint32_t skirts_of(const tree *self, karst_tile_pos pos) {
    uint32_t skirts = 0;
    for (size_t i = 0; i < LENGTH(LEVEL_FACES); i++) {
        karst_pos beside = karst_pos_beside((karst_pos){pos.x, 0, pos.z}, LEVEL_FACES[i]);
        const node *other = tree_find(self, (karst_tile_pos){pos.level, beside.x, beside.z});
        if (!other || other->whole_in != self->frame)
            skirts |= 1U << LEVEL_FACES[i];
    }
    return skirts;
}

/* By insertion: there are a few dozen, and they are still in order from the last frame. */
static void sort_roots(tree *self) {
    for (chain *link = self->roots.next; link != &self->roots;) {
        chain *moving = link, *before = link->previous;
        link = link->next;
        double distance = tree_distance(self, CHAIN_OWNER(moving, node, link)->pos);
        while (before != &self->roots &&
               tree_distance(self, CHAIN_OWNER(before, node, link)->pos) > distance)
            before = before->previous;
        chain_remove(moving);
        chain_append(before->next, moving);
    }
}

void tree_select(tree *self, double seconds) {
    float step = seconds > 0 ? (float)seconds : 0;
    self->frame++;
    self->drawn.count = 0;
    self->reach = chain_is_empty(&self->roots) ? 0 : self->range.distance;
    sort_roots(self);
    for (chain *link = self->roots.next; link != &self->roots; link = link->next) {
        node *root = CHAIN_OWNER(link, node, link);
        if (dissolve(root, step))
            list_node(self, root, 0, 1, step);
        else
            self->reach = fmin(self->reach, tree_distance(self, root->pos));
    }
    for (size_t i = 0; i < self->drawn.count; i++)
        self->drawn.items[i].skirts = skirts_of(self, self->drawn.items[i].pos);
}
