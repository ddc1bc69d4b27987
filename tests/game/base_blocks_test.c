#include "scratch_pack.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

static pack_set *packs;
static karst_blocks *blocks;

static int load(void **state) {
    (void)state;
    size_t count = 0;
    assert_ok(packs = pack_load((const char *[]){BASE_PACK}, 1, &error));
    const karst_block_def *defs = pack_blocks(packs, &count);
    assert_ok(blocks = karst_blocks_create(NULL, defs, count, &error));
    return 0;
}

static int unload(void **state) {
    (void)state;
    karst_blocks_destroy(blocks);
    pack_destroy(packs);
    return 0;
}

static const karst_block_def *def(const char *name) {
    karst_block block = block_named(blocks, name);
    return karst_blocks_def(blocks, block);
}

static pack_material material(const char *name, karst_face face) {
    return pack_materials(packs, &(size_t){0})[def(name)->materials[face]];
}

static void the_commonest_blocks_of_minecraft_builds_are_there(void **state) {
    (void)state;
    char names[] =
        "activator_rail andesite anvil barrel birch_door birch_fence birch_planks birch_slab "
        "birch_stairs birch_trapdoor blue_orchid bookshelf brewing_stand campfire carrots "
        "cauldron chain chest cobblestone cobblestone_slab cobblestone_stairs cobblestone_wall "
        "comparator composter crafting_table crimson_fence crimson_planks crimson_stem "
        "crimson_trapdoor dandelion dark_oak_fence dark_oak_log dark_oak_planks dark_oak_slab "
        "dark_oak_stairs dark_oak_trapdoor dark_prismarine_stairs diorite dirt enchanting_table "
        "farmland fire flower_pot furnace glass glass_pane glowstone granite grass grass_block "
        "green_concrete hay_block hopper iron_bars jukebox ladder lantern lectern lever "
        "light_blue_wool light_gray_wool lime_stained_glass loom mossy_cobblestone netherrack "
        "note_block oak_door oak_fence oak_leaves oak_log oak_planks oak_slab oak_stairs "
        "oak_trapdoor observer orange_wool pink_tulip piston polished_andesite polished_diorite "
        "red_bed red_carpet red_nether_brick_slab red_nether_brick_stairs redstone_block "
        "redstone_lamp redstone_torch redstone_wall_torch redstone_wire repeater sand slime_block "
        "smooth_stone smooth_stone_slab spruce_door spruce_fence spruce_fence_gate spruce_leaves "
        "spruce_log spruce_planks spruce_slab spruce_stairs spruce_trapdoor sticky_piston stone "
        "stone_brick_slab stone_brick_stairs stone_brick_wall stone_bricks stone_button "
        "stripped_spruce_log sweet_berry_bush torch wall_torch water white_concrete "
        "white_stained_glass white_stained_glass_pane white_terracotta white_wall_banner ";
    int count = 0;
    char *rest = NULL;
    for (char *name = strtok_r(names, " ", &rest); name; name = strtok_r(NULL, " ", &rest), count++)
        assert_int_not_equal(def(name)->materials[KARST_FACE_UP], 0);
    assert_int_equal(count, 120);
}

static void other_packs_have_room(void **state) {
    (void)state;
    size_t count = 0;
    pack_textures(packs, &count);
    assert_in_range(count, 1, PACK_TEXTURE_LIMIT - 15);
    pack_materials(packs, &count);
    assert_in_range(count, 1, KARST_MATERIAL_LIMIT - 512);
    karst_blocks_models(blocks, &count);
    assert_in_range(count, 1, UINT16_MAX / 2);
}

static void usual_states_are_those_of_minecraft(void **state) {
    (void)state;
    static const char *const NAMES[] = {
        "birch_door[facing=north,half=lower,hinge=left,open=false,powered=false]",
        "brick_wall[east=none,north=none,south=none,up=true,waterlogged=false,west=none]",
        "oak_leaves[distance=7,persistent=false,waterlogged=false]",
        "spruce_log[axis=y]",
        "stone_button[face=wall,facing=north,powered=false]",
        "stone_stairs[facing=north,half=bottom,shape=straight,waterlogged=false]",
    };
    for (size_t i = 0; i < LENGTH(NAMES); i++) {
        char kind[32] = "";
        memcpy(kind, NAMES[i], strcspn(NAMES[i], "["));
        assert_string_equal(def(kind)->name, NAMES[i]);
    }
}

/* In texels. */
static bool stops_at(const karst_block_def *block, const int point[3]) {
    for (size_t i = 0; i < block->collision_count; i++) {
        int inside = 0;
        for (int axis = 0; axis < 3; axis++) {
            float at = ((float)point[axis] + 0.5F) / 16;
            inside += at > block->collision[i].min[axis] && at < block->collision[i].max[axis];
        }
        if (inside == 3)
            return true;
    }
    return false;
}

