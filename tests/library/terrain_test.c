#include "support/test.h"
#include "terrain_reference.h"
#include "voxel/ground.h"

#include <string.h>

static column *generate(machine made, column_pos pos) {
    column *stack = NULL;
    assert_ok(stack = generator_run(made.work, pos));
    return stack;
}

static column *generate_once(const karst_recipe *recipe, uint64_t seed, karst_blocks *blocks,
                             karst_simd simd, column_pos pos) {
    machine made = machine_create(recipe, seed, blocks, simd);
    column *stack = generate(made, pos);
    machine_destroy(made);
    return stack;
}

static karst_block block_at(const column *stack, karst_pos pos) {
    return chunk_get(column_chunk(stack, pos.y >> CHUNK_SHIFT), cell_index(pos));
}

static void assert_same_bytes(const column *a, const column *b) {
    assert_int_equal(a->count, b->count);
    for (int32_t y = 0; y < a->count; y++) {
        const chunk *one = a->chunks[y], *other = b->chunks[y];
        assert_true(layers_are_equal(one->layer, other->layer));
        assert_int_equal(one->palette_count, other->palette_count);
        assert_memory_equal(one->palette, other->palette, one->palette_count * sizeof(karst_block));
        for (uint32_t plane = 0; plane < one->plane_count; plane++)
            assert_true(!memcmp(&one->planes[plane], &other->planes[plane], sizeof(chunk_mask)));
    }
}

/* Half the time at an edge, where the next column matters. */
static int32_t random_offset(uint64_t *random) {
    return min_i32(max_i32(random_between(random, -16, 47), 0), CHUNK_MASK);
}

static void random_smooth_recipes_agree_at_every_simd_level(void **blocks) {
    for (uint64_t seed = 0; seed < 24; seed++) {
        uint64_t random = seed;
        sample_recipe sample;
        random_recipe(&sample, &random, 0);
        sample.recipe.smooth = true;
        column_pos pos = {random_coordinate(&random) >> CHUNK_SHIFT, -1};
        column *plain = generate_once(&sample.recipe, seed, *blocks, KARST_SIMD_PLAIN, pos);
        for (karst_simd simd = KARST_SIMD_PLAIN + 1; simd < KARST_SIMD_COUNT; simd++) {
            if (!karst_simd_available(simd))
                continue;
            column *fast = generate_once(&sample.recipe, seed, *blocks, simd, pos);
            assert_same_bytes(plain, fast);
            column_release(fast);
        }
        column_release(plain);
    }
}

static void compare_random_recipe(karst_blocks *blocks, uint64_t seed, int32_t floor) {
    uint64_t random = seed;
    sample_recipe sample;
    random_recipe(&sample, &random, floor);
    column_pos pos = {random_coordinate(&random) >> CHUNK_SHIFT, 0};
    pos.z = random_coordinate(&random) >> CHUNK_SHIFT;
    column *stack = generate_once(&sample.recipe, seed, blocks, KARST_SIMD_PLAIN, pos);
    for (int i = 0; i < 12; i++) {
        karst_block wanted[160];
        karst_pos cell = {pos.x * CHUNK_SIZE + random_offset(&random), floor, 0};
        cell.z = pos.z * CHUNK_SIZE + random_offset(&random);
        int32_t count = min_i32(LENGTH(wanted), KARST_WORLD_HEIGHT - floor);
        reference_pillar(&sample.recipe, seed, blocks, cell, 0, count, wanted);
        for (; cell.y < floor + count; cell.y++)
            if (block_at(stack, cell) != wanted[cell.y - floor])
                fail_msg("recipe %u has block %u at %d %d %d, not %u", (unsigned)seed,
                         block_at(stack, cell), cell.x, cell.y, cell.z, wanted[cell.y - floor]);
    }
    for (karst_simd simd = KARST_SIMD_SSE2; simd < KARST_SIMD_COUNT; simd++) {
        if (!karst_simd_available(simd))
            continue;
        column *again = generate_once(&sample.recipe, seed, blocks, simd, pos);
        assert_same_bytes(stack, again);
        column_release(again);
    }
    column_release(stack);
}

