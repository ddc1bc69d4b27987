#include "hills.h"
#include "store_fixture.h"

#include <stdlib.h>
#include <string.h>

static const karst_box YARD = {{-40, 20, -10}, {29, 99, 39}};

/* Makes a random edit in the world and in the array. Returns how many cells changed. */
static uint64_t edit_both(karst_world *world, karst_block *model, uint64_t *random) {
    karst_block block = (karst_block)random_between(random, KARST_AIR, GLASS);
    bool single = random_next(random) & 1;
    karst_box box = random_box(random, YARD, single ? 1 : 70);
    uint64_t differing = 0;
    FOR_CELLS(pos, box) {
        differing += model[index_in_box(YARD, pos)] != block;
        model[index_in_box(YARD, pos)] = block;
    }
    assert_int_equal(single ? hills_set(world, box.min, block) : hills_fill(world, box, block),
                     differing);
    return differing;
}

static void assert_yard_holds(karst_world *world, const karst_block *model) {
    karst_block *cells = hills_read(world, YARD);
    assert_true(memcmp(cells, model, cells_in_box(YARD) * sizeof *cells) == 0);
    free(cells);

    uint64_t *counts = calloc(KARST_BLOCK_LIMIT, sizeof *counts);
    assert_ok(karst_world_count(world, YARD, counts, &error));
    for (size_t i = 0; i < cells_in_box(YARD); i++)
        counts[model[i]]--;
    for (int block = 0; block <= TEST_BLOCK_COUNT; block++)
        assert_int_equal(counts[block], 0);
    free(counts);
}

static void edits_undo_and_redo_agree_with_an_array(void **state) {
    (void)state;
    karst_world *world = hills_create((karst_world_def){.seed = 1});
    karst_block *model = hills_read(world, YARD);
    uint64_t hashes[41] = {hills_hash(world, YARD)}, changes[41] = {0};
    uint64_t random = 6;
    size_t steps = 0;
    while (steps < 40) {
        uint64_t changed = edit_both(world, model, &random);
        if (changed == 0)
            continue;
        changes[++steps] = changed;
        hashes[steps] = hills_hash(world, YARD);
        assert_int_not_equal(hashes[steps], hashes[steps - 1]);
    }
    assert_yard_holds(world, model);
    for (size_t step = steps; step > 0; step--) {
        assert_int_equal(hills_history(world, edit_undo), changes[step]);
        assert_int_equal(hills_hash(world, YARD), hashes[step - 1]);
    }
    assert_false(edit_undo(world, NULL));
    edit_abort(world);
    for (size_t step = 1; step <= steps; step++)
        assert_int_equal(hills_history(world, edit_redo), changes[step]);
    assert_yard_holds(world, model);

    hills_history(world, edit_undo);
    hills_set(world, YARD.min, OBSIDIAN);
    assert_false(edit_redo(world, NULL));
    edit_abort(world);
    free(model);
    assert_ok(karst_world_close(world, &error));
}

static void an_aborted_edit_leaves_no_trace(void **state) {
    (void)state;
    karst_world *world = hills_create((karst_world_def){0});
    uint64_t before = hills_hash(world, YARD);
    assert_ok(edit_begin(world, &error) && edit_fill(world, YARD, GLASS, &error) &&
              edit_set(world, YARD.max, STONE, &error));
    assert_false(edit_set(world, (karst_pos){0, -1, 0}, STONE, NULL));
    assert_false(edit_set(world, YARD.min, TEST_BLOCK_COUNT + 1, NULL));
    edit_abort(world);
    assert_int_equal(hills_hash(world, YARD), before);
    karst_world_info info;
    assert_ok(karst_world_describe(world, &info, &error));
    assert_int_equal(info.edited_chunks, 0);
    assert_ok(karst_world_close(world, &error));
}

static void edits_outlive_unloading_and_reopening(void **state) {
    const char *path = ((store_fixture *)*state)->path;
    karst_world *world = hills_create((karst_world_def){.path = path, .seed = 9});
    karst_block *model = hills_read(world, YARD);
    uint64_t random = 7;
    for (int step = 0; step < 30; step++)
        edit_both(world, model, &random);
    assert_ok(karst_world_save(world, &error));
    hills_hash(world, (karst_box){{1000, 0, 0}, {1000, 0, 32 * 300}});
    karst_block block = 0;
    assert_false(karst_world_peek(world, YARD.min, &block));
    assert_yard_holds(world, model);
    edit_both(world, model, &random);
    assert_ok(karst_world_close(world, &error));

    world = hills_open((karst_world_def){.path = path, .read_only = true});
    assert_yard_holds(world, model);
    assert_false(edit_begin(world, NULL));
    assert_ok(karst_world_close(world, &error));
    free(model);
}

static void unsaved_edits_stay_in_memory(void **state) {
    (void)state;
    karst_world *world = hills_create((karst_world_def){.threads = KARST_THREADS_NONE});
    const karst_box line = {{0, 70, 0}, {0, 70, 32 * 250}};
    hills_fill(world, line, DIRT);
    for (int frame = 0; frame < 10; frame++)
        assert_ok(karst_world_update(world, &error));
    assert_int_equal(karst_world_loaded_columns(world), 251);
    karst_backlog backlog = karst_world_backlog(world);
    assert_true(backlog.saved < backlog.made);
    while (karst_world_work(world))
        continue;
    assert_int_equal(karst_world_backlog(world).saved, backlog.made);
    for (int frame = 0; frame < 10; frame++)
        assert_ok(karst_world_update(world, &error));
    assert_true(karst_world_loaded_columns(world) < 200);
    karst_world_keep_columns(world, 300);
    assert_int_equal(hills_fill(world, line, DIRT), 0);
    assert_ok(karst_world_update(world, &error));
    assert_int_equal(karst_world_loaded_columns(world), 251);
    karst_world_keep_columns(world, 10);
    for (int frame = 0; frame < 10; frame++)
        assert_ok(karst_world_update(world, &error));
    assert_int_equal(karst_world_loaded_columns(world), 10);
    assert_ok(karst_world_close(world, &error));
}

