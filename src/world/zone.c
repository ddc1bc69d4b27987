#include "world/zone.h"

#include "base/memory.h"
#include "world/boxes.h"
#include "world/edit.h"
#include "world/sites.h"

#include <stdlib.h>
#include <string.h>

static void release_mask(const chunk_mask *mask) {
    if (mask != &MASK_ALL)
        karst_free((chunk_mask *)mask);
}

void zone_clear(zone *cells) {
    size_t cursor = 0;
    for (const chunk_mask *mask; (mask = map_next(&cells->masks, &cursor));)
        release_mask(mask);
    map_clear(&cells->masks);
}

const chunk_mask *zone_mask(const zone *cells, karst_chunk_pos pos) {
    const chunk_mask *mask = pos.y < 0 ? NULL : map_get(&cells->masks, chunk_key(pos));
    return mask ? mask : &MASK_NONE;
}

bool zone_holds(const zone *cells, karst_pos pos) {
    uint32_t row = zone_mask(cells, karst_chunk_at(pos))->rows[cell_index(pos) >> CHUNK_SHIFT];
    return row >> (pos.x & CHUNK_MASK) & 1;
}

bool zone_add_mask(const karst_allocator *heap, zone *cells, karst_chunk_pos pos,
                   const chunk_mask *mask, karst_error *error) {
    chunk_mask *held = map_get(&cells->masks, chunk_key(pos));
    if (held == &MASK_ALL || mask_is_empty(mask))
        return true;
    if (held) {
        for (int row = 0; row < CHUNK_AREA; row++)
            held->rows[row] |= mask->rows[row];
        return true;
    }
    held = (chunk_mask *)&MASK_ALL;
    if (mask != held && memcmp(mask, held, sizeof *mask) != 0) {
        if (!(held = heap_aligned(heap, sizeof *held)))
            return fail_memory(error);
        *held = *mask;
    }
    if (map_put(heap, &cells->masks, chunk_key(pos), held))
        return true;
    release_mask(held);
    return fail_memory(error);
}

bool zone_add_box(const karst_allocator *heap, zone *cells, karst_box box, karst_error *error) {
    for (box_part part = first_part(box); !part.ended; next_part(&part, box)) {
        bool whole = box_is_chunk(part.box);
        chunk_mask mask;
        if (!whole)
            mask_of_box(&mask, part.box);
        if (!zone_add_mask(heap, cells, part.pos, whole ? &MASK_ALL : &mask, error))
            return false;
    }
    return true;
}

typedef struct tour {
    const zone *cells;
    LIST(karst_chunk_pos) stops;
    LIST(column_pos) columns;
    size_t next;
    zone_visitor *visit;
    void *context;
} tour;

static int compare_stops(const void *first, const void *second) {
    uint64_t a = chunk_key(*(const karst_chunk_pos *)first);
    uint64_t b = chunk_key(*(const karst_chunk_pos *)second);
    return (a < b) - (a > b);
}

static bool plan_tour(const karst_allocator *heap, tour *plan) {
    const map *masks = &plan->cells->masks;
    for (size_t cursor = 0; map_next(masks, &cursor);)
        if (!LIST_PUSH(heap, plan->stops, chunk_of_key(map_key_before(masks, cursor))))
            return false;
    karst_chunk_pos *stops = plan->stops.items;
    if (stops)
        qsort(stops, plan->stops.count, sizeof *stops, compare_stops);
    for (size_t i = 0; stops && i < plan->stops.count; i++)
        if ((i == 0 || stops[i].x != stops[i - 1].x || stops[i].z != stops[i - 1].z) &&
            !LIST_PUSH(heap, plan->columns, (column_pos){stops[i].x, stops[i].z}))
            return false;
    return true;
}

static bool tour_column(void *context, site *place, karst_error *error) {
    tour *plan = context;
    for (; plan->next < plan->stops.count; plan->next++) {
        karst_chunk_pos pos = plan->stops.items[plan->next];
        if (pos.x != place->pos.x || pos.z != place->pos.z)
            break;
        if (!plan->visit(plan->context, pos, zone_mask(plan->cells, pos),
                         column_chunk(place->stack, pos.y), error))
            return false;
    }
    return true;
}

bool zone_visit(const zone *cells, karst_world *world, zone_visitor *visit, void *context,
                karst_error *error) {
    tour plan = {.cells = cells, .visit = visit, .context = context};
    bool ok = plan_tour(world->heap, &plan)
                  ? sites_visit_each(world, plan.columns.items, plan.columns.count, tour_column,
                                     &plan, error)
                  : fail_memory(error);
    karst_free(plan.stops.items);
    karst_free(plan.columns.items);
    return ok;
}

typedef struct filling {
    karst_world *world;
    const chunk *source;
} filling;

static bool fill_chunk(void *context, karst_chunk_pos pos, const chunk_mask *mask, const chunk *old,
                       karst_error *error) {
    (void)old;
    const filling *fill = context;
    return edit_merge(fill->world, pos, fill->source, mask, error);
}

bool zone_fill(const zone *cells, karst_world *world, karst_block block, karst_error *error) {
    if (!check_block(world->blocks, block, error))
        return false;
    filling fill = {world, chunk_of_block(world->blocks, block)};
    bool ok = fill.source ? zone_visit(cells, world, fill_chunk, &fill, error) : fail_memory(error);
    chunk_release(fill.source);
    return ok;
}
