/* The game's own blocks, textures and terrains as ready data, with no Lua and no files.
 *
 * A starter never changes, so any thread may call these, and worlds may share one. */
#ifndef KARST_STARTER_H
#define KARST_STARTER_H

#include "karst/formats.h"
#include "karst/recipe.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { KARST_STARTER_PICTURE_SIZE = 16 };

/* It owns all that it points to. */
typedef struct karst_starter {
    /* blocks[i] becomes block i + 1. To add your own, copy the array and append to it. */
    const karst_block_def *blocks;
    const char *const *titles; /* titles[i] is such as "Oak Planks", for blocks[i] */
    size_t block_count;
    /* One look for each material, ready for karst_world_export(). */
    karst_appearance appearance;
    /* The same looks with their tints and turns painted in, ready to be an array texture whose
     * layer is the material: appearance.count squares of KARST_STARTER_PICTURE_SIZE. */
    const uint8_t *pictures;
    /* With their options at the defaults. Those that need a heightmap are left out. */
    const karst_recipe *terrains;
    size_t terrain_count;
} karst_starter;

karst_starter *karst_starter_load(const karst_allocator *allocator, karst_error *error);
/* Takes NULL too. */
void karst_starter_destroy(karst_starter *starter);

/* "default", "smooth", "classic", "underworld", "flat" or "void", in any letter case. NULL is
 * "default". */
const karst_recipe *karst_starter_terrain(const karst_starter *starter, const char *name,
                                          karst_error *error);

/* As karst_world_create(), with one of those terrains, and karst_world_open(). The starter gives
 * the blocks, and the terrains of other dimensions, unless `def` has its own. It must outlive the
 * world. The same seed makes the same world as in the game, which can open the file. A NULL `def`
 * is all zero. */
karst_world *karst_starter_create_world(const karst_starter *starter, const char *terrain_name,
                                        const karst_world_def *def, karst_error *error);
karst_world *karst_starter_open_world(const karst_starter *starter, const karst_world_def *def,
                                      karst_error *error);

#ifdef __cplusplus
}
#endif
#endif
