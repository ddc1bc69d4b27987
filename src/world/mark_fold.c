#include "world/mark_fold.h"

#include <stdlib.h>

/* Takes the median by height, since a mean would be a height at which nothing is. */
static mark_layer fold_layers(const mark_layer *const layers[4]) {
    int32_t total = layers[0]->cover + layers[1]->cover + layers[2]->cover + layers[3]->cover;
    if (total / 4 < COVER_FULL / PIXELS_PER_CELL)
        return (mark_layer){0};
    mark_layer median = {0};
    for (int i = 0; i < 4; i++) {
        int32_t lower = 0, level = 0;
        for (int other = 0; other < 4; other++) {
            lower += layers[other]->top < layers[i]->top ? layers[other]->cover : 0;
            level += layers[other]->top == layers[i]->top ? layers[other]->cover : 0;
        }
        if (2 * lower < total && 2 * (lower + level) >= total && layers[i]->cover > median.cover)
            median = *layers[i];
    }
    median.cover = (uint16_t)(total / 4);
    return median;
}

static int32_t largest_face(const mark_box *box) {
    int32_t along_x = box->east - box->west, along_z = box->south - box->north;
    return max_i32(along_x * along_z, max_i32(along_x, along_z) * (box->top - box->bottom));
}

static bool is_big_enough(const mark_box *box, int32_t level) {
    return box->top > box->bottom && (int64_t)largest_face(box) * PIXELS_PER_CELL >= 1 << 2 * level;
}

/* Only things that touch are joined, or scattered blocks would grow into a plate. */
static bool belong_together(const mark_box *a, const mark_box *b, int32_t level) {
    int32_t slack = 1 << (level - 1);
    return a->west <= b->east && b->west <= a->east && a->north <= b->south &&
           b->north <= a->south && abs(a->top - b->top) <= slack &&
           ((a->grounded && b->grounded) || abs(a->bottom - b->bottom) <= slack);
}

static mark_box joined(const mark_box *a, const mark_box *b) {
    return (mark_box){(uint16_t)min_i32(a->west, b->west),
                      (uint16_t)max_i32(a->east, b->east),
                      (uint16_t)min_i32(a->north, b->north),
                      (uint16_t)max_i32(a->south, b->south),
                      (uint16_t)min_i32(a->bottom, b->bottom),
                      (uint16_t)max_i32(a->top, b->top),
                      largest_face(b) > largest_face(a) ? b->block : a->block,
                      a->grounded | b->grounded};
}

typedef struct box_list {
    int count;
    mark_box items[4 * MARK_BOX_LIMIT];
} box_list;

static void add_box(box_list *list, mark_box box, int quarter, int32_t level) {
    uint16_t x = (uint16_t)(quarter % 2 << (level - 1)), z = (uint16_t)(quarter / 2 << (level - 1));
    box.west += x;
    box.east += x;
    box.north += z;
    box.south += z;
    int i = 0;
    while (i < list->count && !belong_together(&list->items[i], &box, level))
        i++;
    list->items[i] = i < list->count ? joined(&list->items[i], &box) : box;
    list->count += i == list->count;
}

/* The largest and then the highest, so that neither a hall nor its spire is lost to the other. */
static void choose_boxes(const box_list *list, int32_t level, mark_box chosen[MARK_BOX_LIMIT]) {
    const mark_box *largest = list->items;
    for (int i = 1; i < list->count; i++)
        if (largest_face(&list->items[i]) > largest_face(largest))
            largest = &list->items[i];
    if (list->count > 0 && is_big_enough(largest, level))
        chosen[0] = *largest;
    for (const mark_box *box = list->items; box < list->items + list->count; box++)
        if (box != largest && box->top > chosen[1].top && is_big_enough(box, level))
            chosen[1] = *box;
}

