/* What goes into a store comes out again. */
#include "library/store_fixture.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>

static void chunks_and_origin_survive_reopening(void **state) {
    store_fixture *at = *state;
    enum { FAR = KARST_WORLD_RADIUS / CHUNK_SIZE };
    const karst_chunk_pos places[] = {
        {0, 0, 0}, {0, COLUMN_CHUNKS - 1, 0}, {-1, 3, -1}, {7, 3, 7}, {8, 3, -9}, {-FAR, 1, FAR},
        {0, 0, 1}};
    const int32_t kinds[LENGTH(places)] = {1, 2, 3, 4, 5, 17, TEST_BLOCK_COUNT};
    store_chunk chunks[LENGTH(places)];
    for (size_t i = 0; i < LENGTH(places); i++)
        chunks[i] = (store_chunk){places[i], random_chunk(at->blocks, i, kinds[i])};
    store *file = create_store(at->path);
    store_batch batch = {.chunks = chunks, .chunk_count = LENGTH(chunks)};
    assert_ok(store_write(file, at->blocks, &batch, &error));
    for (int round = 0; round < 2; round++) {
        const store_origin *origin = store_get_origin(file, 0);
        assert_int_equal(origin->seed, TEST_ORIGIN.seed);
        assert_int_equal(origin->recipe_size, TEST_ORIGIN.recipe_size);
        assert_memory_equal(origin->recipe, TEST_ORIGIN.recipe, origin->recipe_size);
        assert_int_equal(store_count_chunks(file), LENGTH(chunks));
        for (size_t i = 0; i < LENGTH(chunks); i++)
            assert_stored(file, at->blocks, places[i], chunks[i].cells);
        assert_stored(file, at->blocks, (karst_chunk_pos){1, 0, 0}, chunk_of_air());
        store_close(file);
        file = round == 0 ? open_store(at->path, true) : NULL;
    }
    for (size_t i = 0; i < LENGTH(chunks); i++)
        chunk_release(chunks[i].cells);
}

static void the_last_chunk_for_a_place_wins(void **state) {
    store_fixture *at = *state;
    store *file = create_store(NULL);
    const chunk *stone = chunk_of_block(at->blocks, STONE);
    const chunk *dirt = chunk_of_block(at->blocks, DIRT);
    karst_chunk_pos pos = {2, 2, 2};
    store_batch batch = {.chunks = (store_chunk[]){{pos, stone}, {pos, dirt}}, .chunk_count = 2};
    assert_ok(store_write(file, at->blocks, &batch, &error));
    assert_stored(file, at->blocks, pos, dirt);
    save_chunk(file, at->blocks, pos, stone);
    assert_stored(file, at->blocks, pos, stone);
    assert_int_equal(store_count_chunks(file), 1);
    chunk_release(stone);
    chunk_release(dirt);
    store_close(file);
}

static void a_big_batch_is_stored_whole(void **state) {
    store_fixture *at = *state;
    enum { SIDE = 24, COUNT = SIDE * SIDE * SIDE };
    const chunk *kinds[] = {chunk_of_block(at->blocks, STONE), chunk_of_block(at->blocks, DIRT)};
    static store_chunk chunks[COUNT];
    uint64_t seed = 1;
    for (int32_t i = 0; i < COUNT; i++)
        chunks[i] = (store_chunk){{i % SIDE - 11, i / SIDE / SIDE, i / SIDE % SIDE - 11},
                                  kinds[random_between(&seed, 0, 1)]};
    store *file = create_store(at->path);
    store_batch batch = {.chunks = chunks, .chunk_count = COUNT};
    assert_ok(store_write(file, at->blocks, &batch, &error));
    store_close(file);
    file = open_store(at->path, false);
    assert_int_equal(store_count_chunks(file), COUNT);
    for (int32_t i = 0; i < COUNT; i += 331)
        assert_stored(file, at->blocks, chunks[i].pos, chunks[i].cells);
    store_close(file);
    chunk_release(kinds[0]);
    chunk_release(kinds[1]);
}

static void unknown_blocks_come_back(void **state) {
    store_fixture *at = *state;
    karst_chunk_pos pos = {0, 0, 0};
    const chunk *original = random_chunk(at->blocks, 1, TEST_BLOCK_COUNT);
    store *file = create_store(at->path);
    save_chunk(file, at->blocks, pos, original);

    karst_blocks *fewer = NULL;
    assert_ok(fewer = karst_blocks_create(NULL, (karst_block_def[]){{.name = "dirt"}}, 1, &error));
    column *stack = column_create(NULL);
    assert_ok(store_read_column(file, fewer, (column_pos){0, 0}, stack, &error));
    save_chunk(file, fewer, pos, column_chunk(stack, 0));
    column_release(stack);
    karst_blocks_destroy(fewer);

    assert_stored(file, at->blocks, pos, original);
    chunk_release(original);
    store_close(file);
}

static bool refuse(void *context, const store_record *record, karst_error *error) {
    ++*(int *)context;
    return karst_fail(error, KARST_ERROR_INVALID, "%s", record->name);
}

