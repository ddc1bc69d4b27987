/* The default terrain, as it is seen from afar. */
#include "scratch_pack.h"
#include "support/test.h"
#include "terrain/terrain.h"

#include <math.h>
#include <stdlib.h>

enum { SEA_LEVEL = 128 };

typedef struct landscape {
    karst_blocks *blocks;
    terrain *land;
    generator *work;
    karst_block snow, water;
    relief shape;
} landscape;

static landscape *landscape_open(const pack_set *packs, uint64_t seed) {
    landscape *made = NULL;
    const karst_recipe *recipe = NULL;
    uint8_t *bytes = NULL;
    size_t count = 0, size = 0;
    const karst_block_def *defs = pack_blocks(packs, &count);
    assert_ok(made = malloc(sizeof *made));
    assert_ok(made->blocks = karst_blocks_create(defs, count, &error));
    assert_ok(recipe = pack_terrain(packs, "default", &error));
    assert_ok(bytes = recipe_encode(recipe, &size, &error));
    assert_ok(made->land = terrain_compile(bytes, size, seed, made->blocks,
                                           karst_simd_resolve(KARST_SIMD_BEST), &error));
    free(bytes);
    assert_ok(made->work = generator_create(made->land));
    assert_ok(karst_blocks_parse(made->blocks, "snow_block", &made->snow, &error));
    assert_ok(karst_blocks_parse(made->blocks, "water", &made->water, &error));
    return made;
}

static void landscape_close(landscape *made) {
    generator_destroy(made->work);
    terrain_destroy(made->land);
    karst_blocks_destroy(made->blocks);
    free(made);
}

static int32_t top_at(landscape *made, int32_t level, int32_t x, int32_t z) {
    x >>= level;
    z >>= level;
    karst_tile_pos pos = {level, x >> CHUNK_SHIFT, z >> CHUNK_SHIFT};
    generator_run_far(made->work, pos, &made->shape);
    return made->shape.cells[(z & CHUNK_MASK) + 1][(x & CHUNK_MASK) + 1].slabs[0].top;
}

static void ground_is_within_one_coarse_cell_of_the_real_ground(void **packs) {
    landscape *made = landscape_open(*packs, 1);
    uint64_t random = 1;
    for (int i = 0; i < 440; i++) {
        int32_t level = 1 + i % KARST_LEVEL_MAX, cell = 1 << level;
        int32_t x = (random_between(&random, -30000, 30000) & -cell) + cell / 2;
        int32_t z = (random_between(&random, -30000, 30000) & -cell) + cell / 2;
        int32_t real = top_at(made, 0, x, z);
        assert_in_range(abs(top_at(made, level, x, z) - real), 0, cell);
        assert_true(real <= made->shape.ceiling);
    }
    landscape_close(made);
}

/* In hundredths of a square round the origin, but for the highest. */
typedef struct census {
    double snow, water;
    int32_t highest;
} census;

static census take_census(landscape *made, int32_t level, int32_t radius) {
    int32_t tiles = radius / (CHUNK_SIZE << level);
    double share = 100.0 / (4 * tiles * tiles * CHUNK_AREA);
    census found = {0};
    for (int32_t i = 0; i < 4 * tiles * tiles; i++) {
        karst_tile_pos pos = {level, i % (2 * tiles) - tiles, i / (2 * tiles) - tiles};
        generator_run_far(made->work, pos, &made->shape);
        for (int cell = 0; cell < CHUNK_AREA; cell++) {
            slab top = made->shape.cells[cell / CHUNK_SIZE + 1][cell % CHUNK_SIZE + 1].slabs[0];
            found.snow += top.surface == made->snow ? share : 0;
            found.water += top.surface == made->water ? share : 0;
            found.highest = max_i32(found.highest, top.top);
        }
    }
    return found;
}

static void snow_and_sea_keep_their_share_from_level_to_level(void **packs) {
    landscape *made = landscape_open(*packs, 2);
    census finer = take_census(made, 6, 1 << 15);
    for (int32_t level = 7; level <= 10; level++) {
        census coarser = take_census(made, level, 1 << 15);
        assert_true(fabs(coarser.snow - finer.snow) < finer.snow / 4);
        assert_true(fabs(coarser.water - finer.water) < finer.water / 4);
        finer = coarser;
    }
    landscape_close(made);
}

static void every_spawn_is_among_hills_with_snowy_mountains_beyond(void **packs) {
    for (uint64_t seed = 0; seed < 16; seed++) {
        landscape *made = landscape_open(*packs, seed);
        assert_in_range(take_census(made, 4, 512).highest, SEA_LEVEL + 10, SEA_LEVEL + 200);
        census wide = take_census(made, 8, 1 << 14);
        assert_in_range(wide.highest, SEA_LEVEL + 1000, 4000);
        assert_true(wide.snow > 0.5);
        landscape_close(made);
    }
}

static int load_base(void **packs) {
    assert_ok(*packs = pack_load((const char *[]){BASE_PACK}, 1, &error));
    return 0;
}

static int free_base(void **packs) {
    pack_destroy(*packs);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ground_is_within_one_coarse_cell_of_the_real_ground),
        cmocka_unit_test(snow_and_sea_keep_their_share_from_level_to_level),
        cmocka_unit_test(every_spawn_is_among_hills_with_snowy_mountains_beyond),
    };
    return cmocka_run_group_tests(tests, load_base, free_base);
}
