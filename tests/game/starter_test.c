/* The library's ready data is what the game makes of packs/base. */
#include "support/test.h"

#include "karst/karst.h"
#include "pack/appearance.h"
#include "terrain/terrain.h"

#include <stdlib.h>
#include <string.h>

static pack_set *packs;
static karst_starter *starter;

static void expect_current(bool same, const char *what) {
    if (!same)
        fail_msg("src/starter/base.zst differs from packs/base in %s. Run `cmake --build build "
                 "--target starter`; a new member of a type also goes in src/starter/contents.c",
                 what);
}

static bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return size == 0 || memcmp(a, b, size) == 0;
}

/* Comparing whole structs also catches a member that the stored form lacks. */
#if __has_builtin(__builtin_clear_padding)
#define SAME_STRUCT(a, b)                                                                          \
    (__builtin_clear_padding(&(a)), __builtin_clear_padding(&(b)),                                 \
     same_bytes(&(a), &(b), sizeof(a)))
#else
#define SAME_STRUCT(a, b) same_bytes(&(a), &(b), sizeof(a))
#endif

static bool same_block(karst_block_def own, const karst_block_def *wanted) {
    karst_block_def other = *wanted, given = own;
    own.name = other.name;
    own.placed_as = other.placed_as;
    own.model = other.model;
    own.outline = other.outline;
    own.collision = other.collision;
    return SAME_STRUCT(own, other) && same_text(given.name, other.name) &&
           same_text(given.placed_as, other.placed_as) &&
           same_bytes(given.model, other.model, own.model_quad_count * sizeof *own.model) &&
           same_bytes(given.outline, other.outline, own.outline_count * sizeof *own.outline) &&
           same_bytes(given.collision, other.collision,
                      own.collision_count * sizeof *own.collision);
}

static void blocks_are_current(void **state) {
    (void)state;
    size_t count = 0;
    const karst_block_def *defs = pack_blocks(packs, &count);
    expect_current(count == starter->block_count, "the number of blocks");
    for (size_t i = 0; i < count; i++)
        expect_current(
            same_block(starter->blocks[i], &defs[i]) &&
                same_text(starter->titles[i], pack_block_title(packs, (karst_block)(i + 1))),
            defs[i].name);
}

static void looks_are_current(void **state) {
    (void)state;
    karst_appearance wanted = pack_appearance(packs);
    expect_current(wanted.count == starter->appearance.count, "the number of materials");
    for (size_t i = 0; i < wanted.count; i++) {
        karst_look given = starter->appearance.looks[i], own = given, other = wanted.looks[i];
        own.name = other.name;
        own.texels = other.texels;
        expect_current(SAME_STRUCT(own, other) && same_text(given.name, other.name) &&
                           same_bytes(given.texels, other.texels, (size_t)own.size * own.size * 4),
                       other.name ? other.name : "a material");
    }
}

static void pictures_are_tinted_and_turned(void **state) {
    (void)state;
    enum { SIZE = KARST_STARTER_PICTURE_SIZE, LAST = SIZE - 1 };
    /* Where the texel at 1,0 goes with each clockwise turn. */
    static const size_t PLACES[4] = {1, SIZE + LAST, LAST * SIZE + LAST - 1, (LAST - 1) * SIZE};
    for (size_t i = 0; i < starter->appearance.count; i++) {
        const karst_look *look = &starter->appearance.looks[i];
        const uint8_t *painted = starter->pictures + (i * SIZE * SIZE + PLACES[look->turns]) * 4;
        for (int channel = 0; channel < 4; channel++) {
            int tint = look->tinted && channel < 3 ? look->tint[channel] : UINT8_MAX;
            assert_true(abs(painted[channel] * UINT8_MAX - look->texels[4 + channel] * tint) < 128);
        }
    }
}

static void terrains_are_current(void **state) {
    (void)state;
    size_t count = 0, found = 0;
    const char *const *names = pack_terrain_names(packs, &count);
    for (size_t i = 0; i < count; i++) {
        const karst_recipe *wanted = pack_terrain(packs, names[i], NULL);
        const karst_recipe *own = karst_starter_terrain(starter, names[i], NULL);
        expect_current(!wanted == !own, names[i]);
        if (!wanted)
            continue;
        size_t sizes[2] = {0};
        uint8_t *bytes[2] = {recipe_encode(NULL, wanted, &sizes[0], NULL),
                             recipe_encode(NULL, own, &sizes[1], NULL)};
        bool same = bytes[0] && sizes[0] == sizes[1] && same_bytes(bytes[0], bytes[1], sizes[0]);
        karst_free(bytes[0]);
        karst_free(bytes[1]);
        expect_current(same, names[i]);
        found++;
    }
    expect_current(found == starter->terrain_count, "the number of terrains");
}

/* Of the blocks and the meshes around the origin. It closes the world. */
static uint64_t fingerprint(karst_world *world) {
    uint64_t hash = 0;
    int32_t top = 0;
    karst_view *view = NULL;
    assert_ok(karst_world_hash(world, (karst_box){{-32, 0, -32}, {31, 511, 31}}, &hash, &error));
    assert_ok(karst_world_height(world, 0, 0, &top, &error));
    assert_ok(view = karst_view_create(world, (karst_view_range){16, 16}, &error));
    assert_ok(karst_view_finish(view, (karst_vec3){0, top, 0}, &error));
    for (karst_view_event event; karst_view_poll(view, &event);)
        for (uint32_t i = 0; event.mesh && i < event.mesh->starts[KARST_GROUP_COUNT]; i++)
            hash += hash_mix((uint64_t)event.mesh->quads[i].high << 32 | event.mesh->quads[i].low);
    karst_view_destroy(view);
    assert_ok(karst_world_close(world, &error));
    return hash;
}

static void worlds_are_the_games(void **state) {
    (void)state;
    for (size_t i = 0; i < starter->terrain_count; i++) {
        const char *name = starter->terrains[i].name;
        karst_world_def def = {.seed = 7 + i};
        karst_world *own = NULL, *games = NULL;
        assert_ok(own = karst_starter_create_world(starter, name, &def, &error));
        def.blocks = pack_blocks(packs, &def.block_count);
        assert_ok(def.recipe = pack_terrain(packs, name, &error));
        assert_ok(games = karst_world_create(&def, &error));
        expect_current(fingerprint(own) == fingerprint(games), name);
    }
}

static int load(void **state) {
    (void)state;
    assert_ok(packs = pack_load(&(const char *){KARST_SOURCE_DIR "/packs/base"}, 1, &error));
    assert_ok(starter = karst_starter_load(NULL, &error));
    return 0;
}

static int unload(void **state) {
    (void)state;
    karst_starter_destroy(starter);
    pack_destroy(packs);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_are_current),   cmocka_unit_test(looks_are_current),
        cmocka_unit_test(terrains_are_current), cmocka_unit_test(pictures_are_tinted_and_turned),
        cmocka_unit_test(worlds_are_the_games),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