static void random_recipes_match_the_reference_at_every_simd_level(void **blocks) {
    for (uint64_t seed = 0; seed < 150; seed++)
        compare_random_recipe(*blocks, seed, 0);
}

static void so_do_recipes_at_the_top_of_the_world(void **blocks) {
    for (uint64_t seed = 0; seed < 8; seed++)
        compare_random_recipe(*blocks, seed, KARST_WORLD_HEIGHT - 100);
}

static void the_order_of_columns_does_not_matter(void **blocks) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        uint64_t random = seed;
        sample_recipe sample;
        random_recipe(&sample, &random, 0);
        machine used = machine_create(&sample.recipe, seed, *blocks, KARST_SIMD_BEST);
        for (int i = 0; i < 8; i++) {
            column_pos pos = {random_between(&random, -1, 0), random_between(&random, -1, 1)};
            column *fresh = generate_once(&sample.recipe, seed, *blocks, KARST_SIMD_BEST, pos);
            column *later = generate(used, pos);
            assert_same_bytes(fresh, later);
            column_release(fresh);
            column_release(later);
        }
        machine_destroy(used);
    }
}

static void a_recipe_with_only_a_name_is_empty_space(void **blocks) {
    machine made = machine_create(&(karst_recipe){.name = "void"}, 1, *blocks, KARST_SIMD_BEST);
    assert_string_equal(terrain_name(made.land), "void");
    column *stack = generate(made, (column_pos){3, -4});
    assert_int_equal(stack->count, 0);
    column_release(stack);
    machine_destroy(made);
}

static void high_flat_ground_is_layered_and_shares_its_rock(void **blocks) {
    const karst_field_def fields[] = {
        {.op = KARST_FIELD_Y}, {.value = 16001}, {.op = KARST_FIELD_SUBTRACT, .a = 1, .b = 2}};
    const karst_rule rules[] = {{"grass_block", .max_depth = 1}, {"dirt", .max_depth = 4}};
    const karst_recipe recipe = {.name = "flat",
                                 .fields = fields,
                                 .field_count = LENGTH(fields),
                                 .density = 3,
                                 .ground = "stone",
                                 .rules = rules,
                                 .rule_count = LENGTH(rules),
                                 .bedrock_level = 1,
                                 .bedrock = "bedrock"};
    column *stack = generate_once(&recipe, 1, *blocks, KARST_SIMD_BEST, (column_pos){0, 0});
    const int32_t expected[][2] = {{0, BEDROCK},      {1, STONE},    {15996, STONE},
                                   {15997, DIRT},     {15999, DIRT}, {16000, GRASS_BLOCK},
                                   {16001, KARST_AIR}};
    for (size_t i = 0; i < LENGTH(expected); i++)
        assert_int_equal(block_at(stack, (karst_pos){5, expected[i][0], 31}), expected[i][1]);
    assert_ptr_equal(stack->chunks[1], stack->chunks[498]);
    column_release(stack);
}

