/* Terrain worked out one cell at a time, with no vectors and no bounds, and recipes to try. */
#pragma once

#include "karst/recipe.h"
#include "terrain/image.h"
#include "terrain/terrain.h"

/* Clear it with image_clear(). */
void reference_image_prepare(image *picture, const karst_image *source);
/* The library's own, with the point first in its plane. image_test.c checks the values. */
float reference_image(const image *picture, karst_pos pos, int32_t level);

/* One point of a noise. Only the placing and weights of its octaves come from the library. */
float reference_noise(const karst_noise *noise, karst_pos pos, int32_t level);

enum { SAMPLE_FIELD_LIMIT = 64, SAMPLE_LIST_LIMIT = 5, SAMPLE_IMAGE_LIMIT = 24 };

/* A recipe with room for what it points to, so it cannot be copied. */
typedef struct sample_recipe {
    karst_recipe recipe;
    karst_field_def fields[SAMPLE_FIELD_LIMIT];
    karst_spline_point points[SAMPLE_FIELD_LIMIT][SAMPLE_LIST_LIMIT];
    karst_rule rules[SAMPLE_LIST_LIMIT];
    karst_carver carvers[SAMPLE_LIST_LIMIT];
    uint16_t pixels[SAMPLE_IMAGE_LIMIT * SAMPLE_IMAGE_LIMIT];
} sample_recipe;

float random_float(uint64_t *random, float low, float high);
karst_noise_def random_noise(uint64_t *random);
/* Near the origin, near the world's limits, or anywhere. */
int32_t random_coordinate(uint64_t *random);
/* Most of its features lie within 100 blocks above `floor`. */
void random_recipe(sample_recipe *sample, uint64_t *random, int32_t floor);

/* Writes the `count` blocks from `bottom` upwards, with the detail of one level. */
void reference_pillar(const karst_recipe *recipe, uint64_t seed, const karst_blocks *blocks,
                      karst_pos bottom, int32_t level, int32_t count, karst_block *found);

typedef struct machine {
    terrain *land;
    generator *work;
} machine;

machine machine_create(const karst_recipe *recipe, uint64_t seed, karst_blocks *blocks,
                       karst_simd simd);
void machine_destroy(machine made);
