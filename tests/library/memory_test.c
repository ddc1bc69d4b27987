/* A host's allocator gets all back, and running out of memory harms nothing. */
#include "karst/karst.h"
#include "library/hills.h"
#include "library/playground.h"
#include "library/store_fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const karst_box SITE = {{-8, 40, -8}, {12, 80, 12}}, HOUSE = {{-3, 60, -3}, {3, 68, 3}};
static const karst_vec3 EYE = {16, 70, 16};

typedef struct host {
    karst_allocator allocator;
    int64_t held, blocks_held;
    int64_t countdown; /* the allocation that brings it to 0 fails */
    bool lasting;      /* and so do all after it */
    bool starved;
    karst_world_def def;
    char file[400];
    karst_world *world;
    karst_sim *sim;
    karst_player *player;
    karst_commands *commands;
} host;

static void *allocate(void *context, size_t size) {
    host *own = context;
    if (--own->countdown == 0) {
        own->countdown = own->lasting;
        own->starved = true;
        return NULL;
    }
    own->held += (int64_t)size;
    own->blocks_held++;
    return malloc(size);
}

static void release(void *context, void *memory, size_t size) {
    host *own = context;
    own->held -= (int64_t)size;
    own->blocks_held--;
    free(memory);
}

typedef bool deed(host *own, karst_error *error);

/* Fails the first allocations in turn, and ever fewer of the later ones, until one try gets
 * through. Returns how many failed. */
static int persist(host *own, deed *act) {
    uint64_t before = own->world ? hills_hash(own->world, SITE) : 0;
    bool was_open = own->world != NULL;
    for (int tries = 0, doomed = 1;; tries++, doomed += 1 + doomed / 12) {
        karst_error error = {0};
        own->countdown = doomed;
        own->starved = false;
        bool done = act(own, &error);
        own->countdown = 0;
        if (done)
            return tries;
        if (error.code != KARST_ERROR_MEMORY)
            fail_msg("allocation %d: %s", doomed, error.message);
        assert_true(own->starved || tries > 0);
        assert_true(!was_open || hills_hash(own->world, SITE) == before);
    }
}

static bool create(host *own, karst_error *error) {
    return (own->world = karst_world_create(&own->def, error));
}

static bool reopen(host *own, karst_error *error) {
    return (own->world = karst_world_open(&own->def, error));
}

static bool start(host *own, karst_error *error) {
    return (own->sim || (own->sim = karst_sim_create(own->world, &(karst_sim_def){0}, error))) &&
           (own->player = karst_sim_join(own->sim, "Ada", error)) &&
           (own->commands = karst_commands_create(own->sim, error));
}

static bool fill(host *own, karst_error *error) {
    return karst_sim_fill(own->sim, HOUSE, GLOWSTONE, NULL, error);
}

static bool furnish(void *sim, karst_error *error) {
    return karst_sim_set_block(sim, (karst_pos){0, 69, 0}, TORCH, NULL, error) &&
           karst_sim_set_data(sim, "owner", "Ada", 3, error) &&
           karst_sim_line(sim, HOUSE.min, SITE.max, 1, (karst_block_choice){WATER, 0}, NULL, error);
}

static bool transact(host *own, karst_error *error) {
    return karst_sim_transact(own->sim, furnish, own->sim, error);
}

static bool sculpt(host *own, karst_error *error) {
    karst_stroke stroke = {KARST_STROKE_RAISE, DIRT, {7, 64, 7}, .radius = 3};
    return karst_sim_sculpt(own->sim, &stroke, NULL, error);
}

static bool move(host *own, karst_error *error) {
    return karst_sim_move(own->sim, HOUSE, (karst_turn){.quarters = 1}, (karst_pos){1, 62, 1},
                          KARST_PASTE_ALL, NULL, error);
}

static bool undo(host *own, karst_error *error) {
    return karst_sim_undo(own->sim, NULL, error);
}

static bool save(host *own, karst_error *error) {
    return karst_sim_save(own->sim, error);
}

