/* The limits on the memory of one edit and of one copy. */
#include "library/playground.h"

#include "karst/transaction.h"

#include <string.h>

enum { MEGABYTES = 4 };

/* Layers of dirt within the stone, since a chunk of one block takes no memory. */
static const karst_box WIDE = {{0, 40, 0}, {1023, 41, 1023}}, PART = {{0, 40, 0}, {1023, 41, 127}};

static playground *with_little_memory(void) {
    playground *game = playground_create((karst_world_def){.edit_megabytes = MEGABYTES});
    assert_int_equal(karst_world_edit_megabytes(game->world), MEGABYTES);
    return game;
}

static void an_edit_past_the_limit_changes_nothing_and_can_be_done_in_parts(void **state) {
    (void)state;
    playground *game = with_little_memory();
    assert_refused(game, "fill 0 40 0 1023 41 1023 dirt", "more than 4 MB of memory");
    assert_int_equal(count_in(game, WIDE, DIRT), 0);
    for (int z = 0; z < 1024; z += 128)
        say(game, "fill 0 40 %d 1023 41 %d dirt", z, z + 127);
    assert_int_equal(count_in(game, WIDE, DIRT), 2 * 1024 * 1024);
    playground_destroy(game);
}

static bool dot_the_sky(void *context, karst_error *error) {
    const playground *game = context;
    for (int32_t y = 128; y < KARST_WORLD_HEIGHT; y += KARST_CHUNK_SIZE)
        for (int32_t x = 0; x < 2 * KARST_CHUNK_SIZE; x += KARST_CHUNK_SIZE)
            if (!karst_sim_set_block(game->sim, (karst_pos){x + 8, y, 8}, DIRT, NULL, error))
                return false;
    return true;
}

static void single_cells_count_by_the_chunks_that_they_make(void **state) {
    (void)state;
    playground *game = with_little_memory();
    karst_error error;
    assert_false(karst_sim_transact(game->sim, dot_the_sky, game, &error));
    assert_non_null(strstr(error.message, "more than 4 MB of memory"));
    assert_int_equal(count_in(game, (karst_box){{0, 128, 0}, {63, 1023, 31}}, DIRT), 0);
    playground_destroy(game);
}

static void a_copy_past_the_limit_leaves_the_clipboard(void **state) {
    (void)state;
    playground *game = with_little_memory();
    for (int z = 0; z < 1024; z += 128)
        say(game, "fill 0 40 %d 1023 41 %d dirt", z, z + 127);
    say(game, "copy 0 40 0 1023 41 127");
    assert_refused(game, "copy 0 40 0 1023 41 1023", "more than 2 MB");
    say(game, "paste 0 100 0");
    assert_int_equal(count_in(game, (karst_box){{0, 100, 0}, {1023, 101, 1023}}, DIRT),
                     count_in(game, PART, DIRT));
    playground_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_past_the_limit_changes_nothing_and_can_be_done_in_parts),
        cmocka_unit_test(single_cells_count_by_the_chunks_that_they_make),
        cmocka_unit_test(a_copy_past_the_limit_leaves_the_clipboard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