/* Steep ground round a sea, with everything carved that may be. */
static void carving_leaves_the_sea_sealed_across_every_border(void **blocks) {
    const karst_field_def fields[] = {
        {.op = KARST_FIELD_NOISE3, .noise = {.wavelength = {9, 9, 9}}},
        {.op = KARST_FIELD_Y},
        {.value = 70},
        {.op = KARST_FIELD_SUBTRACT, .a = 2, .b = 3},
        {.op = KARST_FIELD_MAX, .a = 1, .b = 4},
        {.value = -1}};
    const karst_recipe recipe = {.name = "sponge",
                                 .fields = fields,
                                 .field_count = LENGTH(fields),
                                 .density = 5,
                                 .ground = "stone",
                                 .sea_level = 65,
                                 .sea = "water[level=0]",
                                 .carvers = &(karst_carver){.where = 6},
                                 .carver_count = 1};
    column *stacks[2][2];
    for (int i = 0; i < 4; i++)
        stacks[i / 2][i % 2] =
            generate_once(&recipe, 1, *blocks, KARST_SIMD_BEST, (column_pos){i % 2, i / 2});
    int caves = 0;
    for (int32_t i = 0; i < 62 * 62 * 65; i++) {
        karst_pos pos = {i % 62 + 1, i / (62 * 62), i / 62 % 62 + 1};
        karst_block block = block_at(stacks[pos.z / CHUNK_SIZE][pos.x / CHUNK_SIZE], pos);
        bool by_water = false;
        for (karst_face face = 0; block != WATER && face < KARST_FACE_COUNT; face++) {
            karst_pos next = karst_pos_beside(pos, face);
            by_water |= face != KARST_FACE_DOWN &&
                        block_at(stacks[next.z / CHUNK_SIZE][next.x / CHUNK_SIZE], next) == WATER;
        }
        assert_true(block == WATER || block == (by_water ? STONE : KARST_AIR));
        caves += block == KARST_AIR;
    }
    assert_true(caves > 10000);
    for (int i = 0; i < 4; i++)
        column_release(stacks[i / 2][i % 2]);
}

/* Column 0, 0 is a mesa, so nothing within it shows that the sea is next to it. */
static void carving_spares_a_cliff_that_ends_with_its_column(void **blocks) {
    const karst_spline_point profile[] = {{-1, 5}, {0, 90}, {31, 90}, {32, 5}};
    for (size_t side = 0; side < 4; side++) {
        const karst_field_def fields[] = {
            {.op = side < 2 ? KARST_FIELD_X : KARST_FIELD_Z},
            {KARST_FIELD_SPLINE, 1, .points = profile + side % 2, .point_count = 3},
            {.op = KARST_FIELD_Y},
            {.op = KARST_FIELD_SUBTRACT, .a = 3, .b = 2},
            {.value = -1}};
        const karst_recipe recipe = {
            "mesa",  fields,          LENGTH(fields),   .density = 4,
            "stone", .sea_level = 60, "water[level=0]", .carvers = &(karst_carver){.where = 5},
            1};
        column *stack = generate_once(&recipe, 1, *blocks, KARST_SIMD_BEST, (column_pos){0, 0});
        int32_t edge = side % 2 ? CHUNK_MASK : 0;
        for (int32_t i = 0; i < CHUNK_SIZE; i++)
            assert_int_equal(block_at(stack, (karst_pos){i, 40, i}), i == edge ? STONE : KARST_AIR);
        column_release(stack);
    }
}

