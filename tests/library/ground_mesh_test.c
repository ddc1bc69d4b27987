/* The mesh of a chunk with smooth ground: its patches, and the cubes and water that meet it. */
#include "karst/smooth.h"
#include "mesh_reference.h"
#include "voxel/ground.h"

static const karst_box EVERYWHERE = {{-2, -2, -2}, {33, 33, 33}};

static mesh_scene scene;

static karst_block twin_of(void **state, karst_block block, bool awash) {
    karst_block twin = KARST_AIR;
    assert_ok(blocks_twin(*state, block, awash, &twin, &error));
    return twin;
}

static void begin_scene(void **state) {
    scene.blocks = *state;
    mesh_scene_fill(&scene, EVERYWHERE, KARST_AIR);
    for (karst_channel channel = 0; channel < KARST_CHANNEL_COUNT; channel++)
        mesh_scene_light_evenly(&scene, channel, channel == KARST_CHANNEL_SKY ? 15 : 0);
}

static void fill_up_to(int32_t top, karst_block block) {
    mesh_scene_fill(&scene, (karst_box){EVERYWHERE.min, {33, top, 33}}, block);
}

static void assert_same(const karst_mesh *a, const karst_mesh *b) {
    assert_memory_equal(a->starts, b->starts, sizeof a->starts);
    assert_memory_equal(a->wide_starts, b->wide_starts, sizeof a->wide_starts);
    assert_int_equal(a->ground.patch_count, b->ground.patch_count);
    size_t bytes = (size_t)((const char *)(a->ground.patches + a->ground.patch_count) -
                            (const char *)a->quads);
    assert_memory_equal(a->quads, b->quads, bytes);
}

/* It must be the same at every SIMD level. */
static karst_mesh *mesh_of_scene(void) {
    neighbourhood around = mesh_scene_build(&scene);
    karst_mesh *first = NULL;
    assert_true(mesher_may_have_faces(&around));
    for (karst_simd simd = KARST_SIMD_PLAIN; simd < KARST_SIMD_COUNT; simd++) {
        mesher *work = karst_simd_available(simd) ? mesher_create(NULL, simd) : NULL;
        karst_mesh *mesh = work ? mesher_run(work, &around, &scene.light) : NULL;
        mesher_destroy(work);
        if (mesh && first) {
            assert_same(first, mesh);
            karst_free(mesh);
        } else if (mesh) {
            first = mesh;
        }
    }
    neighbourhood_release(&around);
    assert_non_null(first);
    return first;
}

static karst_box random_part(uint64_t *seed, int32_t side) {
    karst_box box;
    box.min.x = random_between(seed, -2, 33);
    box.min.y = random_between(seed, -2, 33);
    box.min.z = random_between(seed, -2, 33);
    box.max.x = box.min.x + random_between(seed, 0, side);
    box.max.y = box.min.y + random_between(seed, 0, side);
    box.max.z = box.min.z + random_between(seed, 0, side);
    return box;
}

static void build_random_scene(void **state, uint64_t seed, int boxes, int32_t side) {
    const karst_block kinds[] = {KARST_AIR,
                                 KARST_AIR,
                                 twin_of(state, STONE, false),
                                 twin_of(state, DIRT, false),
                                 twin_of(state, DIRT, true),
                                 COBBLESTONE,
                                 WATER};
    begin_scene(state);
    fill_up_to(12, kinds[2]);
    for (int i = 0; i < boxes; i++)
        mesh_scene_fill(&scene, random_part(&seed, side), kinds[(size_t)i % LENGTH(kinds)]);
    for (uint8_t i = 0; i < 30; i++)
        mesh_scene_light_box(&scene, i % KARST_CHANNEL_COUNT, box_grown(random_part(&seed, 14), 1),
                             i / 2);
}

static uint64_t hash_of_place(uint32_t x, uint32_t y, uint32_t z) {
    return hash_mix((uint64_t)x << 32 | y << 16 | z);
}

/* The same from any first corner, but not for the other winding. */
static uint64_t hash_of_triangle(uint64_t a, uint64_t b, uint64_t c) {
    return hash_mix(hash_mix(a + 3 * b) + hash_mix(b + 3 * c) + hash_mix(c + 3 * a));
}

