/* The input is a stored recipe. Its checksum is put right, and what stood there picks the place to
 * generate. */
#include "fuzz/fuzz.h"

#include "common/hash.h"
#include "library/marks_fixture.h"
#include "mesh/far_mesher.h"
#include "terrain/recipe.h"
#include "terrain/stages.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

static karst_blocks *game_blocks(void) {
    static karst_blocks *blocks;
    if (blocks && !is_crowded(blocks))
        return blocks;
    karst_blocks_destroy(blocks);
    expect_ok(blocks = karst_blocks_create(NULL, fuzz_starter()->blocks,
                                           fuzz_starter()->block_count, &error));
    return blocks;
}

/* An image can be packed in many ways. */
static void expect_same_bytes(const uint8_t *bytes, size_t size) {
    recipe_room *room = recipe_decode(NULL, bytes, size, NULL);
    expect(room);
    uint8_t *again = NULL;
    size_t new_size = 0;
    expect_ok(again = recipe_encode(NULL, &room->recipe, &new_size, &error));
    expect(room->samples || (new_size == size && memcmp(again, bytes, size) == 0));
    karst_free(again);
    karst_free(room->samples);
    karst_free(room);
}

/* At the origin or at an edge of the world. */
static int32_t tile_along(uint64_t choice, int32_t level) {
    const int32_t places[] = {0, -1, KARST_WORLD_RADIUS, -KARST_WORLD_RADIUS};
    return places[choice % LENGTH(places)] >> (CHUNK_SHIFT + level);
}

static void compare_tiles(generator *best, generator *plain, const karst_blocks *blocks,
                          karst_tile_pos pos) {
    static relief shape, expected;
    static far_mesher *meshing;
    generator_run_far(best, pos, &shape);
    generator_run_far(plain, pos, &expected);
    expect(hash_relief(&shape) == hash_relief(&expected));
    expect(meshing = meshing ? meshing : far_mesher_create(NULL));
    karst_free(far_mesher_run(meshing, blocks, &shape));
}

static void compare_columns(generator *best, generator *plain, column_pos pos) {
    static chunk_mask differing;
    column *stack = generator_run(best, pos), *expected = generator_run(plain, pos);
    expect(stack && expected);
    for (int32_t y = 0; y < stack->count || y < expected->count; y++) {
        chunk_differences(column_chunk(stack, y), column_chunk(expected, y), &differing);
        expect(mask_is_empty(&differing));
    }
    column_release(stack);
    column_release(expected);
}

/* A column or a far tile, which must not depend on the instruction set. */
static void generate(const terrain *land, uint64_t choice) {
    terrain plain_land = *land;
    plain_land.simd = KARST_SIMD_PLAIN;
    generator *best = generator_create(land), *plain = generator_create(&plain_land);
    expect(best && plain);
    int32_t level = choice % 2 ? (int32_t)((choice >> 8) % (KARST_LEVEL_MAX + 1)) : 0;
    karst_tile_pos pos = {level, tile_along(choice >> 16, level), tile_along(choice >> 24, level)};
    if (choice % 2)
        compare_tiles(best, plain, land->blocks, pos);
    else
        compare_columns(best, plain, (column_pos){pos.x, pos.z});
    generator_destroy(best);
    generator_destroy(plain);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint32_t choice = 0;
    if (size < sizeof choice)
        return 0;
    size_t body = size - sizeof choice;
    uint8_t *bytes = malloc(size);
    expect(bytes);
    memcpy(bytes, data, body);
    memcpy(bytes + body, &(uint32_t){XXH32(data, body, 0)}, sizeof choice);
    memcpy(&choice, data + body, sizeof choice);
    karst_error error = {0};
    karst_blocks *blocks = game_blocks();
    terrain *land =
        terrain_compile(bytes, size, choice, blocks, karst_simd_resolve(KARST_SIMD_BEST), &error);
    if (land) {
        expect_same_bytes(bytes, size);
        generate(land, hash_mix(choice));
    } else {
        expect_clear_error(&error);
    }
    terrain_destroy(land);
    free(bytes);
    return 0;
}
