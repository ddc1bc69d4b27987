/* The kinds of block in a world, as plain data from the host. */
#ifndef KARST_BLOCKS_H
#define KARST_BLOCKS_H

#include "karst/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A block with its states and its fluid. The numbers hold for one karst_blocks; files keep names.
 */
typedef uint16_t karst_block;

enum {
    KARST_AIR = 0, /* always defined */
    KARST_BLOCK_LIMIT = 65535,
    KARST_BLOCK_NAME_LIMIT = 255, /* bytes, states included */
    KARST_MATERIAL_LIMIT = 2048,
    KARST_LIGHT_MAX = 15,
    KARST_FLUID_FALLING = 8, /* the level of fluid that is fed from above */
};

typedef enum karst_pass {
    KARST_PASS_OPAQUE,
    KARST_PASS_CUTOUT,  /* each texel is drawn or not: leaves, plants */
    KARST_PASS_BLENDED, /* water, ice, glass */
    KARST_PASS_COUNT
} karst_pass;

typedef enum karst_fluid { KARST_FLUID_NONE, KARST_FLUID_WATER, KARST_FLUID_LAVA } karst_fluid;

typedef enum karst_channel {
    KARST_CHANNEL_SKY,
    KARST_CHANNEL_RED,
    KARST_CHANNEL_GREEN,
    KARST_CHANNEL_BLUE,
    KARST_CHANNEL_COUNT
} karst_channel;

/* In place of a model quad's face: it is seen from both sides and shaded as a top, as the planes of
 * a plant are. It must be upright, with corners 0 and 1 at the bottom. */
#define KARST_TWO_SIDED KARST_FACE_COUNT

/* One face of a block that is not a cube. */
typedef struct karst_model_quad {
    float corners[4][3]; /* in the cell, 0 to 1; anticlockwise from the front */
    float uv[4][2];      /* 0,0 is the texture's top left */
    karst_face face;     /* the nearest direction, which gives the shade */
    uint32_t material;   /* which of the block's six materials it wears */
} karst_model_quad;

/* Part of a cell, 0 to 1. One that stops players may reach up to 1.5, as a fence does. */
typedef struct karst_cell_box {
    float min[3], max[3];
} karst_cell_box;

/* How a block is placed and how it answers its neighbours. It works on the states named here, with
 * Minecraft's values; any that a block lacks are passed over. `facing` is north, south, west or
 * east, and for some forms up or down. Whatever the form, `waterlogged` (true, false) follows the
 * water that a hand puts it in, and a block that needs support takes a state that finds some. */
typedef enum karst_form {
    KARST_FORM_PLAIN,
    KARST_FORM_AXIS, /* `axis` (x, y, z) runs into the side aimed at: logs, chains */
    /* `facing` the player, up and down included, or `rotation` (0 to 15): furnaces, banners */
    KARST_FORM_FACING,
    /* `facing` as the player looks, or `shape` (north_south, east_west): observers, rails */
    KARST_FORM_AWAY,
    KARST_FORM_SPOUT,   /* `facing` into the side aimed at, or else down: hoppers */
    KARST_FORM_MOUNTED, /* `facing` out of a wall, `face` (floor, wall, ceiling): ladders, levers */
    KARST_FORM_LANTERN, /* `hanging` (true, false) */
    KARST_FORM_SLAB,    /* `type` (bottom, top, double) */
    /* `facing` the tall side, `half` (bottom, top), `shape` (straight, inner_left, inner_right,
     * outer_left, outer_right) */
    KARST_FORM_STAIRS,
    /* `facing` as the player looks, `half` (lower, upper), `hinge` (left, right), `open` */
    KARST_FORM_DOOR,
    KARST_FORM_TRAPDOOR, /* `facing` away from its hinge, `half` (bottom, top), `open` */
    KARST_FORM_GATE,     /* `facing` as the player looks, `open`, `in_wall` */
    KARST_FORM_FENCE,    /* `north`, `south`, `west`, `east` (true, false) */
    KARST_FORM_WALL,     /* the same four (none, low, tall; or true, false), `up` for its post */
    KARST_FORM_PANE,     /* as a fence: glass panes, iron bars */
    KARST_FORM_BED,      /* `part` (foot, head), `facing` from the foot to the head */
    KARST_FORM_TALL,     /* `half` (lower, upper): tall plants */
    KARST_FORM_STALK,    /* also finds support on its own kind: sugar cane */
    KARST_FORM_COUNT
} karst_form;

