/* Other programs' files, in and out. docs/formats.md says what carries over from each. */
#ifndef KARST_FORMATS_H
#define KARST_FORMATS_H

#include "karst/clip.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    KARST_FILE_BYTE_LIMIT = 1 << 28, /* both as it is stored and once it is unpacked */
    /* Cells that a file lists. A .vox or a structure .nbt does not list its empty space. */
    KARST_FILE_CELL_LIMIT = 1 << 28,
    KARST_FILE_STATE_LIMIT = 32768, /* different block states */
};

/* What a file may hold that a clip cannot. */
typedef enum karst_omission {
    KARST_OMITTED_ENTITIES,
    KARST_OMITTED_CONTENTS,   /* of chests and other containers that are not empty */
    KARST_OMITTED_BLOCK_DATA, /* of other blocks: the text of signs, the patterns of banners */
    KARST_OMITTED_BIOMES,
    KARST_OMITTED_HIDDEN, /* objects and groups */
    KARST_OMITTED_FRAMES, /* of animation, after the first */
    KARST_OMISSION_COUNT
} karst_omission;

typedef struct karst_unknown_block {
    char name[KARST_BLOCK_NAME_LIMIT + 1]; /* without states */
    uint64_t cells;
} karst_unknown_block;

typedef struct karst_import {
    karst_clip *clip;
    uint64_t placed;              /* cells that are not air */
    karst_unknown_block *unknown; /* the blocks that nobody defines, commonest first */
    size_t unknown_count;
    uint64_t omitted[KARST_OMISSION_COUNT];
} karst_import;

/* Reads a .schem, .litematic, .nbt, .schematic, .mts or .vox file, which it tells apart by their
 * contents. Blocks that the table lacks join it: see karst_blocks_likeness(). `watched` may be
 * NULL, and any thread may then call this; otherwise that world's watcher follows the work. */
bool karst_import_read(karst_import *import, const char *path, const karst_blocks *blocks,
                       karst_world *watched, karst_error *error);
/* Frees its clip and its list. A read that failed leaves nothing to free. */
void karst_import_free(karst_import *import);

/* How a material looks. All zero is plain grey. */
typedef struct karst_look {
    const char *name; /* in UTF-8; may be NULL */
    /* `size` rows of `size` texels, top row first: sRGB and straight alpha, 4 bytes each. */
    const uint8_t *texels;
    uint32_t size;
    bool tinted;
    uint8_t tint[3];    /* multiplies the sRGB codes, over 255 */
    uint8_t turns;      /* of the picture, by quarters, clockwise */
    bool follows_biome; /* texels that are more green than red take the biome's tint */
    bool glows;         /* it is at full brightness in any light */
    bool liquid;        /* it is glossy, and shows from behind too */
} karst_look;

/* The host's materials by number, for the formats that hold no blocks. Any past the end are grey.
 */
typedef struct karst_appearance {
    const karst_look *looks;
    size_t count;
} karst_appearance;

enum {
    KARST_LOOK_SIZE_LIMIT = 4096,
    KARST_GLB_SIDE_LIMIT = 2048, /* blocks along x and along z */
    KARST_GLB_BYTE_LIMIT = 1 << 30,
};

/* Writes a box in the format that the path ends in: .schem, .vox or .glb. A .glb is a textured
 * model that is closed at the box's sides. A block is a metre wide, the axes are the world's, and
 * the origin is the middle of the box's underside.
 *
 * The file appears whole or not at all, and takes the place of any other but a world. Call it from
 * the world's thread. The world's watcher follows the work. */
bool karst_world_export(karst_world *world, karst_box box, const char *path,
                        karst_appearance appearance, karst_error *error);

#ifdef __cplusplus
}
#endif
#endif
