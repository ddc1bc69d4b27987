/* What a host does with the ready data, with no Lua anywhere. */
#include "karst/karst.h"
#include "store_fixture.h"

#include <stdatomic.h>
#include <string.h>

static atomic_int wakes;

static void count_wake(void *context) {
    wakes += context == &wakes;
}

static void a_world_is_reopened_and_travels(void **state) {
    karst_world_def def = {
        .path = ((store_fixture *)*state)->path, .seed = 3, .wake = count_wake, .context = &wakes};
    karst_starter *starter = NULL;
    karst_world *world = NULL;
    karst_sim *sim = NULL;
    karst_block stairs = KARST_AIR, found = KARST_AIR;
    assert_ok(starter = karst_starter_load(NULL, &error));
    assert_ok(world = karst_starter_create_world(starter, "FLAT", &def, &error));
    assert_ok(karst_blocks_parse(karst_world_blocks(world), "oak_stairs", &stairs, &error));
    assert_string_equal(starter->titles[stairs - 1], "Oak Stairs");
    assert_ok(sim = karst_sim_create(world, &(karst_sim_def){0}, &error));
    assert_ok(karst_sim_set_block(sim, (karst_pos){1, 99, 1}, stairs, NULL, &error));
    assert_ok(karst_sim_close(sim, &error) && karst_world_close(world, &error));

    assert_ok(world = karst_starter_open_world(starter, &def, &error));
    assert_ok(karst_world_get_block(world, (karst_pos){1, 99, 1}, &found, &error));
    assert_int_equal(found, stairs);
    assert_ok(sim = karst_sim_create(world, &(karst_sim_def){0}, &error));
    assert_ok(karst_sim_travel(sim, "underworld", &error));
    assert_true(karst_world_air(world).roofed);
    assert_true(wakes > 0);
    assert_ok(karst_sim_close(sim, &error) && karst_world_close(world, &error));
    karst_starter_destroy(starter);
}

static void an_unknown_terrain_is_refused_with_the_choices(void **state) {
    karst_world_def def = {.path = ((store_fixture *)*state)->path};
    karst_error error;
    karst_starter *starter = karst_starter_load(NULL, &error);
    assert_null(karst_starter_create_world(starter, "heightmap", &def, &error));
    assert_int_equal(error.code, KARST_ERROR_NOT_FOUND);
    assert_non_null(strstr(error.message, "\"heightmap\"; choose from default, "));
    assert_int_equal(count_files(*state), 0);
    karst_starter_destroy(starter);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        store_test(a_world_is_reopened_and_travels),
        store_test(an_unknown_terrain_is_refused_with_the_choices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