/* The height is 32 + 30 * the operation, and the other stages use its inputs. */
static uint64_t hash_of_operation(karst_blocks *blocks, karst_field_def operation, bool smooth) {
    const karst_field_def fields[] = {
        {.op = KARST_FIELD_NOISE2, .noise = {.wavelength = {21, 0, 33}, .octaves = 2, .salt = 1}},
        {.op = KARST_FIELD_NOISE3, .noise = {.wavelength = {17, 11, 25}, .salt = 2}},
        {.value = 0.25F},
        operation,
        {.value = 30},
        {.op = KARST_FIELD_MULTIPLY, .a = 4, .b = 5},
        {.op = KARST_FIELD_Y},
        {.op = KARST_FIELD_SUBTRACT, .a = 7, .b = 6},
        {.value = 32},
        {.op = KARST_FIELD_SUBTRACT, .a = 8, .b = 9}};
    const karst_rule rules[] = {{"grass_block", .max_depth = 1, .wetness = KARST_DRY},
                                {"dirt", .min_depth = 2, .max_depth = 5, .where = 1}};
    const karst_recipe recipe = {
        "frozen",
        fields,
        LENGTH(fields),
        .density = 10,
        "stone",
        smooth,
        .sea_level = 30,
        "water[level=0]",
        .rules = rules,
        LENGTH(rules),
        &(karst_carver){.where = 2, .below_y = 28},
        1,
        .lava_level = 9,
        "lava[level=0]",
        .bedrock_level = 1,
        "bedrock",
        .image = {(const uint16_t[]){9000, 65535, 0, 30000, 41000, 20000}, 3, 2, 17, -0.5F, 0.9F}};
    column *stack = generate_once(&recipe, 2027, blocks, KARST_SIMD_BEST, (column_pos){0, -1});
    uint64_t hash = 0;
    for (int32_t i = 0; i < 2 * CHUNK_VOLUME; i++) {
        karst_block block = block_at(stack, (karst_pos){i, i / CHUNK_AREA, i / CHUNK_SIZE});
        hash = hash_mix(hash + (uint8_t)karst_blocks_def(blocks, block)->name[0]);
        if (smooth)
            hash += (uint8_t)chunk_gap(blocks, column_chunk(stack, i / CHUNK_VOLUME),
                                       (uint32_t)i % CHUNK_VOLUME);
    }
    column_release(stack);
    return hash;
}

/* Worlds keep only their recipe, so a change to any of these would change worlds that exist. */
static void every_operation_gives_what_it_always_has(void **blocks) {
    static const uint64_t FROZEN[KARST_FIELD_OP_COUNT] = {
        0x679b48b5cc0131e8U, 0x533249f80cd79a50U, 0xbedec934d02dc9c0U, 0xc30b637e2ff3e7d4U,
        0x2b88e6d3f8a52deeU, 0xe6930c834d24464fU, 0x94fa8ca1c667468fU, 0x42bf4bbfbf818b13U,
        0xbb0256b04468d836U, 0x018eabc1d32c5860U, 0xa5ba25b3bec5555aU, 0x60d2eb30622f346cU,
        0x308f4bd7ec2621feU, 0x39522aa97785385dU, 0x8ed266a140881232U, 0xd6cf3539e5140f6U};
    static const uint64_t FROZEN_SMOOTH = 0x92f1443b1f0c47acU;
    uint64_t smooth = 0;
    const karst_spline_point points[] = {{-0.4F, -1}, {-0.1F, 0}, {0.1F, 0.7F}, {0.4F, -0.2F}};
    for (karst_field_op op = 0; op < KARST_FIELD_OP_COUNT; op++) {
        karst_field_def operation = {op,
                                     1,
                                     2,
                                     3,
                                     .value = 0.5F,
                                     .noise = {{40, 30, 50}, 3, 2.1F, 0.6F, true, 3},
                                     points,
                                     LENGTH(points)};
        assert_int_equal(hash_of_operation(*blocks, operation, false), FROZEN[op]);
        smooth = hash_mix(smooth + hash_of_operation(*blocks, operation, true));
    }
    assert_int_equal(smooth, FROZEN_SMOOTH);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_smooth_recipes_agree_at_every_simd_level),
        cmocka_unit_test(random_recipes_match_the_reference_at_every_simd_level),
        cmocka_unit_test(so_do_recipes_at_the_top_of_the_world),
        cmocka_unit_test(the_order_of_columns_does_not_matter),
        cmocka_unit_test(a_recipe_with_only_a_name_is_empty_space),
        cmocka_unit_test(high_flat_ground_is_layered_and_shares_its_rock),
        cmocka_unit_test(carving_leaves_the_sea_sealed_across_every_border),
        cmocka_unit_test(carving_spares_a_cliff_that_ends_with_its_column),
        cmocka_unit_test(every_operation_gives_what_it_always_has),
    };
    return cmocka_run_group_tests(tests, test_blocks_begin, test_blocks_end);
}
