/* A view's events, waiting to be polled. Each chunk and tile has at most one, its newest. */
#pragma once

#include "base/chain.h"
#include "base/map.h"
#include "karst/view.h"
#include "voxel/relief.h"

typedef struct outbox {
    chain urgent, usual;
    map by_place;
    karst_view_event lent; /* the last one taken */
} outbox;

void outbox_init(outbox *box);
void outbox_destroy(outbox *box);
/* Takes over the event's mesh. False when memory runs out. */
bool outbox_put(const karst_allocator *heap, outbox *box, karst_view_event event);
bool outbox_take(outbox *box, karst_view_event *event);

static inline bool outbox_holds_chunk(const outbox *box, karst_chunk_pos pos) {
    return map_get(&box->by_place, chunk_key(pos)) != NULL;
}

static inline bool outbox_holds_tile(const outbox *box, karst_tile_pos pos) {
    return map_get(&box->by_place, tile_key(pos)) != NULL;
}
