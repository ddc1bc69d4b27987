#include "support/test.h"
#include "terrain/noise.h"
#include "terrain_reference.h"

#include <math.h>
#include <string.h>

static float grid[CHUNK_VOLUME];

static karst_noise *create(karst_noise_def def, int dimensions, uint64_t seed, karst_simd simd) {
    karst_noise *noise = NULL;
    assert_ok(noise = karst_noise_create(NULL, &def, dimensions, seed, simd, &error));
    return noise;
}

static karst_pos random_corner(uint64_t *random) {
    karst_pos corner = {random_coordinate(random), 0, 0};
    corner.y = random_coordinate(random);
    corner.z = random_coordinate(random);
    return corner;
}

static int32_t grid_size(int dimensions) {
    return dimensions == 3 ? CHUNK_VOLUME : CHUNK_AREA;
}

static void grids_equal_single_points_at_every_simd_level(void **state) {
    (void)state;
    for (karst_simd simd = KARST_SIMD_PLAIN; simd < KARST_SIMD_COUNT; simd++) {
        uint64_t random = 1;
        for (int round = 0; round < 80 && karst_simd_available(simd); round++) {
            karst_noise *noise = create(random_noise(&random), 2 + round % 2, random, simd);
            karst_pos corner = random_corner(&random);
            karst_noise_grid(noise, corner, grid);
            for (int32_t i = round % 31; i < grid_size(noise->dimensions); i += 31) {
                karst_pos pos = {corner.x + i % CHUNK_SIZE, corner.y + i / CHUNK_AREA,
                                 corner.z + i / CHUNK_SIZE % CHUNK_SIZE};
                assert_true(grid[i] == reference_noise(noise, pos, 0));
                assert_true(fabsf(grid[i]) <= NOISE_RANGE.high);
            }
            karst_noise_destroy(noise);
        }
    }
}

/* Heights are so far apart that the levels which a sheet keeps displace each other. */
static void sheets_equal_single_points_at_every_simd_level(void **state) {
    (void)state;
    for (karst_simd simd = KARST_SIMD_PLAIN; simd < KARST_SIMD_COUNT; simd++) {
        if (!karst_simd_available(simd))
            continue;
        uint64_t random = 4;
        karst_noise *noise = create((karst_noise_def){{40, 6, 25}, .octaves = 2}, 3, 7, simd);
        plane_grid place = {random_corner(&random), 0};
        for (int32_t highest = 1; highest < KARST_WORLD_HEIGHT; highest *= 5) {
            float heights[PLANE_FLOATS];
            plane_mask wanted;
            for (int i = 0; i < PLANE_FLOATS; i++)
                heights[i] = (float)random_between(&random, 0, highest);
            for (int row = 0; row < PLANE_ROWS; row++)
                wanted.rows[row] = (uint32_t)hash_mix(++random);
            noise->kernels->sheet(noise, place, heights, &wanted, grid);
            for (int i = 0; i < PLANE_FLOATS; i++) {
                karst_pos pos = {place.corner.x + i % PLANE_WIDTH, (int32_t)heights[i],
                                 place.corner.z + i / PLANE_WIDTH};
                if (wanted.rows[i / ROW_WIDTH] >> i % ROW_WIDTH & 1)
                    assert_true(grid[i] == reference_noise(noise, pos, 0));
            }
        }
        karst_noise_destroy(noise);
    }
}

static void bounds_hold_every_sample_and_are_close_for_long_waves(void **state) {
    (void)state;
    uint64_t random = 2;
    for (int round = 0; round < 300; round++) {
        karst_noise_def def = random_noise(&random);
        bool long_wave = round % 10 == 0;
        if (long_wave)
            def = (karst_noise_def){.wavelength = {400, 400, 400}};
        karst_noise *noise = create(def, 3, random, KARST_SIMD_BEST);
        karst_pos corner = random_corner(&random);
        range bands[BAND_COUNT];
        noise->kernels->bound(noise, corner, bands);
        karst_noise_grid(noise, corner, grid);
        bool held = true;
        for (int32_t i = 0; i < CHUNK_VOLUME; i++) {
            range band = bands[i / CHUNK_AREA / BAND_HEIGHT];
            held &= grid[i] >= band.low && grid[i] <= band.high;
        }
        assert_true(held);
        assert_true(!long_wave || bands[0].high - bands[0].low < 0.3F);
        karst_noise_destroy(noise);
    }
}

