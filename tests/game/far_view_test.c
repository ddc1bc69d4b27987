/* Drawing out to the horizon. */
#include "support/test.h"

#include <math.h>
#include <stdlib.h>

#include "stage.h"

static const karst_view_range wide = {8192, 32};

static picture shot, other;

/* Clear of all four cells, if it is on their corner. */
static karst_vec3 above_ground(stage *set, double x, double z, double height) {
    int32_t highest = 0;
    for (int i = 0; i < 4; i++) {
        int32_t y = 0;
        assert_ok(karst_world_height(set->world, (int32_t)floor(x) - i % 2,
                                     (int32_t)floor(z) - i / 2, &y, &error));
        highest = y > highest ? y : highest;
    }
    return (karst_vec3){x, highest + 1 + height, z};
}

static int count_dissolving(const render_frame *frame) {
    int count = 0;
    for (size_t i = 0; i < frame->tile_count; i++)
        count += frame->tiles[i].from > 0 || frame->tiles[i].to < 1;
    return count;
}

static void fly_over(stage *set, const char *terrain, int frames) {
    stage_change_world(set, terrain, wide);
    set->frame.backdrop = stage_magenta;
    set->frame.camera = (render_camera){.pitch = -42, .fov = 70};
    stage_load(set, above_ground(set, 0, 0, 20));
    int dissolving = 0;
    for (int frame = 0; frame < frames; frame++) {
        set->frame.camera.yaw = frame * 23;
        stage_stream(set, above_ground(set, frame * 7.3, frame * 2.1, 20), 14, 0.1);
        stage_shoot(set, &shot);
        assert_int_equal(picture_magenta(&shot), 0);
        dissolving += count_dissolving(&set->frame) > 0;
    }
    assert_in_range(dissolving, frames / 3, frames);
}

static void no_frame_of_a_flight_has_a_hole(void **state) {
    fly_over(*state, "steep", 90);
}

static void nor_has_any_over_smooth_ground(void **state) {
    fly_over(*state, "smooth_steep", 40);
}

static void look_down_on(stage *set, const char *terrain) {
    stage_change_world(set, terrain, (karst_view_range){32768, 32});
    set->frame.camera.pitch = -90;
    for (int height = 100; height <= 10000; height *= 10) {
        stage_load(set, above_ground(set, 0, 0, height));
        set->frame.backdrop = stage_magenta;
        stage_shoot(set, &shot);
        assert_int_equal(picture_magenta(&shot), 0);
        set->frame.backdrop = NULL;
        set->frame.tile_count = 0;
        stage_shoot(set, &other);
        assert_in_range(picture_differences(&shot, &other, 40), STAGE_PIXELS * 9 / 10,
                        STAGE_PIXELS);
    }
}

static void ground_fills_the_frame_from_any_height(void **state) {
    look_down_on(*state, "steep");
}

static void smooth_ground_fills_it_too(void **state) {
    look_down_on(*state, "smooth_steep");
}

static size_t shoot_both_ways(stage *set, size_t *unculled) {
    set->frame.no_culling = true;
    stage_shoot(set, &other);
    *unculled += renderer_stats(set->renderer).quads_drawn;
    set->frame.no_culling = false;
    stage_shoot(set, &shot);
    return renderer_stats(set->renderer).quads_drawn;
}

static void compare_culling(stage *set, const char *terrain, int poses) {
    uint64_t seed = 3;
    size_t culled = 0, unculled = 0;
    int specks = 0;
    stage_change_world(set, terrain, (karst_view_range){4096, 48});
    set->frame.backdrop = stage_magenta;
    for (int pose = 0; pose < poses; pose++) {
        double height = pose % 5 == 4 ? random_between(&seed, 10, 600) : 1.62;
        set->frame.camera.yaw = random_between(&seed, 0, 359);
        set->frame.camera.pitch = random_between(&seed, -35, 15);
        /* Some poses are on the corners of chunks, and every other has levels dissolving. */
        karst_vec3 eye = above_ground(set, 512 + pose * 16, 256 + pose * 8, height);
        if (pose % 2)
            stage_stream(set, eye, 1000, 0.2);
        else
            stage_load(set, eye);
        set->frame.seconds = 0; /* a still picture waits for no shader */
        do
            set->frame.simd = (set->frame.simd + 1) % KARST_SIMD_COUNT;
        while (!karst_simd_available(set->frame.simd));
        culled += shoot_both_ways(set, &unculled);
        specks += picture_differences(&shot, &other, 0);
        assert_int_equal(picture_magenta(&shot), picture_magenta(&other));
    }
    /* llvmpipe may give a hidden sliver a wild depth, and so put a speck in the unculled picture.
     */
    assert_in_range(specks, 0, 1);
    assert_in_range(culled, 1, unculled / (gpu_is_software(set->device) ? 20 : 5));
}

