#include "mesh_reference.h"

#include <stdio.h>
#include <string.h>

/* Beside the usual blocks: cubes of every pass, with a material for each face. */
enum { EXTRA_BLOCKS = 300, ALL_BLOCKS = TEST_BLOCK_COUNT + EXTRA_BLOCKS };

/* The last few are models. */
enum { SLAB = ALL_BLOCKS - 6, TOP_SLAB, WET_SLAB, STEP, WET_POST, PANE, PLANT };

static const karst_box EVERYWHERE = {{-2, -2, -2}, {33, 33, 33}};

typedef struct fixture {
    karst_blocks *blocks;
    mesher *meshers[KARST_SIMD_COUNT]; /* kept between scenes, so that stale memory would show */
    mesh_scene scene;
} fixture;

static void give_box(karst_block_def *def, karst_pass pass, karst_cell_box box,
                     karst_model_quad quads[KARST_FACE_COUNT]) {
    for (karst_face face = 0; face < KARST_FACE_COUNT; face++) {
        quads[face] = (karst_model_quad){.face = face, .material = KARST_FACE_COUNT - 1U - face};
        for (unsigned i = 0; i < 4; i++) {
            const unsigned high[3] = {face % 2, (i ^ i >> 1) & 1, i >> 1};
            for (unsigned k = 0, axis = face / 2; k < 3; k++, axis = (axis + 1) % 3)
                quads[face].corners[i][axis] = high[k] ? box.max[axis] : box.min[axis];
        }
    }
    def->pass = pass;
    def->model = quads;
    def->model_quad_count = KARST_FACE_COUNT;
}

static void give_models(karst_block_def *defs) {
    static const karst_cell_box BOXES[] = {{{0, 0, 0}, {1, 0.5F, 1}},
                                           {{0, 0.5F, 0}, {1, 1, 1}},
                                           {{0, 0, 0}, {1, 0.5F, 1}},
                                           {{0, 0, 0}, {0.5F, 1, 1}},
                                           {{0.25F, 0, 0.25F}, {0.75F, 1, 0.75F}},
                                           {{0, 0, 0.375F}, {1, 1, 0.5F}}};
    static const karst_model_quad PLANE = {{{0, 0, 0}, {1, 0, 1}, {1, 1, 1}, {0, 1, 0}},
                                           .face = KARST_TWO_SIDED};
    static karst_model_quad quads[LENGTH(BOXES)][KARST_FACE_COUNT];
    for (int block = SLAB; block <= PANE; block++) {
        karst_block_def *def = &defs[block - 1];
        give_box(def, block == PANE ? KARST_PASS_BLENDED : KARST_PASS_OPAQUE, BOXES[block - SLAB],
                 quads[block - SLAB]);
        memset(def->dims, block <= STEP ? KARST_LIGHT_MAX : 0, sizeof def->dims);
        def->fluid = block == WET_SLAB || block == WET_POST ? KARST_FLUID_WATER : KARST_FLUID_NONE;
    }
    defs[PLANT - 1] = (karst_block_def){"plant", KARST_PASS_CUTOUT, .model = &PLANE,
                                        .model_quad_count = 1, .passable = true};
}

static int set_up(void **state) {
    static char names[ALL_BLOCKS][24];
    static karst_block_def defs[ALL_BLOCKS];
    static fixture shared;
    memcpy(defs, test_block_defs(), TEST_BLOCK_COUNT * sizeof *defs);
    for (int i = TEST_BLOCK_COUNT; i < ALL_BLOCKS; i++) {
        (void)snprintf(names[i], sizeof *names, "extra_%d", i);
        defs[i] = (karst_block_def){.name = names[i], .pass = (karst_pass)(i % KARST_PASS_COUNT)};
        for (int face = 0; face < KARST_FACE_COUNT; face++)
            defs[i].materials[face] = (uint16_t)(KARST_MATERIAL_LIMIT - 1 - i * 6 - face);
    }
    give_models(defs);
    assert_ok(shared.scene.blocks = shared.blocks =
                  karst_blocks_create(NULL, defs, ALL_BLOCKS, &error));
    for (karst_simd simd = KARST_SIMD_PLAIN; simd < KARST_SIMD_COUNT; simd++) {
        shared.meshers[simd] = karst_simd_available(simd) ? mesher_create(NULL, simd) : NULL;
        assert_int_equal(shared.meshers[simd] != NULL, karst_simd_available(simd));
    }
    *state = &shared;
    return 0;
}

