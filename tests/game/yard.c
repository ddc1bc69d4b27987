#include "game/yard.h"

#include "game/scratch_pack.h"
#include "voxel/block_name.h"
#include "voxel/block_states.h"

#include <math.h>

static void *base; /* the pack; a group's state would replace each test's own */

int yard_run(const struct CMUnitTest *tests, size_t count) {
    base_pack_begin(&base);
    int failed = _cmocka_run_group_tests("tests", tests, count, NULL, NULL);
    base_pack_end(&base);
    return failed;
}

playground *yard_create(karst_world_def def) {
    def.threads = KARST_THREADS_NONE;
    def.blocks = pack_blocks(base, &def.block_count);
    return playground_create(def);
}

int yard_begin(void **state) {
    *state = yard_create((karst_world_def){0});
    return 0;
}

const karst_blocks *blocks_of(const playground *game) {
    return karst_world_blocks(game->world);
}

void expect(const playground *game, int32_t x, int32_t y, int32_t z, const char *text) {
    const karst_blocks *blocks = karst_world_blocks(game->world);
    karst_block block = block_at(game, x, y, z);
    block_name wanted;
    assert_true(block_name_read(&wanted, text));
    bool same = karst_blocks_kind(blocks, block) == block_named(blocks_of(game), wanted.kind);
    for (size_t i = 0; i < wanted.state_count; i++)
        same &= block_state_is(blocks, block, wanted.states[i].key, wanted.states[i].value);
    if (!same)
        fail_msg("%d %d %d is %s, not %s", x, y, z, karst_blocks_def(blocks, block)->name, text);
}

uint64_t yard_hash(const playground *game) {
    uint64_t hash = 0;
    assert_ok(
        karst_world_hash(game->world, (karst_box){{-40, 60, -40}, {40, 110, 40}}, &hash, &error));
    return hash;
}

void aim(const playground *game, double x, double y, double z) {
    karst_vec3 eye = karst_player_eye(game->player);
    karst_player_look(game->player, atan2(x - eye.x, eye.z - z) * 180 / M_PI,
                      atan2(y - eye.y, hypot(x - eye.x, z - eye.z)) * 180 / M_PI);
}

void use(const playground *game, const char *held, double x, double y, double z) {
    karst_player_hold(game->player, block_named(blocks_of(game), held));
    aim(game, x, y, z);
    assert_ok(karst_player_place(game->player, &error));
}

void strike(const playground *game, double x, double y, double z) {
    aim(game, x, y, z);
    assert_ok(karst_player_break(game->player, &error));
}

karst_block turned_block(const playground *game, karst_block block, karst_turn turn) {
    assert_ok(karst_blocks_turn(blocks_of(game), &block, turn, &error));
    return block;
}
