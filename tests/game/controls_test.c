/* The timing of taps and clicks, which a test in a real window cannot hold still. */
#include "app/controls.h"
#include "karst/recipe.h"
#include "support/test.h"

typedef struct fixture {
    karst_world *world;
    karst_sim *sim;
    settings chosen;
    controls controls;
} fixture;

/* A row of stone runs north from two blocks before the player's eyes. */
static const karst_box row = {{0, 101, -5}, {0, 101, -2}};

static int set_up(void **state) {
    static fixture made;
    karst_world_def def = {.blocks = test_block_defs(),
                           .block_count = TEST_BLOCK_COUNT,
                           .threads = 1,
                           .recipe = &(karst_recipe){.name = "void"}};
    assert_ok(made.world = karst_world_create(&def, &error));
    assert_ok(made.sim = karst_sim_create(made.world, &(karst_sim_def){0}, &error));
    karst_player *player;
    assert_ok(player = karst_sim_join(made.sim, "player", &error));
    made.chosen = settings_usual();
    made.controls = controls_start(player, &made.chosen);
    assert_ok(karst_sim_fill(made.sim, row, STONE, NULL, &error));
    assert_ok(karst_player_teleport(made.controls.player, (karst_vec3){0.5, 100, 0.5}, &error));
    assert_ok(karst_player_sense(made.controls.player, &error));
    karst_player_look(made.controls.player, 0, 0);
    karst_player_set_flying(made.controls.player, false);
    *state = &made;
    return 0;
}

static int tear_down(void **state) {
    fixture *made = *state;
    assert_ok(karst_sim_close(made->sim, &error));
    assert_ok(karst_world_close(made->world, &error));
    return 0;
}

static void send(fixture *made, input_event event, double now) {
    assert_ok(controls_handle(&made->controls, &event, now, &error));
}

static void end_frame(fixture *made, double now) {
    assert_ok(controls_end_frame(&made->controls, now, &error));
}

static void tap(fixture *made, input_key key, double now) {
    send(made, (input_event){.type = INPUT_PRESS, .key = key}, now);
    send(made, (input_event){.type = INPUT_RELEASE, .key = key}, now);
    end_frame(made, now);
}

static uint64_t stone_left(fixture *made) {
    static uint64_t counts[KARST_BLOCK_LIMIT];
    counts[STONE] = 0;
    assert_ok(karst_world_count(made->world, row, counts, &error));
    return counts[STONE];
}

static void a_click_within_one_frame_breaks_one_block(void **state) {
    tap(*state, INPUT_BUTTON_LEFT, 1);
    end_frame(*state, 2);
    assert_int_equal(stone_left(*state), 3);
}

static void a_held_button_repeats_until_all_is_let_go(void **state) {
    fixture *made = *state;
    send(made, (input_event){.type = INPUT_PRESS, .key = INPUT_BUTTON_LEFT}, 1);
    end_frame(made, 1.2);
    assert_int_equal(stone_left(made), 3);
    end_frame(made, 5); /* a slow frame does not make up for lost time */
    end_frame(made, 5.1);
    assert_int_equal(stone_left(made), 2);
    controls_release(&made->controls);
    end_frame(made, 6);
    assert_int_equal(stone_left(made), 2);
}

static void only_two_quick_taps_change_flight(void **state) {
    fixture *made = *state;
    const karst_player_state *player = karst_player_get(made->controls.player);
    tap(made, INPUT_KEY_SPACE, 1);
    end_frame(made, 1.5);
    tap(made, INPUT_KEY_SPACE, 1.51);
    assert_false(player->flying);
    tap(made, INPUT_KEY_SPACE, 1.7);
    assert_true(player->flying);
    tap(made, INPUT_KEY_SPACE, 1.8); /* the first of a new pair */
    assert_true(player->flying);
    tap(made, INPUT_KEY_SPACE, 2.5); /* in the very next frame, however slow */
    assert_false(player->flying);
}

static void the_wheel_picks_slots_on_foot_and_speed_in_flight(void **state) {
    fixture *made = *state;
    const karst_player_state *player = karst_player_get(made->controls.player);
    const input_event notch_up = {.type = INPUT_WHEEL, .y = 1};
    double speed = player->fly_speed;
    send(made, notch_up, 1);
    assert_int_equal(player->slot, KARST_HOTBAR_SIZE - 1);
    assert_true(player->fly_speed == speed);
    karst_player_set_flying(made->controls.player, true);
    send(made, notch_up, 1);
    assert_int_equal(player->slot, KARST_HOTBAR_SIZE - 1);
    assert_true(player->fly_speed > speed);
}

static bool use_nothing(void *context, action act, bool fresh, karst_error *failure) {
    (void)context, (void)act, (void)fresh, (void)failure;
    return true;
}

static void the_pad_leaves_the_speed_alone_while_it_sizes_a_brush(void **state) {
    fixture *made = *state;
    const karst_player_state *player = karst_player_get(made->controls.player);
    const input_event up = {.type = INPUT_PRESS, .key = INPUT_PAD_UP};
    double speed = player->fly_speed;
    made->controls.tool.use = use_nothing;
    send(made, up, 1);
    assert_true(player->fly_speed == speed);
    made->controls.tool.use = NULL;
    send(made, up, 2);
    assert_true(player->fly_speed > speed);
}

static void run_frames(fixture *made, int count) {
    for (int frame = 0; frame < count; frame++) {
        assert_ok(karst_sim_advance(made->sim, 1.0 / KARST_TICKS_PER_SECOND, &error));
        end_frame(made, 10);
    }
}

static void flight_ends_on_coming_down_and_not_on_taking_off(void **state) {
    fixture *made = *state;
    const karst_player_state *player = karst_player_get(made->controls.player);
    assert_ok(
        karst_sim_fill(made->sim, (karst_box){{-2, 99, -2}, {2, 99, 2}}, STONE, NULL, &error));
    tap(made, INPUT_KEY_LEFT_SHIFT, 1);
    run_frames(made, 5);
    assert_true(player->on_ground);
    tap(made, INPUT_KEY_SPACE, 10);
    tap(made, INPUT_KEY_SPACE, 10);
    run_frames(made, 20);
    assert_true(player->flying);
    send(made, (input_event){.type = INPUT_PRESS, .key = INPUT_KEY_LEFT_SHIFT}, 10);
    run_frames(made, 20);
    assert_false(player->flying);
}

#define controls_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        controls_test(a_click_within_one_frame_breaks_one_block),
        controls_test(a_held_button_repeats_until_all_is_let_go),
        controls_test(only_two_quick_taps_change_flight),
        controls_test(flight_ends_on_coming_down_and_not_on_taking_off),
        controls_test(the_wheel_picks_slots_on_foot_and_speed_in_flight),
        controls_test(the_pad_leaves_the_speed_alone_while_it_sizes_a_brush),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
