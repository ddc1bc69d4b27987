/* A host's rays, moving boxes and masks. */
#include "karst/probe.h"
#include "library/hills.h"
#include "library/smooth_land.h"

#include <math.h>
#include <stdlib.h>

static double random_within(uint64_t *random, double reach) {
    return reach * random_between(random, -1000000, 1000000) / 1000000;
}

static karst_vec3 random_vector(uint64_t *random, double reach) {
    double x = random_within(random, reach), y = random_within(random, reach);
    return (karst_vec3){x, y, random_within(random, reach)};
}

static karst_ray_hit cast(karst_world *world, karst_ray ray) {
    karst_ray_hit hit;
    assert_ok(karst_world_cast_ray(world, &ray, &hit, &error));
    return hit;
}

static karst_sweep_hit sweep(karst_world *world, karst_sweep box) {
    karst_sweep_hit hit;
    assert_ok(karst_world_sweep(world, &box, &hit, &error));
    return hit;
}

static karst_block block_around(karst_world *world, karst_vec3 point) {
    karst_block block = KARST_AIR;
    assert_ok(karst_world_get_block(world, karst_pos_at(point), &block, &error));
    return block;
}

static void masks_agree_with_the_cells(void **state) {
    (void)state;
    karst_world *world = hills_create((karst_world_def){.threads = KARST_THREADS_NONE});
    const karst_block odd[] = {TORCH, GLASS, WATER + 3};
    for (int32_t i = 0; i < 3; i++)
        hills_set(world, (karst_pos){-3, 40 + i, 7}, odd[i]);
    karst_box box = chunk_box((karst_chunk_pos){-1, 1, 0});
    karst_block *cells = hills_read(world, box);
    for (karst_cell_class kind = 0; kind < KARST_CELL_CLASS_COUNT; kind++) {
        karst_mask mask;
        assert_ok(karst_world_mask(world, karst_chunk_at(box.min), kind, &mask, &error));
        FOR_CELLS(pos, box) {
            karst_block block = cells[index_in_box(box, pos)];
            bool fluid = block >= WATER, thing = block != KARST_AIR && !fluid;
            const bool expected[] = {thing, thing && block < TORCH, thing && block < OAK_LEAVES,
                                     fluid, block != KARST_AIR};
            assert_int_equal(mask.rows[pos.y & 31][pos.z & 31] >> (pos.x & 31) & 1, expected[kind]);
        }
    }
    free(cells);
    karst_mask mask;
    assert_false(karst_world_mask(world, (karst_chunk_pos){INT32_MAX, 0, 0}, 0, &mask, NULL));
    assert_ok(karst_world_close(world, &error));
}

static void rays_stop_where_a_march_does(void **state) {
    (void)state;
    karst_world *world = hills_create((karst_world_def){.threads = KARST_THREADS_NONE});
    uint64_t random = 1;
    for (int i = 0; i < 60; i++) {
        karst_ray ray = {random_vector(&random, 20), random_vector(&random, 1), INFINITY,
                         .stops_at = KARST_CELLS_FILLED};
        ray.from.y += HILLS_TOP + 40;
        ray.direction.y = -0.5;
        karst_ray_hit hit = cast(world, ray);
        assert_int_equal(hit.outcome, KARST_OUTCOME_HIT);
        double speed = hypot(hypot(ray.direction.x, ray.direction.z), 0.5);
        assert_near(hit.point.y, ray.from.y - hit.distance * 0.5 / speed, 1e-9);
        for (int step = 0; step <= 1000; step++) {
            double along = (hit.distance * step / 1000 + 1e-7) / speed;
            karst_vec3 point = {ray.from.x + ray.direction.x * along, ray.from.y - 0.5 * along,
                                ray.from.z + ray.direction.z * along};
            assert_int_equal(block_around(world, point), step < 1000 ? 0 : hit.target.block);
        }
    }
    assert_ok(karst_world_close(world, &error));
}

