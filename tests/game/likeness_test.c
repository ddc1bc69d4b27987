/* Blocks that nobody defines, beside those of the base pack. */
#include "support/test.h"

#include "pack/pack.h"
#include "voxel/block_states.h"

static int begin(void **state) {
    pack_set *packs = pack_load((const char *[]){KARST_SOURCE_DIR "/packs/base"}, 1, NULL);
    size_t count = 0;
    const karst_block_def *defs = packs ? pack_blocks(packs, &count) : NULL;
    *state = defs ? karst_blocks_create(NULL, defs, count, NULL) : NULL;
    pack_destroy(packs);
    return *state == NULL;
}

static karst_block interned(karst_blocks *blocks, const char *name) {
    karst_block block = KARST_AIR;
    assert_ok(blocks_intern(blocks, name, &block, &error));
    return block;
}

static void strangers_copy_the_nearest_block_by_name_and_states(void **state) {
    static const char *const PAIRS[][2] = {
        {"polished_blackstone_brick_stairs[facing=west,half=top]",
         "deepslate_tile_stairs[facing=west,half=top]"},
        {"mod:steps[facing=east,half=bottom,shape=inner_left]",
         "stone_stairs[facing=east,shape=inner_left]"},
        {"mod:birch_slab[type=top]", "birch_slab[type=top]"},
        {"stripped_cherry_wood[axis=z]", "stripped_birch_wood[axis=z]"},
        {"light_blue_glazed_terracotta[facing=south]", "light_blue_terracotta"},
        {"soul_wall_torch[facing=east]", "wall_torch[facing=east]"},
        {"chain_command_block", "orange_terracotta"},
        {"oak_log[axis=x,mossy=true]", "oak_log[axis=x]"},
        {"water[level=12]", "water[level=8]"},
        {"mod:cobweb", "cobweb"},
        {"glow_lichen[down=false,east=true]", "vine[east=true]"},
        {"mod:rock/raw/granite", "granite"},
        {"mod:thing", "stone"},
    };
    karst_blocks *blocks = *state;
    for (size_t i = 0; i < LENGTH(PAIRS); i++) {
        karst_block stranger = interned(blocks, PAIRS[i][0]), like = interned(blocks, PAIRS[i][1]);
        const karst_block_def *own = karst_blocks_def(blocks, stranger);
        const karst_block_def *model = karst_blocks_def(blocks, like);
        assert_string_equal(own->name, PAIRS[i][0]);
        assert_string_equal(karst_blocks_def(blocks, karst_blocks_likeness(blocks, stranger))->name,
                            model->name);
        assert_ptr_equal(own->model, model->model);
        assert_ptr_equal(own->collision, model->collision);
        assert_memory_equal(own->materials, model->materials, sizeof own->materials);
        assert_memory_equal(own->dims, model->dims, sizeof own->dims);
        assert_false(own->needs_support);
    }
}

static void a_strange_door_opens_and_stays_itself(void **state) {
    karst_blocks *blocks = *state;
    karst_block shut = interned(blocks, "cherry_door[half=lower,open=false]");
    karst_block open = block_with(blocks, shut, "open", "true");
    assert_string_equal(karst_blocks_def(blocks, open)->name, "cherry_door[half=lower,open=true]");
    assert_int_equal(karst_blocks_kind(blocks, open), karst_blocks_kind(blocks, shut));
    assert_int_equal(block_with(blocks, shut, "open", "ajar"), shut);
}

static void a_light_block_glows_unseen(void **state) {
    const karst_block_def *def = karst_blocks_def(*state, interned(*state, "light[level=7]"));
    assert_true(def->model && def->model_quad_count == 0 && def->passable);
    assert_memory_equal(def->glow, ((uint8_t[]){7, 7, 7}), sizeof def->glow);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strangers_copy_the_nearest_block_by_name_and_states),
        cmocka_unit_test(a_strange_door_opens_and_stays_itself),
        cmocka_unit_test(a_light_block_glows_unseen),
    };
    return cmocka_run_group_tests(tests, begin, test_blocks_end);
}
