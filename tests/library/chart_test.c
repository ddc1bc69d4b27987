/* A chart's tiles, against the world's own blocks. */
#include "karst/chart.h"
#include "library/hills.h"

typedef struct fixture {
    karst_world *world;
    karst_chart *chart;
} fixture;

static int set_up_with(void **state, int threads) {
    static fixture made;
    made.world = hills_create((karst_world_def){.threads = threads});
    assert_ok(made.chart = karst_chart_create(made.world, &error));
    *state = &made;
    return 0;
}

static int with_workers(void **state) {
    return set_up_with(state, 2);
}

static int with_no_workers(void **state) {
    return set_up_with(state, KARST_THREADS_NONE);
}

static int tear_down(void **state) {
    fixture *made = *state;
    karst_chart_destroy(made->chart);
    assert_ok(karst_world_close(made->world, &error));
    return 0;
}

static karst_chart_cell look_down(karst_world *world, int32_t x, int32_t z) {
    karst_chart_cell cell = {0};
    int32_t y = 0, surface = 0;
    assert_ok(karst_world_height(world, x, z, &y, &error));
    for (; y >= 0 && cell.block == KARST_AIR; y--) {
        karst_block block = KARST_AIR;
        assert_ok(karst_world_get_block(world, (karst_pos){x, y, z}, &block, &error));
        if (!karst_blocks_def(karst_world_blocks(world), block)->fluid) {
            cell.block = block;
            cell.height = block == KARST_AIR ? 0 : (uint16_t)(y + 1);
        } else if (cell.fluid == KARST_AIR) {
            cell.fluid = block;
            surface = y + 1;
        }
    }
    cell.depth = surface ? (uint16_t)(surface - cell.height) : 0;
    return cell;
}

static karst_chart_cell cell_at(const fixture *made, int32_t level, int32_t x, int32_t z) {
    const karst_chart_tile *tile = NULL;
    karst_tile_pos pos = {level, x >> (level + CHUNK_SHIFT), z >> (level + CHUNK_SHIFT)};
    assert_ok(tile = karst_chart_need(made->chart, pos, &error));
    return tile->cells[(z >> level) & CHUNK_MASK][(x >> level) & CHUNK_MASK];
}

static void level_0_is_what_a_look_down_meets(void **state) {
    static const karst_block blocks[] = {KARST_AIR, KARST_AIR, GLASS, WATER, LAVA, DIRT};
    const karst_box area = {{-32, 0, -32}, {31, 100, 31}};
    fixture *made = *state;
    uint64_t random = 1;
    for (int round = 0; round < 3; round++) {
        for (int32_t z = area.min.z; z <= area.max.z; z++)
            for (int32_t x = area.min.x; x <= area.max.x; x++) {
                karst_chart_cell found = cell_at(made, 0, x, z);
                karst_chart_cell expected = look_down(made->world, x, z);
                assert_memory_equal(&found, &expected, offsetof(karst_chart_cell, tint));
            }
        hills_fill(made->world, (karst_box){{0, 0, round}, {3, 200, round}}, KARST_AIR);
        for (size_t i = 0; i < 4 * LENGTH(blocks); i++)
            hills_fill(made->world, random_box(&random, area, 30), blocks[i % LENGTH(blocks)]);
    }
}

static void a_thin_tower_comes_and_goes_at_every_near_level(void **state) {
    enum { LEVELS = 5, X = -301, Z = 702, TOP = 199 };
    fixture *made = *state;
    karst_chart_cell before[LEVELS];
    for (int32_t level = 0; level < LEVELS; level++)
        before[level] = cell_at(made, level, X, Z);
    hills_fill(made->world, (karst_box){{X - 1, 0, Z}, {X, TOP, Z + 1}}, OBSIDIAN);
    for (int32_t level = 0; level < LEVELS; level++) {
        karst_chart_cell cell = cell_at(made, level, X, Z);
        assert_int_equal(cell.block, OBSIDIAN);
        assert_int_equal(cell.height, TOP + 1);
    }
    hills_history(made->world, edit_undo);
    for (int32_t level = 0; level < LEVELS; level++) {
        karst_chart_cell cell = cell_at(made, level, X, Z);
        assert_memory_equal(&cell, &before[level], offsetof(karst_chart_cell, tint));
    }
}

static void wanting_never_works_and_trimming_cancels(void **state) {
    const karst_tile_pos fine = {0, 3, 4}, coarse = {6, -1, 2};
    fixture *made = *state;
    assert_null(karst_chart_want(made->chart, fine));
    assert_null(karst_chart_want(made->chart, coarse));
    karst_chart_trim(made->chart);
    assert_true(karst_world_work(made->world));
    assert_ok(karst_world_update(made->world, &error));
    const karst_chart_tile *tile = karst_chart_want(made->chart, coarse);
    assert_non_null(tile);
    assert_in_range(tile->cells[5][5].height, 1, HILLS_TOP + 1);
    karst_chart_trim(made->chart);
    assert_false(karst_world_work(made->world));
    assert_ptr_equal(karst_chart_want(made->chart, coarse), tile);
}

static void outside_the_world_is_nothing(void **state) {
    static const karst_tile_pos places[] = {{0, INT32_MAX, 0}, {9, 0, INT32_MIN}, {-1, 0, 0}};
    fixture *made = *state;
    for (size_t i = 0; i < LENGTH(places); i++)
        assert_int_equal(karst_chart_want(made->chart, places[i])->cells[0][0].block, KARST_AIR);
    assert_int_not_equal(cell_at(made, 3, KARST_WORLD_RADIUS, -KARST_WORLD_RADIUS).height, 0);
    for (int32_t x = 0; x < 50; x++) /* left for closing to clear away */
        assert_null(karst_chart_want(made->chart, (karst_tile_pos){x % 2, x, 0}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(level_0_is_what_a_look_down_meets, with_workers, tear_down),
        cmocka_unit_test_setup_teardown(a_thin_tower_comes_and_goes_at_every_near_level,
                                        with_workers, tear_down),
        cmocka_unit_test_setup_teardown(wanting_never_works_and_trimming_cancels, with_no_workers,
                                        tear_down),
        cmocka_unit_test_setup_teardown(outside_the_world_is_nothing, with_workers, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
