/* Terrain as plain data: a graph of fields, and the stages that turn fields into blocks.
 *
 * The host owns a recipe and all that it points to. A world copies what it needs, so threads may
 * share one, and it may go once the world is made. */
#ifndef KARST_RECIPE_H
#define KARST_RECIPE_H

#include "karst/noise.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    KARST_RECIPE_NAME_LIMIT = 255, /* bytes */
    KARST_FIELD_LIMIT = 1024,
    KARST_RECIPE_OCTAVE_LIMIT = 256, /* of all its noises together */
    KARST_SPLINE_POINT_LIMIT = 32,
    KARST_RULE_LIMIT = 64,
    KARST_CARVER_LIMIT = 16,
    KARST_DEPTH_LIMIT = 16,
    KARST_IMAGE_SIDE_LIMIT = 16384, /* pixels */
    KARST_TEMPLATE_LIMIT = 512,
    KARST_TEMPLATE_SIDE_LIMIT = 512,
    KARST_TEMPLATE_BLOCK_LIMIT = 4096,
    KARST_RECIPE_CELL_LIMIT = 1 << 24,  /* of all its templates together */
    KARST_RECIPE_BLOCK_LIMIT = 1 << 17, /* likewise, in their palettes */
    KARST_SMALL_TEMPLATE_SIDE = 64, /* a longer side may be at most 4 times its scatter's spacing */
    KARST_SCATTER_LIMIT = 64,
    KARST_SPACING_MIN = 2,
    KARST_NAMED_SPACING_MIN = 32,
    KARST_SPACING_MAX = 16384,
    KARST_COLUMN_SITE_LIMIT = 4096, /* of one scatter, over 32 x 32 blocks; 1 if it is named */
    /* The cells of templates that lie over one block of ground, on average, if every site of every
     * scatter takes its largest. */
    KARST_TEMPLATE_DEPTH_LIMIT = KARST_WORLD_HEIGHT,
    KARST_COVER_LIMIT = 64,
    KARST_SOIL_LIMIT = 8,
    KARST_BIOME_LIMIT = 64,
};

#define KARST_IMAGE_SCALE_MIN 0.0625
#define KARST_IMAGE_SCALE_MAX 65536.0

/* A field gives every cell a number. A recipe's fields[i] is field i + 1, and 0 means none. */
typedef uint16_t karst_field;

/* World files keep these numbers. */
typedef enum karst_field_op {
    KARST_FIELD_CONSTANT, /* value */
    KARST_FIELD_X,        /* the cell's own, as a float: rounded beyond 2^24 */
    KARST_FIELD_Y,
    KARST_FIELD_Z,
    KARST_FIELD_NOISE2,   /* noise, over x and z */
    KARST_FIELD_NOISE3,   /* noise */
    KARST_FIELD_ADD,      /* a + b */
    KARST_FIELD_SUBTRACT, /* a - b */
    KARST_FIELD_MULTIPLY, /* a * b */
    KARST_FIELD_MIN,      /* a, b */
    KARST_FIELD_MAX,      /* a, b */
    KARST_FIELD_ABS,      /* a */
    KARST_FIELD_CLAMP,    /* min(max(a, b), c) */
    KARST_FIELD_SPLINE,   /* a, through points */
    KARST_FIELD_IMAGE,    /* the recipe's image, over x and z */
    KARST_FIELD_SLOPE,    /* a's rise in a block; a may depend on neither y nor another slope */
    KARST_FIELD_OP_COUNT
} karst_field_op;

typedef struct karst_spline_point {
    float in, out;
} karst_spline_point;

/* Members that the operation does not name are ignored. A recipe is refused if a field could pass
 * 1e30 anywhere in the world, so none is ever infinite or not a number. */
typedef struct karst_field_def {
    karst_field_op op;
    karst_field a, b, c; /* earlier fields */
    float value;
    karst_noise_def noise;
    /* Two or more, with `in` rising. The curve is smooth, passes through each point, never
     * overshoots one, and is level beyond the ends. Two points give a straight line. */
    const karst_spline_point *points;
    size_t point_count;
} karst_field_def;

/* Centred on 0,0. Its field runs smoothly through the value of each pixel at the pixel's centre,
 * and beyond the edge it sinks gently to the lowest of them. */
typedef struct karst_image {
    const uint16_t *samples; /* row by row from the north, each from the west */
    uint32_t width, height;
    float scale;     /* blocks a pixel */
    float low, high; /* the values of samples 0 and 65,535, with low <= high */
} karst_image;

/* Ground is wet where it is at most KARST_DEPTH_LIMIT deep and the open cell above it is sea. */
typedef enum karst_wetness { KARST_WET_OR_DRY, KARST_WET, KARST_DRY } karst_wetness;

/* Gives a block to the ground that meets all its conditions. A condition left at 0 always holds. */
typedef struct karst_rule {
    const char *block;
    /* Both included, and at most KARST_DEPTH_LIMIT. Ground with an open cell on it has depth 1. */
    int32_t min_depth, max_depth;
    int32_t min_y, below_y; /* min_y <= y < below_y */
    karst_wetness wetness;
    karst_field where; /* holds where the field is negative */
} karst_rule;

/* Opens the ground wherever its field is negative, except beside or under the sea. */
typedef struct karst_carver {
    karst_field where;
    int32_t min_y, below_y; /* min_y <= y < below_y; a below_y of 0 sets no limit */
} karst_carver;

/* Which cells a template's block may take. World files keep these numbers. */
typedef enum karst_replaces {
    KARST_REPLACES_ANY,    /* trunks, walls, and the air that clears a room; never bedrock */
    KARST_REPLACES_OPEN,   /* air and sea: leaves */
    KARST_REPLACES_GROUND, /* the recipe's `ground` block: ores */
} karst_replaces;

