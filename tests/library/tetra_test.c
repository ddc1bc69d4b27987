/* The smooth mesher against plain marching tetrahedra, and against a ball. */
#include "hills.h"
#include "tetra_reference.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { SPAN = KARST_SECTOR_SPAN, WIDE = KARST_BORDERED_SPAN, STEPS = KARST_SMOOTH_STEPS };

typedef struct fixture {
    karst_smoother *work;
    float densities[WIDE * WIDE * WIDE];
    soup made, wanted;
} fixture;

static const karst_vec3 BALL_CENTRE = {31.3, 32.6, 30.9};

static int set_up(void **state) {
    fixture *test = *state = calloc(1, sizeof *test);
    return !test || !(test->work = karst_smoother_create(NULL, KARST_SIMD_BEST, NULL));
}

static int tear_down(void **state) {
    fixture *test = *state;
    karst_smoother_destroy(test->work);
    karst_free(test->made.items);
    karst_free(test->wanted.items);
    free(test);
    return 0;
}

static karst_pos point_of(int index, int span) {
    return (karst_pos){index % span, index / span / span, index / span % span};
}

static float *density_at(fixture *test, karst_pos pos) {
    return &test->densities[(pos.y * SPAN + pos.z) * SPAN + pos.x];
}

static karst_vec3 place_of(const karst_smooth_vertex *vertex, karst_pos origin) {
    return (karst_vec3){origin.x + (double)vertex->position[0] / STEPS,
                        origin.y + (double)vertex->position[1] / STEPS,
                        origin.z + (double)vertex->position[2] / STEPS};
}

static karst_smooth_mesh add_sector(fixture *test, bool bordered, karst_pos origin) {
    karst_smooth_mesh mesh =
        karst_smoother_mesh(test->work, (karst_sector){test->densities, bordered});
    for (size_t i = 0; i < mesh.triangle_count; i++) {
        karst_triangle triangle;
        for (size_t k = 0; k < 3; k++) {
            assert_true(mesh.indices[3 * i + k] < mesh.vertex_count);
            triangle.corners[k] = place_of(&mesh.vertices[mesh.indices[3 * i + k]], origin);
        }
        assert_true(LIST_PUSH(NULL, test->made, triangle));
    }
    return mesh;
}

static surface_measures mesh_alone(fixture *test) {
    test->made.count = 0;
    add_sector(test, false, (karst_pos){0});
    return measure_surface(&test->made);
}

static surface_measures reference(fixture *test, int cells) {
    test->wanted.count = 0;
    tetra_reference(test->densities, cells, &test->wanted);
    return measure_surface(&test->wanted);
}

static void clear(fixture *test) {
    for (size_t i = 0; i < LENGTH(test->densities); i++)
        test->densities[i] = 1;
}

static float ordinary_density(uint64_t *random) {
    return ((float)random_between(random, -1000, 999) + 0.5F) / 256;
}

static float awkward_density(uint64_t *random) {
    static const float values[] = {0, NAN, INFINITY, FLT_MAX, FLT_MIN, FLT_TRUE_MIN, 1e-20F, 1};
    float value = values[random_between(random, 0, LENGTH(values) - 1)];
    return random_between(random, 0, 1) ? -value : value;
}

/* Fills the inner points of the first few cells, with air around. */
static void scatter(fixture *test, int cells, float (*density)(uint64_t *), uint64_t *random) {
    clear(test);
    for (int i = 0; i < (cells - 1) * (cells - 1) * (cells - 1); i++) {
        karst_pos at = point_of(i, cells - 1);
        *density_at(test, (karst_pos){at.x + 1, at.y + 1, at.z + 1}) = density(random);
    }
}

static void assert_same_topology(fixture *test, int cells) {
    surface_measures made = mesh_alone(test), wanted = reference(test, cells);
    assert_true(wanted.closed && made.closed);
    assert_int_equal(made.pieces, wanted.pieces);
    assert_int_equal(made.euler_characteristic, wanted.euler_characteristic);
    assert_true(made.pieces == 0 || made.volume > 0);
}

static void every_case_keeps_the_topology_of_the_tetrahedra(void **state) {
    fixture *test = *state;
    clear(test);
    for (int inside = 0; inside < 256; inside++) {
        for (int i = 0; i < 8; i++)
            *density_at(test, (karst_pos){1 + i % 2, 1 + i / 4, 1 + i / 2 % 2}) =
                inside >> i & 1 ? -1 : 1;
        assert_same_topology(test, 3);
    }
}

