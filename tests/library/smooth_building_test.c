/* Ordinary blocks on smooth ground, whose surface is seldom at the floor of their cell. */
#include "library/hills.h"
#include "library/smooth_land.h"

#include <math.h>

/* On a slope of 0.1, the surface at this x is at 64.7, and the first open cell is at 65. */
enum { LOW_X = 7, LOW_FLOOR = 65 };

static const karst_box AROUND = {{-8, 50, -8}, {40, 80, 40}};

static int begin(void **state) {
    *state = slope_create(0.1F, NULL);
    return 0;
}

static void the_ground_rises_to_the_foot_of_glass(void **state) {
    playground *game = *state;
    uint64_t before = hills_hash(game->world, AROUND);
    assert_true(drawn_height(game, LOW_X + 0.5, LOW_FLOOR, 31.5) < LOW_FLOOR - 0.25);
    say(game, "fill %d %d 31 %d %d 32 glass", LOW_X, LOW_FLOOR, LOW_X, LOW_FLOOR + 1);
    assert_near(answered_number(game, "changed"), 4, 0);
    for (int corner = 0; corner < 6; corner++)
        assert_near(drawn_height(game, LOW_X + corner % 2, LOW_FLOOR, 31 + (corner >> 1)),
                    LOW_FLOOR, 0.02);
    say(game, "undo");
    assert_int_equal(hills_hash(game->world, AROUND), before);
}

static void the_ground_rises_to_what_a_hand_places(void **state) {
    playground *game = *state;
    say(game, "tp %d.5 67 0.5", LOW_X);
    say(game, "look 0 -90");
    say(game, "give glass");
    assert_ok(karst_player_place(game->player, &error));
    assert_int_equal(block_at(game, LOW_X, LOW_FLOOR, 0), GLASS);
    assert_near(drawn_height(game, LOW_X, LOW_FLOOR, 0), LOW_FLOOR, 0.02);
}

static void a_torch_is_aimed_at_where_it_is_drawn(void **state) {
    playground *game = *state;
    say(game, "look 0 0");
    for (int x = 1; x < 10; x++) {
        double ground = drawn_height(game, x + 0.5, 64, 0.5);
        say(game, "setblock %d %d 0 torch", x, (int)lround(ground + 0.01));
        say(game, "tp %d.5 70 3", x);
        double eye = karst_player_eye(game->player).y - 70;
        say(game, "tp %d.5 %.3f 3", x, ground + 0.1 - eye);
        karst_target target;
        assert_true(karst_player_target(game->player, &target));
        assert_int_equal(target.block, TORCH);
        assert_near(target.cell.y + target.min.y, ground, 0.1);
        assert_near(target.cell.y + target.point.y, ground + 0.1, 0.01);
    }
}

#define slope_test(test) cmocka_unit_test_setup_teardown(test, begin, playground_end)

int main(void) {
    const struct CMUnitTest tests[] = {
        slope_test(the_ground_rises_to_the_foot_of_glass),
        slope_test(the_ground_rises_to_what_a_hand_places),
        slope_test(a_torch_is_aimed_at_where_it_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