static void culling_does_not_change_the_far_picture(void **state) {
    compare_culling(*state, "default", 30);
}

static void nor_does_it_change_that_of_smooth_ground(void **state) {
    compare_culling(*state, "smooth", 5);
}

static size_t count_quads(stage *set) {
    stage_shoot(set, &shot);
    return renderer_stats(set->renderer).quads_chosen;
}

static void a_wall_hides_the_far_view_and_a_cave_all_of_it(void **state) {
    stage *set = *state;
    stage_change_world(set, "steep", wide);
    karst_vec3 eye = {16, 560, 19.5};
    set->frame.camera = (render_camera){.yaw = 90, .fov = 40};
    stage_load(set, eye);
    size_t open = count_quads(set);
    stage_fill(set, (karst_pos){32, 500, -32}, (karst_pos){55, 562, 63}, "stone");
    stage_load(set, eye);
    assert_in_range(count_quads(set), 1, open / 20);

    stage_fill(set, (karst_pos){10, 106, 10}, (karst_pos){22, 118, 22}, "air");
    stage_load(set, (karst_vec3){16, 112, 16});
    /* The shade in its corners cuts each of the six walls in nine. */
    assert_in_range(count_quads(set), 1, 6 * 9);
}

static void the_limit_leaves_out_the_farthest_quads(void **state) {
    stage *set = *state;
    stage_change_world(set, "steep", wide);
    stage_load(set, above_ground(set, 0, 0, 300));
    set->frame.camera.pitch = -30;
    set->frame.quad_limit = count_quads(set) * 2 / 3;
    other = shot;
    assert_in_range(count_quads(set), set->frame.quad_limit * 3 / 4, set->frame.quad_limit);
    assert_memory_equal(shot.pixels[STAGE_PIXELS / 2], other.pixels[STAGE_PIXELS / 2],
                        sizeof shot.pixels / 2);
}

static void build_far_off(stage *set, const char *terrain) {
    stage_change_world(set, terrain, wide);
    karst_vec3 eye = {0, 1900, 0}, site = above_ground(set, 2000, 0, 0);
    int32_t y = (int32_t)site.y;
    double pitch = atan2(site.y - eye.y, site.x) * 180 / M_PI;
    set->frame.camera = (render_camera){.yaw = 90, .pitch = pitch, .fov = 12};
    stage_load(set, eye);
    stage_shoot(set, &other);
    for (int pit = 0; pit < 2; pit++) {
        if (pit)
            stage_fill(set, (karst_pos){1940, y - 90, -60}, (karst_pos){2060, y + 90, 60}, "air");
        else
            stage_fill(set, (karst_pos){2000, y, 0}, (karst_pos){2007, y + 150, 7}, "white");
        stage_load(set, eye);
        stage_shoot(set, &shot);
        assert_in_range(picture_differences(&shot, &other, 16), 30, STAGE_PIXELS / 4);
        assert_ok(karst_sim_undo(set->sim, NULL, &error));
        stage_load(set, eye);
        stage_shoot(set, &shot);
        assert_int_equal(picture_differences(&shot, &other, 0), 0);
    }
}

static void a_tower_and_a_pit_show_from_two_kilometres(void **state) {
    build_far_off(*state, "steep");
}

static void they_show_on_smooth_ground_too(void **state) {
    build_far_off(*state, "smooth_steep");
}

static void depth_holds_from_the_top_of_the_world(void **state) {
    stage *set = *state;
    karst_vec3 eye = {16, 16000, 16};
    set->frame.camera = (render_camera){.pitch = -90, .fov = 0.06};
    /* Something to stand beside, which keeps this column in real chunks. */
    stage_fill(set, (karst_pos){0, 16000, 0}, (karst_pos){0, 16000, 0}, "stone");
    stage_fill(set, (karst_pos){0, 33, 0}, (karst_pos){31, 33, 31}, "white");
    stage_load(set, eye);
    stage_shoot(set, &other);
    stage_fill(set, (karst_pos){0, 30, 0}, (karst_pos){31, 30, 31}, "black");
    stage_fill(set, (karst_pos){0, 31, 0}, (karst_pos){31, 31, 31}, "red_stained_glass");
    stage_load(set, eye);
    set->frame.no_culling = true;
    stage_shoot(set, &shot);
    assert_int_equal(picture_differences(&shot, &other, 0), 0);
    assert_int_equal(renderer_stats(set->renderer).chunks_drawn, 3);

    stage_fill(set, (karst_pos){0, 34, 0}, (karst_pos){31, 34, 31}, "red_stained_glass");
    stage_load(set, eye);
    stage_shoot(set, &shot);
    assert_int_equal(picture_differences(&shot, &other, 16), STAGE_PIXELS);
}

