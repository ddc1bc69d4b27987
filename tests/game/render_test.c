/* What each field of a frame does to the picture. */
#include "support/test.h"

#include <string.h>

#include "stage.h"

static picture shot, other;

static int brightness(const picture *of) {
    int sum = 0;
    for (int i = 0; i < STAGE_PIXELS; i++)
        sum += of->pixels[i][0] + of->pixels[i][1] + of->pixels[i][2];
    return sum / (3 * STAGE_PIXELS);
}

static void look_down_at_a_floor(stage *set, const char *block) {
    stage_fill(set, (karst_pos){-30, 10, -30}, (karst_pos){30, 10, 30}, block);
    stage_load(set, (karst_vec3){0.5, 14, 0.5});
    set->frame.camera.pitch = -90;
}

static void nights_are_dim_and_caves_dark_until_a_lamp_is_held(void **state) {
    stage *set = *state;
    look_down_at_a_floor(set, "white");
    stage_shoot(set, &shot);
    assert_in_range(brightness(&shot), 235, 255);
    set->frame.day = 0;
    stage_shoot(set, &shot);
    assert_in_range(brightness(&shot), 60, 120);

    set->frame.day = 0.5;
    stage_fill(set, (karst_pos){-30, 16, -30}, (karst_pos){30, 16, 30}, "stone");
    stage_load(set, set->frame.camera.eye);
    stage_shoot(set, &shot);
    assert_in_range(brightness(&shot), 1, 25);
    set->frame.held_glow[0] = KARST_LIGHT_MAX;
    stage_shoot(set, &shot);
    assert_true(picture_middle(&shot)[0] > 150 && picture_middle(&shot)[2] < 100);
}

static void fog_ends_in_the_colour_of_the_sky(void **state) {
    stage *set = *state;
    set->frame.camera = (render_camera){.eye = {0.5, 20, 0.5}, .yaw = 250, .pitch = -45};
    set->frame.day = 0.74;
    set->frame.distance = 28;
    stage_shoot(set, &other);
    stage_fill(set, (karst_pos){-90, 0, -90}, (karst_pos){-29, 10, 90}, "black");
    stage_load(set, set->frame.camera.eye);
    stage_shoot(set, &shot);
    assert_true(renderer_stats(set->renderer).quads_drawn > 0);
    assert_int_equal(picture_differences(&shot, &other, 24), 0);
}

static void a_long_cave_ends_in_darkness(void **state) {
    stage *set = *state;
    stage_fill(set, (karst_pos){-40, 0, -160}, (karst_pos){40, 100, 40}, "stone");
    stage_fill(set, (karst_pos){-8, 40, -150}, (karst_pos){8, 52, 8}, "air");
    stage_load(set, (karst_vec3){0.5, 46, 0.5});
    set->frame.distance = 48;
    stage_shoot(set, &shot);
    other = (picture){0};
    assert_int_equal(picture_differences(&shot, &other, 24), 0);
}

static void sun_shadows_fall_behind_blocks_and_nowhere_else(void **state) {
    stage *set = *state;
    look_down_at_a_floor(set, "white");
    for (int hour = 7; hour <= 17; hour++) {
        set->frame.day = hour / 24.0;
        set->frame.sun_shadows = false;
        stage_shoot(set, &other);
        set->frame.sun_shadows = true;
        stage_shoot(set, &shot);
        assert_int_equal(picture_differences(&shot, &other, 1), 0);
    }
    /* Out of the picture and to the west, where the sun is at five. */
    stage_fill(set, (karst_pos){-30, 11, -1}, (karst_pos){-29, 40, 9}, "stone");
    stage_load(set, set->frame.camera.eye);
    stage_shoot(set, &shot);
    assert_true(picture_middle(&shot)[0] < picture_middle(&other)[0] - 30);
    assert_in_range(picture_differences(&shot, &other, 8), STAGE_PIXELS / 2, STAGE_PIXELS);
}

static int count_greys(const picture *of) {
    int count = 0;
    for (int i = 0; i < STAGE_PIXELS; i++)
        count += of->pixels[i][1] > 0 && of->pixels[i][1] < UINT8_MAX;
    return count;
}

