/* A virtual gamepad, from SDL's events to the player and to a screen. */
#include <SDL.h>

#include "library/playground.h"

#include "app/controls.h"
#include "app/frame_loop.h"
#include "app/screen_keyboard.h"

typedef struct fixture {
    playground *game;
    settings chosen;
    controls controls;
    double now;
    int device;
    SDL_Joystick *pad;
} fixture;

static void tilt(const fixture *made, SDL_GameControllerAxis axis, double amount) {
    SDL_JoystickSetVirtualAxis(made->pad, axis, (Sint16)(amount * SDL_JOYSTICK_AXIS_MAX));
}

static void push(const fixture *made, SDL_GameControllerButton button, bool down) {
    SDL_JoystickSetVirtualButton(made->pad, button, down);
}

static void play(fixture *made, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        made->now += 1.0 / KARST_TICKS_PER_SECOND;
        for (input_event event; input_poll(&event);)
            assert_ok(controls_handle(&made->controls, &event, made->now, &error));
        assert_ok(controls_end_frame(&made->controls, made->now, &error));
        assert_ok(karst_sim_tick(made->game->sim, 1, &error));
    }
}

static void plug_in(fixture *made) {
    made->device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                             SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    made->pad = SDL_JoystickOpen(made->device);
    assert_non_null(made->pad);
    tilt(made, SDL_CONTROLLER_AXIS_TRIGGERLEFT, -1);
    tilt(made, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -1);
    play(made, 2);
}

static void unplug(fixture *made) {
    SDL_JoystickDetachVirtual(made->device);
    SDL_JoystickClose(made->pad);
    play(made, 1);
}

static int set_up(void **state) {
    static fixture made;
    made = (fixture){.game = playground_create((karst_world_def){0}), .chosen = settings_usual()};
    made.controls = controls_start(made.game->player, &made.chosen);
    say(made.game, "look 0 0");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_JOYSTICK_HIDAPI, "0");
    assert_int_equal(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    plug_in(&made);
    *state = &made;
    return 0;
}

static int tear_down(void **state) {
    fixture *made = *state;
    unplug(made);
    SDL_Quit();
    playground_destroy(made->game);
    return 0;
}

static double speed_north(fixture *made) {
    play(made, 20);
    double from = made->game->state->feet.z;
    play(made, 20);
    return from - made->game->state->feet.z;
}

static void tap(fixture *made, SDL_GameControllerButton button) {
    push(made, button, true);
    play(made, 1);
    push(made, button, false);
    play(made, 1);
}

static void the_left_stick_walks_as_far_as_it_leans(void **state) {
    fixture *made = *state;
    tilt(made, SDL_CONTROLLER_AXIS_LEFTY, -0.1);
    assert_near(speed_north(made), 0, 0);
    tilt(made, SDL_CONTROLLER_AXIS_LEFTY, -0.59); /* half way from the dead zone */
    assert_near(speed_north(made), 4.317 / 2, 0.01);
    tilt(made, SDL_CONTROLLER_AXIS_LEFTY, -1);
    tap(made, SDL_CONTROLLER_BUTTON_LEFTSTICK);
    assert_near(speed_north(made), 5.612, 0.01);
    tilt(made, SDL_CONTROLLER_AXIS_LEFTY, 0);
    play(made, 1);
    tilt(made, SDL_CONTROLLER_AXIS_LEFTY, 1);
    assert_near(speed_north(made), -4.317, 0.01);
}

static void the_right_stick_turns_as_the_settings_say(void **state) {
    fixture *made = *state;
    tilt(made, SDL_CONTROLLER_AXIS_RIGHTX, 1);
    play(made, 10);
    assert_near(made->game->state->yaw, 80, 0.01);
    made->chosen.value[SETTING_INVERT] = true;
    made->chosen.value[SETTING_PAD_SENSITIVITY] = 50;
    tilt(made, SDL_CONTROLLER_AXIS_RIGHTX, 0);
    tilt(made, SDL_CONTROLLER_AXIS_RIGHTY, -1);
    play(made, 10);
    assert_near(made->game->state->yaw, 80, 0.01);
    assert_near(made->game->state->pitch, -40, 0.01);
}

