#include "karst/volume.h"
#include "support/test.h"

#include <string.h>

/* No side is a whole number of chunks, and no two are alike. */
enum { WIDTH = 70, HEIGHT = 37, DEPTH = 45 };

typedef struct fixture {
    karst_blocks *blocks;
    karst_mesher *mesher;
    karst_volume *volume;
    karst_block cells[HEIGHT][DEPTH][WIDTH];
    karst_light_field light;
} fixture;

static int set_up(void **state) {
    static fixture fresh;
    memset(&fresh, 0, sizeof fresh);
    fresh.blocks = test_blocks_create();
    assert_ok(fresh.mesher = karst_mesher_create(NULL, KARST_SIMD_BEST, &error));
    *state = &fresh;
    return 0;
}

static int tear_down(void **state) {
    fixture *test = *state;
    karst_volume_destroy(test->volume);
    karst_mesher_destroy(test->mesher);
    karst_blocks_destroy(test->blocks);
    return 0;
}

static void create_volume(fixture *test) {
    assert_ok(test->volume = karst_volume_create(test->blocks, &test->cells[0][0][0],
                                                 (karst_pos){WIDTH, HEIGHT, DEPTH}, &error));
}

static karst_mesh *shaded_mesh(fixture *test, karst_chunk_pos pos) {
    karst_mesh *mesh = NULL;
    karst_volume_light(test->volume, test->mesher, pos, &test->light);
    assert_ok(mesh = karst_volume_mesh(test->volume, test->mesher, pos, &test->light, &error));
    return mesh;
}

static karst_block block_at(const fixture *test, karst_pos pos) {
    bool inside =
        pos.x >= 0 && pos.x < WIDTH && pos.y >= 0 && pos.y < HEIGHT && pos.z >= 0 && pos.z < DEPTH;
    return inside ? test->cells[pos.y][pos.z][pos.x] : KARST_AIR;
}

static karst_pos nth_cell(int n) {
    return (karst_pos){n % WIDTH, n / WIDTH / DEPTH, n / WIDTH % DEPTH};
}

static void the_chunks_together_show_every_face_once(void **state) {
    fixture *test = *state;
    uint64_t random = 1;
    long areas[DIRT + 1][KARST_FACE_COUNT] = {0};
    for (int n = 0; n < WIDTH * HEIGHT * DEPTH; n++) {
        karst_pos pos = nth_cell(n);
        test->cells[pos.y][pos.z][pos.x] = (karst_block)random_between(&random, KARST_AIR, DIRT);
    }
    for (int n = 0; n < WIDTH * HEIGHT * DEPTH; n++) {
        karst_block block = block_at(test, nth_cell(n));
        for (karst_face face = 0; block && face < KARST_FACE_COUNT; face++)
            areas[block][face] += !block_at(test, karst_pos_beside(nth_cell(n), face));
    }
    create_volume(test);
    karst_chunk_pos chunks = karst_volume_chunks(test->volume);
    assert_memory_equal(&chunks, (&(karst_chunk_pos){3, 2, 2}), sizeof chunks);
    for (int n = 0; n < 12; n++) {
        karst_mesh *mesh = shaded_mesh(test, (karst_chunk_pos){n % 3, n / 6, n / 3 % 2});
        for (uint32_t i = 0; i < mesh->starts[KARST_GROUP_COUNT]; i++) {
            karst_quad quad = mesh->quads[i];
            areas[quad.low >> 20][quad.high >> 5 & 7] -=
                ((quad.low >> 15 & 31) + 1) * ((quad.high & 31) + 1);
        }
        karst_free(mesh);
    }
    assert_memory_equal(areas, ((long[DIRT + 1][KARST_FACE_COUNT]){0}), sizeof areas);
}