typedef struct karst_template_block {
    const char *block;
    karst_replaces replaces;
} karst_template_block;

/* A box of blocks: a tree, a vein, a castle. */
typedef struct karst_template {
    karst_pos size;
    karst_pos anchor; /* the cell of the box that goes on the site */
    const karst_template_block *palette;
    size_t palette_count;
    /* Cell (y * size.z + z) * size.x + x is 0 to leave the world alone, or i + 1 for palette[i].
     * Each is a byte or, with more than 255 blocks, two bytes with the low one first. */
    const uint8_t *cells;
    /* The lowest layer's blocks are repeated in the open cells this far under it: at most
     * KARST_DEPTH_LIMIT. */
    int32_t foundation;
} karst_template;

static inline size_t karst_template_cell_size(const karst_template *shape) {
    return shape->palette_count > UINT8_MAX ? 2 : 1;
}

static inline size_t karst_template_cell(const karst_template *shape, size_t index) {
    const uint8_t *cells = shape->cells;
    return shape->palette_count > UINT8_MAX ? cells[2 * index] | (size_t)cells[2 * index + 1] << 8
                                            : cells[index];
}

/* How a site's y is found, from uncarved ground. World files keep these numbers. */
typedef enum karst_seat {
    KARST_SEAT_SURFACE, /* the open cell on the highest ground */
    KARST_SEAT_SEA,     /* the cell on the sea, where the highest ground is under it */
    KARST_SEAT_BURIED,  /* a y at random */
    KARST_SEAT_FLOOR, /* the first open cell with ground under it, going down from a y at random */
    KARST_SEAT_CEILING, /* the same, with ground over it */
} karst_seat;

/* Places templates. Each square of a grid has one site, at random within it, which is used if it
 * meets every condition. A condition left at 0 always holds. A site is never used if a carver holds
 * in the ground that it stands on or hangs from. */
typedef struct karst_scatter {
    /* Makes it a structure, which can be located and shows from further off. May be NULL, and
     * several may share one. Lower-case letters, digits and underscores. */
    const char *name;
    uint32_t first_template, template_count; /* counted from 0; each site takes one at random */
    bool turns;      /* by quarters at random, about y. Blocks keep their states */
    int32_t spacing; /* the side of a square */
    uint32_t salt;   /* scatters with the same salt and spacing have the same sites */
    karst_seat seat;
    int32_t min_y, below_y; /* min_y <= y < below_y. A y at random needs a below_y */
    /* With a y at random: a square has a site in every this many layers of that range, and not only
     * one. */
    int32_t spacing_y;
    karst_field chance; /* from 0 to 1, and may not depend on y. It is asked first */
    /* Holds where it is negative at the site. It is asked last, so slopes are best put here. */
    karst_field where;
    karst_wetness wetness; /* a site is wet if it is under the sea level */
    /* The rules must give one of these to the ground that the site stands on. Up to the first NULL.
     * Only for KARST_SEAT_SURFACE and KARST_SEAT_FLOOR. */
    const char *on[KARST_SOIL_LIMIT];
} karst_scatter;

/* Puts one block in the air on top of others, in caves too: grass, flowers, lily pads. */
typedef struct karst_cover {
    const char *block;
    const char *on[KARST_SOIL_LIMIT]; /* up to the first NULL; neither air nor a cover's block */
    karst_field chance;               /* from 0 to 1, and may not depend on y; none is 1 */
    int32_t min_y, below_y;           /* min_y <= y < below_y; a below_y of 0 sets no limit */
} karst_cover;

/* A region that can be located. It changes no blocks. */
typedef struct karst_biome {
    const char *name; /* as a scatter's; several may share one */
    karst_field
        where; /* holds where it is negative, or with none everywhere; may not depend on y */
} karst_biome;

/* The stages run in the order of the members. Blocks are named in full, as karst_block_def names
 * them: "water[level=0]". With only a name, a recipe is empty space. */
typedef struct karst_recipe {
    const char *name;
    const karst_field_def *fields;
    size_t field_count;

    /* Cells are ground where this is negative, and open elsewhere. `y - height` is the fastest
     * form, for any height that does not depend on y. */
    karst_field density;
    const char *ground; /* needed with a density: the block where no rule holds */
    /* The ground, its caves and what replaces it are not cubes, but follow the fields exactly. */
    bool smooth;

    int32_t sea_level;  /* open cells with y below this are sea */
    const char *sea;    /* needed with a sea level */
    karst_field frozen; /* the sea's top layer is ice where this is negative */
    const char *ice;    /* needed with `frozen` */

    const karst_rule *rules; /* the first that holds wins */
    size_t rule_count;

    const karst_carver *carvers;
    size_t carver_count;
    int32_t lava_level; /* carved cells with y below this are lava, and the others air */
    const char *lava;   /* needed with a lava level */

    int32_t bedrock_level; /* every cell with y below this is bedrock, whatever came before */
    const char *bedrock;   /* needed with a bedrock level */

    const karst_template *templates;
    size_t template_count;
    const karst_scatter *scatters; /* later ones are placed over earlier ones */
    size_t scatter_count;

    const karst_cover
        *covers; /* those that suit a cell take their chances in turn, up to 1 in all */
    size_t cover_count;

    const karst_biome *biomes; /* the first that holds wins */
    size_t biome_count;
    /* What the red, green and blue of grass and leaves are multiplied by, from 0 to 2; none is 1.
     * They may not depend on y. */
    karst_field tint[3];
    karst_air air;

    karst_image image; /* needed with KARST_FIELD_IMAGE */
} karst_recipe;

#ifdef __cplusplus
}
#endif
#endif
