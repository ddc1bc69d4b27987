#include "base/jobs.h"
#include "base/map.h"
#include "support/test.h"

#include <stdatomic.h>

static void a_map_agrees_with_an_array(void **state) {
    (void)state;
    enum { KEYS = 300 };
    char values[2];
    void *expected[KEYS] = {0};
    map table = {0};
    uint64_t random = 1;
    for (int step = 0; step < 20000; step++) {
        int32_t key = random_between(&random, 0, KEYS - 1);
        int32_t action = random_between(&random, 0, 3);
        expected[key] = action < 2 ? &values[action] : NULL;
        if (expected[key])
            assert_true(map_put(NULL, &table, (uint64_t)key, expected[key]));
        else
            map_remove(&table, (uint64_t)key);
        key = random_between(&random, 0, KEYS - 1);
        assert_ptr_equal(map_get(&table, (uint64_t)key), expected[key]);
    }
    size_t seen = 0;
    for (size_t cursor = 0; map_next(&table, &cursor); seen++)
        assert_non_null(expected[map_key_before(&table, cursor)]);
    assert_int_equal(seen, table.count);
    map_clear(&table);
}

static void chunk_keys_hold_the_corners_of_the_world(void **state) {
    (void)state;
    const int32_t sides[] = {-KARST_WORLD_RADIUS, -1, 0, KARST_WORLD_RADIUS};
    for (int i = 0; i < 32; i++) {
        karst_chunk_pos pos = karst_chunk_at(
            (karst_pos){sides[i % 4], i / 16 * (KARST_WORLD_HEIGHT - 1), sides[i / 4 % 4]});
        karst_chunk_pos back = chunk_of_key(chunk_key(pos));
        assert_memory_equal(&back, &pos, sizeof pos);
    }
}

typedef struct ticket {
    job task;
    atomic_int *clock;
    int ran_at;
    bool finished;
} ticket;

static void stamp(job *task) {
    ticket *self = (ticket *)task;
    self->ran_at = atomic_fetch_add(self->clock, 1) + 1;
}

static void mark_finished(job *task) {
    ((ticket *)task)->finished = true;
}

static void submit(job_queue *queue, ticket *work, atomic_int *clock, int priority) {
    *work = (ticket){.task = {.run = stamp, .finish = mark_finished}, .clock = clock};
    job_queue_submit(queue, &work->task, priority);
}

static void urgent_jobs_run_first(void **state) {
    (void)state;
    job_queue *queue = job_queue_create(NULL, 0, NULL, NULL, NULL);
    atomic_int clock = 0;
    ticket tickets[5];
    const int priorities[] = {9, 3, 3, 20, 1};
    for (int i = 0; i < 5; i++)
        submit(queue, &tickets[i], &clock, priorities[i]);
    job_queue_reorder(queue, &tickets[3].task, 0);
    assert_true(job_queue_withdraw(queue, &tickets[4].task));
    for (int i = 0; i < 3; i++)
        assert_true(job_queue_work(queue));
    assert_false(job_queue_withdraw(queue, &tickets[1].task));
    job_queue_destroy(queue);

    const int order[] = {0, 2, 3, 1, 0};
    for (int i = 0; i < 5; i++) {
        assert_int_equal(tickets[i].ran_at, order[i]);
        assert_int_equal(tickets[i].finished, i != 4);
    }
}

static void threads_run_each_job_once(void **state) {
    (void)state;
    static ticket tickets[2000];
    job_queue *queue = job_queue_create(NULL, 4, NULL, NULL, NULL);
    atomic_int clock = 0;
    for (int i = 0; i < (int)LENGTH(tickets); i++)
        submit(queue, &tickets[i], &clock, i % JOB_PRIORITY_COUNT);
    for (size_t i = 0; i < LENGTH(tickets); i++) {
        while (!tickets[i].finished)
            job_queue_help(queue);
        assert_true(tickets[i].ran_at > 0);
    }
    assert_int_equal(clock, LENGTH(tickets));
    job_queue_destroy(queue);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_agrees_with_an_array),
        cmocka_unit_test(chunk_keys_hold_the_corners_of_the_world),
        cmocka_unit_test(urgent_jobs_run_first),
        cmocka_unit_test(threads_run_each_job_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