/* A closed surface holds a volume, which any misplaced chunk or index would change. */
static void one_list_encloses_the_cells_of_each_pass(void **state) {
    fixture *test = *state;
    uint64_t random = 2;
    long wanted[KARST_PASS_COUNT] = {0};
    for (int n = 0; n < WIDTH * HEIGHT * DEPTH; n++) {
        karst_pos pos = nth_cell(n);
        bool glass = pos.y % 4 == 2;
        if (pos.y % 2 == 0 && random_between(&random, 0, 7) == 0) {
            karst_block block = test->cells[pos.y][pos.z][pos.x] =
                glass ? RED_STAINED_GLASS : STONE;
            wanted[karst_blocks_def(test->blocks, block)->pass] += pos.x + pos.y * 3 + pos.z * 7;
        }
    }
    karst_triangles *made = NULL;
    assert_ok(made = karst_cells_triangles(test->blocks, &test->cells[0][0][0],
                                           (karst_pos){WIDTH, HEIGHT, DEPTH}, &error));
    for (int pass = 0; pass < KARST_PASS_COUNT; pass++) {
        double sum = 0; /* of that weight over the volume, by the divergence theorem */
        for (uint32_t i = made->starts[pass]; i < made->starts[pass + 1]; i += 3) {
            const float *a = made->vertices[made->indices[i]].position;
            const float *b = made->vertices[made->indices[i + 1]].position;
            const float *c = made->vertices[made->indices[i + 2]].position;
            double up = ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2;
            double x = (a[0] + b[0] + c[0]) / 3.0 - 0.5, z = (a[2] + b[2] + c[2]) / 3.0 - 0.5;
            sum += up * a[1] * (x + (a[1] - 1) * 1.5 + z * 7);
        }
        assert_int_equal((long)(sum + 0.5), wanted[pass]);
    }
    karst_triangles_destroy(made);
}

static void a_lamp_lights_faces_in_the_next_chunk(void **state) {
    fixture *test = *state;
    test->cells[5][5][30] = BLUE_LAMP;
    test->cells[5][5][34] = STONE;
    create_volume(test);
    karst_mesh *mesh = shaded_mesh(test, (karst_chunk_pos){1, 0, 0});
    assert_int_equal(mesh->wide_starts[KARST_FACE_WEST + 1], 1);
    /* The four cells at each corner have 12, 11, 11 and 10. */
    assert_int_equal(mesh->wide_quads[0].lamp[2], 11 * 0x1111);
    karst_free(mesh);
}

static void chunks_outside_are_air(void **state) {
    static const karst_chunk_pos PLACES[] = {
        {-1, 0, 0}, {0, -1, 0}, {0, 2, 0}, {INT32_MAX, INT32_MAX, INT32_MIN}, {0, INT32_MIN, 0}};
    fixture *test = *state;
    test->cells[0][0][0] = STONE;
    create_volume(test);
    for (size_t i = 0; i < LENGTH(PLACES); i++) {
        karst_mesh *mesh = shaded_mesh(test, PLACES[i]);
        karst_volume_find_pockets(test->volume, test->mesher, PLACES[i], mesh);
        assert_int_equal(mesh->starts[KARST_GROUP_COUNT], 0);
        assert_int_equal(mesh->pocket_count, 1);
        karst_free(mesh);
    }
}

static void assert_refused(const fixture *test, karst_pos size, const char *cause) {
    karst_error error = {0};
    assert_null(karst_volume_create(test->blocks, &test->cells[0][0][0], size, &error));
    assert_int_equal(error.code, KARST_ERROR_INVALID);
    assert_non_null(strstr(error.message, cause));
}

static void bad_sizes_and_blocks_are_refused(void **state) {
    fixture *test = *state;
    assert_refused(test, (karst_pos){1, 0, 1}, "each side");
    assert_refused(test, (karst_pos){1, 1, KARST_VOLUME_LIMIT + 1}, "each side");
    test->cells[0][0][1] = TEST_BLOCK_COUNT + 1;
    assert_refused(test, (karst_pos){2, 1, 1}, "not defined");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_chunks_together_show_every_face_once, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(one_list_encloses_the_cells_of_each_pass, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_lamp_lights_faces_in_the_next_chunk, set_up, tear_down),
        cmocka_unit_test_setup_teardown(chunks_outside_are_air, set_up, tear_down),
        cmocka_unit_test_setup_teardown(bad_sizes_and_blocks_are_refused, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
