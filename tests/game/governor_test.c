/* The detail that play settles on, on made-up machines. */
#include <math.h>

#include "app/governor.h"
#include "support/test.h"

typedef struct machine {
    double limit;   /* the detail at which a frame takes 1/60 s */
    double refresh; /* pictures a second, or 0 with no vsync */
    double quads_per_detail;
    bool loading;
    uint64_t random;
} machine;

static governor_frame draw_frame(machine *box, int detail) {
    double jitter = 1 + random_between(&box->random, -30, 30) / 1000.0;
    double seconds = (0.3 + 0.7 * pow(detail / box->limit, 2)) / 60 * jitter;
    if (random_between(&box->random, 1, 500) == 1)
        seconds += 0.4; /* a hitch */
    double period = box->refresh > 0 ? 1 / box->refresh : 0;
    return (governor_frame){period > 0 ? ceil(seconds / period) * period : seconds, period,
                            (size_t)(box->quads_per_detail * detail), !box->loading};
}

/* Returns how often the detail changed. */
static int play(governor *pace, machine *box, double seconds) {
    int changes = 0;
    while (seconds > 0) {
        int before = pace->detail;
        governor_frame frame = draw_frame(box, before);
        changes += governor_step(pace, frame) != before;
        seconds -= frame.seconds;
    }
    return changes;
}

static void it_finds_the_limit_and_then_seldom_moves(void **state) {
    (void)state;
    static const double displays[] = {0, 60, 75, 144};
    for (size_t i = 0; i < LENGTH(displays); i++)
        for (int limit = 125; limit < 500; limit += 35) {
            machine box = {limit, displays[i], .random = (uint64_t)limit};
            governor pace = governor_start(&QUALITIES[QUALITY_HIGH]);
            play(&pace, &box, 30);
            assert_in_range(pace.detail, limit * 6 / 10, limit * 12 / 10);
            assert_in_range(play(&pace, &box, 1200), 0, 6);
        }
}

static void a_slow_display_is_not_a_slow_machine(void **state) {
    (void)state;
    governor pace = governor_start(&QUALITIES[QUALITY_HIGH]);
    play(&pace, &(machine){2000, .refresh = 30}, 60);
    assert_int_equal(pace.detail, pace.preset->most_detail);
}

static void it_recovers_after_the_machine_was_busy(void **state) {
    (void)state;
    governor pace = governor_start(&QUALITIES[QUALITY_MEDIUM]);
    play(&pace, &(machine){10, .refresh = 60}, 300);
    assert_int_equal(pace.detail, pace.preset->least_detail);
    play(&pace, &(machine){2000, .refresh = 60}, 180);
    assert_int_equal(pace.detail, pace.preset->most_detail);
}

static void it_asks_no_more_of_a_view_that_is_still_loading(void **state) {
    (void)state;
    governor pace = governor_start(&QUALITIES[QUALITY_MEDIUM]);
    assert_int_equal(play(&pace, &(machine){2000, 60, .loading = true}, 60), 0);
}

static void it_keeps_under_the_limit_on_quads(void **state) {
    (void)state;
    machine box = {2000, 60, .quads_per_detail = 2000};
    governor pace = governor_start(&QUALITIES[QUALITY_LOW]);
    play(&pace, &box, 10);
    assert_true(draw_frame(&box, pace.detail).quads < pace.preset->quad_limit);
    assert_int_equal(play(&pace, &box, 600), 0);
}

static void the_preset_suits_the_driver(void **state) {
    (void)state;
    static const char *const drivers[][2] = {
        {"OpenGL 4.5 (Core Profile) Mesa 22.3.6 on llvmpipe (LLVM 15.0.6, 256 bits)", "low"},
        {"OpenGL ES 3.1 Mesa 23.2.1 on V3D 7.1", "low"},
        {"OpenGL 4.6 Mesa 24.0 on Mesa Intel(R) UHD Graphics 620 (KBL GT2)", "medium"},
        {"OpenGL 3.3.0 NVIDIA 550.54 on NVIDIA GeForce GTX 1660/PCIe/SSE2", "high"},
    };
    for (size_t i = 0; i < LENGTH(drivers); i++)
        assert_string_equal(quality_for_driver(drivers[i][0])->name, drivers[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_the_limit_and_then_seldom_moves),
        cmocka_unit_test(a_slow_display_is_not_a_slow_machine),
        cmocka_unit_test(it_recovers_after_the_machine_was_busy),
        cmocka_unit_test(it_asks_no_more_of_a_view_that_is_still_loading),
        cmocka_unit_test(it_keeps_under_the_limit_on_quads),
        cmocka_unit_test(the_preset_suits_the_driver),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
