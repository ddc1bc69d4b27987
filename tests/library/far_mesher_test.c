/* The far mesher against a reference that goes face by face. */
#include "hills.h"
#include "mesh/far_mesher.h"

#include <string.h>

enum { TALL = 72, SEA = 20 };

static const karst_box TILE = {{0, 0, 0}, {CHUNK_MASK, TALL - 1, CHUNK_MASK}};

typedef struct fixture {
    karst_blocks *blocks;
    far_mesher *work;
    relief shape;
    uint8_t drawn[KARST_FAR_GROUP_COUNT][TALL * CHUNK_AREA];
} fixture;

static const slab *slab_at(const relief *shape, karst_pos pos) {
    const pillar *cell = &shape->cells[pos.z + 1][pos.x + 1];
    for (uint32_t i = 0; i < cell->count; i++)
        if (cell->slabs[i].bottom <= pos.y && pos.y < cell->slabs[i].top)
            return &cell->slabs[i];
    return NULL;
}

static void add_slab(pillar *cell, int32_t bottom, int32_t top, karst_block surface, bool built) {
    cell->slabs[cell->count++] =
        (slab){(uint16_t)bottom, (uint16_t)top, surface, STONE, .built = built};
}

/* Ground, sea and things in the air, often the same as the pillar before. */
static void scatter(relief *shape, int32_t level, uint64_t *random) {
    *shape = (relief){.pos = {.level = level}, .datum = SEA};
    pillar cell = {0};
    for (int i = 0; i < RELIEF_SPAN * RELIEF_SPAN; i++) {
        if (random_between(random, 0, 3) == 0) {
            int32_t ground = random_between(random, 0, 36),
                    floating = random_between(random, 37, 70);
            cell.count = 0;
            if (floating < 55)
                add_slab(&cell, floating, floating + random_between(random, 1, 9), DIRT,
                         floating & 1);
            if (ground < SEA)
                add_slab(&cell, ground, SEA, WATER, false);
            if (ground > 0)
                add_slab(&cell, 0, ground, GRASS_BLOCK, false);
        }
        shape->cells[i / RELIEF_SPAN][i % RELIEF_SPAN] = cell;
    }
}

static karst_box cells_of(karst_far_quad quad) {
    karst_pos at = {(int32_t)(quad.low & 31), (int32_t)(quad.high & 16383),
                    (int32_t)(quad.low >> 5 & 31)};
    int32_t u = (int32_t)(quad.low >> 10 & 31), v = (int32_t)(quad.high >> 14 & 1023);
    uint32_t axis = (quad.low >> 26 & 7) / 2;
    return (karst_box){at,
                       {at.x + (axis == 0 ? 0 : u), at.y + (axis == 1 ? 0 : v),
                        at.z + (axis == 0   ? u
                                : axis == 1 ? v
                                            : 0)}};
}

static void count_drawn(fixture *test, const karst_far_mesh *mesh) {
    memset(test->drawn, 0, sizeof test->drawn);
    for (uint32_t group = 0; group < KARST_FAR_GROUP_COUNT; group++) {
        for (uint32_t i = mesh->starts[group]; i < mesh->starts[group + 1]; i++) {
            karst_far_quad quad = mesh->quads[i];
            karst_box cells = cells_of(quad);
            assert_int_equal(quad.low >> 26 & 7, group % KARST_FACE_COUNT);
            assert_true(group >= KARST_FAR_SKIRTS ||
                        (mesh->lowest <= cells.min.y && cells.max.y < mesh->highest));
            FOR_CELLS(pos, cells) {
                test->drawn[group][index_in_box(TILE, pos)]++;
                if (group == KARST_FACE_UP)
                    assert_int_equal(quad.low >> 15 & 2047, slab_at(&test->shape, pos)->surface);
            }
        }
    }
}

static void every_bare_face_and_skirt_is_drawn_once(void **state) {
    fixture *test = *state;
    uint64_t random = 15;
    for (int32_t level = 0; level <= 4; level++) {
        scatter(&test->shape, level, &random);
        karst_far_mesh *mesh = far_mesher_run(test->work, test->blocks, &test->shape);
        count_drawn(test, mesh);
        FOR_CELLS(pos, TILE) {
            bool solid = slab_at(&test->shape, pos);
            if (pos.y <= mesh->ground[pos.z * CHUNK_SIZE + pos.x])
                assert_true(solid == (pos.y < mesh->ground[pos.z * CHUNK_SIZE + pos.x]));
            for (karst_face face = 0; face < KARST_FACE_COUNT; face++) {
                karst_pos front = karst_pos_beside(pos, face);
                bool hidden = front.y < 0 || slab_at(&test->shape, front);
                bool edge = (front.x | front.z) & ~CHUNK_MASK;
                size_t at = index_in_box(TILE, pos);
                if (test->drawn[face][at] != (solid && !hidden && level > 0) ||
                    test->drawn[KARST_FAR_SKIRTS + face][at] != (solid && hidden && edge))
                    fail_msg("level %d: face %d of %d %d %d", level, face, pos.x, pos.y, pos.z);
            }
        }
        karst_free(mesh);
    }
}

static void terraces_keep_land_dry_and_seas_level(void **state) {
    fixture *test = *state;
    for (int32_t level = 1; level <= KARST_LEVEL_MAX; level++) {
        test->shape = (relief){.pos = {.level = level}, .datum = 139};
        for (int32_t x = 0; x < RELIEF_SPAN; x++) {
            if (x < 17)
                add_slab(&test->shape.cells[1][x], 122 + x, 139, WATER, false);
            add_slab(&test->shape.cells[1][x], 0, 122 + x, GRASS_BLOCK, false);
        }
        karst_free(far_mesher_run(test->work, test->blocks, &test->shape));
        for (int32_t x = 0; x < RELIEF_SPAN; x++) {
            slab top = test->shape.cells[1][x].slabs[0];
            assert_int_equal(top.surface, x < 17 ? WATER : GRASS_BLOCK);
            assert_in_range(top.top, 139, x < 17 ? 139 : 122 + x + (1 << level) / 4);
        }
    }
}

static void a_tall_post_stands_on_the_ground(void **state) {
    fixture *test = *state;
    test->shape = (relief){.pos = {.level = 5}, .post_count = 1};
    test->shape.posts[0] = (post){3, 4, .east = 3, .bottom = 70, .top = 3000, .block = OBSIDIAN};
    add_slab(&test->shape.cells[5][4], 0, 70, GRASS_BLOCK, false);
    karst_far_mesh *mesh = far_mesher_run(test->work, test->blocks, &test->shape);
    int32_t reached = mesh->ground[4 * CHUNK_SIZE + 3];
    for (uint32_t i = mesh->starts[KARST_FACE_WEST]; i < mesh->starts[KARST_FACE_EAST]; i++) {
        if ((mesh->quads[i].low >> 29 & 3) != KARST_FAR_POST)
            continue;
        assert_int_equal(cells_of(mesh->quads[i]).min.y, reached);
        reached = cells_of(mesh->quads[i]).max.y + 1;
    }
    assert_int_equal(reached, 3000);
    assert_int_equal(mesh->highest, 3000);
    karst_free(mesh);
}

int main(void) {
    static fixture test;
    test.blocks = test_blocks_create();
    test.work = far_mesher_create(NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(every_bare_face_and_skirt_is_drawn_once, &test),
        cmocka_unit_test_prestate(terraces_keep_land_dry_and_seas_level, &test),
        cmocka_unit_test_prestate(a_tall_post_stands_on_the_ground, &test),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    far_mesher_destroy(test.work);
    karst_blocks_destroy(test.blocks);
    return failed;
}
