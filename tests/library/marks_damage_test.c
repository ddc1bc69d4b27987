/* Marks are a cache: damage to them is reported, costs no blocks, and is mended. */
#include "marks_fixture.h"
#include "store/frame.h"

#include <stdio.h>
#include <stdlib.h>

static const karst_box HALL = {{20, 30, 20}, {70, 120, 40}}, ANNEX = {{21, 121, 21}, {24, 200, 24}};

static const char *const DAMAGES[] = {
    "DELETE FROM marks",
    "DELETE FROM marks WHERE level = 3",
    "UPDATE marks SET cells = x'' WHERE level = 0",
    "UPDATE marks SET checksum = 0 WHERE level IN (0, 1, 11)",
    "UPDATE marks SET (cells, checksum) = (SELECT cells, checksum FROM marks WHERE level = 5)",
};

static karst_world *open_sample(void **state, bool read_only) {
    const store_fixture *at = *state;
    return hills_open(
        (karst_world_def){.path = at->path, .threads = KARST_THREADS_NONE, .read_only = read_only});
}

/* Returns what the damage should not change. */
static uint64_t create_sample(void **state, bool annex, const char *damage) {
    const store_fixture *at = *state;
    (void)remove(at->path);
    karst_world *world = hills_create((karst_world_def){.path = at->path});
    hills_fill(world, HALL, COBBLESTONE);
    if (annex)
        hills_fill(world, ANNEX, GLASS);
    uint64_t hash = hash_branch(world, HALL.min);
    assert_ok(karst_world_close(world, &error));
    run_sql(at->path, damage);
    return hash;
}

static int count_reports(karst_world *world, karst_pos pos) {
    workspace *space = workspace_borrow(&world->workspaces);
    int reports = 0;
    for (int32_t level = 0; level <= KARST_LEVEL_MAX; level++) {
        karst_error error = {0};
        if (world_find_relief(world, space, tile_over(pos, level), &error))
            continue;
        assert_int_equal(error.code, KARST_ERROR_CORRUPT);
        assert_non_null(strstr(error.message, "no blocks are lost"));
        reports++;
    }
    workspace_return(&world->workspaces, space);
    return reports;
}

static void damage_is_reported_and_a_writer_mends_it(void **state) {
    for (size_t i = 0; i < LENGTH(DAMAGES); i++) {
        uint64_t sound = create_sample(state, false, DAMAGES[i]);
        karst_world *world = open_sample(state, true);
        assert_true(count_reports(world, HALL.min) > 0);
        assert_ok(karst_world_close(world, &error));

        world = open_sample(state, false);
        assert_true(count_reports(world, HALL.min) > 0);
        assert_int_equal(hash_branch(world, HALL.min), sound);
        assert_int_equal(karst_world_loaded_columns(world), 0);
        assert_ok(karst_world_close(world, &error));
    }
}

static void assert_branch_reads(karst_world *world, karst_pos pos) {
    mark_tile *tile = malloc(sizeof *tile);
    for (int32_t level = 0; level <= KARST_LEVEL_MAX; level++)
        assert_ok(
            store_read_marks(world->file, world->blocks, tile_over(pos, level), tile, &error));
    free(tile);
}

static void an_edit_mends_the_damage_on_its_way_up(void **state) {
    uint64_t sound = create_sample(state, true, "");
    for (size_t i = 0; i < LENGTH(DAMAGES); i++) {
        create_sample(state, false, DAMAGES[i]);
        karst_world *world = open_sample(state, false);
        hills_fill(world, ANNEX, GLASS);
        assert_ok(karst_world_save(world, &error));
        assert_branch_reads(world, ANNEX.min);
        count_reports(world, HALL.min); /* of damage beside that branch */
        assert_int_equal(hash_branch(world, HALL.min), sound);
        assert_ok(karst_world_close(world, &error));
    }
}

