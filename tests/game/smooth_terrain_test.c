/* The base pack's smooth terrain, beside the one of cubes. */
#include "library/hills.h"
#include "scratch_pack.h"
#include "voxel/ground.h"
#include "world/access.h"

#include <math.h>
#include <stdlib.h>

enum { SEED = 1, SEA_LEVEL = 128, TALL = 320 };

static karst_world *create(const pack_set *packs, const char *terrain) {
    karst_world_def def = {.threads = KARST_THREADS_NONE, .seed = SEED};
    def.blocks = pack_blocks(packs, &def.block_count);
    assert_ok(def.recipe = pack_terrain(packs, terrain, &error));
    karst_world *world = NULL;
    assert_ok(world = karst_world_create(&def, &error));
    return world;
}

static void close_world(karst_world *world) {
    assert_ok(karst_world_close(world, &error));
}

static karst_box box_at(karst_world *world, const char *place) {
    karst_pos at = {0};
    assert_ok(karst_world_locate(world, place, at, &at, &error));
    return (karst_box){{at.x - 16, 0, at.z - 16}, {at.x + 15, TALL, at.z + 15}};
}

static const chunk *chunk_holding(karst_world *world, karst_pos pos) {
    const column *stack = NULL;
    assert_ok(stack = world_need_column(world, column_at(pos), &error));
    return column_chunk(stack, pos.y >> CHUNK_SHIFT);
}

static const block_info *info_at(karst_world *world, karst_pos pos) {
    return block_info_of(karst_world_blocks(world),
                         chunk_get(chunk_holding(world, pos), cell_index(pos)));
}

static float density_at(karst_world *world, karst_pos pos) {
    return gap_density(
        chunk_gap(karst_world_blocks(world), chunk_holding(world, pos), cell_index(pos)));
}

static void it_is_the_same_land_but_for_roots(void **state) {
    karst_world *cubes = create(*state, "default");
    karst_world *smooth = create(*state, "smooth");
    static const char *const PLACES[] = {"forest", "hut"};
    for (size_t i = 0; i < LENGTH(PLACES); i++) {
        karst_box box = box_at(cubes, PLACES[i]);
        karst_block *expected = hills_read(cubes, box), *got = hills_read(smooth, box);
        size_t roots = 0;
        FOR_CELLS(pos, box) {
            size_t at = index_in_box(box, pos);
            if (got[at] == expected[at])
                continue;
            assert_int_equal(got[at], got[index_in_box(box, karst_pos_beside(pos, KARST_FACE_UP))]);
            assert_false(info_at(smooth, pos)->smooth);
            roots++;
        }
        assert_in_range(roots, 1, CHUNK_AREA);
        free(expected);
        free(got);
    }
    close_world(smooth);
    close_world(cubes);
}

/* Wherever the surface passes between two cells, of hills, cliffs and caves alike. */
static void its_density_is_about_a_distance(void **state) {
    karst_world *world = create(*state, "smooth");
    static const char *const PLACES[] = {"plains", "karst", "badlands"};
    for (size_t i = 0; i < LENGTH(PLACES); i++) {
        karst_box box = box_at(world, PLACES[i]);
        box.min.y = 2;
        size_t crossings = 0, good = 0;
        FOR_CELLS(pos, box) {
            float own = density_at(world, pos), squared = 0;
            if (own >= 0 || own < -0.5F)
                continue;
            for (karst_face side = 0; side < KARST_FACE_COUNT; side += 2) {
                float rise = density_at(world, karst_pos_beside(pos, side)) -
                             density_at(world, karst_pos_beside(pos, side + 1));
                squared += rise * rise;
            }
            crossings++;
            good += fabsf(sqrtf(squared) / 2 - 1) < 0.25F;
        }
        assert_in_range(good, crossings * 8 / 10 + 1, crossings);
    }
    close_world(world);
}

static void ground_under_the_seas_surface_is_awash(void **state) {
    karst_world *world = create(*state, "smooth");
    karst_box box = box_grown(box_at(world, "shore"), 32);
    box.min.y = box.max.y = SEA_LEVEL - 1;
    size_t shallows = 0;
    FOR_CELLS(pos, box) {
        const block_info *info = info_at(world, pos);
        int32_t top = 0;
        assert_ok(karst_world_height(world, pos.x, pos.z, &top, &error));
        if (info->smooth && top == pos.y && density_at(world, pos) > -0.3F) {
            assert_true(info->awash);
            shallows++;
        }
    }
    assert_true(shallows > 0);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_the_same_land_but_for_roots),
        cmocka_unit_test(its_density_is_about_a_distance),
        cmocka_unit_test(ground_under_the_seas_surface_is_awash),
    };
    return cmocka_run_group_tests(tests, base_pack_begin, base_pack_end);
}
