/* What towers, pits, bridges and ponds become in a relief, and in a view from 2 km. */
#include "marks_fixture.h"
#include "playground.h"
#include "screen.h"

#include <stdlib.h>

enum { FLOOR = GROUND_LEVEL };

static const karst_pos ORIGIN = {0, 0, 0};

static karst_world *world_of(void **state) {
    return ((playground *)*state)->world;
}

static void assert_slab(slab found, int32_t bottom, int32_t top, karst_block surface) {
    assert_int_equal(found.bottom, bottom);
    assert_int_equal(found.top, top);
    assert_int_equal(found.surface, surface);
}

static pillar pillar_at(karst_world *world, karst_pos pos, int32_t level) {
    relief *shape = find_relief(world, tile_over(pos, level));
    pillar cell = *pillar_over(shape, pos);
    free(shape);
    return cell;
}

static bool looks_generated(karst_world *world, karst_tile_pos pos) {
    relief *shape = find_relief(world, pos), *generated = generate_relief(world, pos);
    bool same = hash_relief(shape) == hash_relief(generated);
    free(shape);
    free(generated);
    return same;
}

static void assert_post_around(const post *thin, int32_t level, karst_pos pos) {
    int32_t width = 1 << level;
    assert_in_range(4 * pos.x + 2, (4 * thin->x + thin->west) * width,
                    (4 * thin->x + 4 - thin->east) * width);
    assert_in_range(4 * pos.z + 2, (4 * thin->z + thin->north) * width,
                    (4 * thin->z + 4 - thin->south) * width);
}

static void a_thin_tower_is_a_post_until_it_is_under_a_pixel(void **state) {
    karst_world *world = world_of(state);
    const karst_pos foot = {21, FLOOR, 43};
    hills_fill(world, (karst_box){foot, {foot.x, FLOOR + 49, foot.z}}, OBSIDIAN);
    assert_slab(pillar_at(world, foot, 0).slabs[0], FLOOR, FLOOR + 50, OBSIDIAN);
    for (int32_t level = 1; level <= KARST_LEVEL_MAX; level++) {
        relief *shape = find_relief(world, tile_over(foot, level));
        assert_true(shape->ceiling >= FLOOR + 50);
        assert_int_equal(pillar_over(shape, foot)->slabs[0].top, FLOOR);
        assert_int_equal(shape->post_count, level <= 6);
        if (shape->post_count > 0) {
            post thin = shape->posts[0];
            assert_true(thin.bottom == FLOOR && thin.top == FLOOR + 50 && thin.block == OBSIDIAN);
            assert_int_equal(thin.west + thin.east, level == 1 ? 2 : 3);
            assert_post_around(&thin, level, foot);
        }
        free(shape);
    }
}

static void towers_stand_on_the_coarse_ground(void **state) {
    (void)state;
    karst_world *world = hills_create((karst_world_def){.seed = 6});
    for (int32_t x = 5; x < 1000; x += 128) {
        int32_t y = 0;
        assert_ok(karst_world_height(world, x, 9, &y, &error));
        hills_fill(world, (karst_box){{x, y + 1, 9}, {x, y + 50, 9}}, OBSIDIAN);
    }
    for (int32_t level = 5; level <= 6; level++) {
        relief *shape = find_relief(world, tile_over(ORIGIN, level));
        assert_int_equal(shape->post_count, 8);
        for (const post *each = shape->posts; each < shape->posts + 8; each++) {
            assert_int_equal(each->bottom, shape->cells[each->z + 1][each->x + 1].slabs[0].top);
            assert_true(each->top - each->bottom >= 25);
        }
        free(shape);
    }
    assert_ok(karst_world_close(world, &error));
}

static void a_hall_is_slabs_and_keeps_its_spire(void **state) {
    karst_world *world = world_of(state);
    hills_fill(world, (karst_box){{0, FLOOR - 5, 0}, {63, FLOOR + 39, 63}}, COBBLESTONE);
    hills_fill(world, (karst_box){{7, FLOOR + 40, 7}, {8, FLOOR + 199, 8}}, GLOWSTONE);
    for (int32_t level = 4; level <= 7; level++) {
        relief *shape = find_relief(world, tile_over(ORIGIN, level));
        bool fills_cells = level <= 6;
        slab top = pillar_over(shape, ORIGIN)->slabs[0];
        assert_true(top.built == fills_cells && top.top == FLOOR + (fills_cells ? 40 : 0));
        assert_int_equal(shape->post_count, fills_cells ? 1 : 2);
        post spire = shape->posts[shape->post_count - 1];
        assert_true(spire.block == GLOWSTONE && spire.top == FLOOR + 200);
        free(shape);
    }
}

