/* A view's events, waiting to be polled. Each chunk has at most one, its newest. */
#pragma once

#include "base/chain.h"
#include "base/map.h"
#include "karst/view.h"

typedef struct outbox {
    chain urgent, usual;
    map by_chunk;
    karst_mesh *lent; /* the last one taken */
} outbox;

void outbox_init(outbox *box);
void outbox_destroy(outbox *box);
/* Takes over the mesh, which may be NULL. False when memory runs out. */
bool outbox_put(outbox *box, karst_chunk_pos pos, karst_mesh *mesh, bool edited);
bool outbox_take(outbox *box, karst_view_event *event);
/* The distance to the nearest chunk whose first mesh is waiting, if that is less than `limit`. */
double outbox_nearest(const outbox *box, karst_vec3 eye, double limit);