static void shapes_lie_where_their_states_say(void **state) {
    (void)state;
    static const struct {
        const char *name;
        int solid[3], open[3];
    } CASES[] = {
        {"oak_slab[type=top]", {8, 12, 8}, {8, 4, 8}},
        {"oak_stairs[facing=east]", {12, 12, 8}, {4, 12, 8}},
        {"oak_stairs[shape=outer_left]", {4, 12, 4}, {12, 12, 4}},
        {"oak_stairs[facing=south,half=top,shape=inner_right]", {4, 4, 4}, {12, 4, 4}},
        {"oak_door", {8, 8, 15}, {8, 8, 0}},
        {"oak_door[open=true]", {0, 8, 8}, {8, 8, 15}},
        {"oak_door[facing=east,hinge=right,open=true]", {8, 8, 15}, {8, 8, 0}},
        {"oak_trapdoor[half=top]", {8, 15, 8}, {8, 0, 8}},
        {"oak_trapdoor[facing=west,open=true]", {15, 8, 8}, {0, 8, 8}},
        {"oak_fence[west=true]", {0, 23, 8}, {15, 8, 8}},
        {"oak_fence_gate[facing=east]", {8, 23, 0}, {0, 8, 8}},
        {"brick_wall[north=low,south=low,up=false]", {8, 23, 15}, {4, 8, 8}},
        {"glass_pane[east=true]", {15, 8, 8}, {0, 8, 8}},
        {"glass_pane[north=true,west=true]", {0, 8, 8}, {8, 8, 15}},
        {"ladder[facing=south]", {8, 8, 0}, {8, 8, 15}},
    };
    for (size_t i = 0; i < LENGTH(CASES); i++)
        if (!stops_at(def(CASES[i].name), CASES[i].solid) ||
            stops_at(def(CASES[i].name), CASES[i].open))
            fail_msg("%s is out of place", CASES[i].name);
}

static void water_stands_in_what_is_not_full(void **state) {
    (void)state;
    const karst_block_def *wet = def("stone_slab[waterlogged=true]");
    assert_int_equal(wet->fluid, KARST_FLUID_WATER);
    assert_int_equal(wet->dims[KARST_CHANNEL_SKY], KARST_LIGHT_MAX);
    assert_memory_equal(def("ladder[waterlogged=true]")->dims, def("water")->dims,
                        sizeof wet->dims);
    assert_int_equal(wet->materials[KARST_FACE_UP], def("stone")->materials[KARST_FACE_UP]);
    assert_int_equal(def("stone_slab")->fluid, KARST_FLUID_NONE);
    assert_int_equal(def("stone_slab[type=double,waterlogged=true]")->fluid, KARST_FLUID_NONE);
}

static void the_grain_of_a_log_follows_its_axis(void **state) {
    (void)state;
    assert_int_equal(material("oak_log[axis=z]", KARST_FACE_NORTH).layer,
                     material("oak_log", KARST_FACE_UP).layer);
    assert_int_equal(material("oak_log[axis=z]", KARST_FACE_UP).turns, 0);
    assert_int_equal(material("oak_log[axis=z]", KARST_FACE_WEST).turns, 1);
    assert_int_equal(material("oak_log[axis=x]", KARST_FACE_UP).turns, 1);
}

static void colors_are_what_they_are_named(void **state) {
    (void)state;
    size_t count = 0;
    size_t colors = 0;
    const karst_block_def *defs = pack_blocks(packs, &count);
    for (size_t i = 0; i < count; i++) {
        if (strncmp(defs[i].name, "color[", 6) != 0)
            continue;
        char name[32];
        pack_material worn = material(defs[i].name, KARST_FACE_UP);
        (void)snprintf(name, sizeof name, "color[rgb=%02x%02x%02x]", worn.tint[0], worn.tint[1],
                       worn.tint[2]);
        assert_string_equal(defs[i].name, name);
        colors++;
    }
    assert_int_equal(colors, 737);
    assert_string_equal(def("color[rgb=FF8000]")->name, "color[rgb=ff8000]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_commonest_blocks_of_minecraft_builds_are_there),
        cmocka_unit_test(other_packs_have_room),
        cmocka_unit_test(usual_states_are_those_of_minecraft),
        cmocka_unit_test(shapes_lie_where_their_states_say),
        cmocka_unit_test(water_stands_in_what_is_not_full),
        cmocka_unit_test(the_grain_of_a_log_follows_its_axis),
        cmocka_unit_test(colors_are_what_they_are_named),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