static void antialiasing_blends_edges(void **state) {
    stage *set = *state;
    look_down_at_a_floor(set, "black");
    set->frame.backdrop = (const float[]){1, 1, 1};
    set->frame.camera = (render_camera){.eye = {0, 90, 0}, .yaw = 20, .pitch = -90};
    stage_shoot(set, &other);
    set->frame.antialias = true;
    stage_shoot(set, &shot);
    assert_int_equal(count_greys(&other), 0);
    assert_in_range(count_greys(&shot), 100, 400);
    assert_in_range(picture_differences(&shot, &other, 0), 100, 400);
}

static void only_fluids_move(void **state) {
    static const char *const blocks[] = {"stone", "water", "lava"};
    stage *set = *state;
    for (int i = 0; i < 3; i++) {
        look_down_at_a_floor(set, blocks[i]);
        stage_shoot(set, &shot);
        set->frame.seconds += 3;
        stage_shoot(set, &other);
        assert_int_equal(picture_differences(&shot, &other, 2) > STAGE_PIXELS / 10, i > 0);
    }
}

static void fluids_tint_the_view_and_show_from_below(void **state) {
    stage *set = *state;
    look_down_at_a_floor(set, "white");
    set->frame.eye_fluid = KARST_FLUID_LAVA;
    stage_shoot(set, &shot);
    assert_true(picture_middle(&shot)[0] > picture_middle(&shot)[2] + 100);
    set->frame.eye_fluid = KARST_FLUID_WATER;
    stage_shoot(set, &shot);
    assert_true(picture_middle(&shot)[2] > picture_middle(&shot)[0] + 50);

    set->frame.camera.pitch = 90;
    stage_shoot(set, &other);
    stage_fill(set, (karst_pos){-30, 11, -30}, (karst_pos){30, 16, 30}, "water");
    stage_load(set, set->frame.camera.eye);
    stage_shoot(set, &shot);
    assert_true(picture_differences(&shot, &other, 4) > STAGE_PIXELS / 2);
}

static void shoot_from_above(stage *set, const char *block, picture *into) {
    stage_fill(set, (karst_pos){4, 10, 4}, (karst_pos){12, 10, 12}, block);
    stage_load(set, (karst_vec3){8.5, 13, 8.5});
    set->frame.camera.pitch = -90;
    stage_shoot(set, into);
}

static void a_tint_colours_a_pale_texture(void **state) {
    static picture wool;
    shoot_from_above(*state, "red_wool", &wool);
    assert_true(picture_middle(&wool)[0] > 2 * picture_middle(&wool)[2]);
    shoot_from_above(*state, "blue_wool", &wool);
    assert_true(picture_middle(&wool)[2] > 2 * picture_middle(&wool)[0]);
}

static int pixels_that_a_biome_changes(stage *set, const char *block) {
    static const uint8_t tints[] = {KARST_TINT_ONE, KARST_TINT_ONE / 2};
    static picture shots[2];
    static karst_far_mesh mesh;
    shoot_from_above(set, block, shots);
    for (int i = 0; i < 2; i++) {
        memset(mesh.tint, tints[i], sizeof mesh.tint);
        assert_ok(renderer_apply(set->renderer,
                                 &(karst_view_event){KARST_EVENT_TILE, .far_mesh = &mesh}, &error));
        stage_shoot(set, &shots[i]);
    }
    return picture_differences(&shots[0], &shots[1], 8);
}

static void biomes_tint_grass_and_not_dirt(void **state) {
    assert_true(pixels_that_a_biome_changes(*state, "grass_block") > STAGE_PIXELS * 9 / 10);
    assert_int_equal(pixels_that_a_biome_changes(*state, "dirt"), 0);
}

static void a_plant_shows_from_every_side(void **state) {
    static const karst_vec3 eyes[] = {
        {8.5, 10.5, 10}, {7, 10.5, 8.5}, {8.5, 10.5, 7}, {10, 10.5, 8.5}};
    static picture seen;
    stage *set = *state;
    set->frame.backdrop = stage_magenta;
    stage_fill(set, (karst_pos){8, 9, 8}, (karst_pos){8, 9, 8}, "dirt");
    stage_load(set, eyes[0]);
    stage_shoot(set, &other);
    stage_fill(set, (karst_pos){8, 10, 8}, (karst_pos){8, 10, 8}, "fern");
    for (int side = 0; side < 4; side++) {
        stage_load(set, eyes[side]);
        set->frame.camera.yaw = 90 * side;
        stage_shoot(set, &seen);
        assert_true(picture_magenta(&other) - picture_magenta(&seen) > 400);
    }
}

