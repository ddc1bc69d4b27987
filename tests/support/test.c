#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

void test_failed(const char *call, const karst_error *error, const char *file, int line) {
    print_error("%s: %s\n", call, error->message);
    _fail(file, line);
    abort();
}

static const karst_model_quad STICK[] = {
    {{{0.4F, 0, 0.6F}, {0.6F, 0, 0.6F}, {0.6F, 0.6F, 0.6F}, {0.4F, 0.6F, 0.6F}},
     {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
     KARST_FACE_SOUTH,
     KARST_FACE_SOUTH},
    {{{0.6F, 0, 0.4F}, {0.4F, 0, 0.4F}, {0.4F, 0.6F, 0.4F}, {0.6F, 0.6F, 0.4F}},
     {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
     KARST_FACE_NORTH,
     KARST_FACE_NORTH},
};

static karst_block_def torch(const char *name, karst_face support) {
    return (karst_block_def){.name = name,
                             .pass = KARST_PASS_CUTOUT,
                             .model = STICK,
                             .model_quad_count = LENGTH(STICK),
                             .glow = {14, 11, 7},
                             .passable = true,
                             .needs_support = true,
                             .support = support};
}

const karst_block_def *test_block_defs(void) {
    static _Thread_local char names[TEST_BLOCK_COUNT + 1][32];
    static _Thread_local karst_block_def defs[TEST_BLOCK_COUNT + 1] = {
        [STONE] = {.name = "stone"},
        [DIRT] = {.name = "dirt"},
        [GRASS_BLOCK] = {.name = "grass_block"},
        [BEDROCK] = {.name = "bedrock", .unbreakable = true},
        [COBBLESTONE] = {.name = "cobblestone"},
        [OBSIDIAN] = {.name = "obsidian"},
        [GLOWSTONE] = {.name = "glowstone", .glow = {15, 13, 9}},
        [BLUE_LAMP] = {.name = "blue_lamp", .glow = {3, 6, 15}},
        [OAK_LEAVES] = {.name = "oak_leaves", .pass = KARST_PASS_CUTOUT, .dims = {2, 2, 2, 2}},
        [GLASS] = {.name = "glass", .pass = KARST_PASS_BLENDED},
        [RED_STAINED_GLASS] = {.name = "red_stained_glass",
                               .pass = KARST_PASS_BLENDED,
                               .dims = {1, 1, 6, 9}},
    };
    defs[TORCH] = torch("torch", KARST_FACE_DOWN);
    defs[TORCH].placed_as = "wall_torch";
    defs[WALL_TORCH] = torch("wall_torch[facing=north]", KARST_FACE_SOUTH);
    defs[WALL_TORCH + 1] = torch("wall_torch[facing=south]", KARST_FACE_NORTH);
    defs[WALL_TORCH + 2] = torch("wall_torch[facing=west]", KARST_FACE_EAST);
    defs[WALL_TORCH + 3] = torch("wall_torch[facing=east]", KARST_FACE_WEST);
    for (int level = 0; level <= KARST_FLUID_FALLING; level++) {
        (void)snprintf(names[WATER + level], sizeof *names, "water[level=%d]", level);
        (void)snprintf(names[LAVA + level], sizeof *names, "lava[level=%d]", level);
        defs[WATER + level] = (karst_block_def){.name = names[WATER + level],
                                                .pass = KARST_PASS_BLENDED,
                                                .fluid = KARST_FLUID_WATER,
                                                .fluid_level = (uint8_t)level,
                                                .dims = {1, 3, 2, 1}};
        defs[LAVA + level] = (karst_block_def){.name = names[LAVA + level],
                                               .fluid = KARST_FLUID_LAVA,
                                               .fluid_level = (uint8_t)level,
                                               .glow = {15, 9, 4},
                                               .dims = {15, 15, 15, 15}};
    }
    for (int block = 1; block <= TEST_BLOCK_COUNT; block++)
        for (int face = 0; face < KARST_FACE_COUNT; face++)
            defs[block].materials[face] = (uint16_t)(block - defs[block].fluid_level);
    return defs + 1;
}

karst_blocks *test_blocks_create(void) {
    karst_blocks *blocks = NULL;
    assert_ok(blocks = karst_blocks_create(NULL, test_block_defs(), TEST_BLOCK_COUNT, &error));
    return blocks;
}

int test_blocks_begin(void **blocks) {
    *blocks = test_blocks_create();
    return 0;
}

int test_blocks_end(void **blocks) {
    karst_blocks_destroy(*blocks);
    return 0;
}

karst_block block_named(const karst_blocks *blocks, const char *name) {
    karst_block block = KARST_AIR;
    assert_ok(karst_blocks_parse(blocks, name, &block, &error));
    return block;
}

bool count_down(void *calls_left, double done) {
    assert_true(done >= 0 && done <= 1);
    return (*(int *)calls_left)-- > 0;
}

int compare_u64(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}
