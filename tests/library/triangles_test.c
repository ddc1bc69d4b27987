#include "hills.h"
#include "karst/formats.h"
#include "karst/vertices.h"
#include "karst/volume.h"
#include "karst/watch.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { SIDE = 12 };

static karst_triangles *triangles_of(const karst_blocks *blocks, const karst_block *cells) {
    static karst_light_field light;
    karst_volume *volume = karst_volume_create(blocks, cells, (karst_pos){SIDE, SIDE, SIDE}, NULL);
    karst_mesher *mesher = karst_mesher_create(NULL, KARST_SIMD_PLAIN, NULL);
    assert_true(volume && mesher);
    karst_volume_light(volume, mesher, (karst_chunk_pos){0}, &light);
    karst_mesh *mesh = karst_volume_mesh(volume, mesher, (karst_chunk_pos){0}, &light, NULL);
    karst_triangles *made = NULL;
    assert_ok(made = karst_mesh_triangles(mesh, blocks, &error));
    karst_free(mesh);
    karst_mesher_destroy(mesher);
    karst_volume_destroy(volume);
    return made;
}

/* Negative if it is wound against its normal. */
static double area_of(const karst_triangles *all, uint32_t first) {
    const karst_vertex *a = &all->vertices[all->indices[first]];
    const float *b = all->vertices[all->indices[first + 1]].position;
    const float *c = all->vertices[all->indices[first + 2]].position, *at = a->position;
    double area = 0;
    for (int axis = 0; axis < 3; axis++) {
        int i = (axis + 1) % 3, j = (axis + 2) % 3;
        area +=
            a->normal[axis] * ((b[i] - at[i]) * (c[j] - at[j]) - (b[j] - at[j]) * (c[i] - at[i]));
    }
    return area / 2;
}

static karst_block cell_at(const karst_block *cells, karst_pos pos) {
    bool inside = (unsigned)pos.x < SIDE && (unsigned)pos.y < SIDE && (unsigned)pos.z < SIDE;
    return inside ? cells[(pos.y * SIDE + pos.z) * SIDE + pos.x] : KARST_AIR;
}

static void triangles_cover_the_open_faces_of_random_cubes(void **blocks) {
    static const karst_block CHOICES[] = {KARST_AIR, KARST_AIR, STONE, STONE, DIRT, BLUE_LAMP};
    karst_block cells[SIDE * SIDE * SIDE];
    uint64_t random = 1;
    for (size_t i = 0; i < LENGTH(cells); i++)
        cells[i] = CHOICES[random_next(&random) % LENGTH(CHOICES)];
    double areas[TEST_BLOCK_COUNT + 1] = {0};
    const karst_box whole = {.max = {SIDE - 1, SIDE - 1, SIDE - 1}};
    FOR_CELLS(pos, whole)
    for (karst_face face = 0; face < KARST_FACE_COUNT; face++)
        areas[cell_at(cells, pos)] += cell_at(cells, karst_pos_beside(pos, face)) == KARST_AIR;
    karst_triangles *all = triangles_of(*blocks, cells);
    assert_int_equal(all->starts[KARST_PASS_CUTOUT], all->index_count);
    for (uint32_t i = 0; i < all->index_count; i += 3) {
        assert_true(area_of(all, i) > 0);
        areas[all->vertices[all->indices[i]].material] -= area_of(all, i);
    }
    for (int block = 1; block <= TEST_BLOCK_COUNT; block++)
        assert_true(areas[block] == 0);
    karst_triangles_destroy(all);
}

static void water_is_lowered_and_lit_by_a_lamp_beside_it(void **blocks) {
    karst_block cells[SIDE * SIDE * SIDE] = {[SIDE * SIDE] = WATER, [SIDE * SIDE + 2] = BLUE_LAMP};
    karst_triangles *all = triangles_of(*blocks, cells);
    float top = 0;
    int red = 0, blue = 0;
    for (uint32_t i = all->starts[KARST_PASS_BLENDED]; i < all->index_count; i++) {
        const karst_vertex *vertex = &all->vertices[all->indices[i]];
        assert_int_equal(vertex->material, WATER);
        top = fmaxf(top, vertex->position[1]);
        red = max_i32(red, vertex->light[KARST_CHANNEL_RED]);
        blue = max_i32(blue, vertex->light[KARST_CHANNEL_BLUE]);
    }
    assert_true(top > 1.5F && top <= 2 - KARST_FLUID_DROP / 16.0F);
    assert_true(blue > 200 && red < 50);
    karst_triangles_destroy(all);
}

static void a_host_exports_its_own_textures_and_may_cancel_at_any_step(void **state) {
    (void)state;
    static const uint8_t TEXELS[3 * 3 * 4] = {200, 100, 50, 255};
    const karst_look looks[] = {[STONE] = {.texels = TEXELS, .size = 3}};
    char folder[] = "/tmp/karst-XXXXXX", path[64];
    assert_non_null(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/hills.glb", folder);
    karst_world *world = hills_create((karst_world_def){0});
    karst_error fault;
    int allowed = 0;
    for (;; allowed++) {
        int calls_left = allowed;
        karst_world_watch(world, (karst_watcher){count_down, &calls_left});
        if (karst_world_export(world, (karst_box){.max = {8, HILLS_TOP, 8}}, path,
                               (karst_appearance){looks, LENGTH(looks)}, &fault))
            break;
        assert_int_equal(fault.code, KARST_ERROR_CANCELLED);
        assert_int_not_equal(access(path, F_OK), 0);
    }
    karst_world_watch(world, (karst_watcher){0});
    assert_true(allowed > 10);
    assert_int_equal(unlink(path), 0);
    assert_int_equal(rmdir(folder), 0);
    assert_ok(karst_world_close(world, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(triangles_cover_the_open_faces_of_random_cubes),
        cmocka_unit_test(water_is_lowered_and_lit_by_a_lamp_beside_it),
        cmocka_unit_test(a_host_exports_its_own_textures_and_may_cancel_at_any_step),
    };
    return cmocka_run_group_tests(tests, test_blocks_begin, test_blocks_end);
}
