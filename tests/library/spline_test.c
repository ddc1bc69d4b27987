#include "support/test.h"
#include "terrain/spline.h"
#include "terrain_reference.h"

#include <math.h>

static void two_points_give_a_line_that_is_level_beyond_them(void **state) {
    (void)state;
    spline curve;
    spline_fit(&curve, (karst_spline_point[]){{0, 10}, {8, 26}}, 2);
    for (int in = -3; in < 12; in++)
        assert_true(spline_at(&curve, (float)in) == 10 + 2 * fminf(fmaxf((float)in, 0), 8));
}

static void check_piece(const spline *curve, karst_spline_point from, karst_spline_point to) {
    assert_true(spline_at(curve, from.in) == from.out);
    float before = from.out, direction = to.out < from.out ? -1 : 1;
    for (int i = 1; i <= 16; i++) {
        float out = spline_at(curve, from.in + (to.in - from.in) * (float)i / 16);
        assert_true((out - before) * direction >= -curve->rounding);
        before = out;
    }
}

static void curves_meet_their_points_never_overshoot_and_keep_to_their_bounds(void **state) {
    (void)state;
    uint64_t random = 1;
    for (int round = 0; round < 300; round++) {
        karst_spline_point points[KARST_SPLINE_POINT_LIMIT];
        size_t count = (size_t)random_between(&random, 2, KARST_SPLINE_POINT_LIMIT);
        float in = 0;
        for (size_t i = 0; i < count; i++) {
            in += random_float(&random, 0.01F, 3);
            points[i] = (karst_spline_point){in, random_float(&random, -500, 500)};
        }
        spline curve;
        spline_fit(&curve, points, count);
        for (size_t i = 1; i < count; i++)
            check_piece(&curve, points[i - 1], points[i]);
        range span = {random_float(&random, -5, in + 5), 0};
        span.high = span.low + random_float(&random, 0, 5);
        range bounds = spline_range(&curve, span);
        for (int i = 0; i < 50; i++) {
            float out =
                spline_at(&curve, fminf(random_float(&random, span.low, span.high), span.high));
            assert_true(out >= bounds.low && out <= bounds.high);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_points_give_a_line_that_is_level_beyond_them),
        cmocka_unit_test(curves_meet_their_points_never_overshoot_and_keep_to_their_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