static void rays_reach_far_and_choose_what_stops_them(void **state) {
    playground *game = *state;
    say(game, "setblock 999994000 64 0 stone");
    say(game, "setblock 999993990 64 0 torch");
    say(game, "setblock 999993980 64 0 water");
    karst_ray ray = {{999990000.5, 64.3, 0.5}, {3, 0, 0}, INFINITY, .never_wait = true};
    assert_int_equal(cast(game->world, ray).outcome, KARST_OUTCOME_UNLOADED);
    ray.never_wait = false;
    assert_int_equal(cast(game->world, ray).target.block, TORCH);
    ray.stops_at = KARST_CELLS_FLUID;
    assert_int_equal(cast(game->world, ray).target.block, WATER);
    ray.stops_at = KARST_CELLS_SOLID;
    karst_ray_hit hit = cast(game->world, ray);
    assert_near(hit.distance, 3999.5, 1e-9);
    assert_int_equal(hit.target.face, KARST_FACE_WEST);
    ray.length = 3999;
    assert_int_equal(cast(game->world, ray).outcome, KARST_OUTCOME_CLEAR);

    ray = (karst_ray){{999999900, 70, 0.5}, {1, 0, 0}, .length = INFINITY};
    assert_near(cast(game->world, ray).point.x, KARST_WORLD_RADIUS + 1.0, 0);
    ray.direction = (karst_vec3){0, 1, 0};
    assert_int_equal(cast(game->world, ray).outcome, KARST_OUTCOME_CLEAR);
    ray.direction.y = 0;
    assert_false(karst_world_cast_ray(game->world, &ray, &hit, NULL));
    ray = (karst_ray){{0, NAN, 0}, {1, 0, 0}, .length = 1};
    assert_false(karst_world_cast_ray(game->world, &ray, &hit, NULL));
}

static void rays_meet_the_drawn_ground(void **state) {
    (void)state;
    playground *game = slope_create(0.4F, NULL);
    uint64_t random = 2;
    for (int i = 0; i < 10; i++) {
        karst_ray ray = {{0, 120, 0}, random_vector(&random, 0.4), .length = 200};
        ray.direction.y = -1;
        karst_ray_hit hit = cast(game->world, ray);
        assert_true(hit.outcome == KARST_OUTCOME_HIT && hit.target.smooth);
        assert_near(hit.point.y, drawn_height(game, hit.point.x, hit.point.y, hit.point.z), 1e-3);
    }
    playground_destroy(game);
}

static void boxes_of_any_size_stop_at_a_wall_and_slide_along_it(void **state) {
    playground *game = *state;
    const double sides[] = {KARST_SWEEP_SIZE_MIN, 0.6, 1, 9.5};
    for (int32_t wall = -33; wall < KARST_WORLD_RADIUS; wall += 999999000) {
        say(game, "fill %d 64 -20 %d 90 80 glass", wall, wall);
        for (size_t i = 0; i < LENGTH(sides); i++) {
            double side = sides[i];
            karst_sweep box = {
                {wall - 50.0, 64 + side / 2, 0}, {side, side, side}, .motion = {500, 0, 50}};
            karst_sweep_hit hit = sweep(game->world, box);
            assert_near(hit.centre.x, wall - side / 2, 1e-6);
            assert_near(hit.fraction, (50 - side / 2) / 500, 1e-9);
            assert_true(hit.normal.x == -1 && hit.sides == 1 << KARST_FACE_EAST);
            box.slides = true;
            box.motion.y = -3;
            hit = sweep(game->world, box);
            assert_near(hit.centre.x, wall - side / 2, 1e-6);
            assert_near(hit.centre.y, 64 + side / 2, 1e-6);
            assert_near(hit.centre.z, 50, 1e-6);
            assert_int_equal(hit.sides, 1 << KARST_FACE_EAST | 1 << KARST_FACE_DOWN);
        }
    }
    karst_sweep box = {{5000, 70, 0}, {1, 1, 1}, {0, -20, 0}, .never_wait = true};
    karst_sweep_hit hit = sweep(game->world, box);
    assert_true(hit.outcome == KARST_OUTCOME_UNLOADED && hit.centre.y == 70);
    while (karst_world_work(game->world))
        assert_ok(karst_world_update(game->world, &error));
    assert_near(sweep(game->world, box).centre.y, 64.5, 1e-9);
    box.motion.x = NAN;
    assert_false(karst_world_sweep(game->world, &box, &hit, NULL));
}

