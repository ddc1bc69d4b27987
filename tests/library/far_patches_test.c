/* The far meshes of smooth land, from reliefs made by hand. */
#include "hills.h"
#include "mesh/far_land.h"
#include "mesh/far_mesher.h"

#include <math.h>
#include <stdlib.h>

enum { SEA = 100 };

typedef struct fixture {
    karst_blocks *blocks;
    far_mesher *work;
    relief shape;
    karst_far_mesh *mesh;
    LIST(uint64_t) edges[2]; /* those that run each way */
} fixture;

/* Fills the pillar at a cell of the world. */
typedef void land_rule(pillar *cell, int32_t x, int32_t z, int32_t level);

static void add_ground(pillar *cell, int32_t bottom, int32_t top, karst_block surface) {
    cell->slabs[cell->count++] =
        (slab){(uint16_t)bottom, (uint16_t)top, surface, STONE, .smooth = true};
}

static void mesh_tile(fixture *test, land_rule *rule, karst_tile_pos pos) {
    test->shape = (relief){.pos = pos, .datum = SEA, .smooth = true};
    for (int z = 0; z < RELIEF_SPAN; z++)
        for (int x = 0; x < RELIEF_SPAN; x++)
            rule(&test->shape.cells[z][x], pos.x * CHUNK_SIZE + x - 1, pos.z * CHUNK_SIZE + z - 1,
                 pos.level);
    karst_free(test->mesh);
    assert_ok(test->mesh = far_mesher_run(test->work, test->blocks, &test->shape));
}

/* x and z in cells, and y in steps. */
static karst_pos corner_of(const karst_far_mesh *mesh, uint32_t triangle, int corner) {
    int index = corner ? corner + (int)(triangle % 2) : 0;
    uint32_t bits = mesh->vertices[mesh->patches[triangle / 2].corners[index]].low;
    return (karst_pos){(int32_t)(bits & 63), (int32_t)(bits >> 12 & 262143),
                       (int32_t)(bits >> 6 & 63)};
}

static uint32_t count_triangles(const karst_far_mesh *mesh) {
    return 2 * mesh->patch_starts[KARST_FAR_SKIRTS];
}

/* What a vertical line meets, in blocks. */
typedef struct hits {
    int tops, undersides, seas;
    double lowest_top, highest_top;
} hits;

static hits probe(const karst_far_mesh *mesh, double x, double z) {
    hits found = {.lowest_top = INFINITY};
    for (uint32_t triangle = 0; triangle < count_triangles(mesh); triangle++) {
        double area = 0, y = 0;
        int positive = 0, negative = 0;
        for (int i = 0; i < 3; i++) {
            karst_pos a = corner_of(mesh, triangle, (i + 1) % 3),
                      b = corner_of(mesh, triangle, (i + 2) % 3);
            double share = (a.z - z) * (b.x - x) - (a.x - x) * (b.z - z);
            positive += share > 0;
            negative += share < 0;
            area += share;
            y += share * corner_of(mesh, triangle, i).y / STEPS;
        }
        bool sea =
            mesh->vertices[mesh->patches[triangle / 2].corners[0]].low >> 30 == KARST_FAR_FLUID;
        found.undersides += negative == 3;
        found.seas += positive == 3 && sea;
        if (positive == 3 && !sea) {
            found.tops++;
            found.lowest_top = fmin(found.lowest_top, y / area);
            found.highest_top = fmax(found.highest_top, y / area);
        }
    }
    return found;
}

/* Near its middle, and on no triangle's edge. */
static hits probe_cell(const fixture *test, int index) {
    return probe(test->mesh, (index & CHUNK_MASK) + 0.5137, (index >> CHUNK_SHIFT) + 0.4709);
}

static int32_t hill_height(int32_t x, int32_t z, int32_t level) {
    return 1000 + (int32_t)((3 * sin(x * 0.21) * cos(z * 0.13) + x * 0.3) * (1 << level));
}

static void hills(pillar *cell, int32_t x, int32_t z, int32_t level) {
    add_ground(cell, 0, hill_height(x, z, level), STONE);
}

