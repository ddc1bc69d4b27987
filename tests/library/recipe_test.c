#include "support/test.h"
#include "terrain/recipe.h"
#include "terrain_reference.h"

#include <math.h>
#include <string.h>
#include <xxhash.h>

static uint8_t *encode_random(uint64_t seed, size_t *size) {
    sample_recipe sample;
    random_recipe(&sample, &seed, 0);
    random_scenery(&sample, &seed);
    uint8_t *bytes = NULL;
    assert_ok(bytes = recipe_encode(NULL, &sample.recipe, size, &error));
    return bytes;
}

static void assert_corrupt(const uint8_t *bytes, size_t size, const char *reason) {
    karst_error error = {0};
    assert_null(recipe_decode(NULL, bytes, size, &error));
    assert_int_equal(error.code, KARST_ERROR_CORRUPT);
    assert_non_null(strstr(error.message, reason));
}

static void the_stored_form_is_as_documented(void **state) {
    (void)state;
    const karst_field_def fields[] = {
        {.op = KARST_FIELD_Y, .value = 7}, /* which it ignores */
        {.value = 1},
        {.op = KARST_FIELD_SUBTRACT, .a = 1, .b = 2},
        {.op = KARST_FIELD_NOISE2, .noise = {{8, 99, 32}, 2, 2, 0.5F, true, 0x01020304}},
        {KARST_FIELD_SPLINE, 4, .points = (karst_spline_point[]){{0, 1}, {1, 2}}, 2}};
    const karst_recipe recipe = {"n",
                                 fields,
                                 LENGTH(fields),
                                 .density = 3,
                                 "g",
                                 .sea_level = 300,
                                 "s",
                                 .rules = &(karst_rule){"r", 1, 2, 3, 4, KARST_DRY, 5},
                                 1,
                                 &(karst_carver){4, 6, 7},
                                 1,
                                 .bedrock_level = 1,
                                 "b"};
    static const char EXPECTED[] = "KRCP\1\0n\0\5\0"
                                   "\2\0"
                                   "\0\0\0\0\x80\x3f"
                                   "\7\0\1\0\2\0"
                                   "\4\0\0\0\0\x41\0\0\0\x42\2\0\0\0\0\x40\0\0\0\x3f\1\0\4\3\2\1"
                                   "\15\0\4\0\2\0\0\0\0\0\0\0\x80\x3f\0\0\x80\x3f\0\0\0\x40"
                                   "\3\0g\0\0\0\x2c\1s\0"
                                   "\1\0r\0\1\0\2\0\3\0\4\0\2\0\5\0"
                                   "\1\0\4\0\6\0\7\0"
                                   "\0\0\0\1\0b\0"
                                   "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0";
    size_t size = 0;
    uint8_t *bytes = NULL;
    assert_ok(bytes = recipe_encode(NULL, &recipe, &size, &error));
    assert_int_equal(size - 4, sizeof EXPECTED - 1);
    assert_memory_equal(bytes, EXPECTED, size - 4);
    karst_free(bytes);
}

static void every_cut_and_every_changed_byte_is_refused(void **state) {
    (void)state;
    size_t size = 0;
    uint8_t *bytes = encode_random(1, &size);
    for (size_t i = 0; i < size; i++) {
        assert_corrupt(bytes, i, "recipe");
        bytes[i] ^= (uint8_t)(1 << i % 8);
        assert_corrupt(bytes, size, "recipe");
        bytes[i] ^= (uint8_t)(1 << i % 8);
    }
    assert_corrupt(NULL, 0, "not a recipe");
    bytes[4] = 2;
    assert_corrupt(bytes, size, "newer Karst");
    karst_free(bytes);
}

static void reseal(uint8_t *bytes, size_t size) {
    uint32_t checksum = XXH32(bytes, size - 4, 0);
    for (size_t i = 0; i < 4; i++)
        bytes[size - 4 + i] = (uint8_t)(checksum >> i * 8);
}

