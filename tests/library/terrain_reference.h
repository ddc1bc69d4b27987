/* Terrain worked out one cell at a time, with no vectors and no bounds, and recipes to try. */
#pragma once

#include "karst/recipe.h"
#include "terrain/image.h"
#include "terrain/spline.h"
#include "terrain/terrain.h"

/* Clear it with image_clear(). */
void reference_image_prepare(image *picture, const karst_image *source);
/* The library's own, with the point first in its plane. image_test.c checks the values. */
float reference_image(const image *picture, karst_pos pos, int32_t level);

/* One point of a noise. Only the placing and weights of its octaves come from the library. */
float reference_noise(const karst_noise *noise, karst_pos pos, int32_t level);

enum {
    SAMPLE_FIELD_LIMIT = 80,
    SAMPLE_LIST_LIMIT = 5,
    SAMPLE_IMAGE_LIMIT = 24,
    SAMPLE_SIDE_LIMIT = 9
};

/* A recipe with room for what it points to, so it cannot be copied. */
typedef struct sample_recipe {
    karst_recipe recipe;
    karst_field_def fields[SAMPLE_FIELD_LIMIT];
    karst_spline_point points[SAMPLE_FIELD_LIMIT][SAMPLE_LIST_LIMIT];
    karst_rule rules[SAMPLE_LIST_LIMIT];
    karst_carver carvers[SAMPLE_LIST_LIMIT];
    uint16_t pixels[SAMPLE_IMAGE_LIMIT * SAMPLE_IMAGE_LIMIT];
    karst_template templates[SAMPLE_LIST_LIMIT];
    karst_template_block palettes[SAMPLE_LIST_LIMIT][SAMPLE_LIST_LIMIT];
    uint8_t cells[SAMPLE_LIST_LIMIT][SAMPLE_SIDE_LIMIT * SAMPLE_SIDE_LIMIT * SAMPLE_SIDE_LIMIT];
    karst_scatter scatters[SAMPLE_LIST_LIMIT];
    karst_cover covers[SAMPLE_LIST_LIMIT];
    karst_biome biomes[SAMPLE_LIST_LIMIT];
} sample_recipe;

float random_float(uint64_t *random, float low, float high);
karst_noise_def random_noise(uint64_t *random);
/* Near the origin, near the world's limits, or anywhere. */
int32_t random_coordinate(uint64_t *random);
/* Most of its features lie within 100 blocks above `floor`. */
void random_recipe(sample_recipe *sample, uint64_t *random, int32_t floor);

/* Adds templates, scatters, covers, biomes, tint and ice to one whose floor is 0. */
void random_scenery(sample_recipe *sample, uint64_t *random);

/* A recipe with the detail of one level. */
typedef struct reference {
    const karst_recipe *recipe;
    uint64_t seed;
    const karst_blocks *blocks;
    int32_t level;
    karst_noise *noises[SAMPLE_FIELD_LIMIT];
    spline splines[SAMPLE_FIELD_LIMIT];
    image picture;
    karst_pos pixel_pos; /* where it was last sampled */
    float pixel;
    bool has_pixel;
} reference;

void reference_open(reference *land, const karst_recipe *recipe, uint64_t seed,
                    const karst_blocks *blocks, int32_t level);
void reference_close(reference *land);
float reference_field(reference *land, karst_field field, karst_pos pos);
bool reference_is_ground(reference *land, karst_pos pos);
bool reference_carver_holds(reference *land, karst_pos pos);
/* Of a cell before templates and covers. An open one has depth 0. */
const char *reference_name(reference *land, karst_pos pos, int32_t depth);
karst_block reference_block(const reference *land, const char *name);
bool is_within(int32_t y, int32_t min_y, int32_t below_y);

/* Writes the `count` blocks from `bottom` upwards, without templates and covers. */
void reference_bare_pillar(reference *land, karst_pos bottom, int32_t count, karst_block *found);
/* The same, for one use of a recipe. */
void reference_pillar(const karst_recipe *recipe, uint64_t seed, const karst_blocks *blocks,
                      karst_pos bottom, int32_t level, int32_t count, karst_block *found);

/* The rest is for recipes that have no ground from this height up. */
enum { SCENERY_HEIGHT = 256 };

typedef struct reference_site {
    karst_pos pos;
    const karst_template *shape;
    int32_t quarter_turns;
    float roll;
} reference_site;

/* The site of a square of a scatter's grid. The square's y counts layers. */
reference_site reference_site_of(const reference *land, const karst_scatter *given,
                                 karst_pos square);
/* Gives a site its y, or says that it is not used. */
bool reference_seat(reference *land, const karst_scatter *given, reference_site *site);
/* The y of the open cell on the highest ground, or 0. */
int32_t reference_surface(reference *land, karst_pos pos);
/* Adds templates and covers to a bare pillar that starts at y = 0. */
void reference_decorate(reference *land, int32_t x, int32_t z, karst_block cells[SCENERY_HEIGHT]);

typedef struct machine {
    terrain *land;
    generator *work;
} machine;

machine machine_create(const karst_recipe *recipe, uint64_t seed, karst_blocks *blocks,
                       karst_simd simd);
void machine_destroy(machine made);
