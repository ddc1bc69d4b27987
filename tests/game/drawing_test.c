/* Faults of drawing that other engines have shipped. */
#include "support/test.h"

#include <string.h>

#include "common/geometry.h"
#include "library/hills.h"
#include "stage.h"

static const float grey[3] = {0.5F, 0.5F, 0.5F}, black[3] = {0};

static picture shot, other;

static void look_anywhere(stage *set, uint64_t *seed) {
    set->frame.camera.yaw = random_real(seed, 0, 360);
    set->frame.camera.pitch = random_real(seed, -90, 90);
}

static void falls_back_to_es_where_desktop_gl_is_old(void **state) {
    stage *set = *state;
    assert_non_null(strstr(gpu_name(set->device), stage_is_capped() ? "OpenGL ES 3.0" : "OpenGL"));
    if (!stage_is_capped())
        return;
    karst_error error = {0};
    assert_null(gpu_create_headless(GPU_API_GL, &error));
    assert_non_null(strstr(error.message, "no EGL driver offers OpenGL 3.3: update"));
}

static void a_closed_room_has_no_cracks(void **state) {
    static const char *const kinds[] = {"stone", "dirt", "bricks", "oak_planks", "glowstone"};
    stage *set = *state;
    uint64_t seed = 1;
    karst_pos low = {-20, 20, -20};
    karst_pos high = {20, 40, 20};
    set->frame.backdrop = stage_magenta;
    stage_shoot(set, &shot);
    assert_int_equal(picture_magenta(&shot), STAGE_PIXELS);

    stage_fill(set, low, high, "stone");
    for (int i = 0; i < 150; i++) {
        karst_pos corner = random_pos(&seed, (karst_box){low, high});
        stage_fill(set, corner,
                   random_pos(&seed, (karst_box){pos_plus(corner, (karst_pos){-6, -6, -6}),
                                                 pos_plus(corner, (karst_pos){6, 6, 6})}),
                   kinds[i % 5]);
    }
    stage_fill(set, pos_plus(low, (karst_pos){1, 1, 1}), pos_plus(high, (karst_pos){-1, -1, -1}),
               "air");
    stage_load(set, (karst_vec3){0, 30, 0});
    for (int i = 0; i < 200; i++) {
        set->frame.camera.eye.x = random_real(&seed, -18.7, 19.7);
        set->frame.camera.eye.y = random_real(&seed, 21.3, 39.7);
        set->frame.camera.eye.z = random_real(&seed, -18.7, 19.7);
        look_anywhere(set, &seed);
        stage_shoot(set, &shot);
        assert_int_equal(picture_magenta(&shot), 0);
    }
}

static void water_beside_a_slab_never_shows_on_its_side(void **state) {
    stage *set = *state;
    uint64_t seed = 1;
    stage_fill(set, (karst_pos){0, 20, 0}, (karst_pos){0, 20, 0}, "oak_slab");
    stage_fill(set, (karst_pos){0, 20, 1}, (karst_pos){0, 20, 1}, "water[level=2]");
    stage_load(set, (karst_vec3){0.5, 20.25, 1.1});
    for (int i = 0; i < 10; i++) {
        set->frame.camera.yaw = random_real(&seed, -15, 15);
        set->frame.camera.pitch = random_real(&seed, -15, 15);
        stage_shoot(set, &shot);
        for (int pixel = 0; pixel < STAGE_PIXELS; pixel++)
            assert_true(shot.pixels[pixel][0] > shot.pixels[pixel][2]);
    }
}

static void textures_do_not_bleed(void **state) {
    stage *set = *state;
    stage_fill(set, (karst_pos){-90, 10, -90}, (karst_pos){90, 10, 90}, "black");
    stage_fill(set, (karst_pos){-90, 9, -90}, (karst_pos){90, 9, 90}, "white");
    stage_load(set, (karst_vec3){0.5, 11.4, 0.5});
    set->frame.backdrop = black;
    memset(&other, 0, sizeof other);
    for (int yaw = 0; yaw < 360; yaw += 25) {
        set->frame.camera.yaw = yaw;
        set->frame.camera.fov = yaw % 2 ? 70 : 10;
        stage_shoot(set, &shot);
        assert_int_equal(picture_differences(&shot, &other, 0), 0);
    }
    set->frame.camera.eye.y = 8;
    stage_shoot(set, &shot);
    assert_true(picture_differences(&shot, &other, 0) > STAGE_PIXELS / 4);
}

