#include "karst/recipe.h"
#include "scratch_pack.h"
#include "support/test.h"

#include <png.h>
#include <string.h>

static pack_set *load(void **state, const char *init) {
    pack_set *packs = NULL;
    assert_ok(packs = scratch_pack_load(*state, init, &error));
    return packs;
}

/* The block that a user's name stands for in the library's table. */
static karst_block number(const pack_set *packs, const char *name) {
    size_t count = 0;
    const karst_block_def *defs = pack_blocks(packs, &count);
    karst_blocks *blocks = NULL;
    karst_block block = KARST_AIR;
    assert_ok(blocks = karst_blocks_create(NULL, defs, count, &error));
    assert_ok(karst_blocks_parse(blocks, name, &block, &error));
    karst_blocks_destroy(blocks);
    return block;
}

static const karst_block_def *def(const pack_set *packs, const char *name) {
    return &pack_blocks(packs, &(size_t){0})[number(packs, name) - 1];
}

static pack_material material(const pack_set *packs, const char *name, karst_face face) {
    return pack_materials(packs, &(size_t){0})[def(packs, name)->materials[face]];
}

static const uint8_t *texels(const pack_set *packs, const char *name) {
    size_t layer = material(packs, name, KARST_FACE_UP).layer;
    return pack_textures(packs, &(size_t){0}) + layer * PACK_TEXTURE_BYTES;
}

static void the_base_blocks_are_what_players_expect(void **state) {
    pack_set *packs = load(state, "");
    assert_true(def(packs, "bedrock")->unbreakable);
    assert_int_equal(def(packs, "glowstone")->glow[0], KARST_LIGHT_MAX);
    assert_int_equal(def(packs, "oak_leaves")->pass, KARST_PASS_CUTOUT);
    assert_int_equal(def(packs, "lava")->pass, KARST_PASS_OPAQUE);
    assert_int_equal(def(packs, "water[level=8]")->fluid_level, KARST_FLUID_FALLING);
    assert_int_equal(def(packs, "wall_torch[facing=east]")->support, KARST_FACE_WEST);
    assert_string_equal(def(packs, "torch")->placed_as, "wall_torch");
    assert_string_equal(pack_block_title(packs, number(packs, "oak_planks")), "Oak Planks");
    assert_null(pack_block_title(packs, KARST_AIR));
    assert_null(pack_block_title(packs, KARST_BLOCK_LIMIT - 1));

    assert_int_equal(material(packs, "stone", KARST_FACE_UP).flags, 0);
    assert_int_equal(material(packs, "water", KARST_FACE_UP).flags, PACK_MATERIAL_WATER);
    assert_int_equal(material(packs, "lava", KARST_FACE_UP).flags,
                     PACK_MATERIAL_LAVA | PACK_MATERIAL_EMISSIVE);
    const uint16_t *grass = def(packs, "grass_block")->materials;
    assert_int_equal(grass[KARST_FACE_DOWN], def(packs, "dirt")->materials[KARST_FACE_UP]);
    assert_int_equal(grass[KARST_FACE_EAST], grass[KARST_FACE_NORTH]);
    assert_int_not_equal(grass[KARST_FACE_EAST], grass[KARST_FACE_UP]);
    pack_destroy(packs);
}

static void furnishings_follow_their_states(void **state) {
    pack_set *packs = load(state, "");
    assert_int_equal(def(packs, "lantern[hanging=true]")->support, KARST_FACE_UP);
    assert_int_equal(def(packs, "lever[face=wall,facing=west]")->support, KARST_FACE_EAST);
    assert_int_equal(def(packs, "campfire")->glow[0], KARST_LIGHT_MAX);
    assert_int_equal(def(packs, "campfire[lit=false]")->glow[0], 0);
    assert_int_equal(def(packs, "chest[waterlogged=true]")->fluid, KARST_FLUID_WATER);
    assert_true(def(packs, "red_sand")->falls);
    assert_true(def(packs, "snow")->passable && !def(packs, "snow[layers=2]")->passable);
    assert_int_equal(def(packs, "furnace[facing=east]")->materials[KARST_FACE_EAST],
                     def(packs, "furnace")->materials[KARST_FACE_NORTH]);
    assert_ptr_equal(def(packs, "blue_bed")->model, def(packs, "red_bed")->model);
    assert_int_equal(def(packs, "redstone_wire[north=side,east=side,power=9]")->model_quad_count,
                     1);
    assert_int_equal(def(packs, "grass")->model_quad_count, 2);
    pack_destroy(packs);
}