static int tear_down(void **state) {
    fixture *shared = *state;
    for (int simd = 0; simd < KARST_SIMD_COUNT; simd++)
        mesher_destroy(shared->meshers[simd]);
    karst_blocks_destroy(shared->blocks);
    return 0;
}

static mesh_scene *begin_scene(void **state, karst_block block) {
    mesh_scene *scene = &((fixture *)*state)->scene;
    mesh_scene_fill(scene, EVERYWHERE, block);
    for (karst_channel channel = 0; channel < KARST_CHANNEL_COUNT; channel++)
        mesh_scene_light_evenly(scene, channel, channel == KARST_CHANNEL_SKY ? 15 : 0);
    return scene;
}

typedef struct quad_counts {
    uint32_t narrow, wide;
} quad_counts;

static quad_counts counts_of(const karst_mesh *mesh) {
    return (quad_counts){mesh->starts[KARST_GROUP_COUNT], mesh->wide_starts[KARST_GROUP_COUNT]};
}

static void assert_same_bytes(const karst_mesh *a, const karst_mesh *b) {
    assert_memory_equal(a->starts, b->starts, sizeof a->starts);
    assert_memory_equal(a->wide_starts, b->wide_starts, sizeof a->wide_starts);
    assert_memory_equal(a->quads, b->quads, counts_of(a).narrow * sizeof *a->quads);
    assert_memory_equal(a->wide_quads, b->wide_quads, counts_of(a).wide * sizeof *a->wide_quads);
}

/* Checks the scene's mesh against the reference, at every SIMD level. */
static quad_counts check_scene(void **state, bool shaded) {
    fixture *shared = *state;
    const karst_light_field *light = shaded ? &shared->scene.light : NULL;
    neighbourhood around = mesh_scene_build(&shared->scene);
    karst_mesh *mesh = mesher_run(shared->meshers[KARST_SIMD_PLAIN], &around, light);
    assert_non_null(mesh);
    assert_mesh_shows_scene(mesh, &shared->scene, shaded);
    for (int simd = KARST_SIMD_PLAIN + 1; simd < KARST_SIMD_COUNT; simd++) {
        if (!shared->meshers[simd])
            continue;
        karst_mesh *other = mesher_run(shared->meshers[simd], &around, light);
        assert_non_null(other);
        assert_same_bytes(mesh, other);
        karst_free(other);
    }
    quad_counts counts = counts_of(mesh);
    assert_true(mesher_may_have_faces(&around) || counts.narrow + counts.wide == 0);
    karst_free(mesh);
    neighbourhood_release(&around);
    return counts;
}

static karst_box random_box(uint64_t *random, int32_t reach) {
    karst_pos middle = {random_between(random, -1, 32), random_between(random, -1, 32),
                        random_between(random, -1, 32)};
    karst_pos half = {random_between(random, 0, reach), random_between(random, 0, reach),
                      random_between(random, 0, reach)};
    return (karst_box){{middle.x - half.x, middle.y - half.y, middle.z - half.z},
                       {middle.x + half.x, middle.y + half.y, middle.z + half.z}};
}

/* Large boxes first and small ones last, so that there is both merging and detail. */
static void scatter_blocks(mesh_scene *scene, uint64_t *random, int boxes,
                           const karst_block *blocks, size_t count) {
    for (int i = 0; i < boxes; i++) {
        karst_block block = blocks[random_next(random) % count];
        mesh_scene_fill(scene, random_box(random, 1 + 60 / (i + 3)), block);
    }
}

static void scatter_light(mesh_scene *scene, uint64_t *random) {
    for (karst_channel channel = 0; channel < KARST_CHANNEL_COUNT; channel++) {
        if (random_between(random, 0, 3) == 0)
            mesh_scene_light_evenly(scene, channel, (uint8_t)random_between(random, 0, 15));
        for (int i = random_between(random, -60, 100); i > 0; i--) {
            uint8_t level = (uint8_t)random_between(random, 0, 15);
            mesh_scene_light_box(scene, channel, random_box(random, i / 10), level);
        }
    }
}

static void check_random_scenes(void **state, int scenes, const karst_block *blocks, size_t count) {
    static const int BOXES[] = {900, 4, 60, 20};
    for (int i = 0; i < scenes; i++) {
        uint64_t random = count * 1000 + (uint64_t)i;
        mesh_scene *scene = begin_scene(state, blocks[(size_t)i % count]);
        scatter_blocks(scene, &random, BOXES[i % 4], blocks, count);
        scatter_light(scene, &random);
        check_scene(state, i % 3 != 2);
    }
}