static void random_fields_keep_it_too(void **state) {
    uint64_t random = 1;
    for (int round = 0; round < 8; round++) {
        scatter(*state, 10, ordinary_density, &random);
        assert_same_topology(*state, 10);
    }
}

static void zeros_and_infinities_give_closed_surfaces_with_normals(void **state) {
    fixture *test = *state;
    uint64_t random = 2;
    scatter(test, 20, awkward_density, &random);
    surface_measures made = mesh_alone(test);
    assert_true(made.closed && made.pieces > 0 && made.volume > 0);
    karst_smooth_mesh mesh =
        karst_smoother_mesh(test->work, (karst_sector){test->densities, false});
    for (const karst_smooth_vertex *at = mesh.vertices; at < mesh.vertices + mesh.vertex_count;
         at++) {
        const uint16_t *steps = at->position;
        karst_vec3 along = {steps[0] % STEPS > 0, steps[1] % STEPS > 0, steps[2] % STEPS > 0};
        float from =
            *density_at(test, (karst_pos){steps[0] / STEPS, steps[1] / STEPS, steps[2] / STEPS});
        assert_true(vec_dot(karst_smooth_normal(at), along) * (from < 0 ? 1 : -1) > -0.03);
    }
}

static void sample_ball(fixture *test, karst_pos origin, int span, double radius) {
    int border = (span - SPAN) / 2;
    for (int i = 0; i < span * span * span; i++) {
        karst_pos at = point_of(i, span);
        karst_vec3 way = vec_less((karst_vec3){origin.x + at.x - border, origin.y + at.y - border,
                                               origin.z + at.z - border},
                                  BALL_CENTRE);
        test->densities[i] = (float)(sqrt(vec_dot(way, way)) - radius);
    }
}

static void assert_on_ball(karst_smooth_mesh mesh, karst_pos origin, double radius) {
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        karst_vec3 way = vec_less(place_of(&mesh.vertices[i], origin), BALL_CENTRE);
        assert_true(fabs(sqrt(vec_dot(way, way)) - radius) < 0.02);
        assert_true(vec_dot(way, karst_smooth_normal(&mesh.vertices[i])) / radius > 0.997);
    }
}

static void a_ball_across_eight_sectors_is_closed_and_true(void **state) {
    fixture *test = *state;
    const double radius = 14;
    for (int span = SPAN; span <= WIDE; span += 2) {
        test->made.count = 0;
        for (int i = 0; i < 8; i++) {
            karst_pos origin = {i % 2 * 32, i / 4 * 32, i / 2 % 2 * 32};
            sample_ball(test, origin, span, radius);
            assert_on_ball(add_sector(test, span == WIDE, origin), origin, radius);
        }
        surface_measures ball = measure_surface(&test->made);
        assert_true(ball.closed && ball.pieces == 1 && ball.euler_characteristic == 2);
        assert_true(fabs(ball.area / (4 * M_PI * pow(radius, 2)) - 1) < 0.01);
        assert_true(fabs(ball.volume / (4 * M_PI * pow(radius, 3) / 3) - 1) < 0.01);
    }
}

static void merging_keeps_the_shape_with_far_fewer_triangles(void **state) {
    fixture *test = *state;
    for (int i = 0; i < SPAN * SPAN * SPAN; i++) {
        karst_pos at = point_of(i, SPAN);
        double ring = hypot(hypot(at.x - 16.2, at.z - 15.7) - 9, at.y - 16.1 - 2 * sin(at.x / 4.0));
        test->densities[i] = (float)(ring - 5);
    }
    surface_measures made = mesh_alone(test), wanted = reference(test, SPAN - 1);
    assert_int_equal(made.euler_characteristic, wanted.euler_characteristic);
    assert_true(fabs(made.area / wanted.area - 1) < 0.01);
    assert_true(fabs(made.volume / wanted.volume - 1) < 0.01);
    assert_true(test->made.count * 5 < test->wanted.count * 2);
}

static void fill(fixture *test, float (*density)(uint64_t *), uint64_t *random) {
    for (size_t i = 0; i < LENGTH(test->densities); i++)
        test->densities[i] = density(random);
}

