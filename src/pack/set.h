/* What the parts of the Lua library add to. Strings and other pointers belong to the script. */
#pragma once

#include "karst/formats.h"
#include "karst/recipe.h"
#include "pack/groups.h"
#include "pack/outfit.h"
#include "pack/script.h"

enum { PACK_TERRAIN_LIMIT = 256 };

/* The `value` of an image field that stands for the heightmap's scale, until that is known. */
enum { HEIGHTMAP_SCALE = 1 };

/* A terrain with its heightmap filled in. */
typedef struct heightmap_terrain {
    karst_recipe recipe;
    karst_field_def fields[KARST_FIELD_LIMIT];
    uint16_t *samples; /* from malloc() */
} heightmap_terrain;

/* The arrays are as long as their limits; pages that are never written cost nothing. */
struct pack_set {
    script script;
    const char *const *folders; /* while loading: those so far, the running one last */
    size_t folder_count;

    const karst_block_def *water; /* the first that was defined */

    uint8_t group_in_use;
    size_t group_chosen_by; /* the folder_count at that time */

    size_t block_count, group_count, material_count, texture_count, terrain_count;
    size_t indexed_count; /* of the blocks that terrains can find by name */
    const char *terrain_names[PACK_TERRAIN_LIMIT];
    const karst_recipe *terrains[PACK_TERRAIN_LIMIT]; /* with no options set, once asked for */
    heightmap_terrain heightmap;
    outfit *worn;
    karst_look looks[KARST_MATERIAL_LIMIT]; /* of what is worn */
    /* As the scripts defined them. */
    pack_material materials[KARST_MATERIAL_LIMIT];
    const char *material_resources[KARST_MATERIAL_LIMIT]; /* NULL where they named none */
    const char *texture_names[PACK_TEXTURE_LIMIT];
    uint8_t textures[PACK_TEXTURE_LIMIT][PACK_TEXTURE_BYTES];
    pack_group groups[PACK_GROUP_LIMIT];
    uint8_t block_groups[KARST_BLOCK_LIMIT - 1];
    uint8_t block_sounds[KARST_BLOCK_LIMIT - 1];
    const char *titles[KARST_BLOCK_LIMIT - 1];
    karst_block_def blocks[KARST_BLOCK_LIMIT - 1];
};

const karst_recipe *terrain_build(const pack_set *packs, const char *name,
                                  const char *const *options, size_t option_count,
                                  karst_error *error);
bool terrain_reads_heightmap(const karst_recipe *recipe);
