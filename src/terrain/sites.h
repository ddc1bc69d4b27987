/* Where a scatter's templates go. Columns, far tiles and searches all ask here, so they agree. */
#pragma once

#include "common/hash.h"
#include "terrain/stages.h"

/* All of a key's dice for one square or cell. */
static inline uint64_t dice_at(uint64_t key, int32_t x, int32_t z) {
    return hash_mix(key + ((uint64_t)(uint32_t)x << 32 | (uint32_t)z));
}

/* From 0 up to but not including 1. */
static inline float roll_of(uint64_t dice) {
    return (float)(dice & 0xffffff) / (1 << 24);
}

typedef struct site_search {
    uint64_t scatters; /* a bit for each that is sought */
    karst_box area;    /* only sites whose stamps reach into it are sought; its y is ignored */
    bool in_tile;      /* the sampler is at a tile there, whose planes can rule most sites out */
    void (*visit)(void *context, site found);
    void *context;
} site_search;

/* Visits the sites that are used: by scatter, then from north to south, west to east and upwards.
 */
void sites_find(generator *work, const site_search *search);
/* Moves the live points to the open cell on the highest ground, and returns those that have one
 * from `min_y` up. */
point_set sites_find_surface(generator *work, int32_t min_y);
