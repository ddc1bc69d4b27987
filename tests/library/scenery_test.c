/* Templates, covers, biomes and tint: up close, from afar, and sought. */
#include "support/test.h"
#include "terrain/recipe.h"
#include "terrain_reference.h"

#include <math.h>
#include <string.h>

typedef struct trial {
    sample_recipe sample;
    uint64_t random;
    karst_blocks *blocks;
    reference plain;
    machine made;
    karst_pos near;
} trial;

static bool is_low_enough(const karst_recipe *recipe) {
    range ranges[KARST_FIELD_LIMIT + 1];
    assert_ok(recipe_check(recipe, ranges, &error));
    const karst_field_def *density = &recipe->fields[recipe->density - 1];
    return -ranges[density->op == KARST_FIELD_MAX ? density->a : recipe->density].low <
           SCENERY_HEIGHT;
}

static void for_trials(karst_blocks *blocks, uint64_t count, void (*check)(trial *run)) {
    static trial run;
    run.blocks = blocks;
    for (uint64_t seed = 0; seed < count; seed++) {
        run.random = seed;
        do
            random_recipe(&run.sample, &run.random, 0);
        while (!is_low_enough(&run.sample.recipe));
        random_scenery(&run.sample, &run.random);
        run.near.x = random_coordinate(&run.random) / 16 * 15;
        run.near.z = random_coordinate(&run.random) / 16 * 15;
        reference_open(&run.plain, &run.sample.recipe, seed, blocks, 0);
        run.made = machine_create(&run.sample.recipe, seed, blocks, KARST_SIMD_BEST);
        check(&run);
        machine_destroy(run.made);
        reference_close(&run.plain);
    }
}

static column *generate(machine made, karst_pos within) {
    column *stack = NULL;
    assert_ok(stack = generator_run(
                  made.work, (column_pos){within.x >> CHUNK_SHIFT, within.z >> CHUNK_SHIFT}));
    return stack;
}

/* Half the time at an edge, where templates come from the next column. */
static int32_t random_within(uint64_t *random, int32_t coordinate) {
    return (coordinate & ~CHUNK_MASK) +
           min_i32(max_i32(random_between(random, -16, 47), 0), CHUNK_MASK);
}

static void check_pillars(trial *run) {
    column *stack = generate(run->made, run->near);
    for (int i = 0; i < 10; i++) {
        karst_block wanted[SCENERY_HEIGHT];
        karst_pos cell = {random_within(&run->random, run->near.x), 0, 0};
        cell.z = random_within(&run->random, run->near.z);
        reference_bare_pillar(&run->plain, cell, SCENERY_HEIGHT, wanted);
        reference_decorate(&run->plain, cell.x, cell.z, wanted);
        for (; cell.y < SCENERY_HEIGHT; cell.y++)
            if (column_get(stack, cell) != wanted[cell.y])
                fail_msg("recipe %u has block %u at %d %d %d, not %u", (unsigned)run->plain.seed,
                         column_get(stack, cell), cell.x, cell.y, cell.z, wanted[cell.y]);
    }
    column_release(stack);
}

static void random_scenery_matches_the_reference_across_every_border(void **blocks) {
    for_trials(*blocks, 100, check_pillars);
}

static uint64_t hash_column(machine made, karst_pos within, const karst_blocks *blocks) {
    column *stack = generate(made, within);
    uint64_t hash = 0;
    for (int32_t y = 0; y < stack->count; y++) {
        const chunk *cells = stack->chunks[y];
        for (uint32_t entry = 0; entry < cells->palette_count; entry++) {
            uint64_t name = hash_text(karst_blocks_def(blocks, cells->palette[entry])->name);
            for (uint32_t row = 0; cells->palette[entry] != KARST_AIR && row < CHUNK_AREA; row++)
                hash += hash_mix(name + (uint64_t)y * CHUNK_AREA + row) *
                        chunk_entry_row(cells, entry, row);
        }
    }
    column_release(stack);
    return hash;
}

