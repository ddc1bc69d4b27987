#include "karst/recipe.h"
#include "karst/world.h"
#include "scratch_pack.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = KARST_CHUNK_SIZE, LAYER = SIDE * SIDE, TALL = 448, SEA_LEVEL = 128 };

/* A world, and one column of chunks read from it. */
typedef struct survey {
    karst_world *world;
    karst_block stone, dirt, grass, bedrock, water, lava;
    karst_block cells[TALL][LAYER];
} survey;

static karst_block block_called(const karst_world *world, const char *name) {
    return block_named(karst_world_blocks(world), name);
}

/* `option` may be NULL. */
static survey *survey_open_with(const pack_set *packs, const char *terrain, uint64_t seed,
                                const char *option) {
    karst_world_def def = {.threads = KARST_THREADS_NONE, .seed = seed};
    def.blocks = pack_blocks(packs, &def.block_count);
    assert_ok(def.recipe = pack_terrain_with(packs, terrain, &option, option != NULL, &error));
    survey *land = NULL;
    assert_ok(land = malloc(sizeof *land));
    assert_ok(land->world = karst_world_create(&def, &error));
    land->stone = block_called(land->world, "stone");
    land->dirt = block_called(land->world, "dirt");
    land->grass = block_called(land->world, "grass_block");
    land->bedrock = block_called(land->world, "bedrock");
    land->water = block_called(land->world, "water");
    land->lava = block_called(land->world, "lava");
    return land;
}

static survey *survey_open(const pack_set *packs, const char *terrain, uint64_t seed) {
    return survey_open_with(packs, terrain, seed, NULL);
}

static void survey_close(survey *land) {
    assert_ok(karst_world_close(land->world, &error));
    free(land);
}

static void survey_read(survey *land, int32_t x, int32_t z) {
    karst_box box = {{x, 0, z}, {x + SIDE - 1, TALL - 1, z + SIDE - 1}};
    assert_ok(karst_world_read(land->world, box, (karst_block *)land->cells, &error));
}

/* Mountains, which are taller than a survey, begin farther out. */
static void survey_read_near_spawn(survey *land, uint64_t *random) {
    int32_t x = random_between(random, -36, 36) * SIDE;
    survey_read(land, x, random_between(random, -36, 36) * SIDE);
}

static int top_of(const survey *land, int at) {
    int y = TALL - 1;
    while (y >= 0 && land->cells[y][at] == KARST_AIR)
        y--;
    return y;
}

/* The same, but under any plants. */
static int surface_of(const survey *land, int at) {
    for (int y = top_of(land, at);; y--) {
        karst_block block = land->cells[y][at];
        const karst_block_def *def = karst_blocks_def(karst_world_blocks(land->world), block);
        if (block != KARST_AIR && def->pass != KARST_PASS_CUTOUT)
            return y;
    }
}

static bool is_hollow(const survey *land, karst_block block) {
    return block == KARST_AIR || block == land->lava;
}

/* Returns the y of the ground under any water, which must be sealed below and on each side. */
static int check_water(const survey *land, int at, int sea_level) {
    int y = surface_of(land, at);
    assert_true(land->cells[y][at] != land->water || y == sea_level - 1);
    for (; land->cells[y][at] == land->water; y--) {
        assert_false(is_hollow(land, land->cells[y - 1][at]));
        assert_false(at % SIDE > 0 && is_hollow(land, land->cells[y][at - 1]));
        assert_false(at >= SIDE && is_hollow(land, land->cells[y][at - SIDE]));
    }
    return y;
}

static void void_is_empty(void **state) {
    survey *land = survey_open(*state, "void", 1);
    survey_read(land, 0, 0);
    for (int at = 0; at < LAYER; at++)
        assert_int_equal(top_of(land, at), -1);
    survey_close(land);
}

static void flat_is_grass_on_dirt_on_stone_on_bedrock(void **state) {
    survey *land = survey_open(*state, "flat", 1);
    survey_read(land, -77, 1000);
    for (int at = 0; at < LAYER; at++) {
        assert_int_equal(top_of(land, at), SEA_LEVEL - 1);
        assert_int_equal(land->cells[SEA_LEVEL - 1][at], land->grass);
        for (int y = 1; y < SEA_LEVEL - 1; y++)
            assert_int_equal(land->cells[y][at], y < SEA_LEVEL - 4 ? land->stone : land->dirt);
        assert_int_equal(land->cells[0][at], land->bedrock);
    }
    survey_close(land);
}

/* Returns how many of the column's cells were carved. */
static int check_classic_column(const survey *land, int at) {
    int carved = 0;
    for (int y = 1; y <= 128; y++) {
        karst_block block = land->cells[y][at];
        assert_true(block == land->stone || block == (y < 25 ? land->lava : KARST_AIR));
        carved += block != land->stone;
    }
    int top = top_of(land, at);
    assert_true(top >= 138);
    for (int y = 129; y <= top; y++)
        assert_false(is_hollow(land, land->cells[y][at]));
    assert_true(check_water(land, at, 139) >= 128);
    assert_int_equal(land->cells[0][at], land->bedrock);
    return carved;
}

