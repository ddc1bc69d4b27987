#include "terrain/recipe_check.h"

#include "terrain/formula.h"
#include "terrain/noise.h"
#include "terrain/spline.h"
#include "voxel/block_name.h"

#include <math.h>

#define VALUE_LIMIT 1e30F

/* Sampling runs a little past the world: beside its last columns, and above its top. */
enum { WORLD_MARGIN = 4 * CHUNK_SIZE };

bool refuse_part(karst_error *error, const char *part, size_t index) {
    return error && REFUSE(error, "%s %zu: %s", part, index + 1, error->message);
}

static bool within_limit(float value) {
    return fabsf(value) <= VALUE_LIMIT;
}

bool check_list(const void *items, size_t count, int limit, const char *what, karst_error *error) {
    if (count > (size_t)limit)
        return REFUSE(error, "it has %zu %s, and the limit is %d", count, what, limit);
    return items || !count || REFUSE(error, "its %s are counted but missing", what);
}

static bool check_points(const karst_field_def *def, karst_error *error) {
    if (!check_list(def->points, def->point_count, KARST_SPLINE_POINT_LIMIT, "points", error))
        return false;
    if (def->point_count < 2)
        return REFUSE(error, "a spline needs at least 2 points");
    for (size_t i = 0; i < def->point_count; i++) {
        if (!within_limit(def->points[i].in) || !within_limit(def->points[i].out))
            return REFUSE(error, "point %zu is not a pair of numbers within 1e30", i + 1);
        if (i > 0 && def->points[i].in - def->points[i - 1].in < 1 / VALUE_LIMIT)
            return REFUSE(error, "the input of point %zu must be above the one before", i + 1);
    }
    return true;
}

static range range_of_field(const karst_recipe *recipe, const karst_field_def *def,
                            const range *ranges) {
    range inputs[3] = {{0}};
    for (int i = 0; i < field_input_count(def->op); i++)
        inputs[i] = ranges[field_input(def, i)];
    spline curve;
    switch (def->op) {
    case KARST_FIELD_CONSTANT:
        return (range){def->value, def->value};
    case KARST_FIELD_X:
    case KARST_FIELD_Z:
        return range_padded((range){0, 0}, (float)(KARST_WORLD_RADIUS + WORLD_MARGIN));
    case KARST_FIELD_Y:
        return (range){0, KARST_WORLD_HEIGHT + WORLD_MARGIN};
    case KARST_FIELD_NOISE2:
    case KARST_FIELD_NOISE3:
        return NOISE_RANGE;
    case KARST_FIELD_IMAGE:
        return (range){recipe->image.low, recipe->image.high};
    case KARST_FIELD_SLOPE:
        return range_slope(inputs[0]);
    case KARST_FIELD_SPLINE:
        spline_fit(&curve, def->points, def->point_count);
        return spline_range(&curve, inputs[0]);
    default:
        return formula_range(formula_of(def), inputs[0], inputs[1], inputs[2]);
    }
}

static bool check_image(const karst_image *image, karst_error *error) {
    if (!image->samples || image->width == 0 || image->height == 0)
        return REFUSE(error, "it needs an image");
    if (image->width > KARST_IMAGE_SIDE_LIMIT || image->height > KARST_IMAGE_SIDE_LIMIT)
        return REFUSE(error, "an image may be at most %d pixels a side", KARST_IMAGE_SIDE_LIMIT);
    if (!(image->scale >= KARST_IMAGE_SCALE_MIN && image->scale <= KARST_IMAGE_SCALE_MAX))
        return REFUSE(error, "an image's scale must be from 1/%d to %d",
                      (int)(1 / KARST_IMAGE_SCALE_MIN), (int)KARST_IMAGE_SCALE_MAX);
    return image->low <= image->high || REFUSE(error, "an image's low must be at most its high");
}

/* A plane has no y, and its margin is enough for one slope. */
static bool check_slopes(const karst_recipe *recipe, karst_error *error) {
    bool unfit[KARST_FIELD_LIMIT + 1] = {false};
    for (size_t i = 0; i < recipe->field_count; i++) {
        const karst_field_def *def = &recipe->fields[i];
        if (def->op == KARST_FIELD_SLOPE && unfit[def->a])
            return REFUSE(error, "field %zu: a slope's input may depend on neither y nor a slope",
                          i + 1);
        unfit[i + 1] = def->op == KARST_FIELD_Y || def->op == KARST_FIELD_NOISE3 ||
                       def->op == KARST_FIELD_SLOPE;
        for (int input = 0; input < field_input_count(def->op); input++)
            unfit[i + 1] |= unfit[field_input(def, input)];
    }
    return true;
}

static bool check_field(const karst_recipe *recipe, size_t field, range *ranges,
                        karst_error *error) {
    const karst_field_def *def = &recipe->fields[field - 1];
    if ((unsigned)def->op >= KARST_FIELD_OP_COUNT)
        return REFUSE(error, "there is no operation %u", (unsigned)def->op);
    for (int i = 0; i < field_input_count(def->op); i++)
        if (field_input(def, i) == 0 || field_input(def, i) >= field)
            return REFUSE(error, "input %c must be an earlier field, not %u", "abc"[i],
                          field_input(def, i));
    int dimensions = field_noise_dimensions(def->op);
    if (dimensions && !noise_check(&def->noise, dimensions, error))
        return false;
    if (def->op == KARST_FIELD_SPLINE && !check_points(def, error))
        return false;
    if (def->op == KARST_FIELD_IMAGE && !check_image(&recipe->image, error))
        return false;
    ranges[field] = range_of_field(recipe, def, ranges);
    return (within_limit(ranges[field].low) && within_limit(ranges[field].high)) ||
           REFUSE(error, "its value must be a number that stays within 1e30");
}