static void pull(fixture *made, SDL_GameControllerAxis trigger) {
    tilt(made, trigger, 1);
    play(made, 1);
    tilt(made, trigger, -1);
    play(made, 10);
}

static void triggers_dig_and_build_and_buttons_fly(void **state) {
    fixture *made = *state;
    const karst_box wall = {{0, GROUND_LEVEL + 1, -4}, {0, GROUND_LEVEL + 1, -2}};
    assert_ok(karst_sim_fill(made->game->sim, wall, STONE, NULL, &error));
    pull(made, SDL_CONTROLLER_AXIS_TRIGGERRIGHT);
    assert_int_equal(count_in(made->game, wall, STONE), 2);
    tap(made, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
    pull(made, SDL_CONTROLLER_AXIS_TRIGGERLEFT);
    assert_int_equal(count_in(made->game, wall, DIRT), 1);
    tap(made, SDL_CONTROLLER_BUTTON_A);
    tap(made, SDL_CONTROLLER_BUTTON_A);
    assert_true(made->game->state->flying);
}

static void a_pad_that_is_pulled_out_lets_go_and_can_come_back(void **state) {
    fixture *made = *state;
    tilt(made, SDL_CONTROLLER_AXIS_LEFTY, -1);
    assert_true(speed_north(made) > 4);
    unplug(made);
    assert_near(speed_north(made), 0, 0);
    plug_in(made);
    tilt(made, SDL_CONTROLLER_AXIS_LEFTY, -1);
    assert_true(speed_north(made) > 4);
}

typedef struct form {
    ui page;
    ui_field name;
    bool entered;
} form;

static bool form_event(shell *app, void *self, const input_event *event) {
    form *sheet = self;
    ui_begin(&sheet->page, &app->pen, event);
    ui_field_news news =
        ui_text_field(&sheet->page, (canvas_rect){0, 0, 200, 30}, &sheet->name, "");
    sheet->entered |= news == UI_FIELD_ENTERED;
    if (news == UI_FIELD_WANTS_KEYS)
        screen_keyboard_open(app, &sheet->name);
    return ui_end(&sheet->page);
}

static void a_pad_types_into_a_field(void **state) {
    static const SDL_GameControllerButton presses[] = {SDL_CONTROLLER_BUTTON_A,
                                                       SDL_CONTROLLER_BUTTON_DPAD_DOWN,
                                                       SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
                                                       SDL_CONTROLLER_BUTTON_RIGHTSHOULDER,
                                                       SDL_CONTROLLER_BUTTON_A,
                                                       SDL_CONTROLLER_BUTTON_A,
                                                       SDL_CONTROLLER_BUTTON_X,
                                                       SDL_CONTROLLER_BUTTON_Y,
                                                       SDL_CONTROLLER_BUTTON_LEFTSHOULDER,
                                                       SDL_CONTROLLER_BUTTON_LEFTSHOULDER,
                                                       SDL_CONTROLLER_BUTTON_A,
                                                       SDL_CONTROLLER_BUTTON_START};
    static shell app = {.pen = {.width = 800, .height = 600, .scale = 1}};
    static form sheet;
    assert_ok(app.device = gpu_create_headless(GPU_API_GLES, &error));
    assert_ok(app.pen.flat = canvas_create(app.device, &error));
    assert_ok(app.pen.letters = font_create(app.pen.flat, &error));
    shell_push(&app, &(screen_def){.event = form_event, .types = true}, &sheet);
    for (size_t i = 0; i < 2 * LENGTH(presses); i++) {
        push(*state, presses[i / 2], i % 2 == 0);
        frame_take_input(&app);
    }
    assert_string_equal(sheet.name.line.bytes, "W è");
    assert_true(sheet.entered && app.pad_in_use);
    assert_int_equal(app.screen_count, 1);
    font_destroy(app.pen.letters);
    canvas_destroy(app.pen.flat);
    gpu_destroy(app.device);
}

#define pad_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        pad_test(the_left_stick_walks_as_far_as_it_leans),
        pad_test(the_right_stick_turns_as_the_settings_say),
        pad_test(triggers_dig_and_build_and_buttons_fly),
        pad_test(a_pad_that_is_pulled_out_lets_go_and_can_come_back),
        pad_test(a_pad_types_into_a_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