static void classic_is_hills_and_lakes_over_a_half_hollow_underground(void **state) {
    enum { COLUMNS = 24 };
    survey *land = survey_open(*state, "classic", 7);
    uint64_t random = 1;
    int carved = 0;
    int lakes = 0;
    for (int column = 0; column < COLUMNS; column++) {
        survey_read_near_spawn(land, &random);
        for (int at = 0; at < LAYER; at++) {
            carved += check_classic_column(land, at);
            lakes += land->cells[138][at] == land->water;
        }
    }
    assert_in_range(carved / (COLUMNS * LAYER), 56, 72);
    assert_in_range(lakes * 100 / (COLUMNS * LAYER), 5, 60);
    survey_close(land);
}

typedef struct tally {
    int64_t columns, grassy, flooded, underground, caves, lava;
} tally;

static void tally_column(const survey *land, int at, tally *sum) {
    int ground = check_water(land, at, SEA_LEVEL);
    assert_int_equal(land->cells[0][at], land->bedrock);
    sum->columns++;
    sum->grassy += land->cells[ground][at] == land->grass;
    sum->flooded += land->cells[ground + 1][at] == land->water;
    sum->underground += ground;
    for (int y = 1; y < ground; y++) {
        sum->caves += land->cells[y][at] == KARST_AIR;
        sum->lava += land->cells[y][at] == land->lava;
        assert_true(y < 25 || land->cells[y][at] != land->lava);
    }
}

static void default_has_land_sea_and_caves_on_every_seed(void **state) {
    tally all = {0};
    for (uint64_t seed = 1; seed <= 4; seed++) {
        survey *land = survey_open(*state, "default", seed);
        uint64_t random = seed;
        tally before = all;
        for (int column = 0; column < 48; column++) {
            survey_read_near_spawn(land, &random);
            for (int at = 0; at < LAYER; at++)
                tally_column(land, at, &all);
        }
        int64_t caves = all.caves - before.caves;
        assert_in_range(caves * 1000 / (all.underground - before.underground), 50, 110);
        survey_close(land);
    }
    assert_in_range(all.grassy * 100 / all.columns, 40, 85);
    assert_in_range(all.flooded * 100 / all.columns, 10, 45);
    assert_in_range(all.lava, 1, all.caves / 50);
}

static void default_has_dry_land_at_the_origin(void **state) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        survey *land = survey_open(*state, "default", seed);
        survey_read(land, 0, 0);
        assert_int_not_equal(land->cells[top_of(land, 0)][0], land->water);
        survey_close(land);
    }
}

static const uint64_t *count_blocks(const survey *land, int32_t radius, int32_t min_y,
                                    int32_t below_y) {
    static uint64_t counts[KARST_BLOCK_LIMIT];
    karst_box box = {{-radius, min_y, -radius}, {radius - 1, below_y - 1, radius - 1}};
    memset(counts, 0, sizeof counts);
    assert_ok(karst_world_count(land->world, box, counts, &error));
    return counts;
}

static void each_ore_keeps_to_its_heights(void **state) {
    static const struct {
        const char *name;
        int32_t min_y, below_y;
    } ORES[] = {{"coal_ore", 62, 258},
                {"copper_ore", 54, 122},
                {"iron_ore", 14, 162},
                {"gold_ore", 6, 58},
                {"diamond_ore", 2, 26}};
    survey *land = survey_open(*state, "default", 5);
    for (size_t i = 0; i < LENGTH(ORES); i++) {
        karst_block ore = block_called(land->world, ORES[i].name);
        uint64_t within = count_blocks(land, 96, ORES[i].min_y, ORES[i].below_y)[ore];
        assert_true(within > 50);
        assert_int_equal(count_blocks(land, 96, 0, TALL)[ore], within);
    }
    survey_close(land);
}

static uint64_t count_caves(const pack_set *packs, const char *option) {
    survey *land = survey_open_with(packs, "default", 3, option);
    uint64_t hollow = count_blocks(land, 96, 14, 28)[KARST_AIR]; /* under the dungeons */
    survey_close(land);
    return hollow;
}

static void the_caves_option_scales_them(void **state) {
    uint64_t usual = count_caves(*state, NULL);
    assert_int_equal(count_caves(*state, "caves=0"), 0);
    assert_in_range(count_caves(*state, "Caves=2"), usual * 3 / 2, usual * 5 / 2);
}

static void wrong_options_list_the_right_ones(void **state) {
    static const char *const WRONG[] = {"cave=1",   "caves",     "caves=",  "caves=1x",
                                        "caves=99", "caves=nan", "caves=-1"};
    karst_error error = {0};
    for (size_t i = 0; i < LENGTH(WRONG); i++) {
        assert_null(pack_terrain_with(*state, "default", &WRONG[i], 1, &error));
        assert_non_null(strstr(error.message, "gradient (0 to 192), mountain_height"));
    }
    assert_null(pack_terrain_with(*state, "flat", WRONG, 1, &error));
    assert_non_null(strstr(error.message, "no options"));
}