/* Cliffs over winding caves, of which some break the surface. Returns places in the caves. */
static void build_cliffs_and_caves(stage *set, uint64_t *seed, karst_pos *places, int count) {
    stage_fill(set, (karst_pos){-64, 0, -64}, (karst_pos){63, 99, 63}, "stone");
    for (int i = 0; i < 12; i++) {
        karst_pos foot = random_pos(seed, (karst_box){{-64, 100, -64}, {40, 100, 40}});
        stage_fill(set, foot,
                   random_pos(seed, (karst_box){foot, pos_plus(foot, (karst_pos){23, 40, 23})}),
                   "granite");
    }
    for (int i = 0; i < count; i++) {
        karst_pos at = random_pos(seed, (karst_box){{-45, 30, -45}, {45, 99, 45}});
        places[i] = at;
        for (int turn = 0; turn < 6; turn++) {
            int32_t by[3] = {0};
            by[turn % 3] = random_between(seed, -14, 14) * (turn % 3 == 1 ? 1 : 2);
            karst_pos next = pos_plus(at, (karst_pos){by[0], by[1], by[2]});
            karst_box tunnel = karst_box_between(at, next);
            stage_fill(set, tunnel.min, pos_plus(tunnel.max, (karst_pos){2, 2, 2}), "air");
            at = next;
        }
        stage_fill(set, at, at, i % 2 ? "glowstone" : "oak_leaves");
    }
}

static void culling_does_not_change_the_picture(void **state) {
    enum { CAVES = 24 };
    stage *set = *state;
    uint64_t seed = 2;
    karst_pos places[CAVES];
    build_cliffs_and_caves(set, &seed, places, CAVES);
    stage_load(set, (karst_vec3){0, 70, 0});
    set->frame.backdrop = stage_magenta;
    size_t quads[2] = {0};
    for (int i = 0; i < 6 * CAVES; i++) {
        karst_pos cell = i % 3 ? places[i % CAVES]
                               : random_pos(&seed, (karst_box){{-80, 141, -80}, {80, 150, 80}});
        set->frame.camera.eye = (karst_vec3){cell.x + 1.3, cell.y + 1.6, cell.z + 1.5};
        /* Exactly on the side, the edge or the corner of a chunk. */
        if (i % 6 == 0)
            set->frame.camera.eye = (karst_vec3){i % 4 ? cell.x : 32, 160, i % 9 ? -32 : cell.z};
        look_anywhere(set, &seed);
        stage_check_culling(set, quads);
    }
    assert_in_range(quads[0], 1, quads[1] / 4);
}

static void buried_caves_are_not_drawn(void **state) {
    stage *set = *state;
    stage_fill(set, (karst_pos){-160, 0, -160}, (karst_pos){159, 70, 159}, "stone");
    stage_load(set, (karst_vec3){0.5, 73, 0.5});
    set->frame.camera.pitch = -50;
    set->frame.distance = 80;
    stage_shoot(set, &shot);
    render_stats before = renderer_stats(set->renderer);

    stage_fill(set, (karst_pos){-50, 10, -50}, (karst_pos){50, 28, 50}, "air");
    stage_load(set, set->frame.camera.eye);
    stage_shoot(set, &shot);
    assert_true(renderer_stats(set->renderer).quads > before.quads);
    assert_int_equal(renderer_stats(set->renderer).quads_drawn, before.quads_drawn);
}

static void fill_slice(stage *set, int32_t from_x, int32_t to_x, const char *block) {
    stage_fill(set, (karst_pos){from_x, 8, 8}, (karst_pos){to_x, 16, 16}, block);
}

static void shoot_along_x(stage *set, double x, double yaw, picture *into) {
    stage_load(set, (karst_vec3){x, 12.5, 12.5});
    set->frame.camera.yaw = yaw;
    stage_shoot(set, into);
}

static void assert_layer_shows(stage *set, double eye_x, double yaw, int32_t from_x, int32_t to_x) {
    shoot_along_x(set, eye_x, yaw, &shot);
    fill_slice(set, from_x, to_x, "air");
    shoot_along_x(set, eye_x, yaw, &other);
    assert_memory_not_equal(picture_middle(&shot), picture_middle(&other), 3);
    assert_ok(karst_sim_undo(set->sim, NULL, &error));
}