static bool ask(host *own, karst_error *error) {
    static const char LINE[] = "count 0 60 0 5 70 5";
    karst_advice advice;
    karst_answer answer;
    karst_light light;
    return karst_world_get_light(own->world, (karst_pos){5, 70, -5}, &light, error) &&
           karst_commands_advise(own->commands, own->player, "se", 2, 2, &advice, error) &&
           (karst_commands_run(own->commands, own->player, LINE, strlen(LINE), &answer) ||
            karst_fail(error, strstr(answer.text, "memory") ? KARST_ERROR_MEMORY : KARST_ERROR_IO,
                       "%s", answer.text));
}

static bool export(host *own, karst_error *error) {
    return karst_world_export(own->world, HOUSE, own->file, (karst_appearance){0}, error);
}

static bool import(host *own, karst_error *error) {
    karst_import read;
    if (!karst_import_read(&read, own->file, karst_world_blocks(own->world), NULL, error))
        return false;
    karst_import_free(&read);
    return true;
}

static bool look(host *own, karst_error *error) {
    karst_view *view = karst_view_create(own->world, (karst_view_range){64, 16}, error);
    bool seen = view && karst_view_finish(view, EYE, error);
    karst_view_destroy(view);
    return seen;
}

static bool chart(host *own, karst_error *error) {
    karst_chart *sheets = karst_chart_create(own->world, error);
    bool drawn = sheets && karst_chart_need(sheets, (karst_tile_pos){1, 0, 0}, error);
    karst_chart_destroy(sheets);
    return drawn;
}

static bool verify(host *own, karst_error *error) {
    karst_audit audit;
    bool checked = karst_save_verify(&own->allocator, own->def.path, &audit, error);
    karst_free(audit.damage);
    assert_true(!checked || audit.damage_count == 0);
    return checked;
}

static uint64_t stop(host *own) {
    uint64_t hash = hills_hash(own->world, SITE);
    karst_commands_destroy(own->commands);
    assert_ok(karst_sim_close(own->sim, &error) && karst_world_close(own->world, &error));
    own->sim = NULL;
    own->world = NULL;
    assert_true(own->held == 0 && own->blocks_held == 0);
    return hash;
}

static void a_world_outlives_a_lack_of_memory(void **state) {
    const store_fixture *files = *state;
    host own = {.allocator = {allocate, release, &own}};
    own.def =
        (karst_world_def){files->path,        test_block_defs(),     TEST_BLOCK_COUNT,
                          KARST_THREADS_NONE, .recipe = &LEVEL_LAND, .allocator = &own.allocator};
    static deed *const DEEDS[] = {create, start, fill, transact, sculpt, move,
                                  undo,   save,  ask,  look,     chart};
    for (size_t i = 0; i < LENGTH(DEEDS); i++) {
        /* These get by when only one allocation fails. */
        own.lasting = DEEDS[i] == create || DEEDS[i] == save || DEEDS[i] == look;
        if (persist(&own, DEEDS[i]) == 0)
            fail_msg("deed %zu never lacked memory", i);
    }
    static const char *const ENDINGS[] = {"schem", "vox", "glb"};
    for (size_t i = 0; i < LENGTH(ENDINGS); i++) {
        (void)snprintf(own.file, sizeof own.file, "%s/house.%s", files->folder, ENDINGS[i]);
        assert_true(persist(&own, export) > 0 && (i > 0 || persist(&own, import) > 0));
    }
    uint64_t built = stop(&own);
    assert_true(persist(&own, verify) > 0 && persist(&own, reopen) > 0 && persist(&own, start) > 0);
    assert_int_equal(stop(&own), built);

    playground *calm = playground_create((karst_world_def){.threads = KARST_THREADS_NONE});
    own.sim = calm->sim;
    assert_ok(fill(&own, &error) && transact(&own, &error) && sculpt(&own, &error));
    assert_int_equal(hills_hash(calm->world, SITE), built);
    playground_destroy(calm);
}

