/* The hand, particles and the moving view, in a world with no window. */
#include <string.h>

#include "app/feel.h"
#include "karst/sculpt.h"
#include "stage.h"
#include "support/test.h"

static game played;
static settings chosen;
static controls hands;
static feel senses;

static karst_block named(const char *name) {
    return block_named(karst_world_blocks(played.world), name);
}

static void go_to(karst_vec3 feet, double pitch) {
    karst_light light;
    assert_ok(karst_player_teleport(played.player, feet, &error));
    assert_ok(karst_player_sense(played.player, &error));
    assert_ok(karst_world_get_light(played.world, karst_pos_at(feet), &light, &error));
    karst_player_look(played.player, 0, pitch);
    hands = controls_start(played.player, &chosen);
    senses = (feel){0};
    feel_start(&senses, &played, &chosen);
}

/* The player faces north on a floor whose top is at y = 101. */
static void begin(stage *set) {
    played = (game){.packs = set->packs, .world = set->world, .sim = set->sim};
    assert_ok(played.player = karst_sim_join(set->sim, "player", &error));
    chosen = settings_usual();
    stage_fill(set, (karst_pos){0, 96, 0}, (karst_pos){31, 100, 31}, "stone");
    karst_player_set_flying(played.player, false);
    go_to((karst_vec3){16.5, 101, 28.5}, 0);
}

static void play(double seconds, int rate) {
    for (long frame = lround(seconds * rate); frame > 0; frame--) {
        assert_ok(karst_sim_advance(played.sim, 1.0 / rate, &error));
        feel_advance(&senses, &hands, 1.0 / rate);
    }
}

static void press(input_key key) {
    assert_ok(controls_handle(&hands, &(input_event){.type = INPUT_PRESS, .key = key}, 0, &error));
}

static void shoot(stage *set, picture *shot) {
    render_frame plain = set->frame;
    stage_load(set, feel_camera(&senses).eye);
    set->frame.camera = feel_camera(&senses);
    set->frame.camera.fov = 70;
    set->frame.distance = 1000;
    feel_dress(&senses, &set->frame);
    stage_shoot(set, shot);
    set->frame = plain;
}

static const uint8_t *pixel_of_hand(const picture *shot) {
    return shot->pixels[STAGE_HEIGHT * 7 / 8 * STAGE_WIDTH + STAGE_WIDTH * 4 / 5];
}

static void the_hand_is_lit_by_its_place_and_no_wall_cuts_it(void **state) {
    static picture shot;
    begin(*state);
    stage_fill(*state, (karst_pos){12, 101, 27}, (karst_pos){20, 104, 27}, "black");
    go_to((karst_vec3){16.5, 101, 28.3}, 0);
    karst_player_hold(played.player, named("white"));
    play(1, 20);
    shoot(*state, &shot);
    assert_true(pixel_of_hand(&shot)[1] > 120);
    chosen.value[SETTING_HIDE_HUD] = 1;
    shoot(*state, &shot);
    assert_true(pixel_of_hand(&shot)[1] < 20);

    chosen.value[SETTING_HIDE_HUD] = 0;
    stage_fill(*state, (karst_pos){12, 101, 27}, (karst_pos){20, 104, 31}, "black");
    stage_fill(*state, (karst_pos){16, 101, 28}, (karst_pos){16, 102, 28}, "air");
    play(1, 20);
    shoot(*state, &shot);
    assert_in_range(pixel_of_hand(&shot)[1], 5, 40);
}

static void the_hand_swings_and_dips(void **state) {
    begin(*state);
    karst_player_hold(played.player, named("dirt"));
    play(1, 20);
    press(INPUT_BUTTON_LEFT);
    play(0.1, 20);
    assert_true(grip_pose(&senses.hold).tilt > 10);
    karst_player_hold(played.player, named("oak_door"));
    play(0.1, 20);
    assert_true(grip_pose(&senses.hold).shift[1] < -0.3);
    play(0.5, 20);
    render_hand still = grip_pose(&senses.hold);
    assert_true(still.tilt == 0 && still.shift[1] == 0 && still.shape.part_count == 2);
}

