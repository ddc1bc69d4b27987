#include "common/geometry.h"
#include "support/test.h"
#include "voxel/column.h"

#include <string.h>

static bool bit_of(const chunk_mask *mask, uint32_t index) {
    return mask->rows[index >> CHUNK_SHIFT] >> (index & CHUNK_MASK) & 1;
}

static void assert_holds(const karst_blocks *blocks, const chunk *cells, const karst_block *model) {
    for (uint32_t i = 0; i < CHUNK_VOLUME; i++)
        if (chunk_get(cells, i) != model[i] ||
            bit_of(cells->opaque, i) != block_info_of(blocks, model[i])->opaque)
            fail_msg("cell %u differs", i);
}

/* One cell in `rarity` is one of the first `kinds` blocks, and the rest are air. */
static void scatter(karst_block *model, uint64_t *random, int32_t kinds, int32_t rarity) {
    for (uint32_t i = 0; i < CHUNK_VOLUME; i++)
        model[i] = (karst_block)(random_between(random, 1, rarity) == 1
                                     ? random_between(random, 0, kinds - 1)
                                     : KARST_AIR);
}

static void setting_cells_leaves_shared_copies_alone(void **state) {
    const karst_blocks *blocks = *state;
    static karst_block model[CHUNK_VOLUME], earlier[CHUNK_VOLUME];
    const chunk *cells = chunk_of_air();
    uint64_t random = 2;
    for (int32_t kinds = 1; kinds <= TEST_BLOCK_COUNT; kinds += 2) {
        const chunk *shared = chunk_retain(cells);
        memcpy(earlier, model, sizeof model);
        for (int step = 0; step < 40; step++) {
            uint32_t index = (uint32_t)random_between(&random, 0, 30) * 1057;
            model[index] = (karst_block)random_between(&random, 0, kinds);
            assert_true(chunk_set(blocks, &cells, index, model[index]));
        }
        assert_holds(blocks, cells, model);
        assert_holds(blocks, shared, earlier);
        chunk_release(shared);
    }
    chunk_release(cells);
}

static void merging_agrees_with_cell_by_cell(void **state) {
    const karst_blocks *blocks = *state;
    static karst_block base[CHUNK_VOLUME], source[CHUNK_VOLUME];
    uint64_t random = 3;
    for (int round = 0; round < 20; round++) {
        scatter(base, &random, random_between(&random, 1, TEST_BLOCK_COUNT), 1);
        scatter(source, &random, 1 + round, 1);
        chunk_mask mask = MASK_ALL, changed;
        for (int row = 0; round % 4 && row < CHUNK_AREA; row++)
            mask.rows[row] = (uint32_t)random_next(&random);
        const chunk *below = chunk_of_cells(blocks, base), *above = chunk_of_cells(blocks, source);
        const chunk *merged = chunk_merge(blocks, below, above, &mask, &changed);
        uint32_t count = 0;
        for (uint32_t i = 0; i < CHUNK_VOLUME; i++) {
            bool differs = bit_of(&mask, i) && base[i] != source[i];
            assert_true(bit_of(&changed, i) == differs);
            count += differs;
            base[i] = differs ? source[i] : base[i];
        }
        assert_holds(blocks, merged, base);
        assert_int_equal(mask_count(&changed), count);
        chunk_release(below);
        chunk_release(above);
        chunk_release(merged);
    }
}

static bool is_in_set(const void *set, karst_block block) {
    return *(const uint64_t *)set >> block % 64 & 1;
}

static void selecting_agrees_with_cell_by_cell(void **state) {
    const karst_blocks *blocks = *state;
    static karst_block model[CHUNK_VOLUME];
    uint64_t random = 5;
    for (int32_t kinds = 1; kinds <= TEST_BLOCK_COUNT; kinds++) {
        scatter(model, &random, kinds, 1);
        const chunk *cells = chunk_of_cells(blocks, model);
        for (int round = 0; round < 12; round++) {
            uint64_t set = round < 2 ? -(uint64_t)round : random_next(&random);
            chunk_mask room;
            const chunk_mask *found = chunk_select(cells, is_in_set, &set, &room);
            for (uint32_t i = 0; i < CHUNK_VOLUME; i += 7)
                if (bit_of(found, i) != is_in_set(&set, model[i]))
                    fail_msg("cell %u differs, of %d kinds", i, kinds);
        }
        chunk_release(cells);
    }
}

static karst_pos random_cell(uint64_t *random, karst_pos size) {
    return (karst_pos){random_between(random, 0, size.x - 1), random_between(random, 0, size.y - 1),
                       random_between(random, 0, size.z - 1)};
}

