/* Clips that are huge or smooth, and the limit of history. */
#include "karst/build.h"
#include "library/hills.h"
#include "library/smooth_land.h"
#include "voxel/ground.h"
#include "world/access.h"
#include "world/history.h"

#include <stdlib.h>

static void empty_space_costs_nothing(void **state) {
    playground *game = *state;
    static uint64_t counts[KARST_BLOCK_LIMIT];
    const karst_blocks *blocks = karst_world_blocks(game->world);
    assert_null(karst_clip_create(blocks, (karst_pos){INT32_MAX, 1, 1}, NULL));
    assert_null(karst_clip_create(blocks, (karst_pos){1, 0, 1}, NULL));
    karst_clip *clip, *turned;
    assert_ok(clip = karst_clip_create(blocks, (karst_pos){2000, 2000, 1500}, &error));
    assert_ok(karst_clip_set(clip, (karst_pos){1999, 7, 0}, GLASS, &error));
    assert_false(karst_clip_set(clip, (karst_pos){2000, 7, 0}, GLASS, NULL));
    assert_ok(turned = karst_clip_turned(clip, (karst_turn){.quarters = 1}, &error));
    assert_true(karst_clip_bytes(turned) < 20000);
    assert_int_equal(karst_clip_get(turned, (karst_pos){1499, 7, 1999}), GLASS);
    karst_clip_count(turned, counts);
    assert_int_equal(counts[GLASS], 1);
    assert_int_equal(counts[KARST_AIR], 2000LL * 2000 * 1500 - 1);

    size_t loaded = karst_world_loaded_columns(game->world);
    assert_ok(karst_sim_paste(game->sim, turned, (karst_pos){1, 1, 1}, KARST_PASTE_SKIP_AIR, NULL,
                              &error));
    assert_true(karst_world_loaded_columns(game->world) <= loaded + 9);
    assert_int_equal(block_at(game, 1500, 8, 2000), GLASS);
    karst_clip_destroy(turned);
    karst_clip_destroy(clip);
}

static int gap_at(const playground *game, karst_pos pos) {
    const column *stack = world_need_column(game->world, column_at(pos), NULL);
    return chunk_gap(karst_world_blocks(game->world), column_chunk(stack, pos.y >> CHUNK_SHIFT),
                     cell_index(pos));
}

static void smooth_ground_keeps_its_shape(void **state) {
    (void)state;
    enum { PROBES = 3000 };
    playground *game = slope_create(0.2F, NULL);
    const karst_box from = {{-21, 50, -9}, {14, 80, 20}};
    const karst_pos to = {43, 47, -70}, size = box_size(from);
    const karst_turn turn = {.flip_x = true, .quarters = 1};
    say(game, "dig 0.3 63 5.6 5.5");
    karst_clip *clip, *turned;
    assert_ok(clip = karst_clip_copy(game->world, from, &error));
    assert_ok(turned = karst_clip_turned(clip, turn, &error));
    karst_pos sources[PROBES], places[PROBES];
    int old[PROBES], near_surface = 0;
    uint64_t seed = 1;
    for (int i = 0; i < PROBES; i++) {
        sources[i] = random_pos(&seed, from);
        places[i] = pos_plus(to, karst_turn_pos(turn, size, pos_minus(sources[i], from.min)));
        old[i] = gap_at(game, places[i]);
    }
    assert_ok(karst_sim_paste(game->sim, turned, to, KARST_PASTE_ALL, NULL, &error));
    for (int i = 0; i < PROBES; i++) {
        assert_int_equal(gap_at(game, places[i]), gap_at(game, sources[i]));
        near_surface += abs(gap_at(game, places[i])) < GAP_STEPS;
    }
    assert_true(near_surface > 50);
    say(game, "undo");
    for (int i = 0; i < PROBES; i++)
        assert_int_equal(gap_at(game, places[i]), old[i]);
    karst_clip_destroy(turned);
    karst_clip_destroy(clip);
    playground_destroy(game);
}

/* Its patches share one chunk, but each counts. */
static void push_step(history *past, chain *side, const chunk *cells, size_t megabytes) {
    history_entry *entry = heap_zeroed(NULL, 1, sizeof *entry);
    assert_non_null(entry);
    for (size_t bytes = 0; bytes < megabytes << 20; bytes += chunk_bytes(cells))
        assert_true(LIST_PUSH(NULL, entry->step,
                              (patch){.source = chunk_retain(cells), .mask = &MASK_ALL}));
    history_push(past, side, entry);
    assert_true(past->bytes <= HISTORY_BYTE_LIMIT);
}

static void history_stays_within_its_limit(void **state) {
    const playground *game = *state;
    const chunk *cells = chunk_of_air();
    assert_true(chunk_set(karst_world_blocks(game->world), &cells, 0, STONE));
    history past;
    history_init(&past);
    push_step(&past, &past.undoable, cells, 100);
    push_step(&past, &past.undoable, cells, 100);
    assert_false(past.forgot_undo);
    push_step(&past, &past.redoable, cells, 300);
    assert_true(past.forgot_redo && !past.forgot_undo && !history_newest(&past.redoable));
    push_step(&past, &past.undoable, cells, 100);
    assert_true(past.forgot_undo && past.bytes > 200 << 20);
    history_clear(&past, &past.undoable);
    chunk_release(cells);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        playground_test(empty_space_costs_nothing),
        cmocka_unit_test(smooth_ground_keeps_its_shape),
        playground_test(history_stays_within_its_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
