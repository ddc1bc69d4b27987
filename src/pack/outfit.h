/* The pictures and materials that are in use: a resource pack's where it has them, else our own. */
#pragma once

#include "pack/pack.h"

typedef struct outfit {
    size_t layer_count;
    pack_material materials[KARST_MATERIAL_LIMIT];
    pack_picture pictures[PACK_LAYER_LIMIT];
    /* What each picture was read as. NULL marks our own, which are borrowed from the set. */
    const char *resources[PACK_LAYER_LIMIT];
    uint8_t small[PACK_LAYER_LIMIT][PACK_TEXTURE_BYTES];
} outfit;

/* Takes NULL too. */
void outfit_destroy(outfit *worn);
