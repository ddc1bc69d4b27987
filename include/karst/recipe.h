/* Terrain as plain data: a graph of fields, and the stages that turn fields into blocks. */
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

    int32_t sea_level; /* open cells with y below this are sea */
    const char *sea;   /* needed with a sea level */

    const karst_rule *rules; /* the first that holds wins */
    size_t rule_count;

    const karst_carver *carvers;
    size_t carver_count;
    int32_t lava_level; /* carved cells with y below this are lava, and the others air */
    const char *lava;   /* needed with a lava level */

    int32_t bedrock_level; /* every cell with y below this is bedrock, whatever came before */
    const char *bedrock;   /* needed with a bedrock level */

    karst_image image; /* needed with KARST_FIELD_IMAGE */
} karst_recipe;

#ifdef __cplusplus
}
#endif
#endif