static void check_simd_and_order(trial *run) {
    static relief shape;
    uint64_t wanted = hash_column(run->made, run->near, run->blocks);
    for (karst_simd simd = KARST_SIMD_PLAIN; simd < KARST_SIMD_COUNT; simd++) {
        if (!karst_simd_available(simd))
            continue;
        machine other = machine_create(&run->sample.recipe, run->plain.seed, run->blocks, simd);
        column_release(generate(other, (karst_pos){run->near.x + CHUNK_SIZE, 0, run->near.z}));
        generator_run_far(other.work, (karst_tile_pos){1, 0, 0}, &shape);
        assert_int_equal(hash_column(other, run->near, run->blocks), wanted);
        machine_destroy(other);
    }
}

static void neither_simd_level_nor_order_matters(void **blocks) {
    for_trials(*blocks, 15, check_simd_and_order);
}

static void check_tint(trial *run) {
    int32_t level = random_between(&run->random, 0, KARST_LEVEL_MAX), side = CHUNK_SIZE << level;
    karst_tile_pos pos = {level, run->near.x >> (CHUNK_SHIFT + level), run->near.z / side};
    relief_tint tint;
    generator_tint(run->made.work, pos, &tint);
    for (int32_t i = 0; i < TINT_SPAN * TINT_SPAN * 3; i++) {
        int32_t x = i / 3 % TINT_SPAN, z = i / 3 / TINT_SPAN;
        karst_pos cell = {pos.x * side + x * side / 8, 0, pos.z * side + z * side / 8};
        karst_field field = run->sample.recipe.tint[i % 3];
        float wanted = field ? reference_field(&run->plain, field, cell) * TINT_ONE : TINT_ONE;
        assert_float_equal(tint.samples[z][x][i % 3], fminf(fmaxf(wanted, 0), 255), 0.501);
    }
    assert_memory_equal(terrain_air(run->made.land).fog, run->sample.recipe.air.fog, 3);
}

static void tint_is_the_same_field_at_every_level(void **blocks) {
    for_trials(*blocks, 15, check_tint);
}

static int64_t distance_squared(karst_pos a, karst_pos b) {
    return (int64_t)(a.x - b.x) * (a.x - b.x) + (int64_t)(a.z - b.z) * (a.z - b.z);
}

static bool is_biome(trial *run, const char *name, karst_pos cell) {
    for (const karst_biome *next = run->sample.biomes;
         next < run->sample.biomes + SAMPLE_LIST_LIMIT; next++)
        if (!next->where || reference_field(&run->plain, next->where, cell) < 0)
            return strcmp(next->name, name) == 0;
    return false;
}

/* Brute force looks this many steps each way. */
enum { STEPS = 6, SIDE = 2 * STEPS + 1 };

static void check_biome_search(trial *run) {
    karst_pos nearest = {0}, found;
    int64_t least = (int64_t)(STEPS - 1) * (STEPS - 1) * LOCATE_BIOME_STEP * LOCATE_BIOME_STEP;
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        karst_pos cell = {(run->near.x / LOCATE_BIOME_STEP + i % SIDE - STEPS) * LOCATE_BIOME_STEP,
                          1,
                          (run->near.z / LOCATE_BIOME_STEP + i / SIDE - STEPS) * LOCATE_BIOME_STEP};
        if (distance_squared(cell, run->near) < least && is_biome(run, "fen", cell)) {
            nearest = cell;
            least = distance_squared(cell, run->near);
        }
    }
    if (!nearest.y)
        return;
    const karst_recipe *recipe = &run->sample.recipe;
    assert_true(generator_locate(run->made.work, "fen", run->near, &found, NULL));
    assert_true(found.x == nearest.x && found.z == nearest.z);
    assert_int_equal(found.y, max_i32(reference_surface(&run->plain, found),
                                      max_i32(recipe->sea_level, recipe->bedrock_level)));
}