static uint64_t hash_of_sector(void) {
    static sector_densities densities;
    neighbourhood around = mesh_scene_build(&scene);
    sector_gather(&around, &densities);
    neighbourhood_release(&around);
    karst_smoother *work = NULL;
    assert_ok(work = karst_smoother_create(NULL, KARST_SIMD_PLAIN, &error));
    karst_smooth_mesh mesh = karst_smoother_mesh(work, (karst_sector){densities.at[0][0], true});
    uint64_t sum = 0, corners[3];
    for (uint32_t i = 0; i < mesh.triangle_count * 3; i++) {
        const uint16_t *at = mesh.vertices[mesh.indices[i]].position;
        corners[i % 3] = hash_of_place((at[0] + 514U) / 4, (at[1] + 514U) / 4, (at[2] + 514U) / 4);
        sum += i % 3 == 2 ? hash_of_triangle(corners[0], corners[1], corners[2]) : 0;
    }
    karst_smoother_destroy(work);
    return sum;
}

static uint64_t hash_of_corner(const karst_ground_mesh *mesh, const karst_ground_patch *patch,
                               uint16_t corner) {
    assert_in_range(patch->first_vertex + corner, 0, mesh->vertex_count - 1);
    karst_vec3 at = karst_ground_unpack(mesh->vertices[patch->first_vertex + corner]).position;
    assert_true(corner < 4096 && at.x >= patch->low[0] && at.x <= patch->high[0] &&
                at.y >= patch->low[1] && at.y <= patch->high[1] && at.z >= patch->low[2] &&
                at.z <= patch->high[2]);
    return hash_of_place((uint32_t)(at.x * KARST_GROUND_STEPS),
                         (uint32_t)(at.y * KARST_GROUND_STEPS),
                         (uint32_t)(at.z * KARST_GROUND_STEPS));
}

static uint64_t hash_of_patches(const karst_ground_mesh *mesh) {
    uint64_t sum = 0;
    for (const karst_ground_patch *patch = mesh->patches; patch < mesh->patches + mesh->patch_count;
         patch++) {
        for (uint32_t i = 0; i < patch->quad_count; i++) {
            const uint16_t *corners = mesh->quads[patch->first_quad + i].corners;
            uint64_t at[4];
            for (int k = 0; k < 4; k++)
                at[k] = hash_of_corner(mesh, patch, corners[k]);
            sum += hash_of_triangle(at[0], at[1], at[2]);
            sum += corners[3] != corners[2] ? hash_of_triangle(at[0], at[2], at[3]) : 0;
        }
    }
    return sum;
}

static void patches_hold_every_triangle_once(void **state) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        /* The first is noise. */
        build_random_scene(state, seed, seed ? 150 : 90000, seed ? 9 : 0);
        karst_mesh *mesh = mesh_of_scene();
        assert_true(mesh->ground.quad_count > 1000);
        assert_true(hash_of_patches(&mesh->ground) == hash_of_sector());
        karst_free(mesh);
    }
}

static uint32_t area_of(karst_quad quad) {
    return ((quad.low >> 15 & 31) + 1) * ((quad.high & 31) + 1);
}

static uint32_t area_of_group(const karst_mesh *mesh, karst_pass pass, uint32_t facing) {
    uint32_t group = pass * KARST_FACING_COUNT + facing, area = 0;
    for (uint32_t i = mesh->starts[group]; i < mesh->starts[group + 1]; i++)
        area += area_of(mesh->quads[i]);
    for (uint32_t i = mesh->wide_starts[group]; i < mesh->wide_starts[group + 1]; i++)
        area += area_of(mesh->wide_quads[i].quad);
    return area;
}