/* One state of one block. With only a name, it is a solid, opaque cube of material 0. */
typedef struct karst_block_def {
    /* "stone" or "wall_torch[facing=east]": lower case, states sorted. The first definition of a
     * block gives the states that a user leaves out. */
    const char *name;
    karst_pass pass;
    /* The host's own numbers, which come back in quads. */
    uint16_t materials[KARST_FACE_COUNT];
    /* NULL for a cube or a fluid. States that point at the same quads, or the same boxes, share
     * one copy; a table holds 65,534 quads. */
    const karst_model_quad *model;
    size_t model_quad_count;
    /* What aim hits. NULL gives the box around the model, or the whole cell. */
    const karst_cell_box *outline;
    size_t outline_count;
    /* What stops players, unless it is passable. NULL gives the outline. */
    const karst_cell_box *collision;
    size_t collision_count;
    karst_form form;
    /* With a model, this is a source that stands in the block, as in "slab[waterlogged=true]". It
     * is drawn as the table's first plain source of that fluid. */
    karst_fluid fluid;
    uint8_t fluid_level; /* 0 is a source, 1 to 7 ever thinner flow, or KARST_FLUID_FALLING */
    uint8_t glow[3];     /* red, green and blue light given off, 0 to 15 */
    /* Light lost on entering the cell, by channel. 0 is clear, which loses 1 as air does and lets
     * the open sky through whole; 15 stops all. Opaque cubes always stop all. */
    uint8_t dims[KARST_CHANNEL_COUNT];
    bool passable;    /* players move through it; true of every fluid without a model */
    bool unbreakable; /* by hand */
    bool climbable;
    bool falls;       /* once disturbed, as sand does */
    bool replaceable; /* placing a block on it takes its place, as with grass */
    bool needs_support;
    /* The side that must then meet something solid: a whole side, or above and below a post. */
    karst_face support;
    /* Another block that takes this one's place where only that one finds support, as "wall_torch"
     * does for "torch". May be NULL. */
    const char *placed_as;
} karst_block_def;

/* A table of blocks. Any thread may call these, and threads may share a table until it is
 * destroyed. A number that the table lacks reads as air. */
typedef struct karst_blocks karst_blocks;

/* Copies the definitions: defs[i] becomes block i + 1. */
karst_blocks *karst_blocks_create(const karst_allocator *allocator, const karst_block_def *defs,
                                  size_t count, karst_error *error);
/* Takes NULL too. A world destroys its own. */
void karst_blocks_destroy(karst_blocks *blocks);

/* Air and the host's definitions. Blocks that only a world file names have higher numbers. */
size_t karst_blocks_count(const karst_blocks *blocks);
/* With its defaults filled in. Borrowed for the life of the table. */
const karst_block_def *karst_blocks_def(const karst_blocks *blocks, karst_block block);
/* The first state of the same block: equal for all states of one block. */
karst_block karst_blocks_kind(const karst_blocks *blocks, karst_block block);
/* A block that only a file names keeps that name, but is drawn, stops players and passes light as
 * the defined block nearest to it in name and states. This gives that one, and a defined block
 * itself. Air means that none is near: the block is then an opaque cube of material 0. */
karst_block karst_blocks_likeness(const karst_blocks *blocks, karst_block block);
/* Reads a name as users type it: any letter case, with or without "minecraft:", and with any of
 * its states in any order. */
bool karst_blocks_parse(const karst_blocks *blocks, const char *text, karst_block *block,
                        karst_error *error);

/* A block as a user named it. */
typedef struct karst_block_choice {
    karst_block block;
    uint32_t unsaid; /* bit n is set unless the nth state in its full name was given */
} karst_block_choice;

/* As karst_blocks_parse(). */
bool karst_blocks_choose(const karst_blocks *blocks, const char *text, karst_block_choice *choice,
                         karst_error *error);

/* The models of all blocks in one table, which quads index. Entry 0 is unused. Borrowed for the
 * life of the table. */
const karst_model_quad *karst_blocks_models(const karst_blocks *blocks, size_t *count);

#ifdef __cplusplus
}
#endif
#endif
