#include "terrain_reference.h"

#include "support/test.h"
#include "terrain/noise.h"
#include "terrain/recipe.h"
#include "terrain/spline.h"

#include <math.h>
#include <string.h>

typedef struct weights {
    uint32_t cell;
    float fade, leaving, arriving;
} weights;

static weights weights_at(const octave *wave, int axis, int32_t coordinate) {
    uint64_t place = (uint64_t)coordinate * wave->step[axis] + wave->offset[axis];
    float t = (float)(place % (1 << 24)) / (1 << 24);
    float fade = t * t * t * (t * (t * 6 - 15) + 10);
    return (weights){(uint32_t)(place >> 24), fade, t * (1 - fade), (t - 1) * fade};
}

/* A value, and its slopes along the axes that are not yet folded. */
typedef struct tangent {
    float value, x, y, z;
} tangent;

static float component(uint32_t hash, int shift) {
    return (float)((int32_t)(hash << shift) >> 21 | 1);
}

static tangent lattice_point(const octave *wave, uint32_t x, uint32_t y, uint32_t z, bool solid) {
    uint32_t hash = x * 0x9e3779b1U + y * 0x7feb352dU + z * 0x846ca68bU;
    hash = (hash ^ hash >> 15) * 0x85ebca6bU;
    hash = (hash ^ hash >> 13) * 0xc2b2ae35U;
    float gx = component(hash, 0), gy = solid ? component(hash, 20) : 0, gz = component(hash, 10);
    float scale = wave->gradient / sqrtf(gx * gx + gy * gy + gz * gz);
    return (tangent){0, gx * scale, gy * scale, gz * scale};
}

static float mix(float a, float b, weights at) {
    return a + (b - a) * at.fade;
}

static tangent fold(tangent a, float slope_a, tangent b, float slope_b, weights at) {
    float value = mix(a.value, b.value, at) + (slope_a * at.leaving + slope_b * at.arriving);
    return (tangent){value, 0, mix(a.y, b.y, at), mix(a.z, b.z, at)};
}

static float octave_at(const octave *wave, karst_pos pos, bool solid) {
    weights x = weights_at(wave, 0, pos.x), y = weights_at(wave, 1, pos.y);
    weights z = weights_at(wave, 2, pos.z);
    tangent planes[2], lines[2];
    for (uint32_t j = 0; j < (solid ? 2U : 1U); j++) {
        for (uint32_t k = 0; k < 2; k++) {
            tangent west = lattice_point(wave, x.cell, y.cell + j, z.cell + k, solid);
            tangent east = lattice_point(wave, x.cell + 1, y.cell + j, z.cell + k, solid);
            lines[k] = fold(west, west.x, east, east.x, x);
        }
        planes[j] = fold(lines[0], lines[0].z, lines[1], lines[1].z, z);
    }
    return solid ? fold(planes[0], planes[0].y, planes[1], planes[1].y, y).value : planes[0].value;
}

float reference_noise(const karst_noise *noise, karst_pos pos, int32_t level) {
    float total = noise->ridged ? 1 : 0;
    for (uint32_t i = 0; i < noise->octave_count; i++) {
        octave wave = noise->octaves[i];
        wave.gradient *= octave_share(&wave, level);
        karst_pos at = pos;
        if (wave.lasting && octave_resolved(&wave, level) == 0) {
            at.x += (int32_t)((uint32_t)(pos.z >> level) * 0x9e3779b1U) >> (32 - level);
            at.z += (int32_t)((uint32_t)(pos.x >> level) * 0x9e3779b1U) >> (32 - level);
        }
        float part = octave_at(&wave, at, noise->dimensions == 3);
        total += noise->ridged ? -fabsf(part) : part;
    }
    return total + noise_hidden_mean(noise, level);
}

void reference_image_prepare(image *picture, const karst_image *source) {
    size_t size = (size_t)source->width * source->height * sizeof *source->samples;
    uint16_t *samples = NULL;
    assert_ok(samples = heap_allocate(NULL, size));
    assert_ok(image_prepare(NULL, picture, source, memcpy(samples, source->samples, size)));
}

float reference_image(const image *picture, karst_pos pos, int32_t level) {
    float plane[PLANE_FLOATS];
    image_fill_plane(picture, (plane_grid){pos, level}, plane);
    return plane[0];
}

static float pixel_at(reference *land, karst_pos pos) {
    if (!land->has_pixel || pos.x != land->pixel_pos.x || pos.z != land->pixel_pos.z)
        land->pixel = reference_image(&land->picture, pos, land->level);
    land->pixel_pos = pos;
    land->has_pixel = true;
    return land->pixel;
}

static float slope_at(reference *land, karst_field field, karst_pos pos) {
    int32_t cell = 1 << land->level;
    float x = reference_field(land, field, (karst_pos){pos.x + cell, 0, pos.z}) -
              reference_field(land, field, (karst_pos){pos.x - cell, 0, pos.z});
    float z = reference_field(land, field, (karst_pos){pos.x, 0, pos.z + cell}) -
              reference_field(land, field, (karst_pos){pos.x, 0, pos.z - cell});
    return sqrtf(x * x + z * z) / (float)(2 * cell);
}