static void only_cubes_hide_the_faces_of_cubes(void **state) {
    build_random_scene(state, 7, 200, 8);
    karst_mesh *mesh = mesh_of_scene();
    for (karst_face face = 0; face < KARST_FACE_COUNT; face++) {
        uint32_t expected = 0;
        for (int i = 0; i < CHUNK_VOLUME; i++) {
            karst_pos pos = {i % CHUNK_SIZE, i / CHUNK_AREA, i / CHUNK_SIZE % CHUNK_SIZE};
            karst_pos front = karst_pos_beside(pos, face);
            expected += SCENE_AT(&scene, pos.x, pos.y, pos.z) == COBBLESTONE &&
                        SCENE_AT(&scene, front.x, front.y, front.z) != COBBLESTONE;
        }
        assert_true(expected > 0);
        assert_int_equal(area_of_group(mesh, KARST_PASS_OPAQUE, face), expected);
    }
    karst_free(mesh);
}

static void a_sunken_post_and_the_ground_at_its_foot_are_lit(void **state) {
    begin_scene(state);
    fill_up_to(10, twin_of(state, DIRT, false));
    mesh_scene_fill(&scene, (karst_box){{5, 10, 5}, {5, 14, 5}}, COBBLESTONE);
    mesh_scene_light_box(&scene, KARST_CHANNEL_SKY, (karst_box){EVERYWHERE.min, {33, 10, 33}}, 0);
    karst_mesh *mesh = mesh_of_scene();
    assert_true(mesh->starts[KARST_GROUP_COUNT] >= KARST_FACE_COUNT);
    for (uint32_t i = 0; i < mesh->starts[KARST_GROUP_COUNT]; i++)
        assert_int_equal(mesh->quads[i].high >> 16, 0xffff);
    int occluded = 0;
    for (uint32_t i = 0; i < mesh->ground.vertex_count; i++) {
        karst_ground_point point = karst_ground_unpack(mesh->ground.vertices[i]);
        assert_true(point.light[KARST_CHANNEL_SKY] == 15 && point.material == DIRT);
        assert_true(point.openness == 1 || (point.position.x < 8 && point.position.z < 8));
        occluded += point.openness < 1;
    }
    assert_true(occluded > 0);
    karst_free(mesh);
}

static void water_reaches_into_the_ground_and_has_no_sides_there(void **state) {
    begin_scene(state);
    fill_up_to(10, twin_of(state, DIRT, false));
    mesh_scene_fill(&scene, (karst_box){{5, 8, 5}, {8, 10, 8}}, WATER);
    mesh_scene_fill(&scene, (karst_box){{9, 10, 5}, {14, 10, 8}}, twin_of(state, DIRT, true));
    /* A pond in the next chunk. */
    mesh_scene_fill(&scene, (karst_box){{32, 10, 20}, {32, 10, 20}}, WATER);
    karst_mesh *mesh = mesh_of_scene();
    for (karst_face face = 0; face < KARST_FACE_COUNT; face++)
        assert_int_equal(area_of_group(mesh, KARST_PASS_BLENDED, face),
                         face == KARST_FACE_UP ? 4 * 4 : 0);
    assert_int_equal(area_of_group(mesh, KARST_PASS_BLENDED, KARST_FACING_ANY), 12 * 6 - 4 * 4 + 3);
    karst_free(mesh);
}

static void the_open_sides_of_a_puddle_reach_down_into_the_ground(void **state) {
    uint32_t areas[2];
    for (int smooth = 0; smooth < 2; smooth++) {
        begin_scene(state);
        fill_up_to(10, smooth ? twin_of(state, DIRT, false) : DIRT);
        mesh_scene_fill(&scene, (karst_box){{5, 11, 5}, {8, 11, 7}}, WATER);
        karst_mesh *mesh = mesh_of_scene();
        areas[smooth] = area_of_group(mesh, KARST_PASS_BLENDED, KARST_FACING_ANY);
        karst_free(mesh);
    }
    assert_int_equal(areas[1] - areas[0], 2 * (4 + 3));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patches_hold_every_triangle_once),
        cmocka_unit_test(only_cubes_hide_the_faces_of_cubes),
        cmocka_unit_test(a_sunken_post_and_the_ground_at_its_foot_are_lit),
        cmocka_unit_test(water_reaches_into_the_ground_and_has_no_sides_there),
        cmocka_unit_test(the_open_sides_of_a_puddle_reach_down_into_the_ground),
    };
    return cmocka_run_group_tests(tests, test_blocks_begin, test_blocks_end);
}