static void the_sim_tells_what_the_hand_did(void **state) {
    begin(*state);
    go_to((karst_vec3){16.5, 101, 28.5}, -40);
    karst_player_hold(played.player, named("oak_door"));
    const karst_deed_kind expected[] = {KARST_DEED_PLACE, KARST_DEED_OPEN};
    for (size_t i = 0; i < LENGTH(expected); i++) {
        assert_ok(karst_player_place(played.player, &error));
        assert_int_equal(karst_player_last_deed(played.player).kind, expected[i]);
    }
    karst_player_look(played.player, 0, 90);
    assert_ok(karst_player_break(played.player, &error));
    assert_int_equal(karst_player_last_deed(played.player).kind, KARST_DEED_NONE);
}

static void break_a_block(stage *set, int rate) {
    stage_fill(set, (karst_pos){16, 102, 25}, (karst_pos){16, 102, 25}, "bricks");
    go_to((karst_vec3){16.5, 101, 28.5}, 0);
    press(INPUT_BUTTON_LEFT);
    feel_advance(&senses, &hands, 0);
    play(0.8, rate);
    feel_advance(&senses, &hands, 0.001);
}

static void chips_land_in_the_same_places_at_any_frame_rate(void **state) {
    static particles slow;
    begin(*state);
    break_a_block(*state, 5);
    slow = senses.dust;
    break_a_block(*state, 145);
    assert_true(slow.count > 10);
    assert_int_equal(senses.dust.count, slow.count);
    uint16_t bricks =
        karst_blocks_def(karst_world_blocks(played.world), named("bricks"))->materials[0];
    for (size_t i = 0; i < slow.count; i++) {
        const render_particle *chip = &senses.dust.shown[i];
        assert_true(fabs(chip->at.x - slow.shown[i].at.x) + fabs(chip->at.y - slow.shown[i].at.y) <
                    1e-6);
        assert_true(chip->at.y >= 101 && chip->at.y < 102.5);
        assert_true(chip->material == bricks && chip->light[KARST_CHANNEL_SKY] == KARST_LIGHT_MAX);
    }
    play(1, 20);
    assert_int_equal(senses.dust.count, 0);
}

static void solids_have_their_true_shapes(void **state) {
    begin(*state);
    stage_fill(*state, (karst_pos){3, 101, 3}, (karst_pos){3, 101, 3}, "oak_slab");
    assert_int_equal(karst_sim_solid_at(played.sim, (karst_vec3){3.5, 101.4, 3.5}),
                     named("oak_slab"));
    assert_int_equal(karst_sim_solid_at(played.sim, (karst_vec3){3.5, 101.6, 3.5}), KARST_AIR);
    karst_light light;
    assert_true(karst_sim_light_at(played.sim, (karst_vec3){3.5, 101.6, 3.5}, &light));
    assert_int_equal(light.levels[KARST_CHANNEL_SKY], KARST_LIGHT_MAX);
    assert_false(karst_sim_light_at(played.sim, (karst_vec3){9000, 101, 0}, &light));

    karst_stroke ball = {KARST_STROKE_RAISE, named("sand"), {16, 112, 16}, .radius = 5};
    assert_ok(karst_sim_sculpt(played.sim, &ball, NULL, &error));
    uint64_t seed = 1;
    for (int i = 0; i < 500; i++) {
        double yaw = random_between(&seed, 0, 359), reach = i % 2 ? 4.8 * i / 500 : 5.2;
        karst_vec3 way = karst_look_direction(yaw, random_between(&seed, -90, 90));
        karst_vec3 point = {16 + way.x * reach, 112 + way.y * reach, 16 + way.z * reach};
        assert_int_equal(karst_sim_solid_at(played.sim, point), i % 2 ? ball.block : KARST_AIR);
    }
}

static void a_plunge_splashes(void **state) {
    begin(*state);
    stage_fill(*state, (karst_pos){14, 97, 14}, (karst_pos){18, 100, 18}, "water");
    go_to((karst_vec3){16.5, 105, 16.5}, 0);
    play(0.3, 20);
    assert_int_equal(senses.dust.count, 0);
    play(0.4, 20);
    assert_true(senses.dust.count > 20);
}

