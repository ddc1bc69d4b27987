/* The default terrain, as it is seen from afar and as it is searched. */
#include "scratch_pack.h"
#include "support/test.h"
#include "terrain/terrain.h"
#include "voxel/ground.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SEA_LEVEL = 128 };

typedef struct landscape {
    karst_blocks *blocks;
    terrain *land;
    generator *work;
    karst_block snow, water;
    relief shape;
} landscape;

/* `option` may be NULL. */
static landscape *landscape_open_with(const pack_set *packs, const char *name, uint64_t seed,
                                      const char *option) {
    landscape *made = NULL;
    const karst_recipe *recipe = NULL;
    uint8_t *bytes = NULL;
    size_t count = 0, size = 0;
    const karst_block_def *defs = pack_blocks(packs, &count);
    assert_ok(made = malloc(sizeof *made));
    assert_ok(made->blocks = karst_blocks_create(NULL, defs, count, &error));
    assert_ok(recipe = pack_terrain_with(packs, name, &option, option != NULL, &error));
    assert_ok(bytes = recipe_encode(NULL, recipe, &size, &error));
    assert_ok(made->land = terrain_compile(bytes, size, seed, made->blocks,
                                           karst_simd_resolve(KARST_SIMD_BEST), &error));
    karst_free(bytes);
    assert_ok(made->work = generator_create(made->land));
    assert_ok(karst_blocks_parse(made->blocks, "snow_block", &made->snow, &error));
    assert_ok(karst_blocks_parse(made->blocks, "water", &made->water, &error));
    return made;
}

static landscape *landscape_open(const pack_set *packs, uint64_t seed) {
    return landscape_open_with(packs, "default", seed, NULL);
}

static void landscape_close(landscape *made) {
    generator_destroy(made->work);
    terrain_destroy(made->land);
    karst_blocks_destroy(made->blocks);
    free(made);
}

/* The highest that is no tree or building. */
static const slab *land_of(const pillar *cell) {
    const slab *layer = cell->slabs;
    while (layer->canopy || layer->built)
        layer++;
    return layer;
}

static int32_t top_at(landscape *made, int32_t level, int32_t x, int32_t z) {
    x >>= level;
    z >>= level;
    karst_tile_pos pos = {level, x >> CHUNK_SHIFT, z >> CHUNK_SHIFT};
    generator_run_far(made->work, pos, &made->shape);
    return land_of(&made->shape.cells[(z & CHUNK_MASK) + 1][(x & CHUNK_MASK) + 1])->top;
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
    double snow, water, overhung;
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
            slab top = *land_of(&made->shape.cells[cell / CHUNK_SIZE + 1][cell % CHUNK_SIZE + 1]);
            found.overhung += top.bottom >= SEA_LEVEL ? share : 0;
            found.snow += top.surface == made->snow ? share : 0;
            found.water += top.surface == made->water ? share : 0;
            found.highest = max_i32(found.highest, top.top);
        }
    }
    return found;
}

