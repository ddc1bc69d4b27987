/* Memory runs out at random, on the workers too. */
#include "karst/karst.h"
#include "library/playground.h"
#include "library/store_fixture.h"

#include <stdatomic.h>
#include <stdlib.h>

static const karst_box HOUSE = {{-40, 60, -3}, {40, 70, 3}};
enum { HOUSE_CELLS = 81 * 11 * 7 };

typedef struct famine {
    atomic_uint_fast64_t asked, refused;
    atomic_int_fast64_t held;
    atomic_uint odds; /* one allocation in this many fails; none with 0 */
} famine;

static void *allocate(void *context, size_t size) {
    famine *dearth = context;
    unsigned odds = dearth->odds;
    if (odds && hash_mix(++dearth->asked) % odds == 0) {
        dearth->refused++;
        return NULL;
    }
    dearth->held += (int64_t)size;
    return malloc(size);
}

static void release(void *context, void *memory, size_t size) {
    ((famine *)context)->held -= (int64_t)size;
    free(memory);
}

static bool got_by(bool done, const karst_error *error) {
    if (!done && error->code != KARST_ERROR_MEMORY)
        fail_msg("%s", error->message);
    return done;
}

static void look_around(karst_world *world, karst_view *view, double x) {
    karst_error error = {0};
    got_by(karst_view_finish(view, (karst_vec3){x, 70, 0}, &error), &error);
    for (karst_view_event event; karst_view_poll(view, &event);)
        continue;
    got_by(karst_world_update(world, &error), &error);
}

static void edits_that_succeed_are_kept_and_the_rest_leave_no_trace(void **state) {
    const store_fixture *files = *state;
    famine dearth = {0};
    const karst_allocator allocator = {allocate, release, &dearth};
    playground *game = playground_create(
        (karst_world_def){.path = files->path, .threads = 3, .allocator = &allocator});
    karst_view *view;
    assert_ok(view = karst_view_create(game->world, (karst_view_range){128, 16}, &error));
    karst_block built = DIRT;
    assert_ok(karst_sim_fill(game->sim, HOUSE, built, NULL, &error));
    for (unsigned round = 0; round < 40; round++) {
        karst_error error = {0};
        karst_block block = (karst_block)(STONE + round % GLASS);
        dearth.odds = 4U << round % 8;
        if (got_by(karst_sim_fill(game->sim, HOUSE, block, NULL, &error), &error))
            built = block;
        look_around(game->world, view, round * 40);
        dearth.odds = 0;
        assert_int_equal(count_in(game, HOUSE, built), HOUSE_CELLS);
    }
    assert_true(dearth.refused > 40);

    /* Failures from the background are each told once. */
    for (int told = 0; !karst_view_finish(view, (karst_vec3){0, 70, 0}, NULL); told++)
        assert_true(told < 10);
    karst_view_destroy(view);
    playground_reopen(game);
    assert_int_equal(count_in(game, HOUSE, built), HOUSE_CELLS);
    playground_destroy(game);
    assert_int_equal(dearth.held, 0);
    assert_sound(files->path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        store_test(edits_that_succeed_are_kept_and_the_rest_leave_no_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
