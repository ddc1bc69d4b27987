/* stress_test [SECONDS SEED TERRAIN [CORES]]
 *
 * A bot plays for that long, resting so as to use no more than CORES on average. With no arguments
 * it does each of its deeds once, on cubes and on smooth ground. A seed fixes its choices,
 * but not how far the workers have got by each of them. */
#include "library/store_fixture.h"
#include "stress/audit.h"
#include "stress/deeds.h"
#include "stress/scales.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { WEIGHINGS = 6, DEEDS_A_CHECKPOINT = 40, NEAR_REACH = 64, FAR_REACH = 4096 };

typedef struct plan {
    double seconds;
    uint64_t seed;
    const char *terrain;
    double cores;
} plan;

typedef struct trial {
    plan wanted;
    double start;
    bot player;
    scales memory;
    audit compared;
    uint64_t done[DEED_COUNT];
} trial;

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double age_of(const trial *run) {
    return read_clock(CLOCK_MONOTONIC) - run->start;
}

static void rest(const trial *run) {
    while (read_clock(CLOCK_PROCESS_CPUTIME_ID) > age_of(run) * run->wanted.cores)
        nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
}

static void do_deed(trial *run, size_t number) {
    bot *player = &run->player;
    player->jobs_a_frame = bot_roll(player, 0, 3);
    player->polls_a_frame = 4 << bot_roll(player, 0, 8);
    DEEDS[number].run(player);
    bot_play(player, bot_roll(player, 0, 3));
    run->done[number]++;
}

static void play_for_the_time(trial *run) {
    double stint = run->wanted.seconds / WEIGHINGS;
    while (age_of(run) < run->wanted.seconds) {
        double weigh_at = (floor(age_of(run) / stint) + 1) * stint;
        do {
            for (int i = 0; i < DEEDS_A_CHECKPOINT; i++)
                do_deed(run, deed_choose(&run->player));
            audit_checkpoint(&run->compared, &run->player);
            rest(run);
        } while (age_of(run) < weigh_at);
        scales_weigh(&run->memory, &run->player, age_of(run));
    }
}

static void go_home(trial *run) {
    assert_true(bot_say(&run->player, "dimension overworld"));
    deed_go_to(&run->player, run->player.haunts[0]);
    bot_set_range(&run->player, 0);
    screen_settle(&run->player.shown, karst_player_eye(run->player.player));
}

/* The last deeds are at home, so that the final checkpoint has edits to look at. */
static void do_each_deed(trial *run) {
    assert_true(bot_say(&run->player, "setblock %d 200 0 glowstone", KARST_WORLD_RADIUS));
    for (size_t number = 0; number < DEED_COUNT; number++) {
        if (number == FIRST_DEED_IN_PLACE)
            go_home(run);
        do_deed(run, number);
    }
    audit_checkpoint(&run->compared, &run->player);
}

static void report(const trial *run) {
    for (size_t i = 0; i < DEED_COUNT; i++)
        print_message("%s %" PRIu64 "%s", DEEDS[i].name, run->done[i],
                      i + 1 < DEED_COUNT ? ", " : "\n");
    const bot *player = &run->player;
    const audit *same = &run->compared;
    print_message("%" PRIu64 " frames, %" PRIu64 " commands (%" PRIu64 " refused), %.0f s\n",
                  player->frames, player->commands_run, player->commands_refused, age_of(run));
    print_message("The same from scratch, at %" PRIu64 " checkpoints and the end: %" PRIu64
                  " near meshes, %" PRIu64 " far meshes, %" PRIu64 " pictures, %" PRIu64
                  " map tiles, the light of %" PRIu64 " cells, the blocks of %" PRIu64 " chunks\n",
                  same->checkpoints, same->near_meshes, same->far_meshes, same->pictures,
                  same->map_tiles, same->lit_cells, same->chunks);
}

static void nothing_goes_stale_or_astray(void **state) {
    static trial run;
    run = (trial){.wanted = *(const plan *)*state, .start = read_clock(CLOCK_MONOTONIC)};
    store_fixture *folder = NULL;
    karst_starter *starter = NULL;
    store_fixture_begin((void **)&folder);
    assert_ok(starter = karst_starter_load(NULL, &error));
    scales_init(&run.memory);
    print_message("%s, seed %" PRIu64 ", in %s\n", run.wanted.terrain, run.wanted.seed,
                  folder->path);
    bot_begin(&run.player, starter, run.wanted.terrain,
              (karst_world_def){.path = folder->path,
                                .seed = run.wanted.seed,
                                .allocator = &run.memory.allocator});
    play_for_the_time(&run);
    do_each_deed(&run);
    bot_end(&run.player);
    assert_int_equal(atomic_load(&run.memory.bytes), 0);
    audit_file(&run.compared, &run.player, run.wanted.seconds > 0 ? FAR_REACH : NEAR_REACH);
    report(&run);
    diary_clear(&run.player.edits);
    karst_starter_destroy(starter);
    assert_int_equal(store_fixture_end((void **)&folder), 0);
}

#define stress(wanted) cmocka_unit_test_prestate(nothing_goes_stale_or_astray, wanted)

static bool read_positive(const char *text, double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    return !*end && *number > 0;
}

int main(int count, char **words) {
    const struct CMUnitTest quick[] = {
#ifdef SANITIZED /* they would spend their time on making hills */
        stress(&((plan){.seed = 1, .terrain = "flat"})),
#else
        stress(&((plan){.seed = 1, .terrain = "default"})),
        stress(&((plan){.seed = 2, .terrain = "smooth"})),
#endif
    };
    if (count == 1)
        return cmocka_run_group_tests(quick, NULL, NULL);
    plan given = {.cores = KARST_THREAD_LIMIT};
    if (count < 4 || count > 5 || !read_positive(words[1], &given.seconds) ||
        (count == 5 && !read_positive(words[4], &given.cores))) {
        print_error("usage: stress_test [SECONDS SEED TERRAIN [CORES]]\n");
        return 2;
    }
    given.seed = karst_seed_from_text(words[2]);
    given.terrain = words[3];
    const struct CMUnitTest timed[] = {stress(&given)};
    return cmocka_run_group_tests(timed, NULL, NULL);
}
