/* Damage is reported, and never passes for an unedited place or for other blocks. */
#include "library/store_fixture.h"
#include "store/frame.h"

#include <stdio.h>
#include <string.h>

static const karst_chunk_pos PLACES[] = {{0, 1, 0}, {-20, 2, 5}};
static const karst_block FILLINGS[LENGTH(PLACES)] = {STONE, DIRT};

static void create_sample(const store_fixture *at) {
    (void)remove(at->path);
    store *file = create_store(at->path);
    for (size_t i = 0; i < LENGTH(PLACES); i++) {
        const chunk *cells = chunk_of_block(at->blocks, FILLINGS[i]);
        save_chunk(file, at->blocks, PLACES[i], cells);
        chunk_release(cells);
    }
    save_text(file, "clock", "1");
    save_text(file, "player/a", "2");
    store_close(file);
}

static bool read_place(const store_fixture *at, store *file, size_t place, karst_error *error) {
    column *stack = column_create(NULL);
    karst_chunk_pos pos = PLACES[place];
    bool read = store_read_column(file, at->blocks, (column_pos){pos.x, pos.z}, stack, error);
    if (read)
        assert_int_equal(chunk_get(column_chunk(stack, pos.y), 0), FILLINGS[place]);
    column_release(stack);
    return read;
}

/* Whatever is read without an error must be what was written. */
static bool read_sample(const store_fixture *at, karst_error *error) {
    store *file = store_open(NULL, at->path, true, error);
    if (!file)
        return false;
    assert_int_equal(store_get_origin(file, 0)->seed, TEST_ORIGIN.seed);
    assert_memory_equal(store_get_origin(file, 0)->recipe, TEST_ORIGIN.recipe,
                        TEST_ORIGIN.recipe_size);
    char listing[LISTING_SIZE] = "";
    bool read = read_place(at, file, 0, error) && read_place(at, file, 1, error) &&
                store_read_records(file, "", list_record, listing, error) &&
                store_check_warning(file, error);
    if (read)
        assert_string_equal(listing, "clock=1;player/a=2;");
    store_close(file);
    return read;
}

static void lost_moved_and_changed_rows_are_noticed(void **state) {
    store_fixture *at = *state;
    const char *damages[] = {
        "DELETE FROM chunks WHERE x = 0",
        "UPDATE chunks SET y = 5 WHERE x = 0",
        "UPDATE chunks SET (cells, checksum) = (SELECT cells, checksum FROM chunks WHERE x = 0)",
        "UPDATE chunks SET cells = NULL",
        "DELETE FROM regions WHERE x = 0; DELETE FROM chunks WHERE x = 0",
        "UPDATE regions SET z = z + 1",
        "UPDATE regions SET chunks = x'0200'",
        "DELETE FROM records WHERE name = 'clock'",
        "UPDATE records SET name = 'cloak' WHERE name = 'clock'",
        "UPDATE records SET bytes = x'33'",
        "UPDATE dimensions SET seed = 1",
        "UPDATE dimensions SET recipe = x'00'",
        "UPDATE dimensions SET name = 'other'",
        "DELETE FROM dimensions",
        "DELETE FROM facts",
        "UPDATE facts SET bytes = x'01'",
        "DELETE FROM tallies",
    };
    for (size_t i = 0; i < LENGTH(damages); i++) {
        create_sample(at);
        assert_ok(read_sample(at, &error));
        run_sql(at->path, damages[i]);
        karst_error error = {0};
        if (read_sample(at, &error) || error.code != KARST_ERROR_CORRUPT)
            fail_msg("not reported as damage: %s", damages[i]);
    }
}