static void opaque_cubes_match_the_reference(void **state) {
    static const karst_block BLOCKS[] = {KARST_AIR, STONE, KARST_AIR, DIRT, GRASS_BLOCK};
    check_random_scenes(state, 12, BLOCKS, LENGTH(BLOCKS));
}

static void fluids_match_the_reference(void **state) {
    static const karst_block BLOCKS[] = {STONE,     WATER,     LAVA,     KARST_AIR, STONE,   GLASS,
                                         WATER + 3, WATER + 7, LAVA + 2, WATER + 8, LAVA + 8};
    check_random_scenes(state, 12, BLOCKS, LENGTH(BLOCKS));
}

static void models_match_the_reference(void **state) {
    static const karst_block BLOCKS[] = {KARST_AIR, SLAB,      WATER,    TOP_SLAB, WET_SLAB,
                                         STONE,     STEP,      WET_POST, PANE,     PLANT,
                                         GLASS,     WATER + 3, KARST_AIR};
    check_random_scenes(state, 6, BLOCKS, LENGTH(BLOCKS));
}

static void floors_of_slabs_and_plants_take_a_narrow_quad_a_cell(void **state) {
    static const karst_block BLOCKS[] = {SLAB, PLANT};
    for (uint32_t i = 0; i < LENGTH(BLOCKS); i++) {
        mesh_scene *scene = begin_scene(state, STONE);
        mesh_scene_fill(scene, (karst_box){{-2, 9, -2}, EVERYWHERE.max}, KARST_AIR);
        mesh_scene_fill(scene, (karst_box){{-2, 9, -2}, {33, 9, 33}}, BLOCKS[i]);
        quad_counts counts = check_scene(state, true);
        assert_int_equal(counts.narrow, CHUNK_AREA + (BLOCKS[i] == PLANT));
        assert_int_equal(counts.wide, 0);
    }
}

static void every_kind_of_block_matches_the_reference(void **state) {
    karst_block blocks[ALL_BLOCKS + 1];
    for (size_t i = 0; i < LENGTH(blocks); i++)
        blocks[i] = (karst_block)i;
    check_random_scenes(state, 6, blocks, WATER + 1);
    check_random_scenes(state, 3, blocks, LENGTH(blocks));
}

static void white_noise_matches_the_reference(void **state) {
    uint64_t random = 1;
    mesh_scene *scene = begin_scene(state, KARST_AIR);
    for (int i = 0; i < SCENE_SPAN * SCENE_SPAN * SCENE_SPAN; i++)
        scene->cells[i / SCENE_SPAN / SCENE_SPAN][i / SCENE_SPAN % SCENE_SPAN][i % SCENE_SPAN] =
            (karst_block)random_between(&random, 0, i % 2 ? ALL_BLOCKS : TEST_BLOCK_COUNT);
    scatter_light(scene, &random);
    check_scene(state, true);
}

static void every_face_of_every_cell_fits(void **state) {
    mesh_scene *scene = begin_scene(state, KARST_AIR);
    for (int i = 0; i < CHUNK_VOLUME; i++)
        SCENE_AT(scene, i % 32, i / 1024, i / 32 % 32) =
            (i + i / 32 + i / 1024) % 2 ? GLASS : OAK_LEAVES;
    mesh_scene_light_evenly(scene, KARST_CHANNEL_BLUE, 1);
    assert_int_equal(check_scene(state, true).wide, CHUNK_VOLUME * KARST_FACE_COUNT);
}

static void a_box_in_the_open_is_six_quads(void **state) {
    static const karst_block BLOCKS[] = {STONE, GLASS, OAK_LEAVES};
    uint64_t random = 2;
    for (int i = 0; i < 6; i++) {
        karst_box box = box_overlap(box_grown(random_box(&random, 64 >> i), 1),
                                    chunk_box((karst_chunk_pos){0}));
        mesh_scene_fill(begin_scene(state, KARST_AIR), box, BLOCKS[i % 3]);
        assert_int_equal(check_scene(state, i % 2).narrow, 6);
    }
}

