#pragma once

#include "base/memory.h"
#include "karst/world.h"

typedef struct waypoints {
    LIST(struct karst_waypoint) all;
    bool unsaved;
    const karst_allocator *heap;
} waypoints;

bool waypoints_load(waypoints *known, karst_world *world, karst_error *error);
/* Within an edit. */
bool waypoints_put_record(const waypoints *known, karst_world *world, karst_error *error);
