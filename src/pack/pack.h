/* Content packs, loaded into plain data. Everything returned is borrowed for the life of the set.
 */
#pragma once

#include "karst/blocks.h"

typedef struct karst_recipe karst_recipe;
typedef struct pack_set pack_set;

enum {
    PACK_TEXTURE_SIZE = 16,
    PACK_TEXTURE_BYTES = PACK_TEXTURE_SIZE * PACK_TEXTURE_SIZE * 4,
    PACK_TEXTURE_LIMIT = 256,                  /* the array layers that OpenGL ES 3.0 guarantees */
    PACK_LAYER_LIMIT = 2 * PACK_TEXTURE_LIMIT, /* with those of a resource pack */
    PACK_PICTURE_SIZE_LIMIT = 256,
};

enum {
    PACK_MATERIAL_WATER = 1,    /* drifts, ripples and reflects the sky */
    PACK_MATERIAL_LAVA = 2,     /* churns slowly */
    PACK_MATERIAL_EMISSIVE = 4, /* drawn at full brightness in any light */
    PACK_MATERIAL_BIOME = 8,    /* texels that are more green than red take the biome's tint */
};

/* What karst_block_def.materials index. */
typedef struct pack_material {
    uint16_t layer;  /* of pack_textures() and pack_pictures() */
    uint16_t flags;  /* PACK_MATERIAL_ bits */
    uint8_t tint[3]; /* multiplies the sRGB codes of each texel; 255 leaves them */
    uint8_t turns;   /* of the picture, by quarters, clockwise as it is seen */
} pack_material;

typedef struct pack_step {
    int frame, ticks;
} pack_step;

/* A texture at its full size, which is a power of two. */
typedef struct pack_picture {
    int size, frame_count;
    uint8_t *texels;  /* one frame after another */
    pack_step *steps; /* of its animation */
    size_t step_count;
} pack_picture;

/* Runs each folder's init.lua in turn, so the base pack goes first. */
pack_set *pack_load(const char *const *folders, size_t count, karst_error *error);
/* Takes NULL too. */
void pack_destroy(pack_set *packs);

/* Ready for karst_blocks_create(), where entry i becomes block i + 1. */
const karst_block_def *pack_blocks(const pack_set *packs, size_t *count);
/* "Oak Planks", or NULL for air and for blocks that no loaded pack defines. */
const char *pack_block_title(const pack_set *packs, karst_block block);

/* Takes textures from the Minecraft resource pack at `path`, a folder or a zip, and the packs' own
 * where it has none or `path` is NULL. Materials keep their numbers, but what the next three
 * functions gave before is freed. A failure changes nothing. */
bool pack_wear(pack_set *packs, const char *path, karst_error *error);

/* Material 0 is the placeholder for unknown blocks. */
const pack_material *pack_materials(const pack_set *packs, size_t *count);
/* `count` layers of PACK_TEXTURE_BYTES each: sRGB with straight alpha, top row first. Texels that
 * are clear still have the colour of their surroundings, so plain mipmaps show no fringe. */
const uint8_t *pack_textures(const pack_set *packs, size_t *count);
/* The same layers, before they were scaled to PACK_TEXTURE_SIZE. */
const pack_picture *pack_pictures(const pack_set *packs, size_t *count);
/* The frame that shows after that many seconds, from 0 on. */
const uint8_t *pack_picture_at(const pack_picture *picture, double seconds);

/* In the order of definition. */
const char *const *pack_terrain_names(const pack_set *packs, size_t *count);
/* Takes any letter case. If there is no such terrain, the error lists those that there are. It may
 * run scripts, so it is for one thread at a time. */
const karst_recipe *pack_terrain(const pack_set *packs, const char *name, karst_error *error);
/* Each option is "KEY=VALUE". If one is wrong, the error lists those that the terrain takes. */
const karst_recipe *pack_terrain_with(const pack_set *packs, const char *name,
                                      const char *const *options, size_t option_count,
                                      karst_error *error);
/* Whether there is such a terrain and it takes those options, be it for heightmaps or not. */
bool pack_terrain_takes(const pack_set *packs, const char *name, const char *const *options,
                        size_t option_count, karst_error *error);

typedef struct pack_heightmap {
    const char *path;           /* of a PNG of any kind. Samples count as they are, with no gamma */
    float scale;                /* blocks a pixel */
    float low, high;            /* the ground's height where it is black, and where it is white */
    const char *const *options; /* as for pack_terrain_with() */
    size_t option_count;
} pack_heightmap;

/* Takes a terrain that uses karst.heightmap, such as "heightmap". The recipe lasts until the next
 * call. */
const karst_recipe *pack_heightmap_terrain(pack_set *packs, const char *name,
                                           const pack_heightmap *source, karst_error *error);
