#include "library/chronicle.h"

#include "library/playground.h"
#include "library/store_fixture.h"

#include <sqlite3.h>

static const karst_box YARD = {{-20, 56, -20}, {20, 72, 20}};
static const karst_box LAND = {{-160, 30, -160}, {159, 100, 159}};

karst_world_def chronicle_def(const char *path, int threads) {
    return (karst_world_def){.path = path,
                             .blocks = test_block_defs(),
                             .block_count = TEST_BLOCK_COUNT,
                             .threads = threads,
                             .recipe = &LEVEL_LAND};
}

void chronicle_begin(const char *path) {
    static uint8_t image[1 << 17];
    static size_t size;
    if (size > 0) {
        write_bytes(path, image, size);
        return;
    }
    karst_world_def def = chronicle_def(path, KARST_THREADS_NONE);
    karst_world *world = NULL;
    assert_ok((world = karst_world_create(&def, &error)) && karst_world_close(world, &error));
    size = read_bytes(path, image, sizeof image);
}

bool chronicle_step(const chronicle *story, karst_sim *sim, int step, karst_error *error) {
    karst_box box = {{step - 20, 56, -20}, {20, 72, 20 - step}};
    bool is_large = story->large && step == CHRONICLE_LARGE_STEP;
    return karst_sim_fill(sim, is_large ? LAND : box, (karst_block)(DIRT + step % 7), NULL, error);
}

static uint64_t hash_of(const chronicle *story, karst_world *world) {
    uint64_t hash = 0;
    assert_ok(karst_world_hash(world, story->large ? LAND : YARD, &hash, &error));
    return hash;
}

chronicle chronicle_compose(bool large) {
    chronicle story = {.large = large};
    playground *game = playground_create(chronicle_def(NULL, KARST_THREADS_NONE));
    story.hashes[0] = hash_of(&story, game->world);
    for (int step = 0; step < CHRONICLE_LENGTH; step++) {
        assert_ok(chronicle_step(&story, game->sim, step, &error));
        story.hashes[step + 1] = hash_of(&story, game->world);
    }
    playground_destroy(game);
    return story;
}

int chronicle_progress(const chronicle *story, const char *path, bool read_only) {
    karst_world_def def = chronicle_def(path, KARST_THREADS_NONE);
    def.read_only = read_only;
    karst_world *world = NULL;
    assert_ok(world = karst_world_open(&def, &error));
    uint64_t hash = hash_of(story, world);
    assert_ok(karst_world_update(world, &error) && karst_world_close(world, &error));
    int steps = 0;
    while (steps <= CHRONICLE_LENGTH && story->hashes[steps] != hash)
        steps++;
    assert_in_range(steps, 0, CHRONICLE_LENGTH);
    return steps;
}

/* Returns a sum over the marks. */
static int64_t mend(const char *path) {
    karst_world_def def = chronicle_def(path, KARST_THREADS_NONE);
    karst_world *world = NULL;
    assert_ok((world = karst_world_open(&def, &error)) &&
              karst_world_mend_far_view(world, &error) && karst_world_close(world, &error));
    sqlite3 *connection = NULL;
    sqlite3_stmt *query = NULL;
    assert_int_equal(sqlite3_open(path, &connection), SQLITE_OK);
    sqlite3_prepare_v2(connection, "SELECT sum(checksum >> 20) FROM marks", -1, &query, NULL);
    assert_int_equal(sqlite3_step(query), SQLITE_ROW);
    int64_t sum = sqlite3_column_int64(query, 0);
    sqlite3_finalize(query);
    sqlite3_close(connection);
    return sum;
}

void assert_mends(const char *path) {
    int64_t sum = mend(path);
    assert_sound(path);
    run_sql(path, "DELETE FROM marks");
    assert_int_equal(mend(path), sum);
}