static void damage_under_a_good_checksum_is_refused_or_harmless(void **state) {
    (void)state;
    karst_blocks *blocks = test_blocks_create();
    int refused = 0, run = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        size_t size = 0;
        uint8_t *bytes = encode_random(seed, &size);
        uint64_t random = seed;
        size_t victim = random_next(&random) % size;
        bytes[victim] = (uint8_t)random_next(&random);
        reseal(bytes, size);
        karst_error error = {0};
        terrain *land =
            terrain_compile(bytes, size, seed, blocks, karst_simd_resolve(KARST_SIMD_BEST), &error);
        karst_free(bytes);
        assert_int_equal(error.code, land ? KARST_OK : KARST_ERROR_CORRUPT);
        refused += !land;
        generator *work = land ? generator_create(land) : NULL;
        column *stack = work ? generator_run(work, (column_pos){0, 0}) : NULL;
        run += stack != NULL;
        static relief shape;
        if (work)
            generator_run_far(work, (karst_tile_pos){(int32_t)(seed % 6), 0, 0}, &shape);
        column_release(stack);
        generator_destroy(work);
        terrain_destroy(land);
    }
    assert_true(refused > 20 && run > 20 && refused + run == 200);
    karst_blocks_destroy(blocks);
}

static void assert_refused(karst_recipe recipe, const char *reason) {
    karst_error error = {0};
    size_t size = 0;
    recipe.name = recipe.name ? recipe.name : "bad";
    assert_null(recipe_encode(NULL, &recipe, &size, NULL));
    assert_null(recipe_encode(NULL, &recipe, &size, &error));
    assert_int_equal(error.code, KARST_ERROR_INVALID);
    if (!strstr(error.message, reason))
        fail_msg("\"%s\" does not say \"%s\"", error.message, reason);
}

static void assert_field_refused(karst_field_def def, const char *reason) {
    const karst_field_def fields[] = {{.value = 1e20F}, def};
    assert_refused((karst_recipe){.fields = fields, .field_count = 2}, reason);
}

static void assert_spline_refused(karst_spline_point second, size_t count, const char *reason) {
    const karst_spline_point points[] = {{0, 0}, second};
    assert_field_refused((karst_field_def){KARST_FIELD_SPLINE, 1, .points = points, count}, reason);
}

static void bad_fields_are_refused_with_the_reason(void **state) {
    (void)state;
    assert_field_refused((karst_field_def){.op = KARST_FIELD_OP_COUNT}, "no operation 16");
    assert_field_refused((karst_field_def){.op = KARST_FIELD_ADD, .a = 1, .b = 2},
                         "terrain \"bad\": field 2: input b must be an earlier field");
    assert_field_refused((karst_field_def){.op = KARST_FIELD_ABS}, "input a");
    assert_field_refused((karst_field_def){.value = NAN}, "within 1e30");
    assert_field_refused((karst_field_def){.op = KARST_FIELD_MULTIPLY, .a = 1, .b = 1}, "1e30");
    assert_field_refused((karst_field_def){.op = KARST_FIELD_NOISE3}, "wavelength");
    assert_spline_refused((karst_spline_point){1, 1}, 1, "at least 2 points");
    assert_spline_refused((karst_spline_point){1, 1}, 33, "the limit is 32");
    assert_spline_refused((karst_spline_point){0, 1}, 2, "above the one before");
    assert_spline_refused((karst_spline_point){1, INFINITY}, 2, "point 2");

    karst_field_def noises[KARST_RECIPE_OCTAVE_LIMIT / KARST_OCTAVE_LIMIT + 1];
    for (size_t i = 0; i < LENGTH(noises); i++)
        noises[i] =
            (karst_field_def){KARST_FIELD_NOISE2, .noise = {{1e6F, 0, 1e6F}, .octaves = 16}};
    assert_refused((karst_recipe){.fields = noises, .field_count = LENGTH(noises)}, "272 octaves");
    assert_refused((karst_recipe){.fields = noises, .field_count = 1025}, "the limit is 1024");
    assert_refused((karst_recipe){.field_count = 1}, "missing");
}