static void a_draft_takes_part_of_a_layer_anywhere(void **state) {
    (void)state;
    static gap source[CHUNK_VOLUME], gaps[CHUNK_VOLUME];
    static layer_draft draft;
    const karst_pos whole = {CHUNK_SIZE, CHUNK_SIZE, CHUNK_SIZE};
    uint64_t random = 6;
    for (uint32_t i = 0; i < CHUNK_VOLUME; i++)
        source[i] =
            (gap)(i / CHUNK_SIZE % 3 ? GAP_FAR : random_between(&random, -GAP_FAR, GAP_FAR));
    const ground_layer *layer = NULL;
    assert_true(layer_of_gaps(NULL, source, &layer));
    for (int round = 0; round < 60; round++) {
        karst_box part =
            karst_box_between(random_cell(&random, whole), random_cell(&random, whole));
        karst_pos spare = pos_minus(whole, pos_minus(part.max, part.min));
        karst_pos from = random_cell(&random, spare);
        const ground_layer *made = NULL;
        layer_draft_begin(&draft, round % 2 ? layer : NULL);
        layer_draft_take(&draft, part, round % 5 ? layer : NULL, from);
        assert_true(layer_draft_finish(NULL, &draft, &made));
        layer_unpack(made, gaps);
        layer_release(made);
        for (int32_t i = 0; i < CHUNK_VOLUME; i++) {
            karst_pos at = {i % CHUNK_SIZE, i / CHUNK_AREA, i / CHUNK_SIZE % CHUNK_SIZE};
            uint32_t taken = cell_index(pos_plus(from, pos_minus(at, part.min)));
            bool inside = box_holds(part, at), far = round % (inside ? 5 : 2) == 0;
            if (gaps[i] != (far ? GAP_FAR : source[inside ? taken : (uint32_t)i]))
                fail_msg("gap %d differs", i);
        }
    }
    layer_release(layer);
}

static void a_box_and_its_mask_agree(void **state) {
    (void)state;
    uint64_t random = 4;
    for (int round = 0; round < 200; round++) {
        karst_pos corners[2];
        for (int i = 0; i < 2; i++)
            corners[i] =
                (karst_pos){random_between(&random, -32, -1), random_between(&random, 0, 31),
                            random_between(&random, 64, 95)};
        karst_box box = karst_box_between(corners[0], corners[1]);
        chunk_mask mask;
        mask_of_box(&mask, box);
        karst_box bounds = mask_bounds(&mask, karst_chunk_at(box.min));
        assert_memory_equal(&bounds, &box, sizeof box);
        assert_int_equal(mask_count(&mask), (box.max.x - box.min.x + 1) *
                                                (box.max.y - box.min.y + 1) *
                                                (box.max.z - box.min.z + 1));
    }
}

static void tops_are_the_highest_cells_that_dim_the_sky(void **state) {
    const karst_blocks *blocks = *state;
    static karst_block model[3 * CHUNK_VOLUME];
    uint64_t random = 5;
    for (int32_t rarity = 2; rarity < 600; rarity *= 4) {
        column *stack = column_create(NULL);
        for (int32_t y = 0; y < 3; y++) {
            scatter(model + y * CHUNK_VOLUME, &random, TEST_BLOCK_COUNT, rarity);
            assert_true(
                column_put(NULL, stack, y, chunk_of_cells(blocks, model + y * CHUNK_VOLUME)));
        }
        column_find_tops(stack, blocks);
        for (int step = 0; step < 3000; step++) {
            karst_pos pos = {step % 7, random_between(&random, 0, 95), step % 5};
            karst_block block = step % 9 ? KARST_AIR : (karst_block)(step % TEST_BLOCK_COUNT);
            model[pos.y * CHUNK_AREA + pos.z * CHUNK_SIZE + pos.x] = block;
            assert_true(chunk_set(blocks, &stack->chunks[pos.y / 32], cell_index(pos), block));
            column_mend_top(stack, blocks, pos);
        }
        int32_t lowest = INT16_MAX, highest = TOP_NONE;
        for (int32_t i = 0; i < CHUNK_AREA; i++) {
            int32_t top = TOP_NONE;
            for (int32_t y = 0; y < 3 * CHUNK_SIZE; y++)
                if (karst_blocks_def(blocks, model[y * CHUNK_AREA + i])->dims[KARST_CHANNEL_SKY])
                    top = y;
            assert_int_equal(stack->tops[i], top);
            lowest = min_i32(lowest, top);
            highest = max_i32(highest, top);
        }
        assert_int_equal(stack->lowest_top, lowest);
        assert_int_equal(stack->highest_top, highest);
        column_release(stack);
    }
}

int main(void) {
    karst_blocks *blocks = test_blocks_create();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(setting_cells_leaves_shared_copies_alone, blocks),
        cmocka_unit_test_prestate(merging_agrees_with_cell_by_cell, blocks),
        cmocka_unit_test_prestate(selecting_agrees_with_cell_by_cell, blocks),
        cmocka_unit_test(a_draft_takes_part_of_a_layer_anywhere),
        cmocka_unit_test(a_box_and_its_mask_agree),
        cmocka_unit_test_prestate(tops_are_the_highest_cells_that_dim_the_sky, blocks),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    karst_blocks_destroy(blocks);
    return failed;
}