static bool check_fields(const karst_recipe *recipe, range *ranges, karst_error *error) {
    if (!check_list(recipe->fields, recipe->field_count, KARST_FIELD_LIMIT, "fields", error))
        return false;
    ranges[0] = (range){0, 0};
    uint32_t octaves = 0;
    for (size_t i = 0; i < recipe->field_count; i++) {
        const karst_field_def *def = &recipe->fields[i];
        if (!check_field(recipe, i + 1, ranges, error))
            return refuse_part(error, "field", i);
        if (field_noise_dimensions(def->op))
            octaves += noise_octave_count(&def->noise);
    }
    return octaves <= KARST_RECIPE_OCTAVE_LIMIT ||
           REFUSE(error, "its noises have %u octaves in all, and the limit is %d", octaves,
                  KARST_RECIPE_OCTAVE_LIMIT);
}

bool check_reference(const karst_recipe *recipe, karst_field field, karst_error *error) {
    return field <= recipe->field_count ||
           REFUSE(error, "it uses field %u, but there are only %zu", field, recipe->field_count);
}

bool check_block_name(const char *name, bool needed, const char *what, karst_error *error) {
    if (!name)
        return !needed || REFUSE(error, "it needs a %s", what);
    return block_name_is_canonical(name) ||
           REFUSE(error, "its %s must be named like \"stone\" or \"water[level=0]\"", what);
}

bool check_number(int32_t value, int32_t limit, const char *what, karst_error *error) {
    return (value >= 0 && value <= limit) ||
           REFUSE(error, "its %s must be from 0 to %d, not %d", what, limit, value);
}

bool check_heights(int32_t min_y, int32_t below_y, karst_error *error) {
    return check_number(min_y, KARST_WORLD_HEIGHT - 1, "min_y", error) &&
           check_number(below_y, KARST_WORLD_HEIGHT, "below_y", error) &&
           (!below_y || min_y < below_y || REFUSE(error, "its below_y must be above its min_y"));
}

static bool check_rule(const karst_recipe *recipe, const karst_rule *rule, karst_error *error) {
    if (rule->max_depth > 0 && rule->min_depth > rule->max_depth)
        return REFUSE(error, "its max_depth must be at least its min_depth");
    return check_block_name(rule->block, true, "block", error) &&
           check_number(rule->min_depth, KARST_DEPTH_LIMIT, "min_depth", error) &&
           check_number(rule->max_depth, KARST_DEPTH_LIMIT, "max_depth", error) &&
           check_heights(rule->min_y, rule->below_y, error) &&
           check_number((int32_t)rule->wetness, KARST_DRY, "wetness", error) &&
           check_reference(recipe, rule->where, error);
}

static bool check_carver(const karst_recipe *recipe, const karst_carver *carver,
                         karst_error *error) {
    return (carver->where || REFUSE(error, "it needs a field that says where to carve")) &&
           check_reference(recipe, carver->where, error) &&
           check_heights(carver->min_y, carver->below_y, error);
}

static bool check_stages(const karst_recipe *recipe, karst_error *error) {
    if (!check_list(recipe->rules, recipe->rule_count, KARST_RULE_LIMIT, "rules", error) ||
        !check_list(recipe->carvers, recipe->carver_count, KARST_CARVER_LIMIT, "carvers", error))
        return false;
    for (size_t i = 0; i < recipe->rule_count; i++)
        if (!check_rule(recipe, &recipe->rules[i], error))
            return refuse_part(error, "rule", i);
    for (size_t i = 0; i < recipe->carver_count; i++)
        if (!check_carver(recipe, &recipe->carvers[i], error))
            return refuse_part(error, "carver", i);
    return check_reference(recipe, recipe->density, error) &&
           check_block_name(recipe->ground, recipe->density, "ground block", error) &&
           check_number(recipe->sea_level, KARST_WORLD_HEIGHT, "sea level", error) &&
           check_block_name(recipe->sea, recipe->sea_level, "sea block", error) &&
           check_reference(recipe, recipe->frozen, error) &&
           check_block_name(recipe->ice, recipe->frozen, "ice block", error) &&
           check_number(recipe->lava_level, KARST_WORLD_HEIGHT, "lava level", error) &&
           check_block_name(recipe->lava, recipe->lava_level, "lava block", error) &&
           check_number(recipe->bedrock_level, KARST_WORLD_HEIGHT, "bedrock level", error) &&
           check_block_name(recipe->bedrock, recipe->bedrock_level, "bedrock block", error);
}

static bool is_name(const char *text) {
    size_t length = 0;
    while (text[length] >= ' ' && text[length] <= '~')
        length++;
    return !text[length] && length > 0 && length <= KARST_RECIPE_NAME_LIMIT;
}

bool recipe_check(const karst_recipe *recipe, range ranges[KARST_FIELD_LIMIT + 1],
                  karst_error *error) {
    if (!recipe->name || !is_name(recipe->name))
        return REFUSE(error, "a terrain needs a name of 1 to %d printable ASCII characters",
                      KARST_RECIPE_NAME_LIMIT);
    if (check_fields(recipe, ranges, error) && check_slopes(recipe, error) &&
        check_stages(recipe, error) && check_scenery(recipe, error))
        return true;
    return error && REFUSE(error, "terrain \"%s\": %s", recipe->name, error->message);
}