static void glass_is_blended_once_where_the_ranges_of_depth_overlap(void **state) {
    stage *set = *state;
    set->frame.camera = (render_camera){.pitch = -90, .fov = 1};
    stage_fill(set, (karst_pos){0, 740, 0}, (karst_pos){0, 740, 0}, "stone");
    stage_fill(set, (karst_pos){0, 80, 0}, (karst_pos){31, 80, 31}, "white");
    stage_fill(set, (karst_pos){0, 99, 0}, (karst_pos){31, 99, 31}, "red_stained_glass");
    for (int step = 0; step < 10; step++) {
        other = shot;
        stage_load(set, (karst_vec3){16.5, 739.25 + step * 0.5, 16.5});
        stage_shoot(set, &shot);
        assert_true(picture_middle(&shot)[0] > picture_middle(&shot)[1] + 20);
        assert_true(step == 0 || abs(picture_middle(&shot)[1] - picture_middle(&other)[1]) < 4);
    }
}

static int red_underfoot_at(stage *set, double hour) {
    set->frame.day = hour / 24;
    stage_shoot(set, &shot);
    return picture_middle(&shot)[0];
}

static void a_mountain_shades_what_is_behind_it_at_low_sun(void **state) {
    static const double hours[] = {7, 12, 17};
    stage *set = *state;
    stage_change_world(set, "flat", wide);
    karst_vec3 eye = above_ground(set, 0, 0, 3);
    int32_t y = (int32_t)eye.y - 4;
    stage_fill(set, (karst_pos){-8, y, -8}, (karst_pos){8, y, 8}, "white");
    set->frame.camera.pitch = -90;
    stage_load(set, eye);
    int open[3];
    for (int i = 0; i < 3; i++)
        open[i] = red_underfoot_at(set, hours[i]);

    stage_fill(set, (karst_pos){600, y, -32}, (karst_pos){663, y + 300, 159}, "stone");
    stage_load(set, eye);
    assert_in_range(red_underfoot_at(set, hours[0]), 1, open[0] - 30);
    assert_int_equal(red_underfoot_at(set, hours[1]), open[1]);
    assert_int_equal(red_underfoot_at(set, hours[2]), open[2]);
}

static void in_play_shade_waits_for_its_shaders(void **state) {
    stage *set = *state;
    stage_change_world(set, "steep", (karst_view_range){2048, 32});
    stage_load(set, above_ground(set, 0, 0, 20));
    set->frame.backdrop = stage_magenta;
    set->frame.camera.pitch = -20;
    stage_shoot(set, &shot);
    set->frame.day = 6.2 / 24;
    set->frame.seconds = 1;
    stage_shoot(set, &other);
    for (int frame = 0; frame < 40; frame++) {
        set->frame.seconds += 0.02;
        stage_shoot(set, &shot);
    }
    assert_in_range(picture_differences(&shot, &other, 12), STAGE_PIXELS / 20, STAGE_PIXELS);
    stage_shoot(set, &other);
    assert_int_equal(picture_differences(&shot, &other, 0), 0);
}

static void levels_dissolve_pixel_by_pixel(void **state) {
    static picture before;
    stage *set = *state;
    stage_change_world(set, "steep", (karst_view_range){1024, 16});
    karst_vec3 eye = above_ground(set, 0, 0, 40);
    set->frame.camera.pitch = -50;
    stage_load(set, eye);
    stage_stream(set, eye, 0, 1);
    stage_shoot(set, &before);
    other = before;
    assert_ok(karst_view_set_range(set->view, (karst_view_range){1024, 128}, &error));
    int most = 0;
    do {
        stage_stream(set, eye, 1000, 0.03);
        set->frame.seconds = 1;
        stage_shoot(set, &shot);
        int changed = picture_differences(&shot, &other, 12);
        most = changed > most ? changed : most;
        other = shot;
    } while (!karst_view_settled(set->view) || count_dissolving(&set->frame));
    assert_in_range(most, 1, picture_differences(&shot, &before, 12) / 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(no_frame_of_a_flight_has_a_hole),
        stage_test(nor_has_any_over_smooth_ground),
        stage_test(ground_fills_the_frame_from_any_height),
        stage_test(smooth_ground_fills_it_too),
        stage_test(culling_does_not_change_the_far_picture),
        stage_test(nor_does_it_change_that_of_smooth_ground),
        stage_test(a_wall_hides_the_far_view_and_a_cave_all_of_it),
        stage_test(the_limit_leaves_out_the_farthest_quads),
        stage_test(a_tower_and_a_pit_show_from_two_kilometres),
        stage_test(they_show_on_smooth_ground_too),
        stage_test(depth_holds_from_the_top_of_the_world),
        stage_test(glass_is_blended_once_where_the_ranges_of_depth_overlap),
        stage_test(a_mountain_shades_what_is_behind_it_at_low_sun),
        stage_test(in_play_shade_waits_for_its_shaders),
        stage_test(levels_dissolve_pixel_by_pixel),
    };
    return stage_run(tests, LENGTH(tests));
}
