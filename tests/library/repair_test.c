/* Verifying and repairing. An argument sets the gap between flipped bytes: 1 tries them all. */
#include "library/chronicle.h"
#include "library/faulty_disk.h"
#include "library/playground.h"
#include "library/store_fixture.h"
#include "world/access.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE = 4096, DIMENSIONS = 2, PLACES = 5, FILE_LIMIT = 1 << 18 };

static const char *const NAMES[DIMENSIONS] = {"overworld", "below"};
static const karst_pos CORNERS[PLACES] = {
    {0, 64, 0}, {0, 96, 0}, {32, 64, 0}, {-320, 32, 64}, {-320, 64, 96}};

static size_t flip_gap = 491;

typedef struct sample {
    const store_fixture *at;
    char repaired[400];
    uint8_t bytes[FILE_LIMIT];
    size_t size;
    uint64_t hashes[DIMENSIONS][PLACES];
} sample;

static karst_box box_at(int place) {
    return chunk_box(karst_chunk_at(CORNERS[place]));
}

static const karst_recipe *find_level_land(void *context, const char *name, karst_error *error) {
    (void)context, (void)name, (void)error;
    return &LEVEL_LAND;
}

/* The first place's chunk is too large for one page. */
static void build(playground *game, sample *made, int number) {
    uint64_t seed = (uint64_t)number;
    say(game, "dimension %s", NAMES[number]);
    for (int place = 0; place < PLACES; place++) {
        karst_pos at = CORNERS[place];
        for (int i = 0; i < (place == 0 ? 2500 : 20); i++) {
            karst_pos pos = {at.x + random_between(&seed, 0, 31),
                             at.y + random_between(&seed, 0, 31),
                             at.z + random_between(&seed, 0, 31)};
            karst_block block = (karst_block)random_between(&seed, DIRT, GLASS);
            assert_ok(karst_sim_set_block(game->sim, pos, block, NULL, &error));
        }
        assert_ok(
            karst_world_hash(game->world, box_at(place), &made->hashes[number][place], &error));
        say(game, "save");
    }
    say(game, "time 12:00");
}

static sample *create_sample(void **state) {
    static sample made;
    made.at = *state;
    (void)snprintf(made.repaired, sizeof made.repaired, "%s/repaired.karst", made.at->folder);
    if (made.size > 0) {
        write_bytes(made.at->path, made.bytes, made.size);
        return &made;
    }
    karst_world_def def = chronicle_def(made.at->path, KARST_THREADS_NONE);
    def.find_terrain = find_level_land;
    playground *game = playground_create(def);
    for (int number = 0; number < DIMENSIONS; number++)
        build(game, &made, number);
    playground_destroy(game);
    assert_sound(def.path);
    made.size = read_bytes(def.path, made.bytes, FILE_LIMIT);
    return &made;
}

static bool is_told_lost(const karst_audit *audit, int number, int place) {
    karst_box box = box_at(place);
    for (size_t i = 0; i < audit->damage_count; i++) {
        const karst_damage *found = &audit->damage[i];
        if (found->lost && strcmp(found->dimension, NAMES[number]) == 0 &&
            (found->placed ? found->box.min.x == box.min.x && found->box.min.z == box.min.z
                           : strstr(found->what, "more may be lost") != NULL))
            return true;
    }
    return false;
}

/* Each place must be as it was, unless the audit names it. Returns how many are. */
static int count_kept(const sample *made, const char *path, const karst_audit *audit) {
    karst_world_def def = chronicle_def(path, KARST_THREADS_NONE);
    def.read_only = true;
    karst_world *world = NULL;
    assert_ok(world = karst_world_open(&def, &error));
    int kept = 0;
    for (int number = 0; number < DIMENSIONS; number++) {
        karst_sim *sim = NULL;
        assert_ok(world_enter(world, (size_t)number, &error) &&
                  (sim = karst_sim_create(world, &(karst_sim_def){0}, &error)));
        if (audit->damage_count == 0)
            assert_int_equal(karst_sim_clock(sim).time, KARST_TICKS_PER_DAY / 2);
        for (int place = 0; place < PLACES; place++) {
            uint64_t hash = 0;
            assert_ok(karst_world_hash(world, box_at(place), &hash, &error));
            kept += hash == made->hashes[number][place];
            assert_true(hash == made->hashes[number][place] || is_told_lost(audit, number, place));
        }
        assert_ok(karst_world_update(world, &error) && karst_sim_close(sim, &error));
    }
    assert_ok(karst_world_close(world, &error));
    return kept;
}

/* Returns how many places it saved. */
static int repair(const sample *made) {
    uint64_t before = hash_file(made->at->path);
    karst_audit audit;
    (void)remove(made->repaired);
    assert_ok(karst_save_repair(NULL, made->at->path, made->repaired, &audit, &error));
    assert_int_equal(hash_file(made->at->path), before);
    assert_mends(made->repaired);
    int kept = count_kept(made, made->repaired, &audit);
    assert_int_equal(kept, audit.sound_chunks);
    karst_free(audit.damage);
    return kept;
}

static bool is_found_damaged(const char *path) {
    karst_audit audit;
    bool damaged = !karst_save_verify(NULL, path, &audit, NULL) || audit.damage_count > 0;
    karst_free(audit.damage);
    return damaged;
}

