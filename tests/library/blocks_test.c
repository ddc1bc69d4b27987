#include "support/test.h"
#include "voxel/block_states.h"

#include <string.h>

static void names_are_read_as_people_type_them(void **state) {
    (void)state;
    const karst_block_def defs[] = {{.name = "stone"},
                                    {.name = "slab[type=bottom,wet=false]"},
                                    {.name = "slab[type=top,wet=false]"},
                                    {.name = "slab[type=top,wet=true]"}};
    karst_blocks *blocks = karst_blocks_create(NULL, defs, LENGTH(defs), NULL);
    const struct {
        const char *text;
        karst_block block;
    } cases[] = {{"air", KARST_AIR}, {"Minecraft:STONE", 1}, {"stone[]", 1},
                 {"slab", 2},        {"slab[type=top]", 3},  {"slab[Wet=True,type=top]", 4}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        karst_block block = UINT16_MAX;
        assert_ok(karst_blocks_parse(blocks, cases[i].text, &block, &error));
        assert_int_equal(block, cases[i].block);
    }
    assert_int_equal(karst_blocks_kind(blocks, 4), 2);

    const char *const wrong[] = {"",           "ston",           "stone[",
                                 "stone[a=b]", "slab[type=top",  "slab[type=top]x",
                                 "slab[type]", "slab[wet=true]", "slab[type=top,type=top]"};
    for (size_t i = 0; i < LENGTH(wrong); i++) {
        karst_block block = 0;
        karst_error error = {0};
        assert_false(karst_blocks_parse(blocks, wrong[i], &block, &error));
        assert_int_not_equal(error.code, KARST_OK);
    }
    const char *const told[][2] = {{"stone[a=b]", "stone has no states"},
                                   {"slab[half=top]", "its states are type, wet"},
                                   {"slab[type=up]", "no type=up; the values are bottom, top"},
                                   {"slab[wet=true]", "those values together"}};
    for (size_t i = 0; i < LENGTH(told); i++) {
        karst_error error = {0};
        assert_false(karst_blocks_parse(blocks, told[i][0], &(karst_block){0}, &error));
        assert_non_null(strstr(error.message, told[i][1]));
    }

    karst_block_choice choice;
    assert_ok(karst_blocks_choose(blocks, "slab[type=top]", &choice, &error));
    assert_int_equal(choice.unsaid & 3, block_state_bit(blocks, 3, "wet"));
    assert_true(block_state_is(blocks, 3, "type", "top"));
    assert_false(block_state_is(blocks, 3, "type", "to"));
    assert_int_equal(block_with(blocks, 3, "wet", "true"), 4);
    assert_int_equal(block_with(blocks, 3, "type", "bottom"), 2);
    assert_int_equal(block_with(blocks, 3, "type", "double"), 3);
    assert_int_equal(block_with(blocks, 1, "type", "top"), 1);
    karst_blocks_destroy(blocks);
}

static void models_are_stored_once_with_what_follows_from_them(void **state) {
    (void)state;
    const karst_model_quad quads[] = {
        {{{0, 0, 0}, {0.5F, 0, 0}, {0.5F, 0, 1}, {0, 0, 1}}, .face = KARST_FACE_DOWN},
        {{{0.5F, 0, 0}, {1, 0, 0}, {1, 0, 1}, {0.5F, 0, 1}}, .face = KARST_FACE_DOWN},
        {{{0, 0.5F, 1}, {1, 0.5F, 1}, {1, 0.5F, 0}, {0, 0.5F, 0}}, .face = KARST_FACE_UP},
        {{{0, 0, 1}, {1, 0, 1}, {1, 0.5F, 1}, {0, 0.5F, 1}}, .face = KARST_FACE_SOUTH}};
    const karst_block_def defs[] = {
        {.name = "slab[wet=false]", .model = quads, .model_quad_count = 4},
        {.name = "sliver", .model = quads, .model_quad_count = 1},
        {.name = "slab[wet=true]",
         .model = quads,
         .model_quad_count = 4,
         .fluid = KARST_FLUID_WATER},
        {.name = "water", .fluid = KARST_FLUID_WATER}};
    karst_blocks *blocks = karst_blocks_create(NULL, defs, LENGTH(defs), NULL);
    const block_info *wet = block_info_of(blocks, 3);
    assert_int_equal(blocks->model_count, 1 + 4 + 1);
    assert_int_equal(wet->covered_sides, 1 << KARST_FACE_DOWN);
    assert_int_equal(block_info_of(blocks, 2)->covered_sides, 0);
    const uint8_t sides[] = {KARST_FACE_DOWN, KARST_FACE_DOWN, KARST_FACE_COUNT, KARST_FACE_SOUTH};
    assert_memory_equal(blocks->model_sides + wet->first_model_quad, sides, sizeof sides);
    const karst_cell_box lower_half = {{0, 0, 0}, {1, 0.5F, 1}};
    assert_memory_equal(wet->def.collision, &lower_half, sizeof lower_half);
    assert_false(wet->def.passable);
    assert_int_equal(blocks->sources[KARST_FLUID_WATER], 4);
    assert_int_equal(block_info_of(blocks, 1)->next_state, 3);
    karst_blocks_destroy(blocks);
}

static void bad_definitions_are_refused_by_name(void **state) {
    (void)state;
    const karst_block_def wrong[] = {
        {.name = "good"},
        {.name = "Loud"},
        {.name = "slab[b=1,a=2]"},
        {.name = "slab[a=1,a=2]"},
        {.name = "slab[a=]"},
        {.name = "slab[]"},
        {.name = "slab[a=1"},
        {.name = "high", .outline = &(karst_cell_box){.max = {1, 1.5F, 1}}, .outline_count = 1},
        {.name = "sun", .glow = {16}},
        {.name = "many", .materials = {KARST_MATERIAL_LIMIT}},
        {.name = "hollow", .model_quad_count = 2}};
    for (size_t i = 0; i < LENGTH(wrong); i++) {
        const karst_block_def defs[] = {{.name = "good"}, wrong[i]};
        karst_error error = {0};
        assert_null(karst_blocks_create(NULL, defs, LENGTH(defs), &error));
        assert_non_null(strstr(error.message, wrong[i].name));
    }
}

static void unknown_blocks_keep_their_names(void **state) {
    (void)state;
    karst_blocks *blocks = test_blocks_create();
    karst_block first = 0, again = 0;
    assert_ok(blocks_intern(blocks, "other:vase[size=2]", &first, &error));
    assert_ok(blocks_intern(blocks, "other:vase[size=2]", &again, &error));
    assert_int_equal(first, again);
    assert_string_equal(karst_blocks_def(blocks, first)->name, "other:vase[size=2]");
    assert_int_equal(karst_blocks_count(blocks), TEST_BLOCK_COUNT + 1);
    assert_false(blocks_intern(blocks, "not a name", &again, NULL));
    karst_blocks_destroy(blocks);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_read_as_people_type_them),
        cmocka_unit_test(models_are_stored_once_with_what_follows_from_them),
        cmocka_unit_test(bad_definitions_are_refused_by_name),
        cmocka_unit_test(unknown_blocks_keep_their_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