static void check_structure_search(trial *run) {
    karst_pos nearest = {0, -1, 0}, found;
    int64_t least = (int64_t)(STEPS - 2) * (STEPS - 2) * 32 * 32;
    for (int32_t i = 0; i < SIDE * SIDE * SAMPLE_LIST_LIMIT; i++) {
        const karst_scatter *given = &run->sample.scatters[i / (SIDE * SIDE)];
        karst_pos square = {run->near.x / given->spacing + i % SIDE - STEPS, 0,
                            run->near.z / given->spacing + i / SIDE % SIDE - STEPS};
        reference_site site = reference_site_of(&run->plain, given, square);
        if (given->name && distance_squared(site.pos, run->near) < least &&
            reference_seat(&run->plain, given, &site)) {
            nearest = site.pos;
            least = distance_squared(nearest, run->near);
        }
    }
    if (nearest.y < 0)
        return;
    assert_true(generator_locate(run->made.work, "keep", run->near, &found, NULL));
    assert_memory_equal(&found, &nearest, sizeof found);
}

static void searches_find_what_brute_force_does(void **blocks) {
    for_trials(*blocks, 50, check_biome_search);
    for_trials(*blocks, 50, check_structure_search);
}

/* Hills with woods to the east of x = 0, and towers. */
static machine create_woods(karst_blocks *blocks) {
    uint8_t tree[7][5][5] = {{{0}}}, tower[12][6][6];
    memset(tree[4], 2, sizeof tree[4] * 3);
    for (size_t y = 0; y < 5; y++)
        tree[y][2][2] = 1;
    memset(tower, 1, sizeof tower);
    const karst_template_block wood[] = {{"obsidian", KARST_REPLACES_ANY},
                                         {"oak_leaves", KARST_REPLACES_OPEN}};
    const karst_template templates[] = {{{5, 7, 5}, {2, 0, 2}, wood, 2, (const uint8_t *)tree, 0},
                                        {{6, 12, 6},
                                         {1, 0, 3},
                                         &(karst_template_block){.block = "cobblestone"},
                                         1,
                                         (const uint8_t *)tower,
                                         4}};
    const karst_field_def fields[] = {
        {.op = KARST_FIELD_NOISE2, .noise = {.wavelength = {300, 0, 300}, .octaves = 2}},
        {KARST_FIELD_SPLINE, 1, .points = (const karst_spline_point[]){{-1, 0}, {1, 60}}, 2},
        {.op = KARST_FIELD_Y},
        {.op = KARST_FIELD_SUBTRACT, 3, 2},
        {.op = KARST_FIELD_X},
        {KARST_FIELD_SPLINE, 5, .points = (const karst_spline_point[]){{0, 0}, {1, 0.8F}}, 2}};
    const karst_scatter scatters[] = {
        {.template_count = 1, .spacing = 7, .chance = 6, .on = {"grass_block"}},
        {"tower", 1, 1, true, 100, .salt = 1},
        {"vault", 1, 1, .spacing = 16384, .min_y = 999}};
    const karst_recipe recipe = {"woods",
                                 fields,
                                 LENGTH(fields),
                                 .density = 4,
                                 "stone",
                                 .rules = &(karst_rule){"grass_block", .max_depth = 1},
                                 1,
                                 .templates = templates,
                                 LENGTH(templates),
                                 scatters,
                                 LENGTH(scatters),
                                 &(karst_cover){"torch", {"grass_block"}, .chance = 1},
                                 1};
    return machine_create(&recipe, 2027, blocks, KARST_SIMD_BEST);
}

/* Worlds keep only their recipe, so a change to this would change worlds that exist. */
static void scenery_is_where_it_always_was(void **blocks) {
    machine made = create_woods(*blocks);
    karst_pos tower;
    assert_true(generator_locate(made.work, "tower", (karst_pos){200, 0, -200}, &tower, NULL));
    assert_int_equal(hash_column(made, tower, *blocks), 0x5a4a5918e6147116U);
    machine_destroy(made);
}

