#include "support/test.h"
#include "terrain/recipe.h"
#include "terrain_reference.h"

#include <math.h>

enum { WIDTH = 40, HEIGHT = 30 };

static uint16_t pixels[HEIGHT * WIDTH];

static karst_image rough_image(float scale) {
    uint64_t random = 3;
    for (size_t i = 0; i < LENGTH(pixels); i++)
        pixels[i] = (uint16_t)random_between(&random, 20000, 50000);
    pixels[77] = 13107; /* a fifth of white */
    return (karst_image){pixels, WIDTH, HEIGHT, scale, 100, 600};
}

static float value_at(const image *picture, int32_t x, int32_t z) {
    return reference_image(picture, (karst_pos){x, 0, z}, 0);
}

static void each_pixel_is_met_at_its_centre_with_the_top_row_north(void **state) {
    (void)state;
    karst_image source = rough_image(10);
    image picture;
    reference_image_prepare(&picture, &source);
    for (int32_t z = 0; z < HEIGHT; z++)
        for (int32_t x = 0; x < WIDTH; x++) {
            float wanted = 100 + 500 * (float)pixels[z * WIDTH + x] / UINT16_MAX;
            assert_float_equal(value_at(&picture, x * 10 - 195, z * 10 - 145), wanted, 0.001);
        }
    image_clear(&picture);
}

/* A crease would bend by about a pixel's rise over its width: up to 2 blocks here. */
static void it_has_no_creases_and_sinks_to_its_lowest_pixel(void **state) {
    (void)state;
    karst_image source = rough_image(100);
    image picture;
    reference_image_prepare(&picture, &source);
    float before = 200, last = 200;
    for (int32_t x = -4100; x < 4100; x++) {
        float next = value_at(&picture, x, 333);
        assert_true(fabsf(next - 2 * last + before) < 0.2F);
        before = last;
        last = next;
    }
    assert_float_equal(last, 200, 0.001);
    assert_float_equal(value_at(&picture, KARST_WORLD_RADIUS, -KARST_WORLD_RADIUS), 200, 0.001);
    image_clear(&picture);
}

static void coarse_levels_see_the_mean_of_a_fine_pattern(void **state) {
    (void)state;
    for (size_t i = 0; i < LENGTH(pixels); i++)
        pixels[i] = (i + i / WIDTH) % 2 ? UINT16_MAX : 0;
    image picture;
    reference_image_prepare(&picture, &(karst_image){pixels, WIDTH, HEIGHT, 2, 0, 100});
    for (int32_t level = 2; level <= KARST_LEVEL_MAX; level++)
        for (int32_t x = -39; x < 39; x += 7)
            assert_float_equal(reference_image(&picture, (karst_pos){x, 0, 5}, level), 50, 0.01);
    image_clear(&picture);
}

static void bounds_from_one_sample_hold_across_its_cell(void **state) {
    (void)state;
    uint64_t random = 1;
    for (int i = 0; i < 300; i++) {
        karst_image source = rough_image(exp2f(random_float(&random, 0, 8)));
        image picture;
        reference_image_prepare(&picture, &source);
        int32_t level = random_between(&random, 1, 5), half = 1 << (level - 1);
        int32_t x = (int32_t)(source.scale * random_float(&random, -30, 30));
        float sample = reference_image(&picture, (karst_pos){x, 0, 0}, level);
        range bounds = image_range(&picture, (range){sample, sample}, level);
        float real = value_at(&picture, x + half, -half);
        assert_true(real >= bounds.low && real <= bounds.high);
        image_clear(&picture);
    }
}

static void a_recipe_keeps_every_sample(void **state) {
    (void)state;
    karst_recipe recipe = {"real", &(karst_field_def){.op = KARST_FIELD_IMAGE}, 1,
                           .image = rough_image(3)};
    size_t size = 0;
    uint8_t *bytes = NULL;
    recipe_room *room = NULL;
    assert_ok(bytes = recipe_encode(NULL, &recipe, &size, &error));
    assert_ok(room = recipe_decode(NULL, bytes, size, &error));
    assert_memory_equal(room->recipe.image.samples, pixels, sizeof pixels);
    karst_free(room->samples);
    karst_free(room);
    for (size_t cut = 0; cut < size; cut += 13)
        assert_null(recipe_decode(NULL, bytes, cut, NULL));
    karst_free(bytes);
}

static void smooth_ground_is_stored_in_under_a_byte_a_pixel(void **state) {
    (void)state;
    for (int32_t z = 0; z < HEIGHT; z++)
        for (int32_t x = 0; x < WIDTH; x++)
            pixels[z * WIDTH + x] = (uint16_t)(30000 + 9000 * sin(x / 30.0) * cos(z / 40.0));
    size_t size = 0;
    karst_free(image_pack(NULL, &(karst_image){pixels, WIDTH, HEIGHT, 1, 0, 1}, &size));
    assert_in_range(size, 1, LENGTH(pixels));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_pixel_is_met_at_its_centre_with_the_top_row_north),
        cmocka_unit_test(it_has_no_creases_and_sinks_to_its_lowest_pixel),
        cmocka_unit_test(coarse_levels_see_the_mean_of_a_fine_pattern),
        cmocka_unit_test(bounds_from_one_sample_hold_across_its_cell),
        cmocka_unit_test(a_recipe_keeps_every_sample),
        cmocka_unit_test(smooth_ground_is_stored_in_under_a_byte_a_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
