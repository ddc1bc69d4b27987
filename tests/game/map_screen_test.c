/* The map in the game, in a world with no workers, so that the test decides what has been made. */
#include "app/map_controls.h"
#include "game/scratch_pack.h"
#include "karst/sim.h"
#include "support/test.h"

enum { WIDTH = 160, HEIGHT = 96 };

typedef struct fixture {
    pack_set *packs;
    karst_world *world;
    karst_sim *sim;
    gpu *device;
    gpu_surface surface;
    map_layer *layer;
    uint8_t pixels[HEIGHT][WIDTH][4];
} fixture;

static int set_up(void **state) {
    static fixture made = {.surface = {.width = WIDTH, .height = HEIGHT}};
    karst_world_def def = {.threads = KARST_THREADS_NONE};
    assert_ok(made.packs = pack_load((const char *[]){BASE_PACK}, 1, &error));
    def.blocks = pack_blocks(made.packs, &def.block_count);
    assert_ok(def.recipe = pack_terrain(made.packs, "flat", &error));
    assert_ok(made.world = karst_world_create(&def, &error));
    assert_ok(made.sim = karst_sim_create(made.world, &(karst_sim_def){0}, &error));
    assert_ok(made.device = gpu_create_headless(GPU_API_GLES, &error));
    assert_ok(made.surface.target = gpu_target_create(made.device, WIDTH, HEIGHT, &error));
    assert_ok(made.layer = map_layer_create(made.device, made.packs, made.world, &error));
    *state = &made;
    return 0;
}

static int tear_down(void **state) {
    fixture *made = *state;
    map_layer_destroy(made->layer);
    gpu_target_destroy(made->surface.target);
    gpu_destroy(made->device);
    assert_ok(karst_sim_close(made->sim, &error));
    assert_ok(karst_world_close(made->world, &error));
    pack_destroy(made->packs);
    return 0;
}

static void draw(fixture *made, map_camera camera) {
    map_layer_draw(made->layer, made->surface, camera);
    gpu_read_pixels(made->device, made->surface, &made->pixels[0][0][0]);
}

static void draw_finished(fixture *made, map_camera camera) {
    draw(made, camera);
    while (karst_world_work(made->world))
        assert_ok(karst_world_update(made->world, &error));
    draw(made, camera);
}

/* 'r' or 'g' for a pixel that is clearly one of those, from the middle of the picture. */
static int hue_at(const fixture *made, int right, int down) {
    const uint8_t *pixel = made->pixels[HEIGHT / 2 + down][WIDTH / 2 + right];
    return pixel[0] > pixel[1] + 30 ? 'r' : pixel[1] > pixel[0] + 30 ? 'g' : '-';
}

static void it_draws_what_it_has_and_fills_in(void **state) {
    fixture *made = *state;
    const double x = -900000000, z = 5000;
    karst_pos pool = {(int32_t)x + 20, 300, (int32_t)z - 30};
    karst_block lava = KARST_AIR;
    draw(made, (map_camera){x, z, 1});
    assert_int_equal(hue_at(made, 0, 0), '-');
    draw_finished(made, (map_camera){x, z, 1});
    assert_int_equal(hue_at(made, 20, -30), 'g');

    assert_ok(karst_blocks_parse(karst_world_blocks(made->world), "lava", &lava, &error));
    assert_ok(karst_sim_set_block(made->sim, pool, lava, NULL, &error));
    draw_finished(made, (map_camera){x, z, 1});
    assert_int_equal(hue_at(made, 20, -30), 'r');
    assert_int_equal(hue_at(made, 19, -30), 'g');
    assert_int_equal(hue_at(made, 20, -29), 'g');
    assert_int_equal(map_layer_cell(made->layer, pool)->fluid, lava);

    /* With no more work done, the levels that it has stand in. */
    draw(made, (map_camera){x, z, 2});
    assert_int_equal(hue_at(made, -20, 10), 'g');
    draw(made, (map_camera){x + 50, z, 1});
    assert_int_equal(hue_at(made, 70, 0), 'g');
    assert_int_equal(hue_at(made, -30, -30), 'r');
}

static void zooming_and_dragging_keep_the_land_under_the_pointer(void **state) {
    (void)state;
    map_controls hands = {0};
    const bindings keys = bindings_of_map(KEY_MAP_DEFAULT);
    map_controls_open(&hands, &keys, (karst_vec3){100.5, 0, -200.5});
    hands.pointer_x = 60;
    hands.pointer_y = -40;
    const karst_pos expected = {160, 0, -241};
    map_controls_handle(&hands, &(input_event){INPUT_WHEEL, .y = -100}, 2);
    map_controls_handle(&hands, &(input_event){INPUT_MOTION, .x = 500}, 2);
    for (int frame = 0; frame < 60; frame++)
        map_controls_advance(&hands, 0.016, 2);
    assert_true(hands.camera.scale == MAP_SCALE_MAX);
    map_controls_handle(&hands, &(input_event){INPUT_PRESS, .key = INPUT_BUTTON_LEFT}, 2);
    map_controls_handle(&hands, &(input_event){INPUT_MOTION, .x = 7, .y = 9}, 2);
    hands.pointer_x += 14;
    hands.pointer_y += 18;
    karst_pos pointed = map_controls_pointed(&hands);
    assert_memory_equal(&pointed, &expected, offsetof(karst_chart_cell, tint));

    map_controls_handle(&hands, &(input_event){INPUT_PRESS, .key = INPUT_KEY_W}, 2);
    map_controls_advance(&hands, 1e6, 2);
    assert_true(hands.camera.z == -KARST_WORLD_RADIUS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(it_draws_what_it_has_and_fills_in, set_up, tear_down),
        cmocka_unit_test(zooming_and_dragging_keep_the_land_under_the_pointer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
