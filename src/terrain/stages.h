/* The fixed stages that turn a program's answers into the blocks of a column, or a relief. */
#pragma once

#include "terrain/probe.h"
#include "terrain/scenery.h"
#include "terrain/terrain.h"

/* Everything under a height, and the block that it takes. */
typedef struct filling {
    int32_t below;
    karst_block block;
} filling;

/* What the stages put in a column for a block of ground. */
typedef struct placed_ground {
    karst_block dry, awash;
} placed_ground;

typedef struct rule {
    karst_block block;
    placed_ground placed;
    int32_t min_depth, max_depth;
    heights y;
    karst_wetness wetness;
    uint32_t where;
    karst_field field; /* of that test */
} rule;

typedef struct carver {
    heights y;
    uint32_t where;
    karst_field field;
} carver;

/* As karst_recipe, with blocks by number and tests in place of fields. */
struct terrain {
    char name[KARST_RECIPE_NAME_LIMIT + 1];
    uint64_t seed;
    karst_simd simd;
    const karst_blocks *blocks;
    program code;
    uint32_t density, frozen;
    karst_field density_field, tint[3];
    karst_block ground, ice;
    placed_ground placed_ground, placed_bedrock;
    bool smooth;
    filling sea, lava, bedrock;
    rule rules[KARST_RULE_LIMIT];
    carver carvers[KARST_CARVER_LIMIT];
    size_t rule_count, carver_count;
    scenery extras;
    karst_air air;
};

typedef struct site {
    karst_pos pos;
    const stamp *shape;
    const scatter *placing;
} site;

typedef struct distance_room distance_room;

struct generator {
    /* Uncarved ground: of the chunk in hand, and of the one above it. */
    chunk_mask ground, above;
    chunk_mask undecided; /* cells of the chunk in hand that have no block yet */
    chunk_builder builder;
    const terrain *land;
    sampler fields;
    const sampler_kernels *sampling;
    probe *points;
    LIST(site) sites;         /* that reach into the column in hand */
    karst_pos corner;         /* of the chunk in hand */
    int32_t datum;            /* of every relief; negative until it is needed */
    row_set solid;            /* the layers of those two chunks that are all ground */
    const chunk *plain;       /* all of the ground block; shared by every column that needs it */
    distance_room *distances; /* for a smooth terrain */
};

/* Fills an empty column. False when memory runs out. */
typedef bool stages_function(generator *work, column_pos pos, column *stack);
KERNEL_DECLARE(stages_function, stages_run);

/* Adds templates and covers to the column that the stages have just filled. False when memory runs
 * out. */
typedef bool decorate_function(generator *work, column *stack);
KERNEL_DECLARE(decorate_function, decorate_run);

/* Fills in the land of a relief, with its canopy and its ceiling. */
typedef void survey_function(generator *work, karst_tile_pos pos, relief *shape);
KERNEL_DECLARE(survey_function, survey_run);