/* Clumps of floating land and cliffs, over even hills. */
static void rubble(pillar *cell, int32_t x, int32_t z, int32_t level) {
    uint64_t random = (uint32_t)(x * 1000 + z + level * 1000000);
    int32_t ground = hill_height(x, z, level), y = ground + 120;
    bool wild = ((x + 3) / 6 + (z + 2) / 5) % 3 == 0;
    for (int count = wild ? random_between(&random, 0, 4) : 0; count > 0; count--) {
        int32_t top = y - random_between(&random, 1, 12);
        y = top - random_between(&random, 1, 12);
        add_ground(cell, y, top, random_between(&random, 0, 1) ? STONE : GLASS);
    }
    add_ground(cell, 0, wild && random_between(&random, 0, 3) == 0 ? y - 1 : ground, STONE);
}

/* But for those around the square of four tiles. */
static void collect_edges(fixture *test, karst_tile_pos pos) {
    for (uint32_t i = 0; i < 3 * count_triangles(test->mesh); i++) {
        uint64_t ends[2];
        int outer = 15;
        for (int k = 0; k < 2; k++) {
            karst_pos at = corner_of(test->mesh, i / 3, ((int)(i % 3) + k) % 3);
            int32_t x = at.x + pos.x * CHUNK_SIZE, z = at.z + pos.z * CHUNK_SIZE;
            ends[k] = (uint64_t)at.y << 14 | (uint64_t)(x << 7 | z);
            outer &= (x == 0) | (x == 64) << 1 | (z == 0) << 2 | (z == 64) << 3;
        }
        int way = ends[0] > ends[1];
        if (!outer && ends[0] != ends[1])
            assert_true(LIST_PUSH(NULL, test->edges[way], ends[way] << 32 | ends[!way]));
    }
}

static void tiles_of_one_level_make_a_closed_surface(void **state) {
    fixture *test = *state;
    for (int32_t level = 1; level <= 4; level++) {
        test->edges[0].count = test->edges[1].count = 0;
        for (int i = 0; i < 4; i++) {
            karst_tile_pos pos = {level, i % 2, i / 2};
            mesh_tile(test, rubble, pos);
            collect_edges(test, pos);
        }
        size_t count = test->edges[0].count;
        assert_true(count > CHUNK_AREA);
        assert_int_equal(test->edges[1].count, count);
        for (int way = 0; way < 2; way++)
            qsort(test->edges[way].items, count, sizeof(uint64_t), compare_u64);
        assert_memory_equal(test->edges[0].items, test->edges[1].items, count * sizeof(uint64_t));
    }
}

static void what_is_said_to_be_solid_is_under_the_surface(void **state) {
    fixture *test = *state;
    for (int32_t level = 1; level <= 5; level += 2) {
        mesh_tile(test, rubble, (karst_tile_pos){level, 0, 0});
        for (int i = 0; i < CHUNK_AREA; i++) {
            hits found = probe_cell(test, i);
            assert_int_equal(found.tops, found.undersides + 1);
            assert_in_range(test->mesh->ground[i], 1, (int)found.lowest_top);
            assert_in_range((int)found.highest_top, test->mesh->lowest, test->mesh->highest);
        }
    }
}

static void hills_merge_and_stay_within_half_a_cell(void **state) {
    fixture *test = *state;
    for (int32_t level = 2; level <= 8; level += 3) {
        mesh_tile(test, hills, (karst_tile_pos){level, 0, 0});
        assert_int_equal(test->mesh->starts[KARST_FAR_GROUP_COUNT], 0);
        assert_in_range(count_triangles(test->mesh), 1, 2 * CHUNK_AREA / 3);
        for (int i = 0; i < CHUNK_AREA; i++)
            assert_true(fabs(probe_cell(test, i).highest_top -
                             hill_height(i & CHUNK_MASK, i >> CHUNK_SHIFT, level)) <=
                        (1 << level) / 2.0);
    }
}

static void ledge(pillar *cell, int32_t x, int32_t z, int32_t level) {
    (void)z, (void)level;
    if (x >= 10 && x < 20)
        add_ground(cell, 260, 300, STONE);
    add_ground(cell, 0, x < 10 ? 300 : 200, STONE);
}

static void an_overhang_has_room_under_it(void **state) {
    fixture *test = *state;
    mesh_tile(test, ledge, (karst_tile_pos){3, 0, 0});
    for (int x = 11; x < 19; x++) {
        hits found = probe_cell(test, x);
        assert_true(found.tops == 2 && found.undersides == 1);
        assert_float_equal(found.lowest_top, 200, 0.01);
        assert_float_equal(found.highest_top, 300, 0.01);
    }
}