static void states_multiply_and_reach_functions(void **state) {
    pack_set *packs = load(state, "karst.block { name = 'a', texture = 'stone',"
                                  "  states = { size = { 3, 1, 2 }, lit = { false, true } },"
                                  "  glow = function(s) return s.lit and s.size or nil end }");
    size_t count = 0;
    pack_blocks(packs, &count);
    assert_int_equal(count - number(packs, "a") + 1, 6);
    assert_string_equal(def(packs, "a")->name, "a[lit=false,size=3]");
    assert_int_equal(def(packs, "a[size=2]")->glow[2], 0);
    assert_int_equal(def(packs, "a[size=2,lit=true]")->glow[2], 2);
    pack_destroy(packs);
}

static void assert_faces_outwards(const karst_model_quad *quad) {
    const float(*at)[3] = quad->corners;
    int u = (int)(quad->face / 2 + 1) % 3;
    int v = (u + 1) % 3;
    float normal = (at[1][u] - at[0][u]) * (at[3][v] - at[0][v]) -
                   (at[1][v] - at[0][v]) * (at[3][u] - at[0][u]);
    assert_true(quad->face % 2 ? normal > 0 : normal < 0);
}

static void boxes_become_quads(void **state) {
    pack_set *packs = load(state, "karst.block { name = 'step', texture = 'stone', model = {"
                                  "  turn = 90, boxes = { { to = { 16, 8, 4 } } } } }"
                                  "karst.block { name = 'mat', texture = 'stone', model = {"
                                  "  boxes = { { to = { 16, 0, 16 } } } } }");
    assert_int_equal(def(packs, "mat")->model_quad_count, 2);
    const karst_block_def *step = def(packs, "step");
    assert_int_equal(step->model_quad_count, KARST_FACE_COUNT);
    const karst_model_quad turned_from_north = {{{1, 0, 1}, {1, 0, 0}, {1, 0.5F, 0}, {1, 0.5F, 1}},
                                                {{0, 1}, {1, 1}, {1, 0.5F}, {0, 0.5F}},
                                                KARST_FACE_EAST,
                                                KARST_FACE_NORTH};
    assert_memory_equal(&step->model[KARST_FACE_NORTH], &turned_from_north,
                        sizeof turned_from_north);

    size_t count = 0;
    const karst_block_def *defs = pack_blocks(packs, &count);
    for (size_t i = 0; i < count; i++)
        for (size_t quad = 0; quad < defs[i].model_quad_count; quad++)
            if (defs[i].model[quad].face != KARST_FACE_COUNT) /* two-sided */
                assert_faces_outwards(&defs[i].model[quad]);
    pack_destroy(packs);
}

static void functions_run_once_for_what_they_read(void **state) {
    pack_set *packs = load(
        state, "local calls = 0 karst.block { name = 'a', texture = 'stone',"
               "  states = { a = { 1, 2, 3 }, b = { 4, 5, 6 }, c = { 7, 8 } },"
               "  dims = function(s) calls = calls + 1 return s.b == 5 and s.a + s.c or s.b end }"
               "assert(calls == 8)");
    size_t count = 0;
    const karst_block_def *defs = pack_blocks(packs, &count);
    for (const karst_block_def *at = defs + count - 18; at < defs + count; at++) {
        int a = strstr(at->name, "a=")[2] - '0';
        int b = strstr(at->name, "b=")[2] - '0';
        int c = strstr(at->name, "c=")[2] - '0';
        assert_int_equal(at->dims[0], b == 5 ? a + c : b);
    }
    pack_destroy(packs);
}

static void textures_take_tints_and_turns(void **state) {
    pack_set *packs = load(state, "karst.block { name = 'a', tint = 0x102030, glow = 1, texture = {"
                                  "  all = 'dirt', up = { name = 'dirt', turn = 270, biome_tint = "
                                  "true, emissive = false } } }");
    pack_material wanted = material(packs, "dirt", KARST_FACE_UP);
    assert_memory_equal(wanted.tint, "\xff\xff\xff", 3);
    wanted = (pack_material){wanted.layer, PACK_MATERIAL_EMISSIVE, {0x10, 0x20, 0x30}, 0};
    pack_material found = material(packs, "a", KARST_FACE_WEST);
    assert_memory_equal(&found, &wanted, sizeof found);
    wanted.flags = PACK_MATERIAL_BIOME;
    wanted.turns = 3;
    found = material(packs, "a", KARST_FACE_UP);
    assert_memory_equal(&found, &wanted, sizeof found);
    pack_destroy(packs);
}

