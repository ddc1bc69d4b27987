#include "support/test.h"
#include "voxel/blocks.h"

#include <string.h>

static void names_are_read_as_people_type_them(void **state) {
    (void)state;
    const karst_block_def defs[] = {{.name = "stone"},
                                    {.name = "slab[type=bottom,wet=false]"},
                                    {.name = "slab[type=top,wet=false]"},
                                    {.name = "slab[type=top,wet=true]"}};
    karst_blocks *blocks = karst_blocks_create(defs, LENGTH(defs), NULL);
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
    karst_blocks_destroy(blocks);
}

static void bad_definitions_are_refused_by_name(void **state) {
    (void)state;
    const karst_block_def wrong[] = {{.name = "good"},
                                     {.name = "Loud"},
                                     {.name = "slab[b=1,a=2]"},
                                     {.name = "sun", .glow = {16}},
                                     {.name = "many", .materials = {KARST_MATERIAL_LIMIT}},
                                     {.name = "hollow", .model_quad_count = 2}};
    for (size_t i = 0; i < LENGTH(wrong); i++) {
        const karst_block_def defs[] = {{.name = "good"}, wrong[i]};
        karst_error error = {0};
        assert_null(karst_blocks_create(defs, LENGTH(defs), &error));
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
        cmocka_unit_test(bad_definitions_are_refused_by_name),
        cmocka_unit_test(unknown_blocks_keep_their_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