/* Copies the vertices that lie in one side of the sector, as if it were the low side. */
static size_t vertices_in_side(fixture *test, int axis, int position, karst_smooth_vertex *found) {
    karst_smooth_mesh mesh = karst_smoother_mesh(test->work, (karst_sector){test->densities, true});
    size_t count = 0;
    for (uint32_t i = 0; i < mesh.vertex_count; i++)
        if (mesh.vertices[i].position[axis] == position) {
            found[count] = mesh.vertices[i];
            found[count++].position[axis] = 0;
        }
    return count;
}

static void neighbours_with_borders_share_vertices_bit_for_bit(void **state) {
    fixture *test = *state;
    static const int strides[3] = {1, WIDE * WIDE, WIDE};
    karst_smooth_vertex high[2 * SPAN * SPAN], low[2 * SPAN * SPAN];
    uint64_t random = 3;
    for (int axis = 0; axis < 3; axis++) {
        fill(test, ordinary_density, &random);
        size_t count = vertices_in_side(test, axis, KARST_CHUNK_SIZE * STEPS, high);
        for (int i = 0; i < WIDE * WIDE * WIDE; i++)
            if (i / strides[axis] % WIDE < WIDE - KARST_CHUNK_SIZE)
                test->densities[i] = test->densities[i + KARST_CHUNK_SIZE * strides[axis]];
        assert_true(count > 0);
        assert_int_equal(vertices_in_side(test, axis, 0, low), count);
        assert_memory_equal(high, low, count * sizeof *low);
    }
}

static void single_cells_give_the_triangles_of_the_mesh(void **state) {
    fixture *test = *state;
    uint64_t random = 4;
    fill(test, ordinary_density, &random);
    test->made.count = 0;
    add_sector(test, false, (karst_pos){0});
    size_t next = 0;
    for (int cell = 0; cell < 32 * 32 * 32; cell++) {
        karst_pos at = point_of(cell, 32);
        float corners[8];
        for (int i = 0; i < 8; i++)
            corners[i] =
                *density_at(test, (karst_pos){at.x + i % 2, at.y + i / 4, at.z + i / 2 % 2});
        karst_triangle triangles[KARST_CELL_TRIANGLE_LIMIT];
        int count = karst_smooth_cell(corners, triangles);
        for (int i = 0; i < count; i++, next++) {
            assert_true(next < test->made.count);
            for (int k = 0; k < 3; k++) {
                karst_vec3 way =
                    vec_less(test->made.items[next].corners[k], triangles[i].corners[k]);
                assert_true(way.x == at.x && way.y == at.y && way.z == at.z);
            }
        }
    }
    assert_int_equal(next, test->made.count);
}

static void every_instruction_set_gives_the_same_bytes(void **state) {
    fixture *test = *state;
    uint64_t random = 5;
    for (karst_simd simd = KARST_SIMD_PLAIN; simd < KARST_SIMD_COUNT; simd++) {
        karst_smoother *other = karst_smoother_create(NULL, simd, NULL);
        assert_int_equal(other != NULL, karst_simd_available(simd));
        for (int round = 0; other && round < 4; round++) {
            fill(test, round / 2 ? awkward_density : ordinary_density, &random);
            karst_sector sector = {test->densities, round % 2};
            karst_smooth_mesh a = karst_smoother_mesh(test->work, sector);
            karst_smooth_mesh b = karst_smoother_mesh(other, sector);
            assert_int_equal(a.vertex_count, b.vertex_count);
            assert_int_equal(a.triangle_count, b.triangle_count);
            assert_memory_equal(a.vertices, b.vertices, a.vertex_count * sizeof *a.vertices);
            assert_memory_equal(a.indices, b.indices, a.triangle_count * sizeof(uint32_t[3]));
        }
        karst_smoother_destroy(other);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_case_keeps_the_topology_of_the_tetrahedra),
        cmocka_unit_test(random_fields_keep_it_too),
        cmocka_unit_test(zeros_and_infinities_give_closed_surfaces_with_normals),
        cmocka_unit_test(a_ball_across_eight_sectors_is_closed_and_true),
        cmocka_unit_test(merging_keeps_the_shape_with_far_fewer_triangles),
        cmocka_unit_test(neighbours_with_borders_share_vertices_bit_for_bit),
        cmocka_unit_test(single_cells_give_the_triangles_of_the_mesh),
        cmocka_unit_test(every_instruction_set_gives_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
