/* Reliefs, as generator_run_far() makes them. */
#include "support/test.h"
#include "terrain/noise.h"
#include "terrain_reference.h"

#include <string.h>

/* Random recipes have no ground above this. */
enum { TALLEST = 400 };

typedef struct trial {
    sample_recipe sample;
    uint64_t seed, random;
    karst_tile_pos pos;
    machine made;
    relief shape, other;
} trial;

static void trial_begin(trial *run, uint64_t seed, karst_blocks *blocks) {
    run->seed = run->random = seed;
    random_recipe(&run->sample, &run->random, 0);
    run->sample.recipe.carver_count = 0;
    for (size_t i = 0; i < run->sample.recipe.rule_count; i++)
        if (strcmp(run->sample.rules[i].block, "air") == 0)
            run->sample.rules[i].block = "cobblestone";
    run->pos.level = seed % 3 ? (int32_t)(seed % 5) : (int32_t)(seed / 3 % (KARST_LEVEL_MAX + 1));
    run->pos.x = random_coordinate(&run->random) >> (CHUNK_SHIFT + run->pos.level);
    run->pos.z = random_coordinate(&run->random) >> (CHUNK_SHIFT + run->pos.level);
    run->made = machine_create(&run->sample.recipe, seed, blocks, KARST_SIMD_BEST);
    generator_run_far(run->made.work, run->pos, &run->shape);
}

static void for_trials(karst_blocks *blocks, uint64_t count,
                       void (*check)(trial *run, karst_blocks *blocks)) {
    static trial run;
    for (uint64_t seed = 0; seed < count; seed++) {
        trial_begin(&run, seed, blocks);
        check(&run, blocks);
        machine_destroy(run.made);
    }
}

static void assert_same_pillar(const pillar *a, const pillar *b) {
    assert_int_equal(a->count, b->count);
    for (uint32_t i = 0; i < a->count; i++) {
        assert_int_equal(a->slabs[i].bottom, b->slabs[i].bottom);
        assert_int_equal(a->slabs[i].top, b->slabs[i].top);
        assert_int_equal(a->slabs[i].surface, b->slabs[i].surface);
        assert_int_equal(a->slabs[i].body, b->slabs[i].body);
    }
}

static bool is_ground(karst_block block) {
    return block != KARST_AIR && block != WATER;
}

static void compare_pillar(const pillar *cell, const karst_block *wanted, int32_t level) {
    assert_in_range(cell->count, 0, RELIEF_SLAB_LIMIT - 2);
    int32_t room = TALLEST - 1;
    for (const slab *layer = cell->slabs; layer < cell->slabs + cell->count; layer++) {
        assert_in_range(layer->top, layer->bottom + 1, room);
        room = layer->bottom;
        assert_false(layer->built);
        if (layer->surface == WATER)
            continue;
        assert_true(is_ground(wanted[layer->top - 1]) && !is_ground(wanted[layer->top]));
        assert_int_equal(layer->surface, wanted[layer->top - 1]);
        assert_true(layer->bottom == 0 || !is_ground(wanted[layer->bottom - 1]));
        int32_t body = max_i32(layer->top - 8, layer->bottom), hollow = body;
        while (is_ground(wanted[hollow]))
            hollow++;
        if (hollow == layer->top)
            assert_int_equal(layer->body, wanted[body]);
    }
    for (int32_t y = 0; y < TALLEST; y += min_i32(1 << level, 16)) {
        bool within = false;
        for (const slab *layer = cell->slabs; layer < cell->slabs + cell->count; layer++)
            within |= y >= layer->bottom && y < layer->top &&
                      (layer->surface != WATER || wanted[y] == WATER);
        assert_true(within || wanted[y] == KARST_AIR);
    }
}

static void check_against_reference(trial *run, karst_blocks *blocks) {
    int32_t width = 1 << run->pos.level;
    for (int i = 0; i < 6 && run->shape.ceiling < TALLEST; i++) {
        int32_t x = random_between(&run->random, -1, CHUNK_SIZE);
        int32_t z = random_between(&run->random, -1, CHUNK_SIZE);
        karst_pos centre = {(run->pos.x * CHUNK_SIZE + x) * width + width / 2, 0,
                            (run->pos.z * CHUNK_SIZE + z) * width + width / 2};
        karst_block wanted[TALLEST];
        reference_pillar(&run->sample.recipe, run->seed, blocks, centre, run->pos.level, TALLEST,
                         wanted);
        compare_pillar(&run->shape.cells[z + 1][x + 1], wanted, run->pos.level);
    }
}

static void random_recipes_match_the_reference_at_every_level(void **blocks) {
    for_trials(*blocks, 120, check_against_reference);
}

static void check_borders(trial *run, karst_blocks *blocks) {
    (void)blocks;
    for (int south = 0; south < 2; south++) {
        karst_tile_pos next = {run->pos.level, run->pos.x + !south, run->pos.z + south};
        generator_run_far(run->made.work, next, &run->other);
        assert_int_equal(run->shape.datum, run->other.datum);
        for (int z = south ? CHUNK_SIZE : 0; z < RELIEF_SPAN; z++)
            for (int x = south ? 0 : CHUNK_SIZE; x < RELIEF_SPAN; x++)
                assert_same_pillar(
                    &run->shape.cells[z][x],
                    &run->other.cells[z - south * CHUNK_SIZE][x - !south * CHUNK_SIZE]);
    }
}

static void neighbours_agree_on_their_borders(void **blocks) {
    for_trials(*blocks, 60, check_borders);
}