static void under_a_roof_there_is_only_fog(void **state) {
    static picture seen;
    stage *set = *state;
    set->frame.air = (karst_air){true, {90, 70, 60}, {255, 0, 255}};
    set->frame.camera.pitch = 60;
    stage_load(set, (karst_vec3){0, 100, 0});
    stage_shoot(set, &seen);
    assert_int_equal(picture_magenta(&seen), STAGE_PIXELS);
}

static void modes_and_the_outline_show(void **state) {
    stage *set = *state;
    look_down_at_a_floor(set, "stone");
    stage_shoot(set, &other);
    for (render_mode mode = RENDER_MODE_WIREFRAME; mode <= RENDER_MODE_CHUNK_BORDERS; mode++) {
        set->frame.mode = mode;
        stage_shoot(set, &shot);
        assert_true(picture_differences(&shot, &other, 24) > STAGE_HEIGHT / 2);
    }
    set->frame.mode = RENDER_MODE_NORMAL;
    set->frame.outlined = karst_blocks_def(karst_world_blocks(set->world), 1);
    set->frame.outlined_cell = (karst_pos){0, 10, 0};
    stage_shoot(set, &shot);
    assert_in_range(picture_differences(&shot, &other, 24), 100, 300);
}

static void a_frozen_frustum_keeps_its_quads(void **state) {
    stage *set = *state;
    look_down_at_a_floor(set, "stone");
    set->frame.camera.eye.y = 50;
    set->frame.mode = RENDER_MODE_FROZEN_FRUSTUM;
    stage_shoot(set, &shot);
    size_t frozen = renderer_stats(set->renderer).quads_drawn;
    assert_true(frozen > 0);
    set->frame.camera.pitch = 90;
    stage_shoot(set, &shot);
    assert_int_equal(renderer_stats(set->renderer).quads_drawn, frozen);
    set->frame.mode = RENDER_MODE_NORMAL;
    stage_shoot(set, &shot);
    assert_int_equal(renderer_stats(set->renderer).quads_drawn, 0);
}

static void meshes_survive_the_arena_growing_and_shrinking(void **state) {
    enum { QUADS = 90000, MESHES = 36 };
    stage *set = *state;
    look_down_at_a_floor(set, "bricks");
    stage_shoot(set, &shot);
    render_stats before = renderer_stats(set->renderer);

    static karst_quad quads[QUADS];
    karst_mesh mesh = {.quads = quads};
    for (int group = 1; group <= KARST_GROUP_COUNT; group++)
        mesh.starts[group] = QUADS;
    for (int i = 0; i < MESHES; i++)
        assert_ok(renderer_apply(set->renderer,
                                 &(karst_view_event){.pos = {i + 9, 9, 0}, .mesh = &mesh}, &error));
    render_stats grown = renderer_stats(set->renderer);
    assert_int_equal(grown.quads, before.quads + QUADS * MESHES);
    stage_shoot(set, &other);
    assert_int_equal(picture_differences(&shot, &other, 0), 0);

    for (int i = 0; i < MESHES; i++)
        assert_ok(renderer_apply(set->renderer, &(karst_view_event){.pos = {i + 9, 9, 0}}, &error));
    stage_shoot(set, &other);
    assert_int_equal(picture_differences(&shot, &other, 0), 0);
    render_stats after = renderer_stats(set->renderer);
    assert_true(after.arena_bytes < grown.mesh_bytes);
    after.arena_bytes = before.arena_bytes;
    assert_memory_equal(&after, &before, sizeof after);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(nights_are_dim_and_caves_dark_until_a_lamp_is_held),
        stage_test(fog_ends_in_the_colour_of_the_sky),
        stage_test(a_long_cave_ends_in_darkness),
        stage_test(sun_shadows_fall_behind_blocks_and_nowhere_else),
        stage_test(antialiasing_blends_edges),
        stage_test(only_fluids_move),
        stage_test(fluids_tint_the_view_and_show_from_below),
        stage_test(a_tint_colours_a_pale_texture),
        stage_test(biomes_tint_grass_and_not_dirt),
        stage_test(a_plant_shows_from_every_side),
        stage_test(under_a_roof_there_is_only_fog),
        stage_test(modes_and_the_outline_show),
        stage_test(a_frozen_frustum_keeps_its_quads),
        stage_test(meshes_survive_the_arena_growing_and_shrinking),
    };
    return stage_run(tests, LENGTH(tests));
}
