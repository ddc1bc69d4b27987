/* What the parts of the Lua library add to. Strings and other pointers belong to the script. */
#pragma once

#include "pack/pack.h"
#include "pack/script.h"

enum { PACK_TERRAIN_LIMIT = 256 };

/* The arrays are as long as their limits; pages that are never written cost nothing. */
struct pack_set {
    script script;
    const char *const *folders; /* while loading: those so far, the running one last */
    size_t folder_count;

    size_t block_count, material_count, texture_count, terrain_count;
    const char *terrain_names[PACK_TERRAIN_LIMIT];
    const karst_recipe *terrains[PACK_TERRAIN_LIMIT];
    pack_material materials[KARST_MATERIAL_LIMIT];
    uint8_t textures[PACK_TEXTURE_LIMIT][PACK_TEXTURE_BYTES];
    const char *titles[KARST_BLOCK_LIMIT - 1];
    karst_block_def blocks[KARST_BLOCK_LIMIT - 1];
};