static void every_flip_is_found_or_harmless(void **state) {
    sample *made = create_sample(state);
    uint64_t seed = 1;
    int found = 0, harmless = 0;
    for (size_t i = 0; i < made->size; i += i < 100 && flip_gap > 3 ? 3 : flip_gap) {
        uint8_t bit = (uint8_t)(1 << random_between(&seed, 0, 7));
        made->bytes[i] ^= bit;
        write_bytes(made->at->path, made->bytes, made->size);
        made->bytes[i] ^= bit;
        if (!is_found_damaged(made->at->path)) {
            assert_int_equal(count_kept(made, made->at->path, &(karst_audit){0}),
                             DIMENSIONS * PLACES);
            harmless++;
        } else if (found++ % 8 == 0 && i >= 100) {
            assert_true(repair(made) > 0);
        }
    }
    print_message("%d flips were found, and %d changed nothing\n", found, harmless);
    assert_true(found > 0 && harmless > 0);
}

static void no_single_page_is_vital(void **state) {
    sample *made = create_sample(state);
    static uint8_t bytes[FILE_LIMIT];
    for (size_t start = 0; start < made->size; start += PAGE) {
        memcpy(bytes, made->bytes, made->size);
        memset(bytes + start, 0xa5, PAGE);
        write_bytes(made->at->path, bytes, made->size);
        int kept = repair(made);
        if (start == 0)
            assert_int_equal(kept, DIMENSIONS * PLACES);
        assert_true(is_found_damaged(made->at->path) || kept == DIMENSIONS * PLACES);
    }
}

static void a_file_that_is_cut_short_gives_what_it_has(void **state) {
    sample *made = create_sample(state);
    int kept = 0;
    for (size_t size = 2 * (size_t)PAGE; size < made->size; size += 7001) {
        write_bytes(made->at->path, made->bytes, size);
        assert_true(is_found_damaged(made->at->path));
        kept = repair(made);
    }
    assert_true(kept > PLACES);
}

static void chunks_outlive_both_copies_of_their_recipe(void **state) {
    sample *made = create_sample(state);
    run_sql(made->at->path, "DELETE FROM dimensions; DELETE FROM spare_dimensions");
    assert_int_equal(repair(made), DIMENSIONS * PLACES);
}

static void marks_are_kept_except_over_what_is_lost(void **state) {
    sample *made = create_sample(state);
    run_sql(made->at->path, "DELETE FROM chunks WHERE x = 0 AND y = 3;"
                            "DELETE FROM marks WHERE dimension = 0 AND level = 0 AND x = 1");
    assert_int_equal(repair(made), DIMENSIONS * (PLACES - 1));
    karst_audit audit;
    (void)remove(made->repaired);
    assert_ok(karst_save_repair(NULL, made->at->path, made->repaired, &audit, &error));
    karst_free(audit.damage);
    store *file = open_store(made->repaired, true);
    static mark_tile tile;
    assert_ok(store_read_marks(file, made->at->blocks, (karst_tile_pos){0, -10, 3}, &tile, &error));
    assert_false(store_read_marks(file, made->at->blocks, (karst_tile_pos){0}, &tile, NULL));
    store_close(file);
}

/* SQLite moves rows about and frees pages, and none of that may bring an old version back. */
static void a_repair_takes_the_newest_version_and_the_log(void **state) {
    sample *made = create_sample(state);
    char crashed[400];
    (void)snprintf(crashed, sizeof crashed, "%s/crashed.karst", made->at->folder);
    faulty_disk_insert(made->at->path);
    karst_world_def def = chronicle_def(made->at->path, KARST_THREADS_NONE);
    karst_world *world = NULL;
    karst_sim *sim = NULL;
    assert_ok((world = karst_world_open(&def, &error)) &&
              (sim = karst_sim_create(world, &(karst_sim_def){0}, &error)));
    for (int place = 0; place < PLACES; place++)
        assert_ok(karst_sim_fill(sim, box_at(place), GLASS, NULL, &error) &&
                  karst_world_hash(world, box_at(place), &made->hashes[1][place], &error) &&
                  karst_world_save(world, &error));
    karst_audit audit;
    karst_error refusal = {0};
    assert_false(karst_save_repair(NULL, def.path, made->repaired, &audit, &refusal));
    assert_int_equal(refusal.code, KARST_ERROR_BUSY);
    assert_sound(def.path);
    faulty_disk_cut_power(crashed, NULL);
    assert_ok(karst_sim_close(sim, &error) && karst_world_close(world, &error));
    faulty_disk_remove();
    assert_ok(karst_save_repair(NULL, crashed, made->repaired, &audit, &error));
    assert_int_equal(count_kept(made, made->repaired, &audit), DIMENSIONS * PLACES);
    assert_int_equal(audit.damage_count, 0);
    assert_int_equal(repair(made), DIMENSIONS * PLACES);
}

int main(int argc, char **argv) {
    if (argc > 1)
        flip_gap = strtoul(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        store_test(every_flip_is_found_or_harmless),
        store_test(no_single_page_is_vital),
        store_test(a_file_that_is_cut_short_gives_what_it_has),
        store_test(chunks_outlive_both_copies_of_their_recipe),
        store_test(marks_are_kept_except_over_what_is_lost),
        store_test(a_repair_takes_the_newest_version_and_the_log),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
