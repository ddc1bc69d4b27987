/* After any edits, a world's light equals a flood fill from scratch. */
#include "hills.h"
#include "light_reference.h"

static void random_edits(void **state) {
    karst_world *world = *state;
    const karst_box yard = {{-14, 22, -14}, {13, 69, 13}};
    uint64_t random = 10;
    for (int round = 0; round < 5; round++) {
        for (int step = 0; step < 12; step++)
            hills_fill(world, random_box(&random, yard, step % 3 ? 2 : 24),
                       (karst_block)max_i32(random_between(&random, -9, TEST_BLOCK_COUNT), 0));
        assert_light_is_exact(world, yard, yard.max.y);
    }
}

static void a_box_filled_cleared_undone_and_redone(void **state) {
    karst_world *world = *state;
    const karst_box box = {{300, 8, -20}, {339, 47, 19}};
    const karst_box seen = {{310, 0, -30}, {329, 50, 5}};
    hills_fill(world, box, STONE);
    assert_light_is_exact(world, seen, HILLS_TOP);
    hills_fill(world, box, KARST_AIR);
    assert_light_is_exact(world, seen, HILLS_TOP);
    hills_history(world, edit_undo);
    assert_light_is_exact(world, seen, HILLS_TOP);
    hills_history(world, edit_redo);
    assert_light_is_exact(world, seen, HILLS_TOP);
}

static void a_roof_far_above_ground_that_is_not_loaded(void **state) {
    karst_world *world = *state;
    const karst_box roof = {{-1010, 340, 10}, {-947, 340, 73}};
    const karst_box ground = {{-1014, 25, 6}, {-990, HILLS_TOP, 30}};
    const karst_pos under_roof = {-980, HILLS_TOP + 1, 40};
    for (int built = 1; built >= 0; built--) {
        hills_fill(world, roof, built ? STONE : KARST_AIR);
        assert_ok(karst_world_save(world, &error));
        hills_hash(world, (karst_box){{5000, 0, 0}, {5000, 0, 32 * 200}});
        karst_block block = 0;
        assert_false(karst_world_peek(world, under_roof, &block));
        assert_light_is_exact(world, ground, roof.max.y);
        karst_light light;
        assert_ok(karst_world_get_light(world, under_roof, &light, &error));
        assert_int_equal(light.levels[KARST_CHANNEL_SKY], built ? 0 : KARST_LIGHT_MAX);
    }
}

static int red_cells_around(karst_world *world, karst_pos lamp) {
    static karst_light_field field;
    karst_box reach = box_grown((karst_box){lamp, lamp}, KARST_LIGHT_MAX);
    karst_box chunks = {{reach.min.x >> 5, reach.min.y >> 5, reach.min.z >> 5},
                        {reach.max.x >> 5, reach.max.y >> 5, reach.max.z >> 5}};
    int lit = 0;
    FOR_CELLS(at, chunks) {
        karst_chunk_pos home = {at.x, at.y, at.z};
        assert_ok(karst_world_light_chunk(world, home, &field, &error));
        karst_box part = box_overlap(reach, chunk_box(home));
        FOR_CELLS(pos, part)
        lit += karst_light_field_at(&field, pos.x & 31, pos.y & 31, pos.z & 31)
                   .levels[KARST_CHANNEL_RED] > 0;
    }
    return lit;
}

static void a_lamp_at_each_face_edge_and_corner_comes_and_goes(void **state) {
    karst_world *world = *state;
    const int32_t offsets[] = {0, 16, 31};
    for (int i = 0; i < 27; i++) {
        karst_pos lamp = {640 + offsets[i % 3], 512 + offsets[i / 3 % 3], offsets[i / 9] - 32};
        hills_set(world, lamp, TORCH);
        assert_int_equal(red_cells_around(world, lamp), 3303); /* 13 steps each way */
        hills_set(world, lamp, KARST_AIR);
        assert_int_equal(red_cells_around(world, lamp), 0);
    }
}

int main(void) {
    karst_world *world = hills_create((karst_world_def){.seed = 3});
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(random_edits, world),
        cmocka_unit_test_prestate(a_box_filled_cleared_undone_and_redone, world),
        cmocka_unit_test_prestate(a_roof_far_above_ground_that_is_not_loaded, world),
        cmocka_unit_test_prestate(a_lamp_at_each_face_edge_and_corner_comes_and_goes, world),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    return failed + !karst_world_close(world, NULL);
}