static void a_bridge_has_air_under_it_and_stands_on_its_pier(void **state) {
    karst_world *world = world_of(state);
    hills_fill(world, (karst_box){{0, FLOOR + 30, 0}, {63, FLOOR + 31, 7}}, GLASS);
    hills_fill(world, (karst_box){{2, FLOOR, 2}, {3, FLOOR + 29, 3}}, COBBLESTONE);
    relief *shape = find_relief(world, tile_over(ORIGIN, 3));
    const pillar *cell = pillar_over(shape, ORIGIN);
    assert_slab(cell->slabs[0], FLOOR + 30, FLOOR + 32, GLASS);
    assert_slab(cell->slabs[1], 0, FLOOR, STONE);
    assert_int_equal(shape->post_count, 1);
    post pier = shape->posts[0];
    assert_true(pier.bottom == FLOOR && pier.top == FLOOR + 30 && pier.block == COBBLESTONE);
    free(shape);
}

static void a_pit_shows_where_a_quarter_of_a_cell_is_dug(void **state) {
    karst_world *world = world_of(state);
    hills_fill(world, (karst_box){{0, 20, 0}, {23, FLOOR, 23}}, KARST_AIR);
    for (int32_t level = 0; level <= 5; level++)
        assert_slab(pillar_at(world, ORIGIN, level).slabs[0], 0, 20, STONE);
    assert_true(looks_generated(world, tile_over(ORIGIN, 6)));

    hills_fill(world, (karst_box){{0, 20, 0}, {23, 49, 23}}, WATER);
    pillar flooded = pillar_at(world, ORIGIN, 4);
    assert_slab(flooded.slabs[0], 20, 50, WATER);
    assert_slab(flooded.slabs[1], 0, 20, STONE);

    hills_fill(world, (karst_box){{0, 0, 0}, {23, FLOOR, 23}}, KARST_AIR);
    assert_int_equal(pillar_at(world, ORIGIN, 4).count, 0);
}

static void paving_changes_only_the_surface(void **state) {
    karst_world *world = world_of(state);
    hills_fill(world, (karst_box){{0, FLOOR - 1, 0}, {15, FLOOR - 1, 15}}, DIRT);
    pillar paved = pillar_at(world, ORIGIN, 4);
    assert_slab(paved.slabs[0], 0, FLOOR, DIRT);
    assert_false(paved.slabs[0].built);
    assert_int_equal(pillar_at(world, ORIGIN, 5).slabs[0].surface, DIRT);
}

static void the_middle_storeys_of_a_tower_are_kept(void **state) {
    karst_world *world = world_of(state);
    for (int32_t y = FLOOR; y < FLOOR + 128; y += 32)
        hills_fill(world, (karst_box){{0, y, 0}, {15, y + 26, 15}}, COBBLESTONE);
    pillar cell = pillar_at(world, ORIGIN, 3);
    assert_slab(cell.slabs[0], FLOOR + 96, FLOOR + 123, COBBLESTONE);
    assert_slab(cell.slabs[1], FLOOR, FLOOR + 91, COBBLESTONE);
}

static void what_stands_on_a_thick_island_keeps_its_own_sides(void **state) {
    karst_world *world = world_of(state);
    hills_fill(world, (karst_box){{0, FLOOR + 20, 0}, {31, FLOOR + 59, 31}}, STONE);
    hills_fill(world, (karst_box){{12, FLOOR + 60, 12}, {15, FLOOR + 67, 15}}, OBSIDIAN);
    for (int32_t level = 1; level <= 2; level++) {
        assert_int_equal(pillar_at(world, (karst_pos){12, 0, 12}, level).slabs[0].body, OBSIDIAN);
        assert_int_equal(pillar_at(world, ORIGIN, level).slabs[0].body, STONE);
    }
}

static void a_pool_on_a_tower_does_not_make_the_tower_fluid(void **state) {
    karst_world *world = world_of(state);
    hills_fill(world, (karst_box){{0, FLOOR, 0}, {7, 99, 7}}, COBBLESTONE);
    hills_fill(world, (karst_box){{0, 100, 0}, {7, 100, 7}}, LAVA + 2);
    pillar cell = pillar_at(world, ORIGIN, 3);
    assert_slab(cell.slabs[0], 100, 101, LAVA);
    assert_slab(cell.slabs[1], FLOOR, 100, COBBLESTONE);
}

