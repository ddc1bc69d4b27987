/* Pictures of smooth ground. */
#include "support/test.h"

#include <math.h>

#include "karst/sculpt.h"
#include "stage.h"

static picture shot, other;

static karst_vec3 random_near(uint64_t *seed, karst_vec3 middle, double reach) {
    double x = random_real(seed, -reach, reach), y = random_real(seed, -reach, reach);
    return (karst_vec3){middle.x + x, middle.y + y, middle.z + random_real(seed, -reach, reach)};
}

static karst_pos cell_of(karst_vec3 point) {
    return (karst_pos){(int32_t)floor(point.x), (int32_t)floor(point.y), (int32_t)floor(point.z)};
}

/* With no block, it digs. */
static void sculpt(stage *set, karst_vec3 centre, double radius, const char *block) {
    karst_stroke stroke = {block ? KARST_STROKE_RAISE : KARST_STROKE_DIG, .centre = centre,
                           .radius = radius};
    if (block)
        assert_ok(karst_blocks_parse(karst_world_blocks(set->world), block, &stroke.block, &error));
    assert_ok(karst_sim_sculpt(set->sim, &stroke, NULL, &error));
}

static karst_block block_at(stage *set, karst_pos pos) {
    karst_block block = KARST_AIR;
    assert_ok(karst_world_get_block(set->world, pos, &block, &error));
    return block;
}

static bool is_in_the_open(stage *set, karst_vec3 point) {
    for (int i = 0; i < 8; i++) {
        karst_vec3 beside = {point.x + (i & 1 ? 0.7 : -0.7), point.y + (i & 2 ? 0.7 : -0.7),
                             point.z + (i & 4 ? 0.7 : -0.7)};
        if (block_at(set, cell_of(beside)) != KARST_AIR)
            return false;
    }
    return block_at(set, cell_of(point)) == KARST_AIR;
}

static void pose_in_the_open(stage *set, uint64_t *seed, karst_vec3 middle, double reach) {
    do
        set->frame.camera.eye = random_near(seed, middle, reach);
    while (!is_in_the_open(set, set->frame.camera.eye));
    set->frame.camera.yaw = random_real(seed, 0, 360);
    set->frame.camera.pitch = random_real(seed, -90, 90);
}

static void a_cavern_across_eight_chunks_has_no_cracks(void **state) {
    static const char *const grounds[] = {"dirt", "sand", "grass_block"};
    static const char *const blocks[] = {"bricks", "oak_slab", "glass", "water", "glowstone"};
    const karst_vec3 middle = {0, 64, 0};
    stage *set = *state;
    uint64_t seed = 1;
    sculpt(set, middle, 26, "stone");
    for (int i = 0; i < 30; i++)
        sculpt(set, random_near(&seed, middle, 8), random_real(&seed, 2, i % 3 ? 7 : 3),
               i % 3 ? NULL : grounds[i / 3 % 3]);
    for (int i = 0; i < 40; i++) {
        karst_vec3 corner = random_near(&seed, middle, 10);
        stage_fill(set, cell_of(corner), cell_of(random_near(&seed, corner, 2)), blocks[i % 5]);
    }
    stage_load(set, middle);
    set->frame.backdrop = stage_magenta;
    for (int i = 0; i < 60; i++) {
        pose_in_the_open(set, &seed, middle, 12);
        stage_shoot(set, &shot);
        assert_int_equal(picture_magenta(&shot), 0);
    }
}

static void culling_changes_nothing_on_hills_or_in_caves(void **state) {
    stage *set = *state;
    uint64_t seed = 2;
    stage_change_world(set, "smooth", (karst_view_range){48, 96});
    int32_t top = 0;
    assert_ok(karst_world_height(set->world, 0, 0, &top, &error));
    set->frame.backdrop = stage_magenta;
    size_t quads[2] = {0};
    for (int i = 0; i < 24; i++) {
        pose_in_the_open(set, &seed, (karst_vec3){0, i % 2 ? top : top - 60, 0}, 30);
        stage_load(set, set->frame.camera.eye);
        stage_check_culling(set, quads);
    }
    assert_in_range(quads[0], 1, quads[1] / 4);
}

static void water_meets_the_shore_all_round(void **state) {
    const karst_vec3 middle = {0.3, 72, -0.2};
    const double radius = 12, level = 65 - KARST_FLUID_DROP / 16.0, height = 20;
    stage *set = *state;
    sculpt(set, (karst_vec3){0, 48, 0}, 24, "white");
    sculpt(set, middle, radius, NULL);
    for (int i = 0; i < 21 * 21 * 5; i++) {
        karst_pos pos = {i % 21 - 10, 60 + i / (21 * 21), i / 21 % 21 - 10};
        if (block_at(set, pos) == KARST_AIR)
            stage_fill(set, pos, pos, "water");
    }
    stage_load(set, (karst_vec3){middle.x, level + height, middle.z});
    set->frame.camera.pitch = -90;
    set->frame.camera.fov = 90;
    stage_shoot(set, &shot);
    double shore = sqrt(radius * radius - (middle.y - level) * (middle.y - level));
    for (int i = 0; i < STAGE_PIXELS; i++) {
        int x = i % STAGE_WIDTH - STAGE_WIDTH / 2, y = i / STAGE_WIDTH - STAGE_HEIGHT / 2;
        double away = hypot(x + 0.5, y + 0.5) * 2 * height / STAGE_HEIGHT;
        bool wet = shot.pixels[i][2] > shot.pixels[i][0] + 40;
        if (fabs(away - shore) > 0.2 && away < shore + 2)
            assert_int_equal(wet, away < shore);
    }
}

static void digging_lets_daylight_in(void **state) {
    const karst_vec3 middle = {0, 64, 0};
    stage *set = *state;
    sculpt(set, middle, 12, "white");
    sculpt(set, middle, 7, NULL);
    set->frame.camera.pitch = -90;
    stage_load(set, middle);
    stage_shoot(set, &shot);
    sculpt(set, (karst_vec3){0, 74, 0}, 5, NULL);
    stage_load(set, middle);
    stage_shoot(set, &other);
    assert_true(picture_middle(&shot)[1] < 40 && picture_middle(&other)[1] > 180);
}

static void the_brush_wireframe_and_shadows_show(void **state) {
    stage *set = *state;
    sculpt(set, (karst_vec3){0, 50, 0}, 14, "sand");
    sculpt(set, (karst_vec3){3, 69, 0}, 1.5, "sand");
    set->frame.camera.pitch = -90;
    set->frame.day = 0.42;
    stage_load(set, (karst_vec3){0, 74, 0});
    stage_shoot(set, &shot);
    render_frame frames[3] = {set->frame, set->frame, set->frame};
    frames[0].brush = (render_brush){{0, 64, 0}, 3, {0, 0, 1}};
    frames[1].mode = RENDER_MODE_WIREFRAME;
    frames[2].sun_shadows = true;
    for (size_t i = 0; i < LENGTH(frames); i++) {
        set->frame = frames[i];
        stage_shoot(set, &other);
        assert_in_range(picture_differences(&shot, &other, 12), 100,
                        i == 1 ? STAGE_PIXELS : STAGE_PIXELS / 6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_cavern_across_eight_chunks_has_no_cracks),
        stage_test(culling_changes_nothing_on_hills_or_in_caves),
        stage_test(water_meets_the_shore_all_round),
        stage_test(digging_lets_daylight_in),
        stage_test(the_brush_wireframe_and_shadows_show),
    };
    return stage_run(tests, LENGTH(tests));
}
