/* The groups that packs sort their blocks into, for players to choose from. */
#pragma once

#include "pack/pack.h"

enum { PACK_GROUP_LIMIT = 255 };

typedef struct pack_group {
    const char *title;
    bool every_state; /* of a block is offered, and not only its first */
} pack_group;

/* In the order that they were first named. */
const pack_group *pack_groups(const pack_set *packs, size_t *count);
/* The index of the group of a block that has a title. */
size_t pack_block_group(const pack_set *packs, karst_block block);