static void a_ruined_table_stops_no_save_and_is_not_asked_about_unedited_land(void **state) {
    create_sample(state, false, "DROP TABLE marks");
    karst_world *world = open_sample(state, false);
    assert_int_equal(count_reports(world, HALL.min), KARST_LEVEL_MAX + 1);
    assert_int_equal(count_reports(world, (karst_pos){1000000, 0, 0}), 0);
    hills_fill(world, ANNEX, GLASS);
    assert_ok(karst_world_close(world, &error));

    world = open_sample(state, true);
    karst_block block = KARST_AIR;
    assert_ok(karst_world_get_block(world, ANNEX.max, &block, &error));
    assert_int_equal(block, GLASS);
    assert_ok(karst_world_close(world, &error));
}

static void a_damaged_chunk_does_not_stop_the_mending(void **state) {
    create_sample(state, false, "DELETE FROM marks; DELETE FROM chunks WHERE x = 1");
    karst_world *world = open_sample(state, false);
    assert_true(count_reports(world, HALL.min) > 0);
    relief *shape = find_relief(world, tile_over(HALL.min, 1));
    assert_int_equal(pillar_over(shape, HALL.min)->slabs[0].top, HALL.max.y + 1);
    free(shape);
    assert_ok(karst_world_close(world, &error));
}

/* A tile at level 2 with one mark, in which blocks are indices, and then `names`. */
static bool unpacks(karst_blocks *blocks, mark cell, const char *names, size_t names_size) {
    frame_coder packing = {0}, unpacking = {0};
    const uint32_t marked[CHUNK_SIZE] = {1};
    byte_span frame = {0};
    assert_true(frame_append(&packing, marked, sizeof marked) &&
                frame_append(&packing, &cell, sizeof cell) &&
                frame_append(&packing, names, names_size) && frame_compress(&packing, &frame));
    mark_tile *tile = malloc(sizeof *tile);
    bool sound = frame_unpack_marks(&unpacking, blocks, frame, 2, tile, NULL);
    free(tile);
    frame_coder_clear(&packing);
    frame_coder_clear(&unpacking);
    return sound;
}

static void marks_with_good_checksums_are_still_checked(void **state) {
    karst_blocks *blocks = ((store_fixture *)*state)->blocks;
    const char names[] = "air\0stone";
    const mark sound = {
        {COVER_FULL, 9, 3, 1, 1}, {1, 20, 21, 1, 1}, {{0, 4, 3, 4, 0, 5, 1, 1}}, 21};
    assert_true(unpacks(blocks, sound, names, sizeof names));
    assert_false(unpacks(blocks, sound, names, sizeof names - 1));
    assert_false(unpacks(blocks, sound, names, 0));
    assert_false(unpacks(blocks, sound, "air\0Stone!", sizeof "air\0Stone!"));
    const mark flawed[] = {
        {.ground = {COVER_FULL + 1, 9, 3, 1, 1}},
        {.ground = {1, 9, KARST_WORLD_HEIGHT + 1, 1, 1}},
        {.ground = {1, 9, 3, 2, 1}},
        {.roof = {1, 20, 20, 1, 1}},
        {.boxes = {{0, 5, 0, 1, 0, 5, 1, 1}}},
        {.boxes = {{0}, {0, 1, 1, 1, 0, 5, 1, 1}}},
        {.boxes = {{0, 1, 0, 1, 6, 5, 1, 1}}},
        {.peak = KARST_WORLD_HEIGHT + 1},
    };
    for (size_t i = 0; i < LENGTH(flawed); i++)
        assert_false(unpacks(blocks, flawed[i], names, sizeof names));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        store_test(damage_is_reported_and_a_writer_mends_it),
        store_test(an_edit_mends_the_damage_on_its_way_up),
        store_test(a_ruined_table_stops_no_save_and_is_not_asked_about_unedited_land),
        store_test(a_damaged_chunk_does_not_stop_the_mending),
        store_test(marks_with_good_checksums_are_still_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