static void blocks_that_nobody_defines_come_back(void **state) {
    const char *path = ((store_fixture *)*state)->path;
    karst_world *world = hills_create((karst_world_def){.path = path});
    hills_set(world, (karst_pos){1, 70, 1}, BLUE_LAMP);
    assert_ok(karst_world_close(world, &error));

    const karst_block_def others[] = {{.name = "obsidian"}};
    world = hills_open((karst_world_def){.path = path, .blocks = others, .block_count = 1});
    hills_set(world, (karst_pos){2, 70, 1}, 1);
    assert_ok(karst_world_close(world, &error));

    world = hills_open((karst_world_def){.path = path});
    karst_block *cells = hills_read(world, (karst_box){{1, 70, 1}, {2, 70, 1}});
    assert_int_equal(cells[0], BLUE_LAMP);
    assert_int_equal(cells[1], OBSIDIAN);
    free(cells);
    assert_ok(karst_world_close(world, &error));
}

static void a_hash_does_not_depend_on_the_place(void **state) {
    (void)state;
    karst_world *world = hills_create((karst_world_def){0});
    const int32_t places[] = {0, -1, -33, 1 << 24, -KARST_WORLD_RADIUS, KARST_WORLD_RADIUS - 39};
    uint64_t first = 0;
    for (size_t i = 0; i < LENGTH(places); i++) {
        int32_t at = places[i], y = 100 + 45 * (int32_t)i;
        karst_box site = {{at, y, at}, {at + 39, y + 39, at + 39}};
        uint64_t random = 8;
        for (int block = STONE; block <= GLASS; block++)
            hills_fill(world, random_box(&random, site, 30), (karst_block)block);
        first = i == 0 ? hills_hash(world, site) : first;
        assert_int_equal(hills_hash(world, site), first);
        site.max.y++;
        assert_int_not_equal(hills_hash(world, site), first);
    }
    assert_ok(karst_world_close(world, &error));
}

static void terrain_is_the_same_on_any_threads_and_in_any_order(void **state) {
    (void)state;
    const karst_box area = {{-96, 0, -96}, {95, HILLS_TOP, 95}};
    uint64_t first = 0, random = 9;
    for (karst_simd simd = KARST_SIMD_PLAIN; simd < KARST_SIMD_COUNT; simd++) {
        for (int threads = 1; threads <= 8 && karst_simd_available(simd); threads += 7) {
            karst_world *world = hills_create((karst_world_def){.simd = simd, .threads = threads});
            for (int i = 0; first && i < 20; i++)
                hills_hash(world, random_box(&random, area, 1));
            first = first ? first : hills_hash(world, area);
            assert_int_equal(hills_hash(world, area), first);
            assert_ok(karst_world_close(world, &error));
        }
    }
}

static void heights_and_limits(void **state) {
    (void)state;
    karst_world *world = hills_create((karst_world_def){0});
    int32_t y = 0;
    hills_set(world, (karst_pos){-5, KARST_WORLD_HEIGHT - 1, 7}, GLASS);
    assert_ok(karst_world_height(world, -5, 7, &y, &error));
    assert_int_equal(y, KARST_WORLD_HEIGHT - 1);
    hills_fill(world, (karst_box){{-5, 0, 7}, {-5, KARST_WORLD_HEIGHT - 1, 7}}, KARST_AIR);
    assert_ok(karst_world_height(world, -5, 7, &y, &error));
    assert_int_equal(y, -1);

    uint64_t hash = 0;
    karst_error error = {0};
    assert_false(karst_world_hash(world, (karst_box){{0, 0, 0}, {9999, 0, 9999}}, &hash, &error));
    assert_non_null(strstr(error.message, "too big"));
    assert_false(karst_world_height(world, KARST_WORLD_RADIUS + 1, 0, &y, &error));
    assert_non_null(strstr(error.message, "outside the world"));
    assert_true(karst_world_close(world, NULL));
}

static void any_text_is_a_seed(void **state) {
    (void)state;
    assert_int_equal(karst_seed_from_text("42"), 42);
    assert_int_equal(karst_seed_from_text("-1"), UINT64_MAX);
    assert_int_not_equal(karst_seed_from_text("42nd"), 42);
    assert_int_not_equal(karst_seed_from_text("99999999999999999999998"),
                         karst_seed_from_text("99999999999999999999999"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_undo_and_redo_agree_with_an_array),
        cmocka_unit_test(an_aborted_edit_leaves_no_trace),
        store_test(edits_outlive_unloading_and_reopening),
        cmocka_unit_test(unsaved_edits_stay_in_memory),
        store_test(blocks_that_nobody_defines_come_back),
        cmocka_unit_test(a_hash_does_not_depend_on_the_place),
        cmocka_unit_test(terrain_is_the_same_on_any_threads_and_in_any_order),
        cmocka_unit_test(heights_and_limits),
        cmocka_unit_test(any_text_is_a_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
