/* Any set of a world's cells, as a mask for each chunk that has some. */
#pragma once

#include "karst/shape.h"
#include "karst/world.h"
#include "voxel/column.h"

/* All zero is empty. */
typedef struct zone {
    map masks; /* by chunk_key(); owned, but for &MASK_ALL */
} zone;

void zone_clear(zone *cells);
/* &MASK_NONE where it has no cells. Borrowed until the zone changes. */
const chunk_mask *zone_mask(const zone *cells, karst_chunk_pos pos);
bool zone_holds(const zone *cells, karst_pos pos);

/* These fail only when memory runs out. */
bool zone_add_mask(const karst_allocator *heap, zone *cells, karst_chunk_pos pos,
                   const chunk_mask *mask, karst_error *error);
bool zone_add_box(const karst_allocator *heap, zone *cells, karst_box box, karst_error *error);
/* These also refuse what is too big for a box. */
bool zone_add_shape(const karst_allocator *heap, zone *cells, karst_shape shape,
                    karst_error *error);
bool zone_add_line(const karst_allocator *heap, zone *cells, karst_pos from, karst_pos to,
                   int32_t radius, karst_error *error);

/* `old` is what the chunk holds, until the visitor edits it. */
typedef bool zone_visitor(void *context, karst_chunk_pos pos, const chunk_mask *mask,
                          const chunk *old, karst_error *error);
/* Goes down each column in turn, while workers load those ahead. The zone must not change. */
bool zone_visit(const zone *cells, karst_world *world, zone_visitor *visit, void *context,
                karst_error *error);
/* Within an edit. */
bool zone_fill(const zone *cells, karst_world *world, karst_block block, karst_error *error);
