/* Checking recipes, and reading their stored form. */
#pragma once

#include "karst/recipe.h"
#include "terrain/range.h"

/* How many of a, b and c an operation reads. */
static inline int field_input_count(karst_field_op op) {
    if (op < KARST_FIELD_ADD || op == KARST_FIELD_IMAGE)
        return 0;
    if (op == KARST_FIELD_ABS || op == KARST_FIELD_SPLINE || op == KARST_FIELD_SLOPE)
        return 1;
    return op == KARST_FIELD_CLAMP ? 3 : 2;
}

static inline karst_field field_input(const karst_field_def *def, int index) {
    return index == 0 ? def->a : index == 1 ? def->b : def->c;
}

/* 2 or 3 for noise, and otherwise 0. */
static inline int field_noise_dimensions(karst_field_op op) {
    return op == KARST_FIELD_NOISE2 ? 2 : op == KARST_FIELD_NOISE3 ? 3 : 0;
}

static inline bool recipe_has_image(const karst_recipe *recipe) {
    for (size_t i = 0; i < recipe->field_count; i++)
        if (recipe->fields[i].op == KARST_FIELD_IMAGE)
            return true;
    return false;
}

/* Whether it is a 2D noise, and no other is wider. The first octave of such a noise never fades:
 * once it had, the land would be one flat plain or sea. */
static inline bool recipe_noise_lasts(const karst_recipe *recipe, const karst_field_def *def) {
    bool widest = def->op == KARST_FIELD_NOISE2;
    for (size_t i = 0; widest && i < recipe->field_count; i++) {
        const float *own = def->noise.wavelength, *other = recipe->fields[i].noise.wavelength;
        widest = recipe->fields[i].op != KARST_FIELD_NOISE2 ||
                 min_f32(other[0], other[2]) <= min_f32(own[0], own[2]);
    }
    return widest;
}

static inline size_t template_volume(const karst_template *given) {
    return (size_t)given->size.x * (size_t)given->size.y * (size_t)given->size.z;
}

/* Refuses all that karst/recipe.h rules out. ranges[f] gets bounds on field f over the whole world,
 * and ranges[0] is zero. */
bool recipe_check(const karst_recipe *recipe, range ranges[KARST_FIELD_LIMIT + 1],
                  karst_error *error);

/* A recipe with room for all that it points to, but for its names and its cells. */
typedef struct recipe_room {
    karst_recipe recipe;
    karst_field_def fields[KARST_FIELD_LIMIT];
    karst_spline_point points[KARST_FIELD_LIMIT][KARST_SPLINE_POINT_LIMIT];
    karst_rule rules[KARST_RULE_LIMIT];
    karst_carver carvers[KARST_CARVER_LIMIT];
    karst_template templates[KARST_TEMPLATE_LIMIT];
    karst_template_block palettes[KARST_RECIPE_BLOCK_LIMIT]; /* end to end */
    karst_scatter scatters[KARST_SCATTER_LIMIT];
    karst_cover covers[KARST_COVER_LIMIT];
    karst_biome biomes[KARST_BIOME_LIMIT];
    range ranges[KARST_FIELD_LIMIT + 1];
    uint16_t *samples; /* of its image, if it was decoded and has one */
} recipe_room;

/* The result is checked, and borrows names and cells from the bytes. The caller frees it and its
 * samples.
 */
recipe_room *recipe_decode(const karst_allocator *heap, const uint8_t *bytes, size_t size,
                           karst_error *error);
