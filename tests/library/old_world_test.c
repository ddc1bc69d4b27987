/* tests/worlds/format-1.karst must open to these hashes in every version. Never make it anew: a
 * failure here means that people's worlds would change. It is opened with no blocks defined, so
 * that the names are those in the file and no pack has a say. */
#include "library/store_fixture.h"
#include "world/access.h"

#include <inttypes.h>

typedef struct landmark {
    const char *dimension;
    karst_box box;
    uint64_t hash;
} landmark;

static const landmark LANDMARKS[] = {
    /* A house, water and lava in mid-flow, and the land, caves and trees around them. */
    {"overworld", {{-48, 0, -48}, {47, 223, 47}}, 0x2571a4a5f51e2e57},
    {"overworld", {{999990, 0, -1000010}, {1000010, 223, -999990}}, 0xfbe6fdfed06b888e},
    {"overworld", {{-5000, 0, 3000}, {-4937, 319, 3063}}, 0xfabfa1ba1fc9c094},
    /* Smooth ground that was dug and raised, with cubes and water on it. */
    {"smooth", {{-48, 0, -48}, {47, 223, 47}}, 0xb9d042c2b794dc56},
    {"smooth", {{700, 0, -900}, {763, 319, -837}}, 0x1b3f43e65223b1e1},
};

static void the_first_format_opens_as_it_was_saved(void **state) {
    const store_fixture *at = *state;
    static uint8_t bytes[1 << 19];
    write_bytes(at->path, bytes,
                read_bytes(KARST_SOURCE_DIR "/tests/worlds/format-1.karst", bytes, sizeof bytes));
    assert_sound(at->path);
    karst_world *world = NULL;
    assert_ok(world = karst_world_open(&(karst_world_def){.path = at->path}, &error));
    assert_string_equal(karst_world_dimension(world), "smooth");
    int changed = 0;
    for (const landmark *each = LANDMARKS; each < LANDMARKS + LENGTH(LANDMARKS); each++) {
        size_t number = 0;
        uint64_t hash = 0;
        assert_ok(world_find_dimension(world, each->dimension, &number, &error) &&
                  world_enter(world, number, &error) &&
                  karst_world_hash(world, each->box, &hash, &error));
        if (hash != each->hash)
            print_error("0x%" PRIx64 " is now 0x%" PRIx64 "\n", each->hash, hash);
        changed += hash != each->hash;
    }
    assert_ok(karst_world_update(world, &error) && karst_world_close(world, &error));
    assert_int_equal(changed, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {store_test(the_first_format_opens_as_it_was_saved)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