static void a_still_sea_is_a_surface_and_a_bed(void **state) {
    mesh_scene *scene = begin_scene(state, STONE);
    mesh_scene_fill(scene, (karst_box){{-2, 21, -2}, EVERYWHERE.max}, KARST_AIR);
    mesh_scene_fill(scene, (karst_box){{-2, 10, -2}, {33, 20, 33}}, WATER);
    quad_counts counts = check_scene(state, true);
    assert_int_equal(counts.narrow, 2);
    assert_int_equal(counts.wide, 0);
}

static void a_lava_lake_is_only_its_surface(void **state) {
    mesh_scene *scene = begin_scene(state, STONE);
    mesh_scene_fill(scene, (karst_box){{-2, 21, -2}, EVERYWHERE.max}, KARST_AIR);
    mesh_scene_fill(scene, (karst_box){{-2, 10, -2}, {33, 20, 33}}, LAVA);
    mesh_scene_fill(scene, (karst_box){{3, 5, 3}, {9, 14, 9}}, STONE);
    mesh_scene_fill(scene, (karst_box){{13, 2, 13}, {20, 4, 32}}, LAVA); /* a flooded cave */
    quad_counts counts = check_scene(state, true);
    assert_int_equal(counts.narrow, 1);
    assert_int_equal(counts.wide, 0);
}

static void light_does_not_leak_between_diagonal_walls(void **state) {
    mesh_scene *scene = begin_scene(state, STONE);
    karst_pos lit = {6, 5, 6};
    SCENE_AT(scene, 5, 5, 5) = SCENE_AT(scene, lit.x, lit.y, lit.z) = KARST_AIR;
    mesh_scene_light_box(scene, KARST_CHANNEL_RED, (karst_box){lit, lit}, 15);
    quad_counts counts = check_scene(state, true);
    assert_int_equal(counts.narrow, 6);
    assert_int_equal(counts.wide, 6);
}

static bool may_have_faces(const karst_blocks *blocks, karst_block all, karst_block above) {
    column *stack = column_create(NULL);
    assert_non_null(stack);
    for (int y = 0; y < 3; y++)
        assert_true(column_put(NULL, stack, y, chunk_of_block(blocks, y == 2 ? above : all)));
    neighbourhood around = {.blocks = blocks, .y = 1};
    for (int i = 0; i < 9; i++)
        around.columns[i / 3][i % 3] = stack;
    bool may = mesher_may_have_faces(&around);
    column_release(stack);
    return may;
}

static void buried_and_sunken_chunks_need_no_meshing(void **state) {
    const karst_blocks *blocks = ((fixture *)*state)->blocks;
    assert_false(may_have_faces(blocks, KARST_AIR, STONE));
    assert_false(may_have_faces(blocks, STONE, DIRT));
    assert_false(may_have_faces(blocks, WATER, WATER));
    assert_true(may_have_faces(blocks, STONE, WATER));
    assert_true(may_have_faces(blocks, WATER, KARST_AIR));
    assert_true(may_have_faces(blocks, OAK_LEAVES, OAK_LEAVES));
}

static void one_open_cell_beyond_any_side_makes_a_face(void **state) {
    for (karst_face side = 0; side < KARST_FACE_COUNT; side++) {
        int32_t end = (int32_t)side % 2 * CHUNK_MASK;
        karst_pos hole = karst_pos_beside((karst_pos){end, end, end}, side);
        SCENE_AT(begin_scene(state, STONE), hole.x, hole.y, hole.z) = KARST_AIR;
        assert_int_equal(check_scene(state, true).narrow, 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opaque_cubes_match_the_reference),
        cmocka_unit_test(fluids_match_the_reference),
        cmocka_unit_test(models_match_the_reference),
        cmocka_unit_test(floors_of_slabs_and_plants_take_a_narrow_quad_a_cell),
        cmocka_unit_test(every_kind_of_block_matches_the_reference),
        cmocka_unit_test(white_noise_matches_the_reference),
        cmocka_unit_test(every_face_of_every_cell_fits),
        cmocka_unit_test(a_box_in_the_open_is_six_quads),
        cmocka_unit_test(a_still_sea_is_a_surface_and_a_bed),
        cmocka_unit_test(a_lava_lake_is_only_its_surface),
        cmocka_unit_test(light_does_not_leak_between_diagonal_walls),
        cmocka_unit_test(buried_and_sunken_chunks_need_no_meshing),
        cmocka_unit_test(one_open_cell_beyond_any_side_makes_a_face),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