static void records_are_found_by_prefix(void **state) {
    store_fixture *at = *state;
    store *file = create_store(at->path);
    save_text(file, "player/b", "old");
    save_text(file, "player/b", "2");
    save_text(file, "player/'%é", "1");
    save_text(file, "Player/c", "3");
    save_text(file, "clock", "4");
    save_text(file, "clock", "");
    save_text(file, "never", "");
    store_close(file);
    file = open_store(at->path, true);
    assert_records(file, "player/", "player/'%é=1;player/b=2;");
    assert_records(file, "", "Player/c=3;player/'%é=1;player/b=2;");
    assert_records(file, "%", "");
    int calls = 0;
    karst_error error = {0};
    assert_false(store_read_records(file, "", refuse, &calls, &error));
    assert_int_equal(calls, 1);
    assert_string_equal(error.message, "Player/c");
    store_close(file);
}

static void a_refused_batch_leaves_nothing(void **state) {
    store_fixture *at = *state;
    store *file = create_store(NULL);
    char name[300] = "";
    memset(name, 'x', sizeof name - 1);
    store_chunk cells = {{0, 0, 0}, chunk_of_air()};
    store_batch batch = {&cells, 1, .records = (store_record[]){{"a", "1", 1}, {name, "2", 1}},
                         .record_count = 2};
    karst_error error = {0};
    assert_false(store_write(file, at->blocks, &batch, &error));
    assert_int_equal(error.code, KARST_ERROR_INVALID);
    batch.record_count = 1;
    cells.pos.y = COLUMN_CHUNKS;
    assert_false(store_write(file, at->blocks, &batch, NULL));
    assert_int_equal(store_count_chunks(file), 0);
    assert_records(file, "", "");
    store_close(file);
}

/* No file may grow past `room` bytes meanwhile. */
static bool write_within(rlim_t room, store *file, const karst_blocks *blocks,
                         const store_batch *batch, karst_error *error) {
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &before), 0);
    (void)signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){room, before.rlim_max}), 0);
    bool written = store_write(file, blocks, batch, error);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &before), 0);
    return written;
}

static void a_full_disk_keeps_the_old_save_and_a_later_write_works(void **state) {
    store_fixture *at = *state;
    const chunk *old = random_chunk(at->blocks, 1, 2), *new = random_chunk(at->blocks, 2, 16);
    karst_chunk_pos here = {0, 1, 0}, there = {40, 1, 0};
    store *file = create_store(at->path);
    save_chunk(file, at->blocks, here, old);
    store_batch batch = {(store_chunk[]){{here, new}, {there, new}}, 2,
                         .records = &(store_record){"clock", "9", 1}, .record_count = 1};
    karst_error error = {0};
    rlim_t room = 0;
    for (; !write_within(room, file, at->blocks, &batch, &error); room += 4096) {
        assert_int_equal(error.code, KARST_ERROR_IO);
        assert_int_equal(store_count_chunks(file), 1);
        assert_stored(file, at->blocks, here, old);
        assert_records(file, "", "");
    }
    assert_true(room > 0);
    store_close(file);
    file = open_store(at->path, false);
    assert_stored(file, at->blocks, here, new);
    assert_stored(file, at->blocks, there, new);
    assert_records(file, "", "clock=9;");
    store_close(file);
    chunk_release(old);
    chunk_release(new);
}

enum { RACE_HEIGHT = 24 };

typedef struct race {
    store *file;
    karst_blocks *blocks;
    atomic_bool failed;
} race;

static void *read_until_full(void *context) {
    race *shared = context;
    for (int32_t seen = 0; seen < RACE_HEIGHT && !shared->failed;) {
        column *stack = column_create(NULL);
        if (!store_read_column(shared->file, shared->blocks, (column_pos){0, 0}, stack, NULL) ||
            stack->count < seen)
            shared->failed = true;
        seen = stack->count;
        column_release(stack);
    }
    return NULL;
}

static void threads_read_while_one_writes(void **state) {
    store_fixture *at = *state;
    const chunk *cells = random_chunk(at->blocks, 1, 2);
    const char *paths[] = {at->path, NULL};
    for (size_t i = 0; i < LENGTH(paths); i++) {
        race shared = {.file = create_store(paths[i]), .blocks = at->blocks};
        pthread_t readers[2];
        for (size_t r = 0; r < LENGTH(readers); r++)
            assert_int_equal(pthread_create(&readers[r], NULL, read_until_full, &shared), 0);
        for (int32_t y = 0; y < RACE_HEIGHT; y++)
            save_chunk(shared.file, at->blocks, (karst_chunk_pos){0, y, 0}, cells);
        for (size_t r = 0; r < LENGTH(readers); r++)
            pthread_join(readers[r], NULL);
        assert_false(shared.failed);
        store_close(shared.file);
    }
    chunk_release(cells);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        store_test(chunks_and_origin_survive_reopening),
        store_test(the_last_chunk_for_a_place_wins),
        store_test(a_big_batch_is_stored_whole),
        store_test(unknown_blocks_come_back),
        store_test(records_are_found_by_prefix),
        store_test(a_refused_batch_leaves_nothing),
        store_test(a_full_disk_keeps_the_old_save_and_a_later_write_works),
        store_test(threads_read_while_one_writes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