static int count_steps(uint32_t keys, int rate) {
    int32_t top = 0;
    assert_ok(karst_world_height(played.world, 16, 28, &top, &error));
    go_to((karst_vec3){16.5, top + 1, 28.5}, 0);
    karst_player_set_keys(played.player, keys);
    int steps = 0;
    for (int frame = 0; frame < 4 * rate; frame++) {
        assert_ok(karst_sim_advance(played.sim, 1.0 / rate, &error));
        steps += gait_advance(&senses.walk, played.player, keys, false, 1.0 / rate).step > 0;
    }
    return steps;
}

static double field_of_view(void) {
    render_frame frame = {.camera = {.fov = 70}};
    feel_dress(&senses, &frame);
    return frame.camera.fov;
}

static void a_sprint_is_quicker_and_wider_at_any_frame_rate(void **state) {
    begin(*state);
    int walked = count_steps(KARST_KEY_FORWARD, 10);
    assert_in_range(walked, 8, 12);
    assert_int_equal(count_steps(KARST_KEY_FORWARD, 240), walked);
    assert_true(fabs(field_of_view() - 70) < 1e-9);
    assert_true(feel_camera(&senses).eye.y == karst_player_eye(played.player).y);
    chosen.value[SETTING_VIEW_BOBBING] = 1;
    assert_true(feel_camera(&senses).eye.y != karst_player_eye(played.player).y);
    assert_true(count_steps(KARST_KEY_FORWARD | KARST_KEY_SPRINT, 60) > walked);
    assert_true(field_of_view() > 75);
    assert_int_equal(count_steps(KARST_KEY_SPRINT, 60), 0);
    assert_true(fabs(field_of_view() - 70) < 1e-9);
}

static void steps_go_on_down_a_smooth_slope(void **state) {
    begin(*state);
    karst_stroke hill = {KARST_STROKE_RAISE, named("sand"), {16.5, 101, 28.5}, .radius = 30};
    assert_ok(karst_sim_sculpt(played.sim, &hill, NULL, &error));
    assert_in_range(count_steps(KARST_KEY_FORWARD, 60), 8, 12);
    assert_true(karst_player_get(played.player)->feet.y < 128);
}

static void no_sky_shows_from_inside_the_ground(void **state) {
    static picture shot;
    begin(*state);
    karst_player_set_noclip(played.player, true);
    go_to((karst_vec3){16.5, 97, 16.5}, 60);
    shoot(*state, &shot);
    assert_true(picture_middle(&shot)[2] < 40);
}

/* The first part of a name that fits decides. */
static void base_blocks_sound_as_their_names_suggest(void **state) {
    static const struct {
        const char *part;
        pack_sound sound;
    } RULES[] = {
        {"leaves", PACK_SOUND_LEAVES}, {"oak_", PACK_SOUND_WOOD},    {"planks", PACK_SOUND_WOOD},
        {"glass", PACK_SOUND_GLASS},   {"wool", PACK_SOUND_CLOTH},   {"carpet", PACK_SOUND_CLOTH},
        {"_ore", PACK_SOUND_STONE},    {"iron_b", PACK_SOUND_METAL}, {"rail", PACK_SOUND_METAL},
        {"anvil", PACK_SOUND_METAL},   {"chest", PACK_SOUND_WOOD},   {"brick", PACK_SOUND_STONE}};
    const stage *set = *state;
    size_t count = 0;
    const karst_block_def *defs = pack_blocks(set->packs, &count);
    for (size_t i = 0; i < count; i++) {
        size_t rule = 0;
        while (rule < LENGTH(RULES) && !strstr(defs[i].name, RULES[rule].part))
            rule++;
        if (rule < LENGTH(RULES) &&
            pack_block_sound(set->packs, (karst_block)(i + 1)) != RULES[rule].sound)
            fail_msg("%s has the wrong sound", defs[i].name);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(the_hand_is_lit_by_its_place_and_no_wall_cuts_it),
        stage_test(the_hand_swings_and_dips),
        stage_test(the_sim_tells_what_the_hand_did),
        stage_test(chips_land_in_the_same_places_at_any_frame_rate),
        stage_test(solids_have_their_true_shapes),
        stage_test(a_plunge_splashes),
        stage_test(a_sprint_is_quicker_and_wider_at_any_frame_rate),
        stage_test(steps_go_on_down_a_smooth_slope),
        stage_test(no_sky_shows_from_inside_the_ground),
        stage_test(base_blocks_sound_as_their_names_suggest),
    };
    return stage_run(tests, LENGTH(tests));
}