/* A deep lake and a river one cell wide. */
static bool is_wet(int32_t x, int32_t z) {
    return z == 5 || hypot(x - 16, z - 20) < 7;
}

static void plain(pillar *cell, int32_t x, int32_t z, int32_t level) {
    (void)level;
    if (is_wet(x, z))
        cell->slabs[cell->count++] = (slab){10, SEA, .surface = WATER, .body = WATER};
    add_ground(cell, 0, is_wet(x, z) ? 10 : SEA + 1, STONE);
}

static void shores_stay_put_at_the_coarsest_level(void **state) {
    fixture *test = *state;
    mesh_tile(test, plain, (karst_tile_pos){KARST_LEVEL_MAX, 0, 0});
    int wrong = 0;
    for (int i = 0; i < CHUNK_AREA; i++) {
        int32_t x = i & CHUNK_MASK, z = i >> CHUNK_SHIFT, wet_around = 0;
        for (int k = 0; k < 9; k++)
            wet_around += is_wet(x + k % 3 - 1, z + k / 3 - 1);
        hits found = probe_cell(test, i);
        bool shows_sea = found.highest_top < SEA - 0.125;
        assert_true(!shows_sea || found.seas == 1);
        assert_true(wet_around % 9 != 0 || shows_sea == is_wet(x, z));
        assert_true(z != 5 || shows_sea);
        wrong += shows_sea != is_wet(x, z);
    }
    assert_in_range(wrong, 0, 16);
}

static void built_slope(pillar *cell, int32_t x, int32_t z, int32_t level) {
    int32_t ground = 200 + x * (1 << level);
    if (x == 8 && z == 8)
        cell->slabs[cell->count++] =
            (slab){(uint16_t)ground, (uint16_t)(ground + 9), GLASS, GLASS, .built = true};
    add_ground(cell, 0, ground, STONE);
}

static void a_building_keeps_its_walls_and_reaches_down_to_the_slope(void **state) {
    fixture *test = *state;
    mesh_tile(test, built_slope, (karst_tile_pos){2, 0, 0});
    const karst_far_mesh *mesh = test->mesh;
    assert_int_equal(mesh->starts[KARST_FAR_GROUP_COUNT], 5);
    uint32_t wall = mesh->quads[mesh->starts[KARST_FACE_WEST]].high;
    assert_true((wall & 16383) <= probe(mesh, 8.001, 8.4709).highest_top);
    assert_int_equal((wall & 16383) + (wall >> 14 & 1023) + 1, 200 + 8 * 4 + 9);
}

static void tower_land(pillar *cell, int32_t x, int32_t z, int32_t level) {
    bool within = x >= 8 && x < 11 && z >= 8 && z < 11;
    add_ground(cell, 0, 200 + within * (10 << level), STONE);
}

static void a_tower_keeps_its_width_to_the_top(void **state) {
    fixture *test = *state;
    mesh_tile(test, tower_land, (karst_tile_pos){3, 0, 0});
    assert_true(probe(test->mesh, 8.01, 9.47).highest_top > 279);
    assert_true(probe(test->mesh, 9.47, 10.99).highest_top > 279);
    assert_true(probe(test->mesh, 6.99, 9.47).highest_top < 201);
}

static int set_up(void **state) {
    fixture *test = *state = calloc(1, sizeof *test);
    return !test || !(test->blocks = test_blocks_create()) ||
           !(test->work = far_mesher_create(NULL));
}

static int tear_down(void **state) {
    fixture *test = *state;
    far_mesher_destroy(test->work);
    karst_blocks_destroy(test->blocks);
    karst_free(test->mesh);
    karst_free(test->edges[0].items);
    karst_free(test->edges[1].items);
    free(test);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_of_one_level_make_a_closed_surface),
        cmocka_unit_test(what_is_said_to_be_solid_is_under_the_surface),
        cmocka_unit_test(hills_merge_and_stay_within_half_a_cell),
        cmocka_unit_test(an_overhang_has_room_under_it),
        cmocka_unit_test(a_tower_keeps_its_width_to_the_top),
        cmocka_unit_test(shores_stay_put_at_the_coarsest_level),
        cmocka_unit_test(a_building_keeps_its_walls_and_reaches_down_to_the_slope),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