static void lakes_smaller_than_a_cell_keep_their_share_too(void **packs) {
    landscape *made = landscape_open_with(*packs, "classic", 2, NULL);
    double near = take_census(made, 4, 1 << 11).water;
    for (int32_t level = 7; level <= KARST_LEVEL_MAX; level++)
        assert_float_equal(take_census(made, level, 64 << level).water, near, near / 4);
    landscape_close(made);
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

static census census_with(const pack_set *packs, const char *option, int32_t level,
                          int32_t radius) {
    landscape *made = landscape_open_with(packs, "default", 1, option);
    census found = take_census(made, level, radius);
    landscape_close(made);
    return found;
}

static void options_set_the_mountains_and_the_overhangs(void **packs) {
    assert_in_range(census_with(*packs, "mountain_height=0", 8, 1 << 14).highest, 0, 400);
    assert_in_range(census_with(*packs, "mountain_height=6000", 8, 1 << 14).highest, 4500, 8000);
    double arches = census_with(*packs, "gradient=0", 3, 1024).overhung;
    double usual = census_with(*packs, NULL, 3, 1024).overhung;
    assert_true(arches > 0 && usual > arches);
    assert_true(census_with(*packs, "gradient=150", 3, 1024).overhung > 3 * usual);
}

static karst_pos locate(landscape *made, const char *name) {
    karst_pos found = {0};
    if (!generator_locate(made->work, name, found, &found, NULL))
        fail_msg("there is no %s", name);
    return found;
}

static void every_biome_occurs_and_karst_is_near(void **packs) {
    static const char *const NAMES[] = {"plains", "forest", "taiga",     "desert", "badlands",
                                        "swamp",  "tundra", "mountains", "ocean",  "savanna"};
    for (uint64_t seed = 1; seed <= 3; seed++) {
        landscape *made = landscape_open(*packs, seed);
        for (size_t i = 0; i < LENGTH(NAMES); i++)
            locate(made, NAMES[i]);
        karst_pos towers = locate(made, "karst");
        assert_true(hypot(towers.x, towers.z) < 3000);
        landscape_close(made);
    }
}

static const karst_block_def *block_at(landscape *made, karst_pos pos) {
    column *stack = NULL;
    assert_ok(stack = generator_run(made->work, column_at(pos)));
    karst_block block = column_get(stack, pos);
    column_release(stack);
    return karst_blocks_def(made->blocks, block);
}

/* Its floor is its own, all is solid under that, and the land round it is at about that level. */
static void assert_seated(landscape *made, karst_pos site) {
    const char *floor = block_at(made, karst_pos_beside(site, KARST_FACE_DOWN))->name;
    assert_true(strstr(floor, "cobblestone") || strstr(floor, "planks") ||
                strstr(floor, "sandstone"));
    for (int corner = 0; corner < 4; corner++) {
        int32_t dx = corner % 2 * 2 - 1, dz = corner / 2 * 2 - 1;
        for (int32_t down = 1; down <= 3; down++) {
            karst_pos under = {site.x + dx, site.y - down, site.z + dz};
            assert_string_not_equal(block_at(made, under)->name, "air");
        }
        assert_in_range(abs(top_at(made, 0, site.x + 4 * dx, site.z + 4 * dz) - site.y), 0, 3);
    }
}

static void structures_are_seated_and_dungeons_buried(void **packs) {
    static const char *const NAMES[] = {"ruin", "hut", "tower"};
    for (uint64_t seed = 1; seed <= 6; seed++) {
        landscape *made = landscape_open(*packs, seed);
        for (size_t i = 0; i < LENGTH(NAMES); i++)
            assert_seated(made, locate(made, NAMES[i]));
        karst_pos vault = locate(made, "dungeon");
        assert_true(vault.y + 16 < top_at(made, 0, vault.x, vault.z));
        vault.y += 3;
        assert_non_null(strstr(block_at(made, vault)->name, "lantern"));
        landscape_close(made);
    }
}

/* So all that holds of the blocks' reliefs holds of these, trees and all. */
static void smooth_land_has_the_outline_of_the_blocks(void **packs) {
    landscape *blocks = landscape_open(*packs, 1),
              *smooth = landscape_open_with(*packs, "smooth", 1, NULL);
    for (int32_t level = 1; level <= KARST_LEVEL_MAX; level++) {
        generator_run_far(blocks->work, (karst_tile_pos){level, -1, 0}, &blocks->shape);
        generator_run_far(smooth->work, (karst_tile_pos){level, -1, 0}, &smooth->shape);
        assert_int_equal(smooth->shape.post_count, blocks->shape.post_count);
        for (int i = 0; i < RELIEF_SPAN * RELIEF_SPAN; i++) {
            const slab *wanted = blocks->shape.cells[i / RELIEF_SPAN][i % RELIEF_SPAN].slabs;
            const slab *found = smooth->shape.cells[i / RELIEF_SPAN][i % RELIEF_SPAN].slabs;
            assert_true(found->top == wanted->top && found->canopy == wanted->canopy);
        }
    }
    landscape_close(blocks);
    landscape_close(smooth);
}

static float density_at(const landscape *made, const column *stack, karst_pos pos) {
    return gap_density(
        chunk_gap(made->blocks, column_chunk(stack, pos.y >> CHUNK_SHIFT), cell_index(pos)));
}

static void smooth_land_is_found_to_a_fraction_of_a_block(void **packs) {
    landscape *made = landscape_open_with(*packs, "smooth", 1, NULL);
    column *stack = NULL;
    assert_ok(stack = generator_run(made->work, (column_pos){0, 0}));
    generator_run_far(made->work, (karst_tile_pos){1, 0, 0}, &made->shape);
    int close = 0;
    for (int32_t i = 0; i < 16 * 16; i++) {
        const slab *land = land_of(&made->shape.cells[i / 16 + 1][i % 16 + 1]);
        karst_pos under = {i % 16 * 2 + 1, land->top - 1, i / 16 * 2 + 1};
        float below = density_at(made, stack, under);
        float above = density_at(made, stack, karst_pos_beside(under, KARST_FACE_UP));
        close +=
            fabsf(below / (below - above) - 0.5F - (float)land->lift / KARST_FAR_STEPS) < 0.15F;
    }
    assert_in_range(close, 16 * 16 * 9 / 10, 16 * 16);
    column_release(stack);
    landscape_close(made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ground_is_within_one_coarse_cell_of_the_real_ground),
        cmocka_unit_test(lakes_smaller_than_a_cell_keep_their_share_too),
        cmocka_unit_test(snow_and_sea_keep_their_share_from_level_to_level),
        cmocka_unit_test(every_spawn_is_among_hills_with_snowy_mountains_beyond),
        cmocka_unit_test(options_set_the_mountains_and_the_overhangs),
        cmocka_unit_test(every_biome_occurs_and_karst_is_near),
        cmocka_unit_test(structures_are_seated_and_dungeons_buried),
        cmocka_unit_test(smooth_land_has_the_outline_of_the_blocks),
        cmocka_unit_test(smooth_land_is_found_to_a_fraction_of_a_block),
    };
    return cmocka_run_group_tests(tests, base_pack_begin, base_pack_end);
}
