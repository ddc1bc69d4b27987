/* What a recipe puts on and in its land, compiled: templates, scatters, covers and biomes. */
#pragma once

#include "terrain/stamp.h"

enum { TURN_COUNT = 4, PLACE_LIMIT = KARST_BIOME_LIMIT + KARST_SCATTER_LIMIT, PLACE_NONE = -1 };

/* From `min` up to but not including `below`. */
typedef struct heights {
    int32_t min, below;
} heights;

static inline heights heights_of(int32_t min_y, int32_t below_y) {
    return (heights){min_y, below_y ? below_y : KARST_WORLD_HEIGHT};
}

/* The blocks that something may stand on. With none, any will do. */
typedef struct soil {
    karst_block blocks[KARST_SOIL_LIMIT];
    uint32_t count;
} soil;

static inline bool soil_has(const soil *allowed, karst_block block) {
    bool found = allowed->count == 0;
    for (uint32_t i = 0; i < allowed->count; i++)
        found |= allowed->blocks[i] == block;
    return found;
}

typedef struct scatter {
    int32_t place;
    const stamp (*stamps)[TURN_COUNT]; /* by template */
    uint32_t template_count, turn_count;
    int32_t reach; /* how far a stamp can lie from its site, along x or z */
    uint64_t key;
    int32_t spacing, spacing_y;
    karst_seat seat;
    heights y;
    karst_field chance, where;
    karst_wetness wetness;
    soil on;
    /* From afar. `size` is 0 if it never shows; the rest are for woods, which have no name. */
    int32_t size;
    peak canopy;
    float shade; /* the share of the ground that it hides where its chance is 1 */
    uint32_t chance_test, where_test;
} scatter;

typedef struct cover {
    karst_block block;
    soil on;
    heights y;
    uint32_t chance_test;
} cover;

typedef struct biome {
    int32_t place;
    karst_field where;
} biome;

typedef struct scenery {
    stamp (*stamps)[TURN_COUNT]; /* those that no scatter uses are zero */
    scatter scatters[KARST_SCATTER_LIMIT];
    cover covers[KARST_COVER_LIMIT];
    biome biomes[KARST_BIOME_LIMIT];
    char places[PLACE_LIMIT][KARST_RECIPE_NAME_LIMIT + 1];
    size_t template_count, scatter_count, cover_count, biome_count, place_count;
    int32_t tallest; /* of what stands on the surface */
    uint64_t cover_key;
} scenery;

/* A scatter whose trees, seen from afar, merge into a canopy. */
static inline bool scatter_is_woods(const scatter *given) {
    return given->size > 0 && given->place == PLACE_NONE && given->seat == KARST_SEAT_SURFACE;
}

/* Fills in all of a zeroed scenery but its tests. It must be cleared either way. */
bool scenery_compile(scenery *made, const karst_recipe *recipe, uint64_t seed, karst_blocks *blocks,
                     karst_error *error);
void scenery_clear(scenery *made);
/* PLACE_NONE if nothing has that name. */
int32_t scenery_find_place(const scenery *made, const char *name);