/* With new commands, whose answer has no memory yet. Tells whether any was refused. */
static bool run_starved(host *own, const char *line, int doomed) {
    karst_commands_destroy(own->commands);
    assert_ok(own->commands = karst_commands_create(own->sim, &error));
    uint64_t before = hills_hash(own->world, SITE);
    karst_answer answer;
    own->countdown = doomed;
    own->starved = false;
    bool done = karst_commands_run(own->commands, own->player, line, strlen(line), &answer);
    own->countdown = 0;
    if (done != (hills_hash(own->world, SITE) != before))
        fail_msg("%s, at allocation %d: %s", line, doomed, answer.text);
    assert_non_null(strstr(answer.json, done ? "\"ok\":true" : "\"ok\":false"));
    if (done)
        assert_ok(undo(own, &error));
    return own->starved;
}

static void a_command_that_lacks_memory_fails_only_if_it_did_nothing(void **state) {
    (void)state;
    static const char *const LINES[] = {"setblock 1 70 1 stone", "cut 1 62 1 2 63 2"};
    host own = {.allocator = {allocate, release, &own}};
    own.def = (karst_world_def){NULL,
                                test_block_defs(),
                                TEST_BLOCK_COUNT,
                                KARST_THREADS_NONE,
                                .recipe = &LEVEL_LAND,
                                .allocator = &own.allocator};
    assert_ok(create(&own, &error) && start(&own, &error));
    for (size_t i = 0; i < LENGTH(LINES); i++) {
        int doomed = 1;
        while (run_starved(&own, LINES[i], doomed))
            doomed++;
        assert_true(doomed > 1);
    }
    stop(&own);
}

static bool make_noise(host *own, karst_error *error) {
    karst_noise_def def = {{16, 16, 16}, .octaves = 2};
    karst_noise *noise = karst_noise_create(&own->allocator, &def, 3, 1, KARST_SIMD_BEST, error);
    karst_noise_destroy(noise);
    return noise != NULL;
}

static bool make_smoother(host *own, karst_error *error) {
    karst_smoother *work = karst_smoother_create(&own->allocator, KARST_SIMD_BEST, error);
    karst_smoother_destroy(work);
    return work != NULL;
}

static bool mesh_an_array(host *own, karst_error *error) {
    static const karst_block CELLS[] = {STONE, TORCH, WATER + 2, GLASS};
    karst_blocks *blocks =
        karst_blocks_create(&own->allocator, test_block_defs(), TEST_BLOCK_COUNT, error);
    karst_volume *volume =
        blocks ? karst_volume_create(blocks, CELLS, (karst_pos){2, 2, 1}, error) : NULL;
    karst_mesher *work =
        volume ? karst_mesher_create(&own->allocator, KARST_SIMD_BEST, error) : NULL;
    karst_mesh *mesh =
        work ? karst_volume_mesh(volume, work, (karst_chunk_pos){0}, NULL, error) : NULL;
    karst_triangles *triangles = mesh ? karst_mesh_triangles(mesh, blocks, error) : NULL;
    karst_triangles_destroy(triangles);
    karst_free(mesh);
    karst_mesher_destroy(work);
    karst_volume_destroy(volume);
    karst_blocks_destroy(blocks);
    return triangles != NULL;
}

static bool load_starter(host *own, karst_error *error) {
    karst_starter *starter = karst_starter_load(&own->allocator, error);
    karst_starter_destroy(starter);
    return starter != NULL;
}

static void the_parts_outlive_a_lack_of_memory(void **state) {
    (void)state;
    host own = {.allocator = {allocate, release, &own}};
    static deed *const DEEDS[] = {make_noise, make_smoother, mesh_an_array, load_starter};
    for (size_t i = 0; i < LENGTH(DEEDS); i++) {
        assert_true(persist(&own, DEEDS[i]) > 0);
        assert_true(own.held == 0 && own.blocks_held == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        store_test(a_world_outlives_a_lack_of_memory),
        cmocka_unit_test(a_command_that_lacks_memory_fails_only_if_it_did_nothing),
        cmocka_unit_test(the_parts_outlive_a_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