/* The mean product of two noises over many places, the second a step away from the first. */
static double covariance(karst_noise *a, karst_noise *b, karst_pos step) {
    enum { PLACES = 20000 };
    uint64_t random = 3;
    double sum = 0;
    for (int i = 0; i < PLACES; i++) {
        karst_pos pos = {random_between(&random, 999000000, 1000000000), i,
                         random_between(&random, -50000, 50000)};
        karst_pos next = {pos.x + step.x, pos.y + step.y, pos.z + step.z};
        sum += reference_noise(a, pos, 0) * reference_noise(b, next, 0);
    }
    return sum / PLACES;
}

static void noise_is_alike_in_all_directions_and_unlike_other_noise(void **state) {
    (void)state;
    karst_noise_def def = {.wavelength = {21.3F, 21.3F, 21.3F}};
    karst_noise *noise = create(def, 3, 5, KARST_SIMD_BEST);
    karst_noise *reseeded = create(def, 3, 6, KARST_SIMD_BEST);
    def.salt = 1;
    karst_noise *salted = create(def, 3, 5, KARST_SIMD_BEST);
    const karst_pos here = {0}, steps[] = {{5, 0, 0}, {0, 5, 0}, {0, 0, 5}, {3, 0, 4}, {-4, 3, 0}};
    double variance = covariance(noise, noise, here);
    assert_true(variance > 0.04 && variance < 0.06);
    double along_x = covariance(noise, noise, steps[0]);
    assert_true(along_x > variance / 2);
    for (size_t i = 1; i < LENGTH(steps); i++)
        assert_true(fabs(covariance(noise, noise, steps[i]) - along_x) < variance / 20);
    assert_true(fabs(covariance(noise, reseeded, here)) < variance / 25);
    assert_true(fabs(covariance(noise, salted, here)) < variance / 25);
    karst_noise_destroy(noise);
    karst_noise_destroy(reseeded);
    karst_noise_destroy(salted);
}

/* Worlds keep only their recipe, so a change to any of these would change worlds that exist. */
static void noise_has_the_bits_that_it_always_had(void **state) {
    (void)state;
    static const uint64_t FROZEN[] = {0x7e17527c6aa84739U, 0x4ec38c2b38eec0daU, 0x1d8627e249951691U,
                                      0x98f3c6bcadccb21fU};
    for (size_t kind = 0; kind < LENGTH(FROZEN); kind++) {
        karst_noise_def def = {{100, 37.5F, 61}, 4, 2.2F, 0.45F, kind >= 2, 9};
        karst_noise *noise = create(def, kind % 2 ? 3 : 2, 2027, KARST_SIMD_BEST);
        karst_noise_grid(noise, (karst_pos){KARST_WORLD_RADIUS, 70, -KARST_WORLD_RADIUS}, grid);
        uint64_t hash = 0;
        for (int32_t i = 0; i < grid_size(noise->dimensions); i++) {
            uint32_t bits = 0;
            memcpy(&bits, &grid[i], sizeof bits);
            hash = hash_mix(hash + bits);
        }
        assert_int_equal(hash, FROZEN[kind]);
        karst_noise_destroy(noise);
    }
}

static void bad_definitions_are_refused_with_the_reason(void **state) {
    (void)state;
    const struct {
        karst_noise_def def;
        int dimensions;
        const char *reason;
    } cases[] = {
        {{.wavelength = {8, 8, 8}}, 4, "2 or 3 dimensions"},
        {{.wavelength = {8, 0, 8}}, 3, "along y"},
        {{.wavelength = {NAN, 8, 8}}, 2, "along x"},
        {{.wavelength = {8, 8, 2e6F}}, 2, "along z"},
        {{.wavelength = {8, 8, 8}, .octaves = 4}, 2, "fewer octaves"},
        {{.wavelength = {8, 8, 8}, .octaves = 17, .lacunarity = 1}, 2, "at most 16 octaves"},
        {{.wavelength = {8, 8, 8}, .lacunarity = 0.5F}, 2, "lacunarity"},
        {{.wavelength = {8, 8, 8}, .gain = -1}, 2, "gain"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        karst_error error = {0};
        assert_null(karst_noise_create(NULL, &cases[i].def, cases[i].dimensions, 0, KARST_SIMD_BEST,
                                       &error));
        assert_int_equal(error.code, KARST_ERROR_INVALID);
        assert_non_null(strstr(error.message, cases[i].reason));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grids_equal_single_points_at_every_simd_level),
        cmocka_unit_test(sheets_equal_single_points_at_every_simd_level),
        cmocka_unit_test(bounds_hold_every_sample_and_are_close_for_long_waves),
        cmocka_unit_test(noise_is_alike_in_all_directions_and_unlike_other_noise),
        cmocka_unit_test(noise_has_the_bits_that_it_always_had),
        cmocka_unit_test(bad_definitions_are_refused_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