static void places_are_listed_and_may_be_nowhere(void **blocks) {
    machine made = create_woods(*blocks);
    karst_pos found;
    assert_string_equal(terrain_place_name(made.land, 1), "vault");
    assert_null(terrain_place_name(made.land, 2));
    assert_false(generator_locate(made.work, "vault", (karst_pos){0}, &found, NULL));
    assert_false(generator_locate(made.work, "castle", (karst_pos){0}, &found, NULL));
    machine_destroy(made);
}

static void compare_tops(const column *stack, karst_pos centre, const slab *shown) {
    centre.y = stack->count * CHUNK_SIZE;
    while (column_get(stack, centre) == KARST_AIR || column_get(stack, centre) == TORCH)
        centre.y--;
    assert_int_equal(shown->top, centre.y + 1);
    assert_int_equal(shown->surface, column_get(stack, centre));
}

/* Towers are posts at level 2, so the cells under them are passed over. */
static void far_trees_are_just_those_that_are_there_up_close(void **blocks) {
    static relief shape;
    machine made = create_woods(*blocks);
    for (int32_t level = 1, trees = 0; level <= 2; level++, trees = 0) {
        int32_t width = 1 << level;
        generator_run_far(made.work, (karst_tile_pos){level, 1, 0}, &shape);
        for (int32_t z = -1; z <= CHUNK_SIZE; z += 3)
            for (int32_t x = -1; x <= CHUNK_SIZE; x += 3) {
                karst_pos centre = {(CHUNK_SIZE + x) * width + width / 2, 0, z * width + width / 2};
                column *stack = generate(made, centre);
                const slab *shown = shape.cells[z + 1][x + 1].slabs;
                if (!shown->built && column_get(stack, (karst_pos){centre.x, shown->top + 1,
                                                                   centre.z}) != COBBLESTONE)
                    compare_tops(stack, centre, shown);
                trees += shown->canopy;
                column_release(stack);
            }
        assert_true(trees > 25);
    }
    machine_destroy(made);
}

static void woods_become_a_canopy_and_towers_stay_as_posts(void **blocks) {
    static relief shape;
    machine made = create_woods(*blocks);
    for (int32_t level = 3; level <= KARST_LEVEL_MAX; level++) {
        generator_run_far(made.work, (karst_tile_pos){level, 0, 0}, &shape);
        for (int x = 0; x < RELIEF_SPAN; x++)
            assert_int_equal(shape.cells[9][x].slabs[0].surface, x ? OAK_LEAVES : GRASS_BLOCK);
        assert_int_equal(shape.post_count > 0, level <= 5);
        for (const post *thin = shape.posts; thin < shape.posts + shape.post_count; thin++) {
            karst_pos found,
                middle = {(thin->x * 2 + 1) << (level - 1), 0, (thin->z * 2 + 1) << (level - 1)};
            assert_true(generator_locate(made.work, "tower", middle, &found, NULL));
            assert_true(distance_squared(found, middle) <= 1 << (2 * level - 1));
            assert_in_range(thin->top, found.y + 12, shape.ceiling);
        }
    }
    machine_destroy(made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_scenery_matches_the_reference_across_every_border),
        cmocka_unit_test(neither_simd_level_nor_order_matters),
        cmocka_unit_test(tint_is_the_same_field_at_every_level),
        cmocka_unit_test(searches_find_what_brute_force_does),
        cmocka_unit_test(scenery_is_where_it_always_was),
        cmocka_unit_test(places_are_listed_and_may_be_nowhere),
        cmocka_unit_test(far_trees_are_just_those_that_are_there_up_close),
        cmocka_unit_test(woods_become_a_canopy_and_towers_stay_as_posts),
    };
    return cmocka_run_group_tests(tests, test_blocks_begin, test_blocks_end);
}