static void boxes_never_end_inside_blocks(void **state) {
    (void)state;
    karst_world *world = hills_create((karst_world_def){.threads = KARST_THREADS_NONE});
    uint64_t random = 3;
    karst_sweep box = {{0, HILLS_TOP + 3, 0}, {1.7, 0.4, 0.9}, .slides = true};
    int hits = 0;
    for (int i = 0; i < 1500; i++) {
        box.motion = random_vector(&random, 6);
        box.motion.y -= 3;
        karst_sweep_hit hit = sweep(world, box);
        hits += hit.outcome == KARST_OUTCOME_HIT;
        karst_vec3 at = box.centre = hit.centre;
        karst_box cells = {karst_pos_at((karst_vec3){at.x - 0.849, at.y - 0.199, at.z - 0.449}),
                           karst_pos_at((karst_vec3){at.x + 0.849, at.y + 0.199, at.z + 0.449})};
        FOR_CELLS(pos, cells) {
            karst_block block = block_around(world, (karst_vec3){pos.x, pos.y, pos.z});
            assert_true(block == KARST_AIR || block >= TORCH);
        }
    }
    assert_true(hits > 500);
    assert_ok(karst_world_close(world, &error));
}

static void boxes_rest_and_slide_on_smooth_ground(void **state) {
    (void)state;
    playground *game = slope_create(0.5F, NULL);
    karst_sweep box = {{3.3, 100, 0.2}, {2, 1, 3}, .motion = {0, -400, 0}};
    karst_sweep_hit hit = sweep(game->world, box);
    assert_near(hit.centre.y - 0.5, drawn_height(game, 4.3, 66, 0.2), 1e-3);
    assert_true(hit.sides == 1 << KARST_FACE_DOWN && hit.normal.x < -0.3);
    box = (karst_sweep){hit.centre, box.size, {10, 0, 0}, .slides = true};
    hit = sweep(game->world, box);
    assert_near(hit.centre.x, 3.3 + 8, 0.2);
    double clearance = hit.centre.y - 0.5 - drawn_height(game, hit.centre.x + 1, 70, hit.centre.z);
    assert_true(clearance > -1e-3 && clearance < 0.25);
    playground_destroy(game);
}

static void no_box_gets_out_of_a_thin_shell(void **state) {
    playground *game = *state;
    say(game, "raise 0 100 0 7 stone");
    say(game, "dig 0 100 0 5.5");
    uint64_t random = 4;
    for (int size = 0; size < 3; size++) {
        double side = (const double[]){KARST_SWEEP_SIZE_MIN, 0.3, 2}[size];
        karst_sweep box = {{0.5, 100.5, 0.5}, {side, side, side}, .slides = true};
        for (int i = 0; i < 150; i++) {
            box.motion = random_vector(&random, i % 2 ? 25 : 1);
            karst_vec3 at = box.centre = sweep(game->world, box).centre;
            assert_true(hypot(hypot(at.x - 0.25, at.z - 0.25), at.y - 100.25) < 6.1 - side / 2);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(masks_agree_with_the_cells),
        cmocka_unit_test(rays_stop_where_a_march_does),
        playground_test(rays_reach_far_and_choose_what_stops_them),
        cmocka_unit_test(rays_meet_the_drawn_ground),
        playground_test(boxes_of_any_size_stop_at_a_wall_and_slide_along_it),
        cmocka_unit_test(boxes_never_end_inside_blocks),
        cmocka_unit_test(boxes_rest_and_slide_on_smooth_ground),
        playground_test(no_box_gets_out_of_a_thin_shell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