static void check_simd(trial *run, karst_blocks *blocks) {
    for (karst_simd simd = KARST_SIMD_PLAIN; simd < KARST_SIMD_COUNT; simd++) {
        if (!karst_simd_available(simd))
            continue;
        machine made = machine_create(&run->sample.recipe, run->seed, blocks, simd);
        generator_run_far(made.work, run->pos, &run->other);
        machine_destroy(made);
        assert_int_equal(run->shape.ceiling, run->other.ceiling);
        for (int z = 0; z < RELIEF_SPAN; z++)
            for (int x = 0; x < RELIEF_SPAN; x++)
                assert_same_pillar(&run->shape.cells[z][x], &run->other.cells[z][x]);
    }
}

static void every_simd_level_gives_the_same_relief(void **blocks) {
    for_trials(*blocks, 40, check_simd);
}

static void check_ceiling(trial *run, karst_blocks *blocks) {
    (void)blocks;
    int32_t width = 1 << run->pos.level;
    for (int i = 0; i < 3; i++) {
        karst_tile_pos part = {0, run->pos.x * width + random_between(&run->random, 0, width - 1),
                               0};
        part.z = run->pos.z * width + random_between(&run->random, 0, width - 1);
        generator_run_far(run->made.work, part, &run->other);
        for (int z = 1; z <= CHUNK_SIZE; z++)
            for (int x = 1; x <= CHUNK_SIZE; x++)
                if (run->other.cells[z][x].count)
                    assert_in_range(run->other.cells[z][x].slabs[0].top, 1, run->shape.ceiling);
    }
}

static void no_real_ground_is_above_a_ceiling(void **blocks) {
    for_trials(*blocks, 100, check_ceiling);
}

static void an_island_that_the_samples_miss_is_under_the_ceiling(void **blocks) {
    const karst_spline_point dip[] = {{897, 1}, {900, -1}, {903, 1}};
    const karst_field_def fields[] = {{.op = KARST_FIELD_X},
                                      {.op = KARST_FIELD_Y},
                                      {.op = KARST_FIELD_Z},
                                      {KARST_FIELD_SPLINE, 1, .points = dip, LENGTH(dip)},
                                      {KARST_FIELD_SPLINE, 2, .points = dip, LENGTH(dip)},
                                      {KARST_FIELD_SPLINE, 3, .points = dip, LENGTH(dip)},
                                      {.op = KARST_FIELD_MAX, 4, 6},
                                      {.op = KARST_FIELD_MAX, 7, 5}};
    karst_recipe recipe = {"islet", fields, LENGTH(fields), .density = 8, .ground = "stone"};
    machine made = machine_create(&recipe, 1, *blocks, KARST_SIMD_BEST);
    static relief shape;
    for (int32_t level = 0; level <= KARST_LEVEL_MAX; level++) {
        int32_t tile = 900 >> (CHUNK_SHIFT + level);
        generator_run_far(made.work, (karst_tile_pos){level, tile, tile}, &shape);
        assert_in_range(shape.ceiling, 901, 903);
        generator_run_far(made.work, (karst_tile_pos){level, -2, tile}, &shape);
        assert_int_equal(shape.ceiling, 0);
    }
    machine_destroy(made);
}

static double mean_of_noise(karst_noise *noise, int32_t level) {
    static _Alignas(64) const float HEIGHTS[PLANE_FLOATS];
    _Alignas(64) float plane[PLANE_FLOATS];
    plane_mask all;
    memset(&all, 0xff, sizeof all);
    double total = 0;
    for (int32_t i = 0; i < 40; i++) {
        plane_grid grid = {{i * 100000, 0, 0}, level};
        if (noise->dimensions == 2)
            noise->kernels->plane(noise, grid, plane);
        else
            noise->kernels->sheet(noise, grid, HEIGHTS, &all, plane);
        for (int k = 0; k < PLANE_FLOATS; k++)
            total += plane[k];
    }
    return total / (40 * PLANE_FLOATS);
}

static void ridges_keep_their_mean_height_as_their_octaves_fade(void **blocks) {
    (void)blocks;
    karst_noise_def def = {{24, 24, 24}, .octaves = 4, .gain = 1, .ridged = true};
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        karst_noise *noise = NULL;
        assert_ok(noise = karst_noise_create(NULL, &def, dimensions, 5, KARST_SIMD_BEST, &error));
        for (int32_t level = 1; level <= 5; level++)
            assert_float_equal(mean_of_noise(noise, level), mean_of_noise(noise, 0), 0.03);
        karst_noise_destroy(noise);
    }
}

static void void_is_empty_and_bedrock_is_ground(void **blocks) {
    static relief shape;
    for (int32_t top = 0; top <= 7; top += 7) {
        karst_recipe recipe = {"bare", .bedrock_level = top, .bedrock = "bedrock"};
        machine made = machine_create(&recipe, 1, *blocks, KARST_SIMD_BEST);
        generator_run_far(made.work, (karst_tile_pos){KARST_LEVEL_MAX, -3, 9}, &shape);
        machine_destroy(made);
        pillar wanted = {top > 0, {{0, (uint16_t)top, BEDROCK, BEDROCK, .built = false}}};
        assert_same_pillar(&shape.cells[0][RELIEF_SPAN - 1], &wanted);
        assert_int_equal(shape.datum, top);
        assert_int_equal(shape.ceiling, top);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_recipes_match_the_reference_at_every_level),
        cmocka_unit_test(neighbours_agree_on_their_borders),
        cmocka_unit_test(every_simd_level_gives_the_same_relief),
        cmocka_unit_test(no_real_ground_is_above_a_ceiling),
        cmocka_unit_test(an_island_that_the_samples_miss_is_under_the_ceiling),
        cmocka_unit_test(ridges_keep_their_mean_height_as_their_octaves_fade),
        cmocka_unit_test(void_is_empty_and_bedrock_is_ground),
    };
    return cmocka_run_group_tests(tests, test_blocks_begin, test_blocks_end);
}