static void assert_image_refused(karst_image picture, const char *reason) {
    assert_refused(
        (karst_recipe){.fields = &(karst_field_def){.op = KARST_FIELD_IMAGE}, 1, .image = picture},
        reason);
}

static void bad_images_and_slopes_are_refused_with_the_reason(void **state) {
    (void)state;
    const uint16_t pixel = 0;
    assert_image_refused((karst_image){0}, "needs an image");
    assert_image_refused((karst_image){&pixel, 1, 16385, 1, 0, 1}, "at most 16384");
    assert_image_refused((karst_image){&pixel, 1, 1, NAN, 0, 1}, "from 1/16 to 65536");
    assert_image_refused((karst_image){&pixel, 1, 1, 1, 2, 1}, "at most its high");
    karst_field_def fields[] = {
        {.op = KARST_FIELD_Y}, {.op = KARST_FIELD_ABS, 1}, {.op = KARST_FIELD_SLOPE, 2}};
    assert_refused((karst_recipe){.fields = fields, LENGTH(fields)}, "field 3: a slope's input");
    fields[0].op = KARST_FIELD_X;
    fields[1].op = KARST_FIELD_SLOPE;
    assert_refused((karst_recipe){.fields = fields, LENGTH(fields)}, "field 3: a slope's input");
}

static void assert_rule_refused(karst_rule rule, const char *reason) {
    assert_refused((karst_recipe){.rules = &rule, .rule_count = 1}, reason);
}

static void bad_stages_are_refused_with_the_reason(void **state) {
    (void)state;
    assert_refused((karst_recipe){.name = ""}, "needs a name");
    assert_refused((karst_recipe){.name = "two\nlines"}, "needs a name");
    assert_refused((karst_recipe){.density = 1}, "uses field 1");
    assert_refused((karst_recipe){.sea_level = 5}, "needs a sea block");
    assert_refused((karst_recipe){.sea = "Deep Water"}, "sea block must be named");
    assert_refused((karst_recipe){.lava_level = -1}, "lava level must be from 0 to 16384");
    assert_refused((karst_recipe){.carvers = &(karst_carver){0}, 1}, "carver 1: it needs a field");
    assert_rule_refused((karst_rule){0}, "rule 1: it needs a block");
    assert_rule_refused((karst_rule){"dirt", .max_depth = 17}, "from 0 to 16");
    assert_rule_refused((karst_rule){"dirt", .min_depth = 3, .max_depth = 2}, "at least");
    assert_rule_refused((karst_rule){"dirt", .min_y = 9, .below_y = 9}, "above its min_y");
    assert_rule_refused((karst_rule){"dirt", .where = 4}, "uses field 4");
}

static const karst_template PEBBLE = {{1, 1, 1},
                                      {0, 0, 0},
                                      &(karst_template_block){"p", KARST_REPLACES_OPEN},
                                      1,
                                      (const uint8_t[]){1},
                                      3};