static void boxes_choose_their_pictures(void **state) {
    pack_set *packs = load(state, "karst.block { name = 'a', texture = 'stone', model = { boxes = {"
                                  "  { to = { 8, 8, 0 }, texture = { south = 'dirt' }, uv = { "
                                  "south = { 16, 0, 12, 8 } } } } } }"
                                  "karst.block { name = 'b', like = 'a', texture = 'sand' }");
    const karst_block_def *b = def(packs, "b");
    assert_ptr_equal(b->model, def(packs, "a")->model);
    assert_int_equal(b->materials[b->model[0].material], def(packs, "sand")->materials[0]);
    assert_int_equal(b->materials[b->model[1].material], def(packs, "dirt")->materials[0]);
    const float mirrored[4][2] = {{1, 0.5F}, {0.75F, 0.5F}, {0.75F, 0}, {1, 0}};
    assert_memory_equal(b->model[1].uv, mirrored, sizeof mirrored);
    pack_destroy(packs);
}

static void volumes_turn_with_their_model(void **state) {
    pack_set *packs =
        load(state, "local boxes = { { to = { 16, 4, 8 }, omit = { 'west', 'east' } } }"
                    "karst.block { name = 'a', texture = 'stone', model = {"
                    "  boxes = boxes, outline = boxes, pitch = 90, turn = 90, upright = true } }");
    const karst_block_def *a = def(packs, "a");
    const karst_cell_box low_in_the_west = {{0, 0, 0}, {0.25F, 0.5F, 1}};
    assert_memory_equal(a->outline, &low_in_the_west, sizeof low_in_the_west);
    assert_int_equal(a->model_quad_count, 4);
    assert_int_equal(a->model[0].material, KARST_FACE_WEST);
    for (int i = 0; i < 4; i++)
        assert_true(a->model[0].uv[i][1] == 1 - a->model[0].corners[i][1]);
    pack_destroy(packs);
}

static void a_pack_uses_its_own_picture_first(void **state) {
    const uint8_t picture[PACK_TEXTURE_BYTES] = {10, 20, 30, 255};
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = PACK_TEXTURE_SIZE,
                       .height = PACK_TEXTURE_SIZE,
                       .format = PNG_FORMAT_RGBA};
    const char *path = scratch_pack_path(*state, "textures/stone.png");
    assert_true(png_image_write_to_file(&image, path, false, picture, 0, NULL));
    pack_set *packs = load(state, "karst.block { name = 'a', texture = 'stone' }");
    const uint8_t drawn_then_clear[] = {10, 20, 30, 255, 10, 20, 30, 0};
    assert_memory_equal(texels(packs, "a"), drawn_then_clear, sizeof drawn_then_clear);
    assert_int_equal(texels(packs, "stone")[7], 255);
    pack_destroy(packs);
}

static void files_load_once_and_as_people_save_them(void **state) {
    scratch_pack_write(*state, "more.lua",
                       "\xEF\xBB\xBFkarst.block { name = 'a', texture = 'dirt' }\r\nreturn 7\r\n");
    pack_set *packs = load(state, "assert(require 'more' + require 'more' == 14)");
    assert_string_equal(pack_block_title(packs, number(packs, "a")), "A");
    pack_destroy(packs);
}

static void expressions_become_a_recipe(void **state) {
    pack_set *packs = load(state, "local n = karst.noise2 { wavelength = { 32, 64 }, octaves = 2 }"
                                  "karst.terrain { name = 'a', ground = 'water',"
                                  "  density = (n / 4):above(karst.y), rules = {"
                                  "  { block = 'air', wet = false, below_y = 9, where = n } } }");
    const karst_recipe *recipe = NULL;
    assert_ok(recipe = pack_terrain(packs, "A", &error));
    assert_string_equal(recipe->ground, "water[level=0]");
    assert_int_equal(recipe->field_count, 5);
    const karst_field_def *density = &recipe->fields[recipe->density - 1];
    const karst_field_def *height = &recipe->fields[density->b - 1];
    assert_int_equal(density->op, KARST_FIELD_SUBTRACT);
    assert_int_equal(recipe->fields[density->a - 1].op, KARST_FIELD_Y);
    assert_int_equal(height->op, KARST_FIELD_MULTIPLY);
    assert_true(recipe->fields[height->b - 1].value == 0.25F);
    assert_true(recipe->fields[height->a - 1].noise.wavelength[2] == 64);
    assert_int_equal(recipe->rules[0].where, height->a);
    assert_int_equal(recipe->rules[0].wetness, KARST_DRY);
    assert_int_equal(recipe->rules[0].below_y, 9);

    karst_error error = {0};
    assert_null(pack_terrain(packs, "moon", &error));
    assert_string_equal(error.message,
                        "there is no terrain called \"moon\"; "
                        "choose from default, smooth, classic, flat, void, heightmap, "
                        "smooth_heightmap, underworld, a");
    pack_destroy(packs);
}

