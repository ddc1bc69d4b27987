#include "hills.h"

#include "karst/recipe.h"

#include <stdlib.h>

enum { NOISE = 1, HEIGHT, Y, DENSITY, CAVE_NOISE, CAVE_BIAS, CAVES };

static const karst_spline_point HEIGHTS[] = {{-0.6F, 20}, {0.6F, HILLS_TOP}};
static const karst_field_def FIELDS[] = {
    [NOISE - 1] = {KARST_FIELD_NOISE2, .noise = {.wavelength = {60, 60, 60}, .octaves = 2}},
    [HEIGHT - 1] = {KARST_FIELD_SPLINE, NOISE, .points = HEIGHTS, .point_count = LENGTH(HEIGHTS)},
    [Y - 1] = {.op = KARST_FIELD_Y},
    [DENSITY - 1] = {.op = KARST_FIELD_SUBTRACT, .a = Y, .b = HEIGHT},
    [CAVE_NOISE - 1] = {KARST_FIELD_NOISE3, .noise = {.wavelength = {24, 16, 24}, .salt = 1}},
    [CAVE_BIAS - 1] = {KARST_FIELD_CONSTANT, .value = 0.3F},
    [CAVES - 1] = {.op = KARST_FIELD_ADD, .a = CAVE_NOISE, .b = CAVE_BIAS},
};
static const karst_rule RULES[] = {{.block = "grass_block", .max_depth = 1}};
static const karst_carver CARVERS[] = {{.where = CAVES}};
static const karst_recipe HILLS = {.name = "hills",
                                   .fields = FIELDS,
                                   .field_count = LENGTH(FIELDS),
                                   .density = DENSITY,
                                   .ground = "stone",
                                   .sea_level = 38,
                                   .sea = "water[level=0]",
                                   .rules = RULES,
                                   .rule_count = LENGTH(RULES),
                                   .carvers = CARVERS,
                                   .carver_count = LENGTH(CARVERS),
                                   .lava_level = 6,
                                   .lava = "lava[level=0]",
                                   .bedrock_level = 1,
                                   .bedrock = "bedrock"};

static karst_world *obtain(karst_world *(*call)(const karst_world_def *, karst_error *),
                           karst_world_def def) {
    if (!def.blocks) {
        def.blocks = test_block_defs();
        def.block_count = TEST_BLOCK_COUNT;
    }
    def.recipe = def.recipe ? def.recipe : &HILLS;
    karst_world *world = NULL;
    assert_ok(world = call(&def, &error));
    return world;
}

karst_world *hills_create(karst_world_def def) {
    return obtain(karst_world_create, def);
}

karst_world *hills_create_smooth(karst_world_def def) {
    karst_recipe recipe = HILLS;
    recipe.smooth = true;
    def.recipe = &recipe;
    return hills_create(def);
}

karst_world *hills_open(karst_world_def def) {
    return obtain(karst_world_open, def);
}

static uint64_t commit(karst_world *world) {
    uint64_t changed = 0;
    assert_ok(edit_commit(world, EDIT_UNDOABLE, &changed, &error));
    return changed;
}

uint64_t hills_fill(karst_world *world, karst_box box, karst_block block) {
    assert_ok(edit_begin(world, &error) && edit_fill(world, box, block, &error));
    return commit(world);
}

uint64_t hills_set(karst_world *world, karst_pos pos, karst_block block) {
    assert_ok(edit_begin(world, &error) && edit_set(world, pos, block, &error));
    return commit(world);
}

uint64_t hills_history(karst_world *world, bool (*step)(karst_world *, karst_error *)) {
    assert_ok(edit_begin(world, &error) && step(world, &error));
    return commit(world);
}

uint64_t hills_hash(karst_world *world, karst_box box) {
    uint64_t hash = 0;
    assert_ok(karst_world_hash(world, box, &hash, &error));
    return hash;
}

size_t cells_in_box(karst_box box) {
    return volume_of(box_size(box));
}

size_t index_in_box(karst_box box, karst_pos pos) {
    return index_within(box_size(box), pos_minus(pos, box.min));
}

karst_pos random_pos(uint64_t *random, karst_box within) {
    int32_t x = random_between(random, within.min.x, within.max.x);
    int32_t y = random_between(random, within.min.y, within.max.y);
    return (karst_pos){x, y, random_between(random, within.min.z, within.max.z)};
}

karst_box random_box(uint64_t *random, karst_box within, int32_t side) {
    karst_pos corner = random_pos(random, within);
    karst_box near = box_overlap(within, box_grown((karst_box){corner, corner}, side - 1));
    return karst_box_between(corner, random_pos(random, near));
}

karst_block *hills_read(karst_world *world, karst_box box) {
    karst_block *cells = calloc(cells_in_box(box), sizeof *cells);
    assert_ok(karst_world_read(world, box, cells, &error));
    return cells;
}