static void every_blended_layer_shows_and_the_nearest_most(void **state) {
    stage *set = *state;
    set->frame.backdrop = grey;
    /* Across a chunk's border, and then within one chunk. */
    for (int32_t red = 29; red > 0; red -= 20) {
        int32_t blue = red + 5;
        fill_slice(set, 0, 40, "air");
        fill_slice(set, red, red, "red_stained_glass");
        fill_slice(set, red + 1, blue - 1, "water");
        fill_slice(set, blue, blue, "blue_stained_glass");
        for (int end = 0; end < 2; end++) {
            double x = end ? blue + 4 : red - 3;
            double yaw = end ? 270 : 90;
            assert_layer_shows(set, x, yaw, red, red);
            assert_layer_shows(set, x, yaw, red + 1, blue - 1);
            assert_layer_shows(set, x, yaw, blue, blue);
        }
        shoot_along_x(set, red - 3, 90, &shot);
        shoot_along_x(set, blue + 4, 270, &other);
        assert_true(picture_middle(&shot)[0] > picture_middle(&other)[0] + 20);
        assert_true(picture_middle(&other)[2] > picture_middle(&shot)[2] + 20);

        set->frame.eye_fluid = KARST_FLUID_WATER;
        assert_layer_shows(set, red + 2.5, 270, red, red);
        assert_layer_shows(set, red + 2.5, 90, blue, blue);
        set->frame.eye_fluid = KARST_FLUID_NONE;
    }
}

static void shoot_yard_at(stage *set, int32_t at, picture *into) {
    karst_pos origin = {at, 40, at};
    stage_fill(set, pos_plus(origin, (karst_pos){-12, 0, -12}),
               pos_plus(origin, (karst_pos){12, 0, 12}), "grass_block");
    stage_fill(set, pos_plus(origin, (karst_pos){-3, 1, -5}),
               pos_plus(origin, (karst_pos){2, 3, -5}), "bricks");
    stage_fill(set, pos_plus(origin, (karst_pos){3, 1, -2}),
               pos_plus(origin, (karst_pos){3, 2, -1}), "oak_leaves");
    stage_fill(set, pos_plus(origin, (karst_pos){-3, 1, -2}),
               pos_plus(origin, (karst_pos){-2, 2, -2}), "red_stained_glass");
    stage_fill(set, pos_plus(origin, (karst_pos){0, 1, -1}),
               pos_plus(origin, (karst_pos){0, 1, -1}), "torch");
    stage_load(set, (karst_vec3){at + 0.375, 44.625, at + 3.25});
    set->frame.outlined = karst_blocks_def(karst_world_blocks(set->world), 1);
    set->frame.outlined_cell = (karst_pos){at + 1, 42, at - 5};
    stage_shoot(set, into);
    assert_ok(karst_sim_fill(set->sim,
                             (karst_box){pos_plus(origin, (karst_pos){-12, 0, -12}),
                                         pos_plus(origin, (karst_pos){12, 3, 12})},
                             KARST_AIR, NULL, &error));
}

static void a_scene_looks_the_same_anywhere(void **state) {
    static const int32_t places[] = {
        -1, -33, 1 << 24, -(1 << 24), KARST_WORLD_RADIUS - 32, -KARST_WORLD_RADIUS + 32};
    stage *set = *state;
    set->frame.backdrop = stage_magenta;
    set->frame.camera = (render_camera){.yaw = 7, .pitch = -33};
    shoot_yard_at(set, 0, &shot);
    assert_true(picture_magenta(&shot) < STAGE_PIXELS / 2);
    for (size_t i = 0; i < LENGTH(places); i++) {
        shoot_yard_at(set, places[i], &other);
        /* Where chunk borders fall elsewhere, other quads cover the same faces. */
        if (places[i] % KARST_CHUNK_SIZE)
            assert_in_range(picture_differences(&shot, &other, 24), 0, STAGE_PIXELS / 100);
        else
            assert_int_equal(picture_differences(&shot, &other, 0), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_closed_room_has_no_cracks),
        stage_test(water_beside_a_slab_never_shows_on_its_side),
        stage_test(textures_do_not_bleed),
        stage_test(culling_does_not_change_the_picture),
        stage_test(buried_caves_are_not_drawn),
        stage_test(every_blended_layer_shows_and_the_nearest_most),
        stage_test(a_scene_looks_the_same_anywhere),
        cmocka_unit_test(falls_back_to_es_where_desktop_gl_is_old),
    };
    return stage_run(tests, LENGTH(tests));
}