static void the_underworld_is_lit_halls_between_lava_and_a_roof(void **state) {
    enum { RADIUS = 160, AREA = 4 * RADIUS * RADIUS };
    survey *land = survey_open(*state, "underworld", 1);
    const uint64_t *halls = count_blocks(land, RADIUS, 40, 140);
    assert_in_range(halls[KARST_AIR] / AREA, 30, 80);
    assert_true(halls[block_called(land->world, "glowstone")] > 0);
    assert_true(halls[block_called(land->world, "basalt")] > 0);
    assert_true(count_blocks(land, RADIUS, 39, 40)[land->lava] > AREA / 10);
    assert_int_equal(count_blocks(land, RADIUS, 195, 224)[KARST_AIR], 0);
    assert_int_equal(count_blocks(land, RADIUS, 223, 224)[land->bedrock], AREA);
    survey_close(land);
}

static const char *read_text(const char *path, char *text, size_t size) {
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    text[fread(text, 1, size - 1, file)] = '\0';
    assert_int_equal(fclose(file), 0);
    return text;
}

static void the_manuals_example_makes_floating_islands(void **state) {
    (void)state;
    static char page[32768], example[4096];
    assert_non_null(
        strstr(read_text(KARST_SOURCE_DIR "/docs/packs.md", page, sizeof page),
               read_text(KARST_SOURCE_DIR "/examples/islands/init.lua", example, sizeof example)));
    pack_set *packs = NULL;
    assert_ok(packs = pack_load((const char *[]){BASE_PACK, KARST_SOURCE_DIR "/examples/islands"},
                                2, &error));
    survey *land = survey_open(packs, "islands", 1);
    assert_int_equal(count_blocks(land, 256, 40, 60)[KARST_AIR], 512 * 20 * 512);
    const uint64_t *counts = count_blocks(land, 256, 60, TALL);
    assert_in_range(counts[land->grass], 512 * 512 / 10, 512 * 512 / 2);
    assert_true(counts[block_called(land->world, "moonstone")] > 0);
    assert_true(counts[block_called(land->world, "birch_log")] > 0);
    survey_close(land);
    pack_destroy(packs);
}

static void a_pack_adds_a_biome_and_leaves_the_rest_as_it_was(void **folder) {
    pack_set *packs = NULL;
    assert_ok(packs = scratch_pack_load(*folder, "", &error));
    survey *before = survey_open(packs, "default", 1);
    scratch_pack_write(*folder, "post.lua", "return karst.template():set(0, 0, 0, 'bricks')");
    pack_set *more = NULL;
    assert_ok(more = scratch_pack_load(
                  *folder,
                  "karst.extend('default', function(land, options)"
                  "  local east = karst.x:above(options.caves):max(land.height:above(-99))"
                  "  return { biomes = { { name = 'waste', where = east } },"
                  "    rules = { { block = 'obsidian', max_depth = 1, where = east } },"
                  "    scatters = { { templates = { require 'post' }, spacing = 8,"
                  "      on = { 'obsidian' } } } } end)",
                  &error));
    survey *after = survey_open(more, "default", 1);
    survey_read(before, -2 * SIDE, 0);
    survey_read(after, -2 * SIDE, 0);
    assert_memory_equal(before->cells, after->cells, sizeof after->cells);
    const uint64_t *counts = count_blocks(after, SIDE, 0, TALL);
    assert_true(counts[block_called(after->world, "obsidian")] > LAYER);
    assert_in_range(counts[block_called(after->world, "bricks")], 16, 32);
    const karst_recipe *recipe = NULL;
    assert_ok(recipe = pack_terrain(more, "default", &error));
    assert_string_equal(recipe->biomes[0].name, "waste");
    survey_close(before);
    survey_close(after);
    pack_destroy(packs);
    pack_destroy(more);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(void_is_empty),
        cmocka_unit_test(flat_is_grass_on_dirt_on_stone_on_bedrock),
        cmocka_unit_test(classic_is_hills_and_lakes_over_a_half_hollow_underground),
        cmocka_unit_test(default_has_land_sea_and_caves_on_every_seed),
        cmocka_unit_test(default_has_dry_land_at_the_origin),
        cmocka_unit_test(each_ore_keeps_to_its_heights),
        cmocka_unit_test(the_caves_option_scales_them),
        cmocka_unit_test(wrong_options_list_the_right_ones),
        cmocka_unit_test(the_underworld_is_lit_halls_between_lava_and_a_roof),
        cmocka_unit_test(the_manuals_example_makes_floating_islands),
        scratch_pack_test(a_pack_adds_a_biome_and_leaves_the_rest_as_it_was),
    };
    return cmocka_run_group_tests(tests, base_pack_begin, base_pack_end);
}