static const char *block_in(const karst_template *shape, int32_t x, int32_t y, int32_t z) {
    karst_pos at = {x + shape->anchor.x, y + shape->anchor.y, z + shape->anchor.z};
    uint8_t cell = shape->cells[(at.y * shape->size.z + at.z) * shape->size.x + at.x];
    return cell ? shape->palette[cell - 1].block : "";
}

static void templates_are_drawn_and_turned_with_their_states(void **state) {
    pack_set *packs = load(
        state, "local drawn = karst.template { bottom = -1, layers = { ' #..\\r\\n.#. ... ', 'L' },"
               "  key = { ['#'] = 'stone', L = { block = 'oak_log[axis=x]', replaces = 'open' } } }"
               "drawn:fill(0, 0, -3, 0, 1, -2, 'oak_fence[north=true]'):set(0, 1, -2, false)"
               "drawn:set(0.4, 0, 1.6, 'wall_torch[facing=south]')"
               "karst.terrain { name = 'a', scatters = { { templates = { drawn }, spacing = 9 },"
               "  { templates = { karst.template():set(1, 0, 0, 'dirt') }, spacing = 9 } } }");
    const karst_recipe *recipe = NULL;
    assert_ok(recipe = pack_terrain(packs, "a", &error));
    const karst_template *drawn = &recipe->templates[0], *turned = &recipe->templates[1];
    assert_string_equal(block_in(drawn, -1, -1, -1), "stone");
    assert_string_equal(block_in(drawn, -1, -1, 0), "");
    assert_string_equal(block_in(drawn, 0, 1, -2), "");
    assert_string_equal(block_in(turned, 1, -1, -1), "stone");
    assert_string_equal(block_in(turned, 0, 0, 0), "oak_log[axis=z]");
    assert_string_equal(block_in(turned, -2, 0, 0), "wall_torch[facing=west]");
    assert_non_null(strstr(block_in(turned, 3, 1, 0), "[east=true,north=false,"));
    assert_int_equal(turned->palette[1].replaces, KARST_REPLACES_OPEN);
    assert_true(recipe->scatters[0].template_count == 4 && !recipe->scatters[0].turns);
    assert_true(recipe->scatters[1].template_count == 1 && recipe->scatters[1].turns);
    assert_int_not_equal(recipe->scatters[0].salt, recipe->scatters[1].salt);
    pack_destroy(packs);
}

static void dice_repeat_and_keep_to_their_range(void **state) {
    pack_destroy(load(state, "local a, b, seen = karst.random(7), karst.random(7), {}"
                             "for _ = 1, 99 do"
                             "  local roll, part = a(1, 3), a()"
                             "  assert(roll == b(1, 3) and part == b() and part >= 0 and part < 1)"
                             "  seen[roll] = true end "
                             "assert(#seen == 3 and not seen[0] and a() ~= karst.random(8)())"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_pack_test(the_base_blocks_are_what_players_expect),
        scratch_pack_test(furnishings_follow_their_states),
        scratch_pack_test(states_multiply_and_reach_functions),
        scratch_pack_test(boxes_become_quads),
        scratch_pack_test(functions_run_once_for_what_they_read),
        scratch_pack_test(textures_take_tints_and_turns),
        scratch_pack_test(boxes_choose_their_pictures),
        scratch_pack_test(volumes_turn_with_their_model),
        scratch_pack_test(a_pack_uses_its_own_picture_first),
        scratch_pack_test(files_load_once_and_as_people_save_them),
        scratch_pack_test(expressions_become_a_recipe),
        scratch_pack_test(templates_are_drawn_and_turned_with_their_states),
        scratch_pack_test(dice_repeat_and_keep_to_their_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