static void tunnels_and_torches_do_not_show_but_raise_the_ceiling(void **state) {
    karst_world *world = world_of(state);
    hills_fill(world, (karst_box){{0, 10, 0}, {63, FLOOR - 2, 63}}, KARST_AIR);
    hills_set(world, (karst_pos){3, KARST_WORLD_HEIGHT - 1, 3}, TORCH);
    for (int32_t level = 0; level <= KARST_LEVEL_MAX; level++) {
        assert_true(looks_generated(world, tile_over(ORIGIN, level)));
        relief *shape = find_relief(world, tile_over(ORIGIN, level));
        assert_int_equal(shape->ceiling, KARST_WORLD_HEIGHT);
        free(shape);
    }
}

static const karst_vec3 EYE = {0, 80, 0};
static const karst_box TOWER = {{2000, 64, 5}, {2000, 113, 5}},
                       PIT = {{0, 10, -2100}, {99, 70, -2001}};

/* The fingerprint of the finest far mesh over a place. */
static uint64_t seen_at(screen *shown, karst_pos pos) {
    screen_settle(shown, EYE);
    const uint64_t *print = NULL;
    for (int32_t level = 0; !print; level++) {
        assert_true(level <= KARST_LEVEL_MAX);
        print = map_get(&shown->tiles, tile_key(tile_over(pos, level)));
    }
    return *print;
}

static uint64_t all_seen(screen *shown) {
    screen_settle(shown, EYE);
    uint64_t sum = 0;
    size_t cursor = 0;
    for (const uint64_t *print; (print = map_next(&shown->tiles, &cursor));)
        sum += hash_mix(*print + map_key_before(&shown->tiles, cursor));
    return sum;
}

static void a_tower_and_a_pit_show_from_2_km_until_undone(void **state) {
    karst_world_def def = {.path = ((store_fixture *)*state)->path, .seed = 7};
    karst_world *world = hills_create(def);
    screen shown = screen_open(world, 4096, KARST_DETAIL_MIN);
    uint64_t untouched = all_seen(&shown);
    uint64_t no_tower = seen_at(&shown, TOWER.min), no_pit = seen_at(&shown, PIT.min);
    hills_fill(world, TOWER, OBSIDIAN);
    assert_int_not_equal(seen_at(&shown, TOWER.min), no_tower);
    hills_fill(world, PIT, KARST_AIR);
    assert_int_not_equal(seen_at(&shown, PIT.min), no_pit);
    uint64_t edited = all_seen(&shown);

    hills_history(world, edit_undo);
    hills_history(world, edit_undo);
    assert_int_equal(all_seen(&shown), untouched);
    hills_history(world, edit_redo);
    hills_history(world, edit_redo);
    screen_close(&shown);
    assert_ok(karst_world_close(world, &error));

    for (int read_only = 0; read_only <= 1; read_only++) {
        def.read_only = read_only;
        world = hills_open(def);
        shown = screen_open(world, 4096, KARST_DETAIL_MIN);
        assert_int_equal(all_seen(&shown), edited);
        karst_block block = KARST_AIR;
        assert_false(karst_world_peek(world, TOWER.min, &block));
        assert_false(karst_world_peek(world, PIT.min, &block));
        screen_close(&shown);
        assert_ok(karst_world_close(world, &error));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        playground_test(a_thin_tower_is_a_post_until_it_is_under_a_pixel),
        cmocka_unit_test(towers_stand_on_the_coarse_ground),
        playground_test(a_hall_is_slabs_and_keeps_its_spire),
        playground_test(a_bridge_has_air_under_it_and_stands_on_its_pier),
        playground_test(a_pit_shows_where_a_quarter_of_a_cell_is_dug),
        playground_test(paving_changes_only_the_surface),
        playground_test(the_middle_storeys_of_a_tower_are_kept),
        playground_test(what_stands_on_a_thick_island_keeps_its_own_sides),
        playground_test(a_pool_on_a_tower_does_not_make_the_tower_fluid),
        playground_test(tunnels_and_torches_do_not_show_but_raise_the_ceiling),
        store_test(a_tower_and_a_pit_show_from_2_km_until_undone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
