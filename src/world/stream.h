/* What all parts of one view share. */
#pragma once

#include "world/outbox.h"
#include "world/sites.h"

typedef struct stream {
    karst_world *world;
    outbox events;
    bool out_of_memory; /* since the last update; what failed is tried again */
} stream;
