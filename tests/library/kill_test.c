/* kill -9 at any moment. How old the lost edits were depends on the machine, so it is only told. */
#include "karst/view.h"
#include "library/chronicle.h"
#include "library/store_fixture.h"

#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 60 };

/* What the child has done, in memory that outlives it. */
typedef struct diary {
    atomic_int done, saved; /* commands that have returned, and that a save has answered for */
    double done_at[CHRONICLE_LENGTH];
} diary;

typedef struct victim {
    pid_t process;
    diary *log;
} victim;

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void nap(int32_t microseconds) {
    nanosleep(&(struct timespec){.tv_nsec = microseconds * 1000L}, NULL);
}

/* Leaves the workers hundreds of columns to load. */
static bool stream(karst_world *world) {
    karst_view *view = karst_view_create(world, (karst_view_range){1024, 256}, NULL);
    bool ok = view != NULL;
    for (int i = 0; ok && i < 8; i++, nap(300))
        ok = karst_world_update(world, NULL) &&
             karst_view_update(view, (karst_vec3){0, 80, 0}, (karst_vec3){1, 0, 0}, NULL);
    return ok;
}

/* After its last command it never calls the library again. */
static void play(const chronicle *story, const char *path, bool streams, diary *log) {
    karst_world_def def = chronicle_def(path, 2);
    karst_world *world = karst_world_open(&def, NULL);
    karst_sim *sim = world ? karst_sim_create(world, &(karst_sim_def){0}, NULL) : NULL;
    bool ok = sim && (!streams || stream(world));
    for (int step = 0; ok && step < CHRONICLE_LENGTH; step++, nap(200)) {
        ok = chronicle_step(story, sim, step, NULL);
        log->done_at[step] = seconds_now();
        log->done = step + 1;
        if (ok && step == CHRONICLE_LENGTH / 2 && (ok = karst_world_save(world, NULL)))
            log->saved = step + 1;
    }
    if (ok)
        sleep(2 * PATIENCE_SECONDS);
    _exit(1);
}

/* Returns once the child has done that many commands. */
static victim start(const chronicle *story, const char *path, bool streams, int steps) {
    chronicle_begin(path);
    victim child = {.log = mmap(NULL, sizeof(diary), PROT_READ | PROT_WRITE,
                                MAP_SHARED | MAP_ANONYMOUS, -1, 0)};
    assert_ptr_not_equal(child.log, MAP_FAILED);
    assert_true((child.process = fork()) >= 0);
    if (child.process == 0)
        play(story, path, streams, child.log);
    for (double end = seconds_now() + PATIENCE_SECONDS; child.log->done < steps; nap(100))
        assert_true(seconds_now() < end);
    return child;
}

/* Returns the age of the oldest edit that was lost. */
static double kill_and_check(const chronicle *story, const store_fixture *at, victim child) {
    assert_int_equal(kill(child.process, SIGKILL), 0);
    double killed_at = seconds_now();
    int status = 0;
    assert_int_equal(waitpid(child.process, &status, 0), child.process);
    assert_true(WIFSIGNALED(status));
    if (child.log->done % 4 == 0)
        assert_sound(at->path);
    int kept = chronicle_progress(story, at->path, false);
    assert_in_range(kept, child.log->saved, child.log->done + 1);
    if (story->large && child.log->done > CHRONICLE_LARGE_STEP)
        assert_true(kept > CHRONICLE_LARGE_STEP);
    assert_int_equal(count_files(at), 1);
    double age = kept < child.log->done ? killed_at - child.log->done_at[kept] : 0;
    munmap(child.log, sizeof(diary));
    return age;
}

static void kill_often(const store_fixture *at, int kills, bool large, bool streams) {
    chronicle story = chronicle_compose(large);
    uint64_t seed = 1;
    double worst = 0;
    for (int i = 0; i < kills; i++) {
        int steps = large ? CHRONICLE_LARGE_STEP + i % 3 : i % (CHRONICLE_LENGTH + 1);
        victim child = start(&story, at->path, streams, steps);
        nap(random_between(&seed, 0, steps == CHRONICLE_LARGE_STEP && large ? 30000 : 3000));
        worst = fmax(worst, kill_and_check(&story, at, child));
    }
    print_message("%d kills; the oldest lost edit was %.1f ms old\n", kills, 1000 * worst);
}

static void kills_leave_whole_commands(void **state) {
    kill_often(*state, 168, false, false);
}

static void also_while_the_workers_stream(void **state) {
    kill_often(*state, 26, false, true);
}

static void a_very_large_edit_is_on_disk_when_it_returns(void **state) {
    kill_often(*state, 6, true, false);
}

static void edits_are_saved_with_no_further_call(void **state) {
    store_fixture *at = *state;
    chronicle story = chronicle_compose(false);
    victim child = start(&story, at->path, true, CHRONICLE_LENGTH);
    double end = seconds_now() + PATIENCE_SECONDS;
    for (; chronicle_progress(&story, at->path, true) < CHRONICLE_LENGTH; nap(5000))
        assert_true(seconds_now() < end);
    child.log->saved = CHRONICLE_LENGTH;
    kill_and_check(&story, at, child);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        store_test(kills_leave_whole_commands),
        store_test(also_while_the_workers_stream),
        store_test(a_very_large_edit_is_on_disk_when_it_returns),
        store_test(edits_are_saved_with_no_further_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
