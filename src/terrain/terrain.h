/* A recipe compiled for one seed, and the columns that it makes. */
#pragma once

#include "voxel/column.h"
#include "voxel/relief.h"

typedef struct karst_recipe karst_recipe;
/* Never changes, so all threads share one. */
typedef struct terrain terrain;
/* Working memory, for one thread at a time. */
typedef struct generator generator;

/* Checks a recipe and packs it as a world file keeps it. The caller frees the bytes. */
uint8_t *recipe_encode(const karst_allocator *heap, const karst_recipe *recipe, size_t *size,
                       karst_error *error);

/* Checks every byte, since they come from a file. `simd` is resolved and available. */
terrain *terrain_compile(const uint8_t *recipe, size_t size, uint64_t seed, karst_blocks *blocks,
                         karst_simd simd, karst_error *error);
/* Takes NULL too. */
void terrain_destroy(terrain *land);
const char *terrain_name(const terrain *land);
bool terrain_is_smooth(const terrain *land);
karst_air terrain_air(const terrain *land);
/* The names of its biomes and then its structures, each once. NULL past the last. */
const char *terrain_place_name(const terrain *land, size_t index);

/* NULL when memory runs out. */
generator *generator_create(const terrain *land);
/* Takes NULL too. */
void generator_destroy(generator *work);
/* Its tops are not yet found. NULL when memory runs out. */
column *generator_run(generator *work, column_pos pos);
/* Fills in the whole relief of a tile at any level, 0 included. Templates show from level 1. */
void generator_run_far(generator *work, karst_tile_pos pos, relief *shape);
/* Only the tint of that relief. */
void generator_tint(generator *work, karst_tile_pos pos, relief_tint *tint);

enum { LOCATE_RANGE = 32768, LOCATE_BIOME_STEP = 32 };

typedef struct search_watcher {
    bool (*progress)(void *context, double done);
    void *context;
} search_watcher;

/* Finds the place of that name that is nearest along x and z, within LOCATE_RANGE, or returns
 * false. A structure's position is its site. A biome is tried at multiples of LOCATE_BIOME_STEP,
 * and its y is that of the open cell on the highest ground or on the sea. The watcher, which may be
 * NULL, can end the search. */
bool generator_locate(generator *work, const char *name, karst_pos from, karst_pos *found,
                      const search_watcher *watcher);
