/* The table of blocks, as the rest of the library reads it. */
#pragma once

#include "base/map.h"
#include "karst/blocks.h"

#include <pthread.h>

typedef struct block_info {
    karst_block_def def; /* with `dims` and `passable` filled in where they are implied */
    karst_block kind;
    uint16_t first_model_quad; /* in the table of all models */
    bool opaque;               /* a whole cube that hides what is behind it */
} block_info;

struct karst_blocks {
    /* Room for every possible block, so that entries never move while workers read them. */
    block_info *infos;
    size_t defined_count;
    karst_model_quad *models;
    size_t model_count;
    pthread_mutex_t lock; /* guards the two below */
    size_t count;
    map by_name;
};

static inline const block_info *block_info_of(const karst_blocks *blocks, karst_block block) {
    return &blocks->infos[block];
}

/* The block that a file or a recipe means by a name. One that nobody defines is added as an opaque
 * cube, so that it keeps its name. Any thread may call it. */
bool blocks_intern(karst_blocks *blocks, const char *name, karst_block *block, karst_error *error);
/* Whether a number from the host means anything. */
bool blocks_contain(const karst_blocks *blocks, karst_block block);