static void scenery_is_stored_as_documented(void **state) {
    (void)state;
    const karst_recipe recipe = {
        "n",
        &(karst_field_def){.op = KARST_FIELD_X},
        1,
        .frozen = 1,
        "i",
        .templates = &PEBBLE,
        1,
        &(karst_scatter){"s", 0, 1, true, 40, 9, KARST_SEAT_FLOOR, 5, 6, 7, 1, 0, KARST_DRY, {"o"}},
        1,
        &(karst_cover){"c", {"a", "b"}, 1, 2, 3},
        1,
        &(karst_biome){"m", 1},
        1,
        {1, 0, 1},
        {true, {1, 2, 3}, {4, 5, 6}}};
    static const char EXPECTED[] =
        "\1\0i\0"
        "\1\0\1\0\1\0\1\0\0\0\0\0\0\0\3\0\1\0p\0\1\0\1"
        "\1\0s\0\0\0\1\0\1\0\50\0\11\0\0\0\3\0\5\0\6\0\7\0\1\0\0\0\2\0\1\0o\0"
        "\1\0c\0\2\0a\0b\0\1\0\2\0\3\0"
        "\1\0m\0\1\0"
        "\1\0\0\0\1\0\1\0\1\2\3\4\5\6";
    size_t size = 0, added = sizeof EXPECTED - 1;
    uint8_t *bytes = NULL;
    assert_ok(bytes = recipe_encode(NULL, &recipe, &size, &error));
    assert_memory_equal(bytes + size - 4 - added, EXPECTED, added);
    karst_free(bytes);
}

static void assert_template_refused(karst_template given, const char *reason) {
    assert_refused((karst_recipe){.templates = &given, 1}, reason);
}

static void assert_scatter_refused(karst_scatter given, const char *reason) {
    given.template_count = 1;
    assert_refused((karst_recipe){.fields = &(karst_field_def){.op = KARST_FIELD_Y},
                                  1,
                                  .templates = &PEBBLE,
                                  1,
                                  &given,
                                  1},
                   reason);
}

static void bad_scenery_is_refused_with_the_reason(void **state) {
    (void)state;
    assert_template_refused((karst_template){.size = {513, 1, 1}}, "template 1: its size along x");
    assert_template_refused((karst_template){{1, 1, 1}, .anchor = {0, 1, 0}}, "anchor");
    assert_template_refused((karst_template){.size = {1, 1, 1}}, "needs cells");
    assert_template_refused((karst_template){{1, 1, 1}, .cells = PEBBLE.cells}, "has block 1");
    assert_scatter_refused((karst_scatter){.first_template = 1}, "scatter 1: it must use");
    assert_scatter_refused((karst_scatter){.spacing = 1}, "from 2 to 16384");
    assert_scatter_refused((karst_scatter){"hut", .spacing = 8}, "from 32 to 16384");
    assert_scatter_refused((karst_scatter){"Big Hut", .spacing = 80}, "lower-case");
    assert_scatter_refused((karst_scatter){.spacing = 8, .chance = 1}, "may not depend on y");
    assert_scatter_refused((karst_scatter){.spacing = 8, .seat = KARST_SEAT_BURIED}, "below_y");
    assert_scatter_refused(
        (karst_scatter){.spacing = 2, .seat = KARST_SEAT_BURIED, .below_y = 99, .spacing_y = 1},
        "the limit is 4096");
    assert_scatter_refused((karst_scatter){.seat = KARST_SEAT_SEA, .on = {"dirt"}}, "stand on");
    assert_refused((karst_recipe){.covers = &(karst_cover){.block = "fern"}, 1},
                   "cover 1: it needs");
    assert_refused((karst_recipe){.covers = &(karst_cover){"fern", .on = {"fern"}}, 1},
                   "a cover's block");
    assert_refused((karst_recipe){.biomes = &(karst_biome){0}, 1}, "biome 1: its name");
    assert_refused((karst_recipe){.tint = {0, 0, 3}}, "uses field 3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stored_form_is_as_documented),
        cmocka_unit_test(every_cut_and_every_changed_byte_is_refused),
        cmocka_unit_test(damage_under_a_good_checksum_is_refused_or_harmless),
        cmocka_unit_test(bad_fields_are_refused_with_the_reason),
        cmocka_unit_test(bad_images_and_slopes_are_refused_with_the_reason),
        cmocka_unit_test(bad_stages_are_refused_with_the_reason),
        cmocka_unit_test(scenery_is_stored_as_documented),
        cmocka_unit_test(bad_scenery_is_refused_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
