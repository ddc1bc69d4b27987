/* What blocks sound like. */
#pragma once

#include "pack/pack.h"

typedef enum pack_sound {
    PACK_SOUND_STONE,
    PACK_SOUND_WOOD,
    PACK_SOUND_SOIL,
    PACK_SOUND_GRASS,
    PACK_SOUND_LEAVES,
    PACK_SOUND_SAND,
    PACK_SOUND_GRAVEL,
    PACK_SOUND_SNOW,
    PACK_SOUND_GLASS,
    PACK_SOUND_METAL,
    PACK_SOUND_CLOTH,
    PACK_SOUND_MUD,
    PACK_SOUND_WATER,
    PACK_SOUND_LAVA,
    PACK_SOUND_COUNT
} pack_sound;

/* Stone for air, and for blocks that no loaded pack defines. */
pack_sound pack_block_sound(const pack_set *packs, karst_block block);