mark mark_fold(const mark *const quarters[4], int32_t level) {
    const mark_layer *grounds[4], *roofs[4];
    box_list boxes;
    boxes.count = 0;
    mark cell = {0};
    for (int i = 0; i < 4; i++) {
        grounds[i] = &quarters[i]->ground;
        roofs[i] = &quarters[i]->roof;
        cell.peak = (uint16_t)max_i32(cell.peak, quarters[i]->peak);
        for (int box = 0; box < MARK_BOX_LIMIT; box++)
            if (quarters[i]->boxes[box].top != 0)
                add_box(&boxes, quarters[i]->boxes[box], i, level);
    }
    cell.ground = fold_layers(grounds);
    cell.roof = fold_layers(roofs);
    choose_boxes(&boxes, level, cell.boxes);
    return cell;
}

void marks_fold(const mark_tile *tile, karst_tile_pos pos, mark_tile *parent) {
    const int half = CHUNK_SIZE / 2;
    mark *corner = &parent->cells[(pos.z & 1) * half * CHUNK_SIZE + (pos.x & 1) * half];
    for (int z = 0; z < half; z++) {
        for (int x = 0; x < half; x++) {
            const mark *first = &tile->cells[2 * (z * CHUNK_SIZE + x)];
            const mark *quarters[4] = {first, first + 1, first + CHUNK_SIZE,
                                       first + CHUNK_SIZE + 1};
            bool empty = mark_is_empty(quarters[0]) && mark_is_empty(quarters[1]) &&
                         mark_is_empty(quarters[2]) && mark_is_empty(quarters[3]);
            corner[z * CHUNK_SIZE + x] = empty ? (mark){0} : mark_fold(quarters, pos.level + 1);
        }
    }
}

/* What rises has a box to show it when it is thin. Pits and paving have none, so they show sooner.
 */
static mark_layer if_broad(mark_layer layer) {
    bool broad =
        layer.top > layer.base ? layer.cover > COVER_FULL / 2 : layer.cover >= COVER_FULL / 4;
    layer.cover = COVER_FULL;
    return broad ? layer : (mark_layer){0};
}

/* A broad box just above a layer is only the high side of the same slope. */
static bool rises_from(mark_box box, const mark_layer *layer, int32_t level) {
    bool broad = 2 * (box.east - box.west) * (box.south - box.north) > 1 << 2 * level;
    box.bottom = (uint16_t)max_i32(box.bottom, layer->top);
    return is_big_enough(&box, level) && !(broad && box.top - layer->top <= 1 << level);
}

static void round_to_quarters(uint16_t *low, uint16_t *high, int32_t level) {
    int32_t width = 1 << level;
    int32_t size = max_i32((4 * (*high - *low) + width / 2) >> level, 1);
    int32_t start = (4 * (*low + *high) - (size - 1) * width) >> (level + 1);
    *low = (uint16_t)clamp_i32(start, 0, 4 - size);
    *high = (uint16_t)(*low + size);
}

static mark_box outline_box(mark_box box, const mark *shown, int32_t level) {
    const mark_layer *roof = &shown->roof, *ground = &shown->ground;
    if (roof->cover && !rises_from(box, roof, level)) {
        box.top = (uint16_t)min_i32(box.top, roof->base);
        if (!box.grounded && box.top - box.bottom <= 1 << level)
            return (mark_box){0};
    }
    if (ground->cover ? !rises_from(box, ground, level) : !is_big_enough(&box, level))
        return (mark_box){0};
    round_to_quarters(&box.west, &box.east, level);
    round_to_quarters(&box.north, &box.south, level);
    return box;
}

mark mark_outline(const mark *cell, int32_t level) {
    mark shown = {.ground = if_broad(cell->ground), .roof = if_broad(cell->roof)};
    for (int i = 0; i < MARK_BOX_LIMIT; i++)
        if (cell->boxes[i].top != 0)
            shown.boxes[i] = outline_box(cell->boxes[i], &shown, level);
    return shown;
}

int32_t marks_ceiling(const mark_tile *tile) {
    int32_t ceiling = 0;
    for (int i = 0; i < CHUNK_AREA; i++)
        ceiling = max_i32(ceiling, tile->cells[i].peak);
    return ceiling;
}
