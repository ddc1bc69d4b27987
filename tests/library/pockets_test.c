#include "mesh/mesher.h"
#include "support/test.h"

#include <string.h>

typedef struct cave {
    karst_block cells[CHUNK_VOLUME];
    bool seen[CHUNK_VOLUME];
    karst_pos stack[CHUNK_VOLUME];
    karst_pocket pockets[KARST_POCKET_LIMIT];
    uint32_t pocket_count;
} cave;

static bool is_open(const cave *plain, karst_pos pos) {
    return plain->cells[cell_index(pos)] != STONE && !plain->seen[cell_index(pos)];
}

static void flood(cave *plain, karst_pos start, karst_pocket *pocket) {
    size_t count = 0;
    plain->stack[count++] = start;
    plain->seen[cell_index(start)] = true;
    while (count > 0) {
        karst_pos pos = plain->stack[--count];
        for (karst_face face = 0; face < KARST_FACE_COUNT; face++) {
            karst_pos next = karst_pos_beside(pos, face);
            if ((next.x | next.y | next.z) & ~CHUNK_MASK) {
                int32_t u = face / 2 == 0 ? pos.z : pos.x, v = face / 2 == 1 ? pos.z : pos.y;
                pocket->openings[face] |= UINT64_C(1) << (v / 4 * 8 + u / 4);
            } else if (is_open(plain, next)) {
                plain->seen[cell_index(next)] = true;
                plain->stack[count++] = next;
            }
        }
    }
}

/* In the mesher's order: from the top down, by their first cell on a side. */
static void find_plainly(cave *plain) {
    memset(plain->seen, 0, sizeof plain->seen);
    memset(plain->pockets, 0, sizeof plain->pockets);
    plain->pocket_count = 0;
    for (int32_t i = 0; i < CHUNK_VOLUME; i++) {
        karst_pos pos = {i % CHUNK_SIZE, CHUNK_MASK - i / CHUNK_AREA, i / CHUNK_SIZE % CHUNK_SIZE};
        bool on_side = !(pos.x % CHUNK_MASK && pos.y % CHUNK_MASK && pos.z % CHUNK_MASK);
        if (!on_side || !is_open(plain, pos))
            continue;
        if (plain->pocket_count < KARST_POCKET_LIMIT)
            plain->pocket_count++;
        flood(plain, pos, &plain->pockets[plain->pocket_count - 1]);
    }
}

static uint32_t check_pockets(cave *plain) {
    karst_blocks *blocks = test_blocks_create();
    const chunk *cells = chunk_of_cells(blocks, plain->cells);
    assert_non_null(cells);
    find_plainly(plain);
    for (karst_simd simd = KARST_SIMD_PLAIN; simd < KARST_SIMD_COUNT; simd++) {
        if (!karst_simd_available(simd))
            continue;
        mesher *work = mesher_create(NULL, simd);
        assert_non_null(work);
        for (int again = 0; again < 2; again++) {
            karst_mesh mesh = {0};
            mesher_find_pockets(work, cells->opaque, &mesh);
            assert_int_equal(mesh.pocket_count, plain->pocket_count);
            assert_memory_equal(mesh.pockets, plain->pockets, sizeof mesh.pockets);
        }
        mesher_destroy(work);
    }
    chunk_release(cells);
    karst_blocks_destroy(blocks);
    return plain->pocket_count;
}

static cave *solid_cave(karst_block block) {
    static cave plain;
    for (int i = 0; i < CHUNK_VOLUME; i++)
        plain.cells[i] = block;
    return &plain;
}

static void chunks_of_one_block_have_one_pocket_or_none(void **state) {
    (void)state;
    assert_int_equal(check_pockets(solid_cave(STONE)), 0);
    assert_int_equal(check_pockets(solid_cave(KARST_AIR)), 1);
    assert_int_equal(check_pockets(solid_cave(WATER)), 1);
}

static void winding_tunnels_match_a_plain_flood_fill(void **state) {
    (void)state;
    uint64_t random = 1;
    for (int tunnels = 1; tunnels <= 24; tunnels++) {
        cave *plain = solid_cave(STONE);
        for (int i = 0; i < tunnels; i++) {
            karst_pos pos = {random_between(&random, 0, 31), random_between(&random, 0, 31),
                             random_between(&random, 0, 31)};
            karst_face way = KARST_FACE_UP;
            for (int step = 0; step < 300 / tunnels; step++, pos = karst_pos_beside(pos, way)) {
                plain->cells[cell_index(pos)] = step % 7 ? KARST_AIR : GLASS;
                if (random_between(&random, 0, 5) == 0)
                    way = (karst_face)random_between(&random, 0, KARST_FACE_COUNT - 1);
            }
        }
        check_pockets(plain);
    }
}

static void pockets_past_the_limit_are_merged(void **state) {
    (void)state;
    uint64_t random = 2;
    for (int percent_open = 10; percent_open <= 70; percent_open += 20) {
        cave *plain = solid_cave(STONE);
        for (int i = 0; i < CHUNK_VOLUME; i++)
            if (random_between(&random, 0, 99) < percent_open)
                plain->cells[i] = KARST_AIR;
        assert_int_equal(check_pockets(plain), KARST_POCKET_LIMIT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chunks_of_one_block_have_one_pocket_or_none),
        cmocka_unit_test(winding_tunnels_match_a_plain_flood_fill),
        cmocka_unit_test(pockets_past_the_limit_are_merged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