static void what_is_stored_twice_can_be_lost_once(void **state) {
    store_fixture *at = *state;
    const char *damages[] = {
        "UPDATE regions SET chunks = x'0200'",  "DELETE FROM regions",

        "UPDATE dimensions SET recipe = x'00'", "DELETE FROM dimensions", "DELETE FROM facts",
    };
    for (size_t i = 0; i < LENGTH(damages); i++) {
        create_sample(at);
        run_sql(at->path, damages[i]);
        for (int32_t visit = 0; visit < 2; visit++) {
            store *file = open_store(at->path, false);
            assert_true(visit > 0 || !store_check_warning(file, NULL));
            assert_ok(read_place(at, file, 0, &error) && read_place(at, file, 1, &error));
            save_chunk(file, at->blocks, (karst_chunk_pos){1, visit, 1}, chunk_of_air());
            assert_int_equal(store_count_chunks(file), 3 + visit);
            store_close(file);
        }
    }
}

static void a_damaged_chunk_is_named_and_spares_the_rest(void **state) {
    store_fixture *at = *state;
    create_sample(at);
    run_sql(at->path, "UPDATE chunks SET checksum = 0 WHERE x = -20");
    store *file = open_store(at->path, false);
    karst_error damage = {0};
    assert_false(read_place(at, file, 1, &damage));
    assert_non_null(strstr(damage.message, "-640 64 160"));
    assert_ok(read_place(at, file, 0, &error));
    store_close(file);
}

static void no_flipped_bit_changes_the_world(void **state) {
    store_fixture *at = *state;
    create_sample(at);
    static uint8_t bytes[1 << 17];
    size_t size = read_bytes(at->path, bytes, sizeof bytes);
    uint64_t seed = 1;
    int noticed = 0;
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == 0) /* mostly unused */
            continue;
        uint8_t bit = (uint8_t)(1 << random_between(&seed, 0, 7));
        bytes[i] ^= bit;
        write_bytes(at->path, bytes, size);
        noticed += !read_sample(at, NULL);
        bytes[i] ^= bit;
    }
    assert_true(noticed > 0);
}

/* A chunk whose first cell has that index, and all others 0. Names end in commas. */
static bool unpacks(karst_blocks *blocks, uint8_t plane_count, uint32_t index, const char *names) {
    static uint8_t plain[1 << 17], packed[1 << 12];
    memset(plain, 0, sizeof plain);
    plain[0] = plane_count;
    size_t size = 1;
    for (int bit = 0; bit < plane_count; bit++, size += sizeof(chunk_mask))
        plain[size] = index >> bit & 1;
    for (; *names; names++)
        plain[size++] = *names == ',' ? 0 : (uint8_t)*names;
    byte_span frame = {packed, ZSTD_compress(packed, sizeof packed, plain, size, 1)};
    frame_coder coder = {0};
    assert_null(frame_unpack(&coder, blocks, (byte_span){packed, frame.size - 1}, NULL));
    const chunk *cells = frame_unpack(&coder, blocks, frame, NULL);
    frame_coder_clear(&coder);
    chunk_release(cells);
    return cells != NULL;
}

static void chunks_with_good_checksums_are_still_checked(void **state) {
    karst_blocks *blocks = ((store_fixture *)*state)->blocks;
    for (uint32_t index = 0; index < 16; index++)
        assert_int_equal(unpacks(blocks, 4, index, "air,stone,dirt,a,b,c,"), index < 6);
    assert_true(unpacks(blocks, 0, 0, "stone,"));
    assert_false(unpacks(blocks, 0, 0, "stone,dirt,"));
    assert_false(unpacks(blocks, 0, 0, "stone"));
    assert_false(unpacks(blocks, 0, 0, ","));
    assert_false(unpacks(blocks, 0, 0, "Not a name!,"));
    assert_false(unpacks(blocks, 1, 0, ""));
    assert_false(unpacks(blocks, 1, 1, "stone,stone,"));
    assert_false(unpacks(blocks, CHUNK_PLANE_LIMIT + 1, 1, "stone,dirt,"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        store_test(lost_moved_and_changed_rows_are_noticed),
        store_test(what_is_stored_twice_can_be_lost_once),
        store_test(a_damaged_chunk_is_named_and_spares_the_rest),
        store_test(no_flipped_bit_changes_the_world),
        store_test(chunks_with_good_checksums_are_still_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
