/* A host's own threads and log, several viewers, and worlds side by side. */
#include "karst/karst.h"
#include "library/playground.h"
#include "library/screen.h"

#include <limits.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <string.h>

static const karst_box SITE = {{-40, 0, -40}, {40, 90, 40}};

typedef struct pool {
    karst_world *world;
    sem_t jobs, saves;
    atomic_bool stopping;
    atomic_int lines[KARST_LOG_ERROR + 1];
} pool;

static void wake(void *context) {
    sem_post(&((pool *)context)->jobs);
}

static void note(void *context, karst_log_level level, const char *line) {
    pool *host = context;
    host->lines[level]++;
    if (strstr(line, "saved 1 chunks"))
        sem_post(&host->saves);
}

static void *serve(void *context) {
    pool *host = context;
    while (sem_wait(&host->jobs) == 0 && !host->stopping)
        karst_world_work(host->world);
    return NULL;
}

static void a_host_brings_its_own_thread_and_log(void **state) {
    (void)state;
    pool host = {0};
    sem_init(&host.jobs, 0, 0);
    sem_init(&host.saves, 0, 0);
    host.world = hills_create((karst_world_def){
        .threads = KARST_THREADS_NONE, .wake = wake, .context = &host, .log = {note, &host}});
    assert_int_equal(host.lines[KARST_LOG_INFO], 1);
    hills_set(host.world, (karst_pos){0, 90, 0}, STONE);
    assert_int_equal(host.lines[KARST_LOG_DEBUG], 0);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, serve, &host), 0);
    sem_wait(&host.saves);

    screen shown = screen_open(host.world, 40, 40);
    do {
        screen_update(&shown, (karst_vec3){0, 64, 0});
        screen_poll(&shown, INT_MAX);
        sched_yield();
    } while (!karst_view_settled(shown.view));
    assert_true(shown.chunks.count > 0);
    screen_close(&shown);
    host.stopping = true;
    wake(&host);
    pthread_join(thread, NULL);
    assert_ok(karst_world_close(host.world, &error));
    assert_int_equal(host.lines[KARST_LOG_ERROR], 0);
    sem_destroy(&host.jobs);
    sem_destroy(&host.saves);
}

static uint64_t mesh_at(const screen *shown, karst_pos pos) {
    const uint64_t *fingerprint = map_get(&shown->chunks, chunk_key(karst_chunk_at(pos)));
    return fingerprint ? *fingerprint : 0;
}

static void each_viewer_gets_its_own_surroundings(void **state) {
    (void)state;
    karst_world *world = hills_create((karst_world_def){.threads = 1});
    const karst_vec3 eyes[] = {{0, 64, 0}, {20, 64, 0}, {5000, 64, 0}};
    const karst_pos cell = {10, 100, 5};
    screen shown[LENGTH(eyes)];
    for (size_t i = 0; i < LENGTH(eyes); i++) {
        shown[i] = screen_open(world, 32, 32);
        screen_settle(&shown[i], eyes[i]);
    }
    hills_set(world, cell, GLOWSTONE);
    for (size_t i = 0; i < LENGTH(eyes); i++)
        screen_settle(&shown[i], eyes[i]);
    assert_true(mesh_at(&shown[0], cell) && mesh_at(&shown[0], cell) == mesh_at(&shown[1], cell));
    assert_true(shown[2].chunks.count > 0 && shown[2].edited_events == 0);
    uint64_t lamp = mesh_at(&shown[1], cell);
    screen_close(&shown[0]);
    hills_set(world, cell, DIRT);
    screen_settle(&shown[1], eyes[1]);
    assert_int_not_equal(mesh_at(&shown[1], cell), lamp);
    screen_close(&shown[1]);
    screen_close(&shown[2]);
    assert_ok(karst_world_close(world, &error));
}

typedef struct life {
    uint64_t seed, hash;
} life;

static void *live(void *context) {
    life *own = context;
    karst_world *world = hills_create((karst_world_def){.seed = own->seed, .threads = 1});
    karst_sim *sim = NULL;
    assert_ok(sim = karst_sim_create(world, &(karst_sim_def){0}, &error));
    screen shown = screen_open(world, 64, 16);
    uint64_t random = own->seed;
    for (int i = 0; i < 30; i++) {
        karst_block block = i % 3 ? (karst_block)(own->seed + (uint64_t)i % 3) : WATER;
        assert_ok(karst_sim_fill(sim, random_box(&random, SITE, 6), block, NULL, &error) &&
                  karst_sim_tick(sim, 2, &error));
        screen_update(&shown, (karst_vec3){0, 64, 0});
    }
    screen_settle(&shown, (karst_vec3){0, 64, 0});
    own->hash = hills_hash(world, SITE) ^ mesh_at(&shown, (karst_pos){0, 32, 0});
    screen_close(&shown);
    assert_ok(karst_sim_close(sim, &error) && karst_world_close(world, &error));
    return NULL;
}

static void two_worlds_on_two_threads_do_not_meet(void **state) {
    (void)state;
    life alone[] = {{1, 0}, {5, 0}}, together[] = {{1, 0}, {5, 0}};
    pthread_t threads[LENGTH(alone)];
    for (size_t i = 0; i < LENGTH(alone); i++)
        live(&alone[i]);
    for (size_t i = 0; i < LENGTH(alone); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, live, &together[i]), 0);
    for (size_t i = 0; i < LENGTH(alone); i++)
        pthread_join(threads[i], NULL);
    assert_memory_equal(alone, together, sizeof alone);
    assert_int_not_equal(alone[0].hash, alone[1].hash);
}

static void a_second_sim_and_an_unknown_shape_are_refused(void **state) {
    playground *game = *state;
    karst_error refusal;
    assert_null(karst_sim_create(game->world, &(karst_sim_def){0}, &refusal));
    assert_int_equal(refusal.code, KARST_ERROR_BUSY);
    karst_shape odd = {.solid = (karst_solid)(KARST_SOLID_CYLINDER + 1), .box = SITE};
    assert_false(karst_sim_shape(game->sim, odd, (karst_block_choice){0}, NULL, &refusal));
    assert_int_equal(refusal.code, KARST_ERROR_INVALID);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_host_brings_its_own_thread_and_log),
        cmocka_unit_test(each_viewer_gets_its_own_surroundings),
        cmocka_unit_test(two_worlds_on_two_threads_do_not_meet),
        playground_test(a_second_sim_and_an_unknown_shape_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