float reference_field(reference *land, karst_field field, karst_pos pos) {
    if (!field)
        return 0;
    const karst_field_def *def = &land->recipe->fields[field - 1];
    float a = reference_field(land, def->a, pos), b = reference_field(land, def->b, pos);
    switch (def->op) {
    case KARST_FIELD_CONSTANT:
        return def->value;
    case KARST_FIELD_X:
        return (float)pos.x;
    case KARST_FIELD_Y:
        return (float)pos.y;
    case KARST_FIELD_Z:
        return (float)pos.z;
    case KARST_FIELD_ADD:
        return a + b;
    case KARST_FIELD_SUBTRACT:
        return a - b;
    case KARST_FIELD_MULTIPLY:
        return a * b;
    case KARST_FIELD_MIN:
        return fminf(a, b);
    case KARST_FIELD_MAX:
        return fmaxf(a, b);
    case KARST_FIELD_ABS:
        return fabsf(a);
    case KARST_FIELD_CLAMP:
        return fminf(fmaxf(a, b), reference_field(land, def->c, pos));
    case KARST_FIELD_SPLINE:
        return spline_at(&land->splines[field - 1], a);
    case KARST_FIELD_IMAGE:
        return pixel_at(land, pos);
    case KARST_FIELD_SLOPE:
        return slope_at(land, def->a, pos);
    default:
        return reference_noise(land->noises[field - 1], pos, land->level);
    }
}

bool reference_is_ground(reference *land, karst_pos pos) {
    return reference_field(land, land->recipe->density, pos) < 0;
}

bool is_within(int32_t y, int32_t min_y, int32_t below_y) {
    return y >= min_y && (!below_y || y < below_y);
}

bool reference_carver_holds(reference *land, karst_pos pos) {
    bool asked = false;
    for (size_t i = 0; i < land->recipe->carver_count; i++) {
        const karst_carver *carver = &land->recipe->carvers[i];
        asked |= is_within(pos.y, carver->min_y, carver->below_y) &&
                 reference_field(land, carver->where, pos) < 0;
    }
    return asked;
}

static bool is_carved(reference *land, karst_pos pos) {
    bool asked = reference_carver_holds(land, pos);
    for (karst_face face = 0; asked && face < KARST_FACE_COUNT; face++) {
        karst_pos next = karst_pos_beside(pos, face);
        if (face != KARST_FACE_DOWN && next.y < land->recipe->sea_level &&
            !reference_is_ground(land, next))
            return false;
    }
    return asked;
}

const char *reference_name(reference *land, karst_pos pos, int32_t depth) {
    const karst_recipe *recipe = land->recipe;
    if (pos.y < recipe->bedrock_level)
        return recipe->bedrock;
    if (depth == 0 && pos.y == recipe->sea_level - 1 &&
        reference_field(land, recipe->frozen, pos) < 0)
        return recipe->ice;
    if (depth == 0)
        return pos.y < recipe->sea_level ? recipe->sea : "air";
    if (is_carved(land, pos))
        return pos.y < recipe->lava_level ? recipe->lava : "air";
    bool wet = depth <= KARST_DEPTH_LIMIT && pos.y + depth < recipe->sea_level;
    for (size_t i = 0; i < recipe->rule_count; i++) {
        const karst_rule *rule = &recipe->rules[i];
        if (depth >= rule->min_depth && (!rule->max_depth || depth <= rule->max_depth) &&
            is_within(pos.y, rule->min_y, rule->below_y) &&
            rule->wetness != (wet ? KARST_DRY : KARST_WET) &&
            (!rule->where || reference_field(land, rule->where, pos) < 0))
            return rule->block;
    }
    return recipe->ground;
}

void reference_open(reference *land, const karst_recipe *recipe, uint64_t seed,
                    const karst_blocks *blocks, int32_t level) {
    *land = (reference){.recipe = recipe, .seed = seed, .blocks = blocks, .level = level};
    if (recipe->image.samples)
        reference_image_prepare(&land->picture, &recipe->image);
    assert_in_range(recipe->field_count, 0, SAMPLE_FIELD_LIMIT);
    for (size_t i = 0; i < recipe->field_count; i++) {
        const karst_field_def *def = &recipe->fields[i];
        int dimensions = field_noise_dimensions(def->op);
        if (dimensions) {
            assert_ok(land->noises[i] = karst_noise_create(NULL, &def->noise, dimensions, seed,
                                                           KARST_SIMD_PLAIN, &error));
            land->noises[i]->octaves[0].lasting = recipe_noise_lasts(recipe, def);
        }
        if (def->op == KARST_FIELD_SPLINE)
            spline_fit(&land->splines[i], def->points, def->point_count);
    }
}

void reference_close(reference *land) {
    for (size_t i = 0; i < land->recipe->field_count; i++)
        karst_noise_destroy(land->noises[i]);
    image_clear(&land->picture);
}

karst_block reference_block(const reference *land, const char *name) {
    karst_block block = KARST_AIR;
    assert_ok(karst_blocks_parse(land->blocks, name, &block, &error));
    return block;
}

void reference_bare_pillar(reference *land, karst_pos bottom, int32_t count, karst_block *found) {
    int32_t depth = 0;
    for (int32_t up = count - 1 + KARST_DEPTH_LIMIT; up >= 0; up--) {
        karst_pos pos = {bottom.x, bottom.y + up, bottom.z};
        depth = reference_is_ground(land, pos) ? depth + 1 : 0;
        if (up < count)
            found[up] = reference_block(land, reference_name(land, pos, depth));
    }
}

void reference_pillar(const karst_recipe *recipe, uint64_t seed, const karst_blocks *blocks,
                      karst_pos bottom, int32_t level, int32_t count, karst_block *found) {
    reference land;
    reference_open(&land, recipe, seed, blocks, level);
    reference_bare_pillar(&land, bottom, count, found);
    reference_close(&land);
}
